"""Success rates over seeded rounds, compared with the rules and with the odds that menus show."""

from collections import Counter
from functools import cache
from itertools import cycle
from math import sqrt

import pytest
from msgspec.structs import replace

from engine.core.randomness import KeyedRandom
from engine.games.jungle.events import Rolled
from engine.games.jungle.rules.modifiers import compute_odds
from engine.games.jungle.rules.phases import resolve_round
from tests.engine.jungle.test_flags import EXPECTED_ACTION_CHECKS, create_action_driver
from tests.engine.jungle.test_obstacles import EXPECTED_OBSTACLES
from tests.support.jungle_driver import GameDriver, build_carried_flag


def assert_near(success_count, trial_count, chance):
    assert abs(success_count - trial_count * chance) < 3.5 * sqrt(trial_count * chance * (1 - chance))


def simulate_rounds(state, count, seed):
    return [resolve_round(state, KeyedRandom(f"{seed} {n}")) for n in range(count)]


def list_rolls(transitions):
    return [
        event.payload for transition in transitions for event in transition.events if isinstance(event.payload, Rolled)
    ]


@cache
def simulate_obstacle_rounds():
    return simulate_rounds(GameDriver().state, 1500, "weather")


@pytest.mark.parametrize("kind", EXPECTED_OBSTACLES)
def test_obstacle_and_save_rates_match_rules(kind):
    d100_range, _, dc, _ = EXPECTED_OBSTACLES[kind]
    d100s = [d100 for transition in simulate_obstacle_rounds() for d100 in transition.state.obstacle_rolls]
    assert_near(sum(d100 in d100_range for d100 in d100s), len(d100s), len(d100_range) / 100)
    saves = Counter(
        roll.verdict
        for roll in list_rolls(
            transition for transition in simulate_obstacle_rounds() if transition.state.obstacle_rolls[1] in d100_range
        )
    )
    assert_near(saves["saved"], saves.total(), (21 - (dc - 5)) / 20)


def assert_success_rate(driver, order, chance):
    driver.update_state(players={seat: driver[seat] for seat in ("b1", "b2", "r1")})
    driver.update_state(arena=replace(driver.state.arena, obstacles=())).submit_order("b1", order)
    assert compute_odds(driver.match.get_view("b1"), driver["b1"].action).chance == pytest.approx(chance)
    verdicts = [roll.verdict for roll in list_rolls(simulate_rounds(driver.state, 300, order)) if roll.seat == "b1"]
    assert_near(sum("success" in verdict for verdict in verdicts), len(verdicts), chance)


@pytest.mark.parametrize(("order", "band"), [*zip(EXPECTED_ACTION_CHECKS, cycle([0, 1]))])
def test_action_success_rates_match_rules_and_menu_odds(order, band):
    assert_success_rate(
        create_action_driver(order, 3 + band), order, (21 - (EXPECTED_ACTION_CHECKS[order][1 + band] - 5)) / 20
    )


def test_opposed_roll_and_escape_rates_match_menu_odds():
    # Equal stats win 210 of 400 with ties, less the one tie on a natural 1.
    assert_success_rate(GameDriver(), "tackle r1", 209 / 400)
    assert_success_rate(GameDriver(3, red=build_carried_flag("b1")), "move 2", (21 - (13.5 - 5)) / 20)
