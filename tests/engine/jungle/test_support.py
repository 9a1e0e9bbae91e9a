import pytest

from engine.core.errors import IllegalOrderError
from tests.support.jungle_driver import BLUE, RED, GameDriver, build_dropped_flag, build_red_trap, build_spotted_flag


@pytest.mark.parametrize(("die", "current_total", "next_total"), [(8, 13, 15), (7, 15, 15), (1, 15, 16)])
def test_conceal_modifies_incoming_attack_rolls(die, current_total, next_total):
    driver = GameDriver().play_round(b1=("conceal", die), r1="tackle b1")
    assert driver.get_roll("r1").total == current_total
    assert driver.play_round(r1="tackle b1").get_roll("r1").total == next_total


def test_critical_conceal_prevents_all_attacks():
    assert GameDriver().play_round(b1=("conceal", 20), r1=("tackle b1", 20), r2=("cast sting b1", 20)).score == (0, 0)


@pytest.mark.parametrize(
    ("flag", "order", "die"), [(build_spotted_flag(2), "grab", 14), (build_dropped_flag(2), "retrieve", 8)]
)
def test_guard_penalty_applies_once_and_scores_when_decisive(flag, order, die):
    def attempt_pickup(die):
        return GameDriver(red=flag).play_round(b1=(order, die), b2=(order, die), r1="guard", r2="guard")

    assert [attempt_pickup(die + more).score[1] for more in (-1, 0, 2, 3)] == [0, 2, 2, 0]
    assert not attempt_pickup(die + 2).get_flag(RED).carrier
    assert attempt_pickup(die + 3).get_flag(RED).carrier


def test_guard_ignores_teammates_and_other_zones():
    assert GameDriver(red=build_spotted_flag(2), r1=3).play_round(b1=("grab", 14), b2="guard", r1="guard").score == (
        5,
        0,
    )


def test_guard_fumble_lowers_evasion_next_round():
    driver = GameDriver().play_round(b1=("guard", 1), r1="tackle b1")
    assert (driver.get_roll("b1", "dodging").total, driver.get_effects("b1")) == (15, {"evasion": (-1, 2)})


def test_critical_guard_adds_evasion_and_negates_first_hit():
    driver = GameDriver().play_round(b1=("guard", 20), r1=("tackle b1", 19), r2=("tackle b1", 18))
    assert (driver.get_roll("b1", "dodging").total, driver["b1"].hp, driver.score) == (17, 490, (0, 1))


def test_banter_boosts_one_ally_action_from_next_round():
    driver = GameDriver().play_round(b1="banter b2", b2="spot")
    assert (driver.get_roll("b2").total, driver.get_effects("b3")) == (15, {})
    assert [driver.play_round(b2="spot").get_roll("b2").total for _ in range(2)] == [17, 15]


@pytest.mark.parametrize(("idle_round_count", "total"), [(1, 17), (2, 15)])
def test_banter_lasts_two_rounds_and_does_not_stack(idle_round_count, total):
    driver = GameDriver().play_round(b1="banter b2", b3="banter b2")
    for _ in range(idle_round_count):
        driver.play_round()
    assert driver.play_round(b2="spot").get_roll("b2").total == total


def test_critical_banter_boosts_two_allies_and_fumble_penalises_actor():
    driver = GameDriver().play_round(b1=("banter b2 b3", 20), r1=("banter r2", 1))
    assert [driver.get_effects(seat) for seat in ("b2", "b3", "r2")] == [{"action": (2, 3)}, {"action": (2, 3)}, {}]
    assert [driver.play_round(r1="spot").get_roll("r1").total for _ in range(2)] == [13, 15]


def test_banter_requires_teammate_in_zone():
    with pytest.raises(IllegalOrderError, match="a teammate in your zone: B2 or B3"):
        GameDriver().submit_order("b1", "banter b1")
    assert not GameDriver().play_round(b1="banter b2", b2="move 1").get_effects("b2")


def test_trap_penalises_enemies_for_next_three_rounds():
    driver = GameDriver().play_round(r1=("trap", 11), b1=("conceal", 8))
    verdicts = [driver.get_roll("b1").verdict]
    for _ in range(4):
        verdicts.append(
            driver.play_round(b1=("conceal", 9), b2=("conceal", 10), r2=("conceal", 8)).get_roll("b1").verdict
        )
        assert driver.get_roll("b2").verdict == driver.get_roll("r2").verdict == "success"
    assert verdicts == ["success", *["and yet it fails"] * 3, "success"]


def test_trap_owner_cannot_act_next_round_but_is_awaited():
    driver = GameDriver().play_round(b1=("trap", 11), b2=("trap", 10))
    with pytest.raises(IllegalOrderError, match="Lay Trap"):
        driver.submit_order("b1", "move 1")
    assert "b1" in driver.match.awaited_seats
    assert not driver.get_effects("b2")
    assert driver.play_round().submit_order("b1", "move 1")


@pytest.mark.parametrize(("die", "is_laid"), [(10, False), (9, True)])
def test_hit_cancels_trap_and_its_action_cost(die, is_laid):
    driver = GameDriver().play_round(b1=("trap", 11), r1=("tackle b1", die))
    assert bool(driver.state.traps) == bool(driver.get_effects("b1")) == is_laid


def test_team_has_at_most_one_trap_per_zone():
    driver = GameDriver().play_round(b1=("trap", 11), b2=("trap", 12), r1=("trap", 11))
    assert sorted(trap.side for trap in driver.state.traps) == [BLUE, RED]
    assert not driver.get_effects("b1")
    with pytest.raises(IllegalOrderError, match="already has a trap"):
        driver.submit_order("b3", "trap")
    assert {trap.last_round for trap in driver.play_round().play_round().play_round(b3=("trap", 15)).state.traps} == {7}


def test_trap_critical_and_fumble_effects():
    driver = GameDriver().play_round(b1=("trap", 1), r1=("trap", 20))
    assert driver.get_effects("b1") == {"evasion": (-2, 3), "accuracy": (-2, 3)}
    assert driver.get_effects("r1")["wisdom"] == (2, 4)
    assert [(trap.side, trap.sturdy) for trap in driver.state.traps] == [(RED, True)]


@pytest.mark.parametrize(("die", "teammate"), [(11, 13), (20, 15)])
def test_search_grants_trap_immunity_to_actor_or_team_on_critical(die, teammate):
    driver = GameDriver(traps=[build_red_trap()]).play_round(b1=("search", die), b2=("spot", 11))
    assert driver.get_roll("b2").verdict == "and yet it fails"
    driver.play_round(b1="spot", b2="spot")
    assert (driver.get_roll("b1").total, driver.get_roll("b2").total) == (15, teammate)


def test_search_bonus_applies_to_next_save_only():
    driver = GameDriver().play_round(b1="search")
    assert "search clear" in driver.list_template_keys("b2")
    driver.play_round()
    assert [driver.play_round({2: "mist"}).get_roll("b1").total for _ in range(2)] == [17, 15]


def test_critical_search_halves_next_obstacle():
    driver = GameDriver().play_round(b1=("search", 20)).play_round({2: "heatwave"}, {"b1": 1})
    assert (driver["b1"].hp, driver.get_effects("b1")) == (490, {"dc": (1, None)})


def test_search_fumble_penalises_next_action():
    assert GameDriver().play_round(b1=("search", 1)).play_round().play_round(b1="guard").get_roll("b1").total == 13


def test_sabotage_requires_found_trap_and_applies_immediately():
    with pytest.raises(IllegalOrderError, match="found no trap"):
        GameDriver(traps=[build_red_trap()]).submit_order("b1", "sabotage")
    driver = GameDriver(traps=[build_red_trap("b2")]).play_round(b1=("sabotage", 12), b3="spot")
    assert (driver.state.traps, driver.get_roll("b3").total) == ((), 15)
    assert "trap lost" in driver.list_template_keys("r1")


def test_sturdy_trap_survives_first_sabotage():
    driver = GameDriver(traps=[build_red_trap("b1", sturdy=True)]).play_round(b1=("sabotage", 20))
    assert (len(driver.state.traps), driver.get_effects("b1")) == (1, {})
    assert not driver.play_round(b1="sabotage").state.traps


def test_critical_sabotage_boosts_team_saves_in_zone():
    driver = (
        GameDriver(traps=[build_red_trap("b1")], b3=1)
        .play_round(b1=("sabotage", 20))
        .play_round({1: "mist", 2: "mist"})
    )
    assert [driver.get_roll(seat).total for seat in ("b1", "b2", "b3", "r1")] == [17, 17, 15, 15]


def test_sabotage_fumble_worsens_next_obstacle_or_trap_once():
    def create_jinxed_driver():
        return GameDriver(traps=[build_red_trap("b2")]).play_round(b1=("sabotage", 1))

    driver = create_jinxed_driver()
    assert [driver.play_round({2: "mist"}).get_roll("b1").dc for _ in range(2)] == [17, 15]
    driver = create_jinxed_driver()
    assert [driver.play_round(b1="spot").get_roll("b1").total for _ in range(2)] == [11, 13]
