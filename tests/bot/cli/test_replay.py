import pytest
from typer.testing import CliRunner

from bot.cli import app

RECORD = """
rules = "camp"
seed = "é"
orders = [{orders}]

[map]
rows = '''
. . . . .
 . . . . .
. . . . .
 . . . . .
. . . . .
 . . . . .
'''

[position.blue]
captain = "c4 up flag"
ranger = "a2"
flag = "e1"
jail = "c1"

[position.red]
captain = "e6"
flag = "a6"
jail = "c6"
"""


@pytest.fixture
def run_replay(tmp_path):
    def run_replay(orders, *options, encoding="utf-8", text=RECORD):
        (tmp_path / "game.toml").write_text(text.replace("{orders}", orders), encoding=encoding)
        return CliRunner().invoke(app, ["replay", str(tmp_path / "game.toml"), *options])

    return run_replay


@pytest.mark.parametrize(
    ("orders", "result"),
    [("", "in progress"), ('"blue: c4 c3"', "blue"), ('"blue: resign"', "red"), ('"red: draw", "blue: draw"', "draw")],
)
def test_last_line_is_result(run_replay, orders, result):
    replay_result = run_replay(orders)
    assert replay_result.exit_code == 0
    assert replay_result.stdout.splitlines()[-1] == f"result: {result}"


def test_rejected_order_is_numbered_and_exits_1(run_replay):
    replay_result = run_replay('"blue: a2 a1", "red: end"')
    assert replay_result.exit_code == 1
    assert replay_result.stderr.startswith("order 2: It is not your move")


def test_output_and_image_depend_on_viewer(run_replay, tmp_path):
    outputs = {
        seat: run_replay("", "--as", seat, "--image", str(tmp_path / f"{seat}.png")).stdout
        for seat in ("blue", "red", "public")
    }
    assert ["Ranger" in output for output in outputs.values()] == [True, False, False]
    assert len({(tmp_path / f"{seat}.png").read_bytes() for seat in outputs}) == 3


def test_byte_order_mark_is_accepted(run_replay):
    assert run_replay('"blue: c4 c3"', encoding="utf-8-sig").stdout.endswith("result: blue\n")


@pytest.mark.parametrize(("encoding", "line_number"), [("utf-16", 1), ("cp1252", 3)])
def test_other_encodings_are_rejected(run_replay, encoding, line_number):
    replay_result = run_replay("", encoding=encoding)
    assert replay_result.exit_code == 2
    assert f"line {line_number} is not UTF-8" in replay_result.stderr


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("rules = ", [], "not a game record"),
        ("a." * 100_000 + "a = 1", [], "line 1 has a key of over 16 dotted parts"),
        ('rules = "chess"', [], "not a rule set"),
        ("#" * 2_000_001, [], "up to 2,000,000 bytes"),
        (RECORD, ["--as", "green"], "--as must be blue, red"),
        (RECORD, ["--image", "no/such/folder.png"], "No such file"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_invalid_file_or_option_exits_2(run_replay, text, options, cause):
    replay_result = run_replay("", *options, text=text)
    assert replay_result.exit_code == 2
    assert cause in replay_result.stderr
