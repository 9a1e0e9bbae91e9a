from pathlib import Path

import pytest

from engine.core.errors import InvalidScenarioError, OrderSyntaxError, UserError
from engine.records.replay import Replay
from engine.records.toml_format import Record, format_record, parse_record
from tests.support.camp_driver import create_game

GOLDEN_DIRECTORY = Path(__file__).with_name("golden")


@pytest.mark.parametrize("path", sorted(GOLDEN_DIRECTORY.glob("*.toml")), ids=lambda path: path.stem)
def test_golden_record_replays_to_expected_events(path):
    record = parse_record(path.read_text("utf-8"))
    replay = Replay(record)
    for line in record.orders:
        replay.apply_line(line)
    event_texts = [*replay.list_event_texts("everything"), f"result: {replay.result}"]
    assert event_texts == path.with_suffix(".txt").read_text("utf-8").splitlines()


def test_dots_within_string_are_not_key_parts():
    order = 'b1: roleplay "' + "a." * 50 + '"'
    assert parse_record(format_record(Record("jungle", orders=(order,)), {})).orders == (order,)


def test_record_accepts_code_fence_and_any_newlines():
    assert parse_record('```toml\rrules = "camp"\r\nseed = "x"\r```') == Record("camp", seed="x")


def test_record_requires_only_rules():
    assert Replay(parse_record('rules = " Camp "')).result == "in progress"


@pytest.mark.parametrize(
    ("text", "error_pattern"),
    [
        ("rules = ", "not a game record"),
        ('seed = "x"', "rules"),
        ('rules = "chess"', "try camp"),
        ('rules = "camp"\norders = "blue: end"', "orders"),
        ('rules = "camp"\norder = []', "order"),
        ('rules = "camp"\nformat = 99', "newer"),
        ('rules = "camp"\nrules_version = 99', "newer"),
        ('rules =\xa0"camp"', "line 1, column 8.*no-break space"),
        ("rules = “camp”", "line 1 has a curly quote"),
        pytest.param('rules = "camp"\n' + "a." * 900 + "a = 1", "line 2 has a key of over", id="dotted key"),
        pytest.param("[[ " + "'a' . \"b\"." * 400 + "a]]", "line 1 has a key of over", id="dotted header"),
        pytest.param("rules = " + "[" * 5000, "not a game record", id="nested"),
        pytest.param('rules = "camp"\nformat = ' + "9" * 5000, "not a game record", id="endless number"),
        pytest.param('rules = "camp"\nseed = 0x' + "f" * 5000, "seed", id="endless seed"),
    ],
)
def test_invalid_record_is_rejected_with_cause(text, error_pattern):
    with pytest.raises(InvalidScenarioError, match=error_pattern):
        parse_record(text)


@pytest.mark.parametrize("line", ["end", "green: end", "public: end"])
def test_line_requires_seat_prefix(line):
    with pytest.raises(OrderSyntaxError, match="`blue:` or `red:`"):
        create_game().apply_line(line)


def test_line_may_contain_several_orders():
    driver = create_game()
    driver.apply_line(" Blue : a1 b1; end")
    assert driver.prompt_topics == {"red": "turn"}


def test_guess_may_precede_mover_tag():
    driver = create_game("shadow g4 up", "sprinter g6 up")
    for line in ("blue: g4 g5", "red: guess duck", "blue: tag g6 jump"):
        driver.apply_line(line)
    assert driver["g5"] == "blue shadow up escorting sprinter"


def test_rejected_line_does_not_publish_draft():
    driver = create_game().play_blue("a1 b1")
    with pytest.raises(UserError, match="not your move"):
        driver.apply_line("red: end")
    assert "a1" in driver.get_view("red").pieces
    assert driver.match.get_undoable_order("blue")
