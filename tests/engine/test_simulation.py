from dataclasses import replace

import pytest

from engine.ai.simulation import GameResult, SimulationConfig, WinRate, simulate_game, summarise_games
from engine.core.ruleset import Outcome, Termination

CONFIG = SimulationConfig("camp", ("easy", "hard"), "series", {}, max_turns=15)


def create_result(sides, outcome, turns=10):
    return GameResult(sides, outcome, turns, 1, {"blue": ("Anchor",), "red": ("Anchor", "Shadow")}, 0)


def test_players_swap_sides_every_game():
    short_config = replace(CONFIG, max_turns=1)
    assert [simulate_game(short_config, game_index).sides for game_index in range(3)] == [
        ("blue", "red"),
        ("red", "blue"),
        ("blue", "red"),
    ]


def test_game_reaching_max_turns_is_unfinished():
    result = simulate_game(replace(CONFIG, max_turns=1), 0)
    assert (result.outcome, result.turn_count) == (None, 2)


def test_standing_orders_remove_extra_waits():
    def count_extra_waits(config):
        return sum(simulate_game(config, game_index).extra_waits for game_index in range(3))

    assert count_extra_waits(CONFIG) > 0
    assert count_extra_waits(replace(CONFIG, uses_standing_orders=True)) == 0


def test_summary_counts_by_player_side_and_pick():
    games = [
        create_result(
            ("blue", "red"), Outcome("blue", "Bo the Anchor brought the flag home", Termination.FLAG_CAPTURED)
        ),
        create_result(
            ("red", "blue"), Outcome("red", "Kit the Shadow brought the flag home", Termination.FLAG_CAPTURED)
        ),
        create_result(("blue", "red"), Outcome("red", "every Blue camper is caught", Termination.CAMPERS_CAUGHT)),
        create_result(("red", "blue"), Outcome(None, "the turn limit has been reached", Termination.TURN_LIMIT)),
        create_result(("blue", "red"), None, turns=30),
    ]
    summary = summarise_games(CONFIG, games)
    assert (summary.wins, summary.first_side_wins, summary.draws, summary.unfinished) == ((2, 1), 1, 1, 1)
    assert summary.by_side == {"blue": WinRate.from_counts(1, 3), "red": WinRate.from_counts(2, 3)}
    assert summary.by_pick == {"Anchor": WinRate.from_counts(3, 6), "Shadow": WinRate.from_counts(2, 3)}
    assert summary.endings == {
        "flag brought home": 2,
        "every camper caught": 1,
        "the turn limit has been reached": 1,
        "unfinished": 1,
    }
    assert summary.turns == {"shortest": 10, "median": 10, "mean": 14, "longest": 30}


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(50, 100, (0.404, 0.596)), (0, 10, (0, 0.278)), (10, 10, (0.722, 1)), (0, 0, (0, 1))],
)
def test_win_rate_uses_wilson_interval(wins, games, interval):
    win_rate = WinRate.from_counts(wins, games)
    assert (win_rate.low, win_rate.high) == pytest.approx(interval, abs=0.001)
