import pytest

from engine.core.errors import IllegalOrderError
from tests.support.jungle_driver import RED, GameDriver, build_carried_flag, build_dropped_flag, build_spotted_flag

CRITICAL_CAST_ROLLS = {"cast": {"r1": 20, "r2": 20, "r3": 20}}


def create_carrier_driver(zone=3, **zones):
    return GameDriver(zone, red=build_carried_flag("b1"), **zones)


@pytest.mark.parametrize(("die", "carrier", "points"), [(10, None, 2), (9, "b1", 0)])
def test_intercept_rolls_accuracy_against_evasion_and_wins_ties(die, carrier, points):
    driver = create_carrier_driver().play_round(r1=("intercept", die))
    assert (driver.get_roll("r1").terms, driver.get_roll("b1").terms) == ((("Accuracy", 5),), (("Evasion", 5),))
    assert (driver.get_flag(RED).carrier, driver.score, driver["b1"].hp) == (carrier, (0, points), 500)


def test_intercept_critical_and_fumble_effects():
    driver = create_carrier_driver().play_round(r1=("intercept", 20), defence={"r1": 20})
    assert (driver.get_flag(RED).dropped, driver.get_effects("b1")) == (True, {"no move": (0, 2)})
    assert create_carrier_driver().play_round(r1=("intercept", 1), defence={"r1": 1}).get_effects("r1") == {
        "stamina": (-1, 2)
    }


def test_only_highest_intercept_scores():
    driver = create_carrier_driver().play_round(r1=("intercept", 12), r2=("intercept", 13))
    assert (driver.score, driver.list_rolls("r1")) == ((0, 2), [])


def test_intercept_after_same_round_grab_keeps_grab_points():
    assert GameDriver(red=build_spotted_flag(2)).play_round(b1=("grab", 14), r1="intercept b1").score == (5, 2)
    assert GameDriver(red=build_spotted_flag(2)).play_round(b1=("grab", 13), r1="intercept b1").score == (0, 0)


def test_attack_requires_target_in_same_zone():
    with pytest.raises(IllegalOrderError, match="an enemy in your zone: B2 or B3"):
        GameDriver(b1=3).submit_order("r1", "tackle b1")


@pytest.mark.parametrize("attack", ["intercept b1", "tackle b1"])
def test_chase_moves_attacker_only_on_success(attack):
    for die, zone in ((10, 2), (9, 3)):
        driver = create_carrier_driver().play_round(b1="move 2", r1=(attack, die))
        assert (driver["r1"].zone, driver.get_flag(RED).dropped) == (zone, zone == 2)


def test_spells_and_carriers_cannot_chase():
    driver = create_carrier_driver().play_round(b1=("tackle r1", 19), b2=("cast sting r1", 19), r1="move 4")
    assert (driver.score, driver["b1"].zone) == ((0, 0), 3)


def test_tackle_rolls_strength_against_evasion_for_damage_and_point():
    driver = GameDriver().play_round(r1=("tackle b1", 10), r2=("tackle b2", 9))
    assert driver.get_roll("r1").terms == (("Strength", 5),)
    assert (driver["b1"].hp, driver["b2"].hp, driver.score) == (490, 500, (0, 1))


@pytest.mark.parametrize(("flag", "order"), [(build_spotted_flag(2), "grab"), (build_dropped_flag(2), "retrieve")])
def test_tackle_reverts_pickup_and_scores_two(flag, order):
    driver = GameDriver(red=flag).play_round(b1=(order, 15), r1="tackle b1")
    assert (driver.get_flag(RED).carrier, driver.get_flag(RED).dropped, driver.score) == (None, flag.dropped, (0, 2))
    assert driver.submit_order("b1", order)


def test_tackle_on_carrier_or_helper_scores_two():
    assert create_carrier_driver().play_round(r1="tackle b1").score == (0, 2)
    assert create_carrier_driver().play_round(b2="assist", r1="tackle b2").score == (0, 2)


def test_tackle_cancels_lower_attack_but_keeps_spot_result():
    assert GameDriver().play_round(b1=("tackle r1", 15), r1=("tackle b1", 14)).score == (1, 0)
    assert GameDriver().play_round(b1=("spot", 15), r1="tackle b1").get_flag(RED).ruled_out == (2,)


def test_tackle_critical_and_fumble_effects():
    driver = GameDriver().play_round(r1=("tackle b1", 20), r2=("tackle b2", 1), extra_rolls={"stray": {"r2": 2}})
    assert (driver.get_effects("r1"), driver["r2"].zone) == ({"evasion": (2, 2)}, 3)
    for order in ("move 1", "spot"):
        with pytest.raises(IllegalOrderError, match="Illegal Tackle"):
            driver.submit_order("b1", order)
    assert driver.submit_order("b1", "guard")


def test_spell_requires_cast_and_attack_rolls_and_adds_arcane_damage():
    def cast_sting(cast, aim):
        return create_carrier_driver().play_round(r1=("cast sting b1", aim), extra_rolls={"cast": {"r1": cast}})

    driver = cast_sting(5, 10)
    assert (driver["b1"].hp, driver.score, driver.get_flag(RED).dropped) == (475, (0, 2), True)
    assert cast_sting(4, 20).score == cast_sting(20, 9).score == (0, 0)


def test_spell_effects_start_next_round_and_require_year():
    driver = GameDriver(year=6).play_round(
        r1="cast dazzle b1", r2="cast vinebind b2", r3="cast slumber b3", extra_rolls=CRITICAL_CAST_ROLLS
    )
    assert driver["b1"].hp == 500
    assert [driver.get_effects(seat) for seat in ("b1", "b2", "b3")] == [
        {"accuracy": (-2, 3)},
        {"no move": (0, 2)},
        {"no action": (0, 2)},
    ]
    with pytest.raises(IllegalOrderError, match="Year 7"):
        driver.submit_order("r1", "cast thunderclap b1")


@pytest.mark.parametrize(("die", "victim"), [(13, "b2"), (12, "b1")])
def test_successful_block_redirects_damage(die, victim):
    driver = create_carrier_driver().play_round(b2=("block b1", die), r1=("tackle b1", 12))
    assert driver.get_roll("b2").terms == (("Stamina", 5),)
    assert (driver[victim].hp, driver.get_flag(RED).dropped) == (490, victim == "b1")


def test_best_blocker_blocks_only_highest_hit():
    attacks = {"r1": ("tackle b1", 11), "r2": ("cast sting b1", 12), "r3": ("tackle b1", 13)}
    driver = GameDriver().play_round(b2=("block b1", 18), b3=("block b1", 19), defence={"r3": 20}, **attacks)
    assert [driver[seat].hp for seat in ("b1", "b2", "b3")] == [490, 500, 475]


def test_blocker_chases_and_negates_intercept():
    driver = create_carrier_driver().play_round(b1="move 2", b2=("block b1", 15), r1="intercept")
    assert (driver["b2"].zone, driver.get_flag(RED).carrier, driver.score) == (2, "b1", (0, 0))


def test_block_critical_and_fumble_effects():
    driver = GameDriver().play_round(b2=("block b1", 20), r1=("tackle b1", 19), r2=("tackle b2", 11))
    assert (driver.score, driver["b2"].hp, driver.get_roll("b2", "dodging").total) == ((0, 0), 500, 17)
    assert GameDriver().play_round(b2=("block b1", 1), r1="tackle b1").get_effects("b2") == {"evasion": (-1, 2)}


def test_round_reports_phases_in_order_then_standings():
    driver = GameDriver().play_round({2: "mist"}, b1="move 1", b2="guard", r1=("tackle b3", 15))
    phases = ["movement phase", "obstacle phase", "flag phase", "interception phase", "standings"]
    assert [key for key in driver.list_template_keys() if key in phases] == phases
    assert driver.get_event_text().endswith(
        "**1 · Rootwall**: Mira (B1) 500\n"
        "**2 · Thunder Falls**: Tobias (B2) 500, Juno (B3) 490, Dario (R1) 500, Selene (R2) 500, Bruna (R3) 500\n"
        "🔵 **Blue 0** · 🟥 **Red 1**"
    )
