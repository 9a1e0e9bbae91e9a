import re
from pathlib import Path

import pytest
import typer

from bot.cli import app
from engine.records.replay import Replay
from engine.records.toml_format import parse_record
from engine.registry import RULESETS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def examples(page, language="toml"):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(("rules", "order"), [("scramble", "blue: j9 i8"), ("mission", "b1: end")])
def test_the_example_positions_can_be_played(rules, order):
    replay = Replay(parse_record(f'rules = "{rules}"\n{examples(f"{rules}.md")[-1]}'))
    before = replay.match.state
    replay.apply_line(order)
    assert replay.match.state != before


def test_the_example_files_are_read():
    assert RULESETS["mission"].upload_types["map"].parse_file(examples("mission.md")[0])
    [sheet] = RULESETS["jungle"].upload_types["roster"].parse_file(*examples("jungle.md", "csv"))
    assert (sheet["name"], sheet["arcane"]) == ("Zoë Marsh", 3)


def test_the_example_record_plays_as_described():
    [text] = examples("records.md")
    record = parse_record(text)
    replay = Replay(record)
    for order in record.orders:
        replay.apply_line(order)
    assert replay.result == "blue"


def test_ci_runs_the_readmes_test_command():
    [command] = re.findall(r"^python3 .*pytest$", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text("utf-8").splitlines()


def test_every_setting_is_in_the_example_and_the_manual():
    def settings_in(file):
        return set(re.findall(r"\b(?:DISCORD_TOKEN|FLAGPOST_[A-Z_]+)\b", (ROOT / file).read_text("utf-8")))

    assert settings_in("bot/cli/settings.py") == settings_in(".env.example") == settings_in("docs/hosting.md")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_and_their_options_exist(page):
    commands = typer.main.get_command(app).commands
    for name, rest in re.findall(
        r"(?:`|^|run |bin/)flagpost ([a-z]+)([^`#\n]*)", page.read_text("utf-8"), re.MULTILINE
    ):
        known = {option for each in commands[name].params for option in (*each.opts, *each.secondary_opts)}
        assert set(re.findall(r"--[a-z-]+", rest)) <= known
