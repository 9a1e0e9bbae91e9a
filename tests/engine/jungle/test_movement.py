import pytest

from engine.core.errors import IllegalOrderError
from tests.support.jungle_driver import BLUE, RED, GameDriver, build_carried_flag, build_dropped_flag


def test_move_requires_adjacent_zone_and_ignores_enemies():
    driver = GameDriver(b1=2, r1=3).play_round(b1="move 3", r1="move 2")
    assert (driver["b1"].zone, driver["r1"].zone) == (3, 2)
    with pytest.raises(IllegalOrderError, match="you can move to 2 or 4"):
        driver.submit_order("b1", "move 1")


@pytest.mark.parametrize(("year", "d6", "dc"), [(3, 1, 11), (3, 6, 16), (4, 1, 14), (7, 6, 19)])
def test_carrier_move_requires_meeting_escape_dc(year, d6, dc):
    for die, zone in ((dc - 5, 2), (dc - 6, 3)):
        driver = GameDriver(3, year=year, red=build_carried_flag("b1"))
        driver.play_round(b1="move 2", extra_rolls={"escape": {"b1": die}, "escape dc": {2: d6}})
        assert driver["b1"].zone == zone


def test_escape_defaults_to_higher_stat_in_origin_zone():
    def get_escape_terms(order):
        return (
            GameDriver(2, has_modifiers=True, red=build_carried_flag("b1"))
            .play_round(b1=order)
            .get_roll("b1", "Escape")
            .terms
        )

    assert get_escape_terms("move 3") == (("Stamina", 5),)
    assert get_escape_terms("move 3 evasion") == (("Evasion", 5), ("zone", -2))


def test_escape_check_has_no_criticals():
    driver = (
        GameDriver(3, red=build_carried_flag("b1"))
        .set_stats("b1", stamina=30)
        .play_round(b1="move 2", extra_rolls={"escape": {"b1": 1}})
    )
    assert driver["b1"].zone == 2


def play_assisted_escape(escape=1, **orders):
    return GameDriver(3, red=build_carried_flag("b1")).play_round(
        b1="move 2", extra_rolls={"escape": {"b1": escape}}, **orders
    )


def test_helper_adds_stat_and_follows_carrier():
    driver = play_assisted_escape(b2=("assist", 12))
    assert driver.get_roll("b1", "Escape").total == 11
    assert (driver["b1"].zone, driver["b2"].zone) == (2, 2)


def test_helper_stays_after_failed_assist():
    driver = play_assisted_escape(escape=10, b2=("assist", 11))
    assert (driver["b1"].zone, driver["b2"].zone) == (2, 3)


def test_only_best_helper_is_linked():
    driver = play_assisted_escape(b2=("assist", 12), b3=("assist", 13))
    assert driver.get_roll("b1", "Escape").total == 11
    assert (driver["b2"].zone, driver["b3"].zone) == (3, 2)


def test_assist_fumble_fails_escape_check():
    assert play_assisted_escape(escape=20, b2=("assist", 1), b3=("assist", 20))["b1"].zone == 3


def test_critical_assist_passes_exactly_one_escape_check():
    assert play_assisted_escape(b2=("assist", 20))["b1"].zone == 2
    driver = GameDriver(4, red=build_carried_flag("b1")).play_round(b2=("assist", 20))
    for order in ("move 3", "move 2"):
        assert driver.play_round(b1=order, extra_rolls={"escape": {"b1": 1}})["b1"].zone == 3


@pytest.mark.parametrize(("attack", "defence"), [("intercept b1", 20), ("tackle b1", 20), ("cast sting b1", 15)])
def test_helper_adds_defence_against_intercept_and_tackle(attack, defence):
    driver = GameDriver(red=build_carried_flag("b1")).play_round(b2=("assist", 12), r1=attack)
    assert driver.get_roll("b1", "dodging").total == defence


def test_critical_assists_do_not_stack():
    driver = (
        GameDriver(4, red=build_carried_flag("b1"))
        .play_round(b2=("assist", 20))
        .play_round(b1="move 3", b2=("assist", 20))
    )
    assert driver.play_round(b1="move 2", extra_rolls={"escape": {"b1": 1}})["b1"].zone == 3


def test_helper_disabled_by_monkeys_adds_no_defence():
    driver = GameDriver(3, red=build_carried_flag("b1"))
    driver.play_round({2: "monkeys"}, {"b1": 20, "b2": 1}, b1="move 2", b2=("assist", 12), r1="intercept")
    assert (driver["b2"].zone, driver.get_roll("b1", "dodging").total) == (2, 15)


def test_carrier_at_base_at_round_end_wins_and_scores_ten():
    driver = (
        GameDriver(red=build_carried_flag("b1"))
        .update_state(round=10, scores={BLUE: 0, RED: 30})
        .play_round(b1="move 1")
    )
    assert (driver.state.outcome.winner, driver.score) == ("blue", (10, 30))


def test_intercept_at_base_scores_prevention():
    driver = GameDriver(red=build_carried_flag("b1")).play_round(b1="move 1", r1=("intercept b1", 15))
    assert (driver.state.outcome, driver.score, driver.get_flag(RED).zone) == (None, (0, 4), 1)


def test_flag_retrieved_at_base_is_captured_next_round():
    driver = GameDriver(1, red=build_dropped_flag(1)).play_round(b1="retrieve")
    assert not driver.state.outcome
    assert driver.play_round().state.outcome.winner == "blue"


@pytest.mark.parametrize(("lead", "winner"), [(0, None), (1, "blue"), (-1, "red")])
def test_points_decide_after_last_round_or_double_capture(lead, winner):
    scores = {BLUE: 5 + lead, RED: 5}
    assert not GameDriver().update_state(round=9, scores=scores).play_round().state.outcome
    assert GameDriver().update_state(round=10, scores=scores).play_round().state.outcome.winner == winner
    both = GameDriver(r1=3, red=build_carried_flag("b1"), blue=build_carried_flag("r1")).update_state(scores=scores)
    assert both.play_round(b1="move 1", r1="move 4").state.outcome.winner == winner


def test_tackled_helper_adds_no_defence():
    driver = GameDriver(red=build_carried_flag("b1")).play_round(
        b2=("assist", 12), r1=("tackle b2", 19), r2=("intercept", 12)
    )
    assert driver.get_roll("b1", "dodging").total == 15
