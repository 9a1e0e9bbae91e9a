import pytest

from engine.core.errors import IllegalOrderError
from engine.core.events import EventImportance
from engine.games.jungle.state import Flag
from tests.support.jungle_driver import (
    BLUE,
    RED,
    GameDriver,
    build_carried_flag,
    build_dropped_flag,
    build_red_trap,
    build_spotted_flag,
)

EXPECTED_ACTION_CHECKS = {
    "spot": ("Wisdom", 16, 19),
    "grab": ("Accuracy", 19, 23),
    "retrieve": ("Accuracy", 13, 15),
    "conceal": ("Wisdom", 13, 16),
    "assist": ("Wisdom", 17, 19),
    "guard": ("Stamina", 13, 15),
    "trap": ("Wisdom", 16, 18),
    "search": ("Wisdom", 14, 16),
    "sabotage": ("Wisdom", 15, 17),
    "banter b2": ("Wisdom", 11, 14),
    "relocate 3": ("Wisdom", 19, 21),
}


def create_action_driver(order, year):
    red = {"retrieve": build_dropped_flag(2), "assist": build_carried_flag("b2")}.get(order, build_spotted_flag(2))
    return GameDriver(year=year, blue=Flag(2), red=red, traps=[build_red_trap("b1")])


@pytest.mark.parametrize("order", EXPECTED_ACTION_CHECKS)
@pytest.mark.parametrize("year", [3, 4])
def test_action_rolls_documented_stat_against_documented_dc(order, year):
    stat, junior_dc, senior_dc = EXPECTED_ACTION_CHECKS[order]
    dc = junior_dc if year == 3 else senior_dc
    for die, verdict in ((dc - 5, "success"), (dc - 6, "failure")):
        roll = create_action_driver(order, year).play_round(b1=(order, die)).get_roll("b1")
        assert (roll.terms, roll.dc, roll.verdict) == (((stat, 5),), dc, verdict)


@pytest.mark.parametrize("order", EXPECTED_ACTION_CHECKS)
def test_natural_20_or_1_overrides_total(order):
    for stat, die, verdict in ((1, 20, "critical success"), (50, 1, "critical failure")):
        driver = create_action_driver(order, 7).set_stats("b1", wisdom=stat, accuracy=stat, stamina=stat)
        assert driver.play_round(b1=(order, die)).get_roll("b1").verdict == verdict


def test_grab_requires_successful_spot_in_same_zone():
    driver = GameDriver(red=Flag(3), b2=3, b3=3).play_round(b1=("spot", 11), b2=("spot", 10))
    assert "not here" in driver.list_template_keys("b3")
    with pytest.raises(IllegalOrderError, match="spotted"):
        driver.submit_order("b3", "grab")
    assert "spotted" in driver.play_round(b2=("spot", 11)).list_template_keys("b1")
    assert driver.submit_order("b3", "grab") == "grab"
    with pytest.raises(IllegalOrderError, match="spotted"):
        driver.submit_order("b1", "grab")


@pytest.mark.parametrize(("seat", "start", "end"), [("b1", 2, 3), ("b1", 4, 3), ("r1", 2, 1), ("r1", 1, 2)])
def test_spot_fumble_moves_player_to_adjacent_zone(seat, start, end):
    assert GameDriver(start).play_round(**{seat: ("spot", 1)})[seat].zone == end


@pytest.mark.parametrize(("then", "total"), [("grab", 17), ("spot", 17), ("conceal", 15)])
def test_critical_spot_boosts_next_round_flag_action(then, total):
    driver = GameDriver(red=Flag(2)).play_round(b1=("spot", 20)).play_round(b1=then)
    assert (driver.get_roll("b1").total, driver.get_effects("b1")) == (total, {})


def test_only_highest_grab_takes_flag_and_scores():
    driver = GameDriver(red=build_spotted_flag(2)).play_round(b1=("grab", 14), b2=("grab", 15))
    assert (driver.get_flag(RED).carrier, driver.score) == ("b2", (5, 0))


@pytest.mark.parametrize("winner", ["b1", "b2"])
def test_tie_roll_orders_equal_totals(winner):
    driver = GameDriver(red=build_dropped_flag(2)).play_round(
        b1="retrieve", b2="retrieve", extra_rolls={"tie": {winner: 2}}
    )
    assert driver.get_flag(RED).carrier == winner


def test_failed_grab_is_public_only_on_fumble():
    assert (
        GameDriver(red=build_spotted_flag(2)).play_round(b1=("grab", 2)).get_event_text()
        == GameDriver(red=build_spotted_flag(2)).play_round().get_event_text()
    )
    driver = GameDriver(red=build_spotted_flag(2)).play_round(b1=("grab", 1), r1="tackle b1")
    assert "grab fumble" in driver.list_template_keys()
    assert (driver.get_roll("b1", "dodging").total, driver.get_effects("b1")) == (14, {"evasion": (-1, 2)})


def test_critical_grab_adds_evasion_for_current_round():
    driver = GameDriver(red=build_spotted_flag(2)).play_round(b1=("grab", 20), r1="intercept b1")
    assert (driver.get_flag(RED).carrier, driver.get_roll("b1", "dodging").total, driver.get_effects("b1")) == (
        "b1",
        16,
        {},
    )


def test_highest_retrieve_takes_flag_without_scoring():
    driver = GameDriver(red=build_dropped_flag(2)).play_round(b1=("retrieve", 12), r1=("retrieve", 11))
    assert (driver.get_flag(RED).carrier, driver.score) == ("b1", (0, 0))


def test_retrieving_own_flag_leaves_it_hidden_and_spotted():
    driver = GameDriver(red=build_dropped_flag(2)).play_round(r1="retrieve")
    assert driver.get_flag(RED).is_hidden
    assert driver.play_round(b1=("grab", 14)).get_flag(RED).carrier == "b1"


def test_retrieve_defaults_to_enemy_flag():
    driver = GameDriver(red=build_dropped_flag(2), blue=build_dropped_flag(2))
    assert (driver.submit_order("b1", "retrieve"), driver.submit_order("b1", "retrieve blue")) == (
        "retrieve red",
        "retrieve blue",
    )
    assert (
        driver.submit_order("b1", "pick up our flag")
        == driver.submit_order("r1", "retrieve their flag")
        == "retrieve blue"
    )


def test_failed_retrieve_leaves_flag_and_fumble_lowers_accuracy():
    driver = GameDriver(red=build_dropped_flag(2)).play_round(b1=("retrieve", 7), b2=("retrieve", 1))
    assert (driver.get_flag(RED).dropped, driver.get_effects("b1"), driver.get_effects("b2")) == (
        True,
        {},
        {"accuracy": (-1, 2)},
    )


def test_critical_retrieve_grants_cover():
    driver = GameDriver(red=build_dropped_flag(2)).play_round(b1=("retrieve", 20), r1="intercept b1")
    assert (driver.get_flag(RED).carrier, driver.get_roll("r1").total) == ("b1", 13)


def test_retrieve_fails_after_jaguar_displacement():
    driver = GameDriver(red=build_dropped_flag(2)).play_round({2: "jaguar"}, {"b1": 1}, b1=("retrieve", 20))
    assert driver.get_flag(RED).dropped


def test_relocation_hides_destination_and_resets_spot():
    driver = GameDriver(red=build_spotted_flag(2)).play_round(r1=("relocate 4", 14))
    assert (driver.get_flag(RED).zone, driver.match.get_view("b1").flags[RED].zone) == (4, 0)
    assert "flag moved" in driver.list_template_keys()
    assert "Cold Trench" not in driver.get_event_text("b1")


def test_relocation_requires_hidden_flag_in_zone_and_resolves_after_grab():
    with pytest.raises(IllegalOrderError, match="hidden in your zone"):
        GameDriver().submit_order("b1", "relocate 3")
    assert (
        GameDriver(red=build_spotted_flag(2)).play_round(b1=("grab", 14), r1=("relocate 4", 20)).get_flag(RED).carrier
        == "b1"
    )


def test_failed_relocation_has_no_effect_and_fumble_exposes_flag():
    assert GameDriver(blue=Flag(2)).play_round(b1=("relocate 1", 13)).get_flag(BLUE) == Flag(2)
    driver = GameDriver(blue=Flag(2)).play_round(b1=("relocate 1", 1))
    assert driver.match.get_view("public").flags[BLUE].zone == 2
    assert driver.submit_order("r1", "grab")


def test_grab_after_critical_relocation_is_accepted_and_fails():
    driver = (
        GameDriver(red=build_spotted_flag(2)).play_round(r1=("relocate 3", 20)).play_round(b1=("grab", 20), r2="guard")
    )
    assert (driver.get_flag(RED).is_hidden, driver.score, driver.get_roll("b1").verdict) == (
        True,
        (0, 0),
        "and yet it fails",
    )


def test_first_spot_after_critical_relocation_has_penalty():
    driver = GameDriver(red=Flag(2), b1=3).play_round(r1=("relocate 3", 20))
    assert "spotted" not in driver.play_round(b1=("spot", 12)).list_template_keys("b1")
    assert "spotted" in driver.play_round(b1=("spot", 11)).list_template_keys("b1")


def test_undone_grab_and_dropped_flag_are_important_events():
    def list_important_events(driver):
        return [
            event.payload.get_text()
            for event in driver.events
            if event.payload.get_importance() >= EventImportance.SETBACK
        ]

    _, undone = list_important_events(
        GameDriver(red=build_spotted_flag(2)).play_round(b1=("grab", 15), r1=("tackle b1", 19))
    )
    assert all(words in undone for words in ("Mira (B1)", "Red's flag", "5 points"))
    [dropped] = list_important_events(GameDriver(red=build_carried_flag("b1")).play_round(r1=("tackle b1", 19)))
    assert all(words in dropped for words in ("Mira (B1)", "Red's flag", "Thunder Falls"))
