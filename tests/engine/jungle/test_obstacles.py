import pytest

from engine.core.errors import IllegalOrderError
from engine.games.jungle.arena import get_default_arena
from tests.support.jungle_driver import RED, GameDriver, build_carried_flag

EXPECTED_OBSTACLES = {
    "jaguar": (range(1, 11), "Evasion", 15, 18),
    "iara": (range(11, 21), "Wisdom", 15, 18),
    "anaconda": (range(21, 31), "Stamina", 14, 17),
    "heatwave": (range(31, 46), "Stamina", 12, 15),
    "downpour": (range(46, 61), "Evasion", 13, 16),
    "mist": (range(61, 76), "Accuracy", 15, 18),
    "monkeys": (range(76, 86), "Strength", 13, 16),
}
PASSING_SAVES = dict.fromkeys(("b1", "b2", "b3", "r1", "r2", "r3"), 20)


def play_obstacle_round(driver, kind, zone=2, **orders):
    """Only B1 fails the save."""
    return driver.play_round({zone: kind}, PASSING_SAVES | {"b1": 1}, **orders)


def test_d100_table_matches_rules():
    expected = {roll: kind for kind, (rolls, *_) in EXPECTED_OBSTACLES.items() for roll in rolls}
    assert {
        roll: obstacle.kind for roll in range(1, 101) if (obstacle := get_default_arena().find_obstacle(roll))
    } == expected


@pytest.mark.parametrize("kind", EXPECTED_OBSTACLES)
@pytest.mark.parametrize("year", [3, 4])
def test_only_zone_occupants_roll_save_against_documented_dc(kind, year):
    _, stat, junior_dc, senior_dc = EXPECTED_OBSTACLES[kind]
    dc = junior_dc if year == 3 else senior_dc
    driver = GameDriver(3, year=year, b1=2, r1=2).play_round({2: kind}, {"b1": dc - 5, "r1": dc - 6})
    assert [(roll.terms, roll.dc, roll.verdict) for roll in driver.list_rolls("b1")] == [(((stat, 5),), dc, "saved")]
    assert driver.get_roll("r1").verdict == "failure"
    assert not driver.list_rolls("b2")


@pytest.mark.parametrize(
    ("zone", "expected"),
    [(1, {"Accuracy": -1}), (2, {"Evasion": -2}), (3, {"Accuracy": -2, "Stamina": -1}), (4, {"Stamina": -2})],
)
def test_zone_modifiers_match_rules_and_leave_hp_unchanged(zone, expected):
    drivers = [
        GameDriver(zone, has_modifiers=True).play_round({zone: kind}, PASSING_SAVES) for kind in EXPECTED_OBSTACLES
    ]
    terms = [driver.get_roll("r1").terms for driver in drivers]
    assert {each[0][0]: each[1][1] for each in terms if len(each) > 1} == expected
    assert {driver["r1"].hp for driver in drivers} == {500}


def test_mist_halves_base_accuracy_and_evasion_for_one_round():
    driver = play_obstacle_round(GameDriver(has_modifiers=True), "mist", b1="cast sting r2", r1=("tackle b1", 2))
    assert driver.get_roll("b1", " at ").terms == (("half Accuracy", 2),)
    assert driver.get_roll("b1", "dodging").terms == (("half Evasion", 2), ("zone", -2))
    assert not driver.get_effects("b1")


def test_heatwave_deals_damage_and_raises_dcs_by_at_most_four():
    driver = GameDriver()
    for hp, dc in ((480, 18), (460, 20), (440, 20)):
        play_obstacle_round(driver, "heatwave", b1="spot")
        assert (driver["b1"].hp, driver.get_roll("b1", "Spot").dc) == (hp, dc)
    assert driver.play_round({2: "mist"}).get_roll("b1").dc == 19


def test_downpour_blocks_moves_and_chases_next_round_only():
    driver = play_obstacle_round(GameDriver(), "downpour")
    with pytest.raises(IllegalOrderError, match=r"cannot move \(Downpour\)"):
        driver.submit_order("b1", "move 3")
    assert "target gone" in driver.play_round(b1=("tackle r1", 19), r1="move 3").list_template_keys()
    assert driver.play_round(b1="move 3")["b1"].zone == 3


def test_iara_lowers_current_action_roll_by_three():
    driver = play_obstacle_round(GameDriver(), "iara", b1="spot")
    assert driver.get_roll("b1", "Spot").total == 12
    assert not driver.get_effects("b1")


def test_jaguar_returns_carrier_to_origin_without_second_obstacle():
    driver = GameDriver(3, red=build_carried_flag("b1")).play_round(
        {2: "jaguar", 3: "heatwave"}, PASSING_SAVES | {"b1": 1}, b1="move 2"
    )
    assert (driver["b1"].zone, driver["b1"].hp, driver.get_flag(RED).carrier) == (3, 480, "b1")


@pytest.mark.parametrize(("die", "zone"), [(1, 1), (2, 3)])
def test_jaguar_moves_stationary_player_to_random_adjacent_zone(die, zone):
    driver = play_obstacle_round(GameDriver(), "jaguar", b1=("spot", 15), extra_rolls={"stray": {"b1": die}})
    assert (driver["b1"].zone, driver.get_flag(RED).ruled_out) == (zone, (zone,))


def test_anaconda_blocks_current_chase_and_next_round_actions():
    driver = play_obstacle_round(GameDriver(), "anaconda", b1=("tackle r1", 19), r1="move 3")
    assert "target gone" in driver.list_template_keys()
    for order in ("move 1", "spot"):
        with pytest.raises(IllegalOrderError, match="Anaconda"):
            driver.submit_order("b1", order)
    assert "helpless" in driver.play_round().list_template_keys()
    assert driver.submit_order("b1", "move 1")


def test_monkeys_cancel_current_action():
    driver = play_obstacle_round(GameDriver(), "monkeys", b1=("tackle r1", 19))
    assert (driver.score, driver.get_effects("b1")) == ((0, 0), {})


def test_monkeys_drop_flag_at_move_destination():
    driver = play_obstacle_round(GameDriver(3, red=build_carried_flag("b1")), "monkeys", b1="move 2")
    assert (driver["b1"].zone, driver.get_flag(RED).zone, driver.get_flag(RED).dropped) == (2, 2, True)
    assert driver.play_round(b1="retrieve").get_flag(RED).carrier == "b1"


def test_player_at_zero_hp_drops_flag_and_gets_no_prompt():
    driver = GameDriver(red=build_carried_flag("b1"))
    driver.match.apply_adjustment("b1 hp 20")
    play_obstacle_round(driver, "heatwave", b1="guard")
    assert driver.get_flag(RED).dropped
    assert "guard" not in driver.list_template_keys()
    assert not driver.match.get_status("b1").prompt
    assert driver.play_round().state.round == 3
