import json

import pytest
import typer
from typer.testing import CliRunner

from bot.cli.simulate import simulate

app = typer.Typer()
app.command()(simulate)


def run_simulate(arguments):
    return CliRunner().invoke(app, arguments.split(), env={"COLUMNS": "200"})


def test_json_accounts_for_every_game():
    result = run_simulate("camp --games 3 --players easy,random --seed s --max-turns 12 --jobs 1 --json")
    report = json.loads(result.stdout)
    assert sum(report["wins"]) + report["draws"] + report["unfinished"] == report["games"] == 3
    assert report["first_side_wins"] == report["by_side"]["blue"]["wins"]


def test_result_is_independent_of_job_count():
    arguments = "camp --games 3 --players hard,easy --seed s --max-turns 8 --json --jobs"
    assert json.loads(run_simulate(f"{arguments} 1").stdout) == json.loads(run_simulate(f"{arguments} 2").stdout)


def test_generated_seed_is_reported_and_reproducible():
    arguments = "camp --games 1 --players random,random --max-turns 2 --json"
    first = run_simulate(arguments).stdout
    assert run_simulate(f"{arguments} --seed {json.loads(first)['seed']}").stdout == first


def test_team_size_option_is_applied():
    arguments = "jungle --games 2 --seed s --jobs 1 --json"
    assert (
        run_simulate(arguments).stdout
        == run_simulate(f"{arguments} --team-size 3").stdout
        != run_simulate(f"{arguments} --team-size 1").stdout
    )
    assert run_simulate("camp --games 1 --max-turns 1 --jobs 1 --team-size 1").exit_code == 0


@pytest.mark.parametrize("max_turns", [1, 30])
def test_tables_include_every_section(max_turns):
    result = run_simulate(
        f"Camp --games 2 --players EASY,easy --seed [/s] --map meadow --max-turns {max_turns} --jobs 1"
    )
    assert result.exit_code == 0
    for expected_text in ("seed [/s]", "easy (B)", "Blue", "95% interval", "Ending", "Median", "Beyond one a turn"):
        assert expected_text in result.stdout


@pytest.mark.parametrize(
    ("arguments", "expected_error"),
    [
        ("chess", "camp"),
        ("camp --players hard", "two players"),
        ("camp --players hard,easy,easy", "two players"),
        ("camp --players hard,expert", "easy, hard, random"),
        ("camp --map moon", "meadow"),
        ("mission --team-size 4", "2 or 3"),
        ("camp --games 0", "--games"),
        ("camp --max-turns 0", "--max-turns"),
        ("camp --jobs 0", "--jobs"),
    ],
)
def test_invalid_option_exits_2_with_hint(arguments, expected_error):
    result = run_simulate(arguments)
    assert result.exit_code == 2
    assert expected_error in result.stderr
