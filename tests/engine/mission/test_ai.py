import pytest

from engine.ai.simulation import SimulationConfig, simulate_game, summarise_games
from engine.games.mission.events import Freed
from tests.support.mission_driver import GameDriver


def choose_ai_order(driver, level="hard"):
    match = driver.match
    return match.rules.ai_players[level](
        match.get_view(driver.active_seat), (), match.create_seat_stream(driver.active_seat)
    )


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_ai_tags_enemy_in_reach(level):
    assert choose_ai_order(GameDriver(r1="i8", b1="g8"), level) == "move g8"


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_ai_carries_flag_home(level):
    assert choose_ai_order(GameDriver(r1="i10 flag"), level).endswith("i2 end")


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_ai_rescues_jailed_teammate(level):
    driver = GameDriver(r1="m12", r2="jailed")
    assert Freed(("r2",), "r1") in driver.play_lines(
        f"r1: {choose_ai_order(driver, level)}", "b1: end", "b2: end"
    ).list_payloads("public")


def test_hard_ai_beats_random_ai():
    config = SimulationConfig("mission", ("hard", "random"), "0", {}, 60)
    assert summarise_games(config, [simulate_game(config, number) for number in range(6)]).wins == (6, 0)


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_ai_plays_small_map_with_dead_end(level):
    scenario = {"map": {"rows": "j.bmwb.j\nj*xxxx*j"}, "options": {"team_size": 3}}
    config = SimulationConfig("mission", (level, "random"), "0", scenario, 15)
    assert all(simulate_game(config, number).turn_count for number in range(6))
