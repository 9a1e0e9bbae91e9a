"""What a hit scores and what a Tackle undoes, under each rules version."""

import pytest

from tests.support.jungle_driver import GameDriver, build_carried_flag, build_red_trap


def start_round(rules_version, **position):
    return GameDriver(**position).update_state(rules_version=rules_version)


@pytest.mark.parametrize(("rules_version", "target", "points"), [(2, "b1", 2), (2, "b2", 1), (1, "b1", 1)])
def test_spell_on_carrier_scores_as_interception(rules_version, target, points):
    assert start_round(rules_version, red=build_carried_flag("b1")).play_round(r1=f"cast sting {target}").score == (
        0,
        points,
    )


@pytest.mark.parametrize(("rules_version", "tackle_die", "is_retained"), [(2, 15, False), (2, 2, True), (1, 15, True)])
class TestTackle:
    def test_undoes_banter(self, rules_version, tackle_die, is_retained):
        driver = start_round(rules_version).play_round(b1=("banter b2 b3", 20), r1=("tackle b1", tackle_die))
        assert ["action" in driver.get_effects(seat) for seat in ("b2", "b3")] == [is_retained] * 2
        assert ("support undone" in driver.list_template_keys()) != is_retained

    def test_undoes_an_unused_critical_assist(self, rules_version, tackle_die, is_retained):
        driver = start_round(rules_version, red=build_carried_flag("b1")).play_round(
            b2=("assist", 20), r1=("tackle b2", tackle_die)
        )
        assert ("free escape" in driver.get_effects("b1")) == is_retained

    def test_undoes_sabotage(self, rules_version, tackle_die, is_retained):
        driver = start_round(rules_version, traps=[build_red_trap("b1")])
        driver.play_round(b1=("sabotage", 20), r1=("tackle b1", tackle_die))
        assert driver.state.traps == (() if is_retained else (build_red_trap("b1"),))
        assert ("trap lost" in driver.list_template_keys("r1"), "save" in driver.get_effects("b2")) == (
            is_retained,
            is_retained,
        )
        assert ("sabotage undone" in driver.list_template_keys("b1")) != is_retained


def test_tackle_keeps_banter_from_other_player():
    driver = GameDriver().play_round(b1=("banter b3", 15), b2=("banter b3", 15), r1=("tackle b1", 15))
    assert driver.get_effects("b3") == {"action": (2, 3)}


def test_assisted_escape_persists_after_helper_is_tackled():
    driver = GameDriver(red=build_carried_flag("b1")).play_round(b1="move 1", b2=("assist", 20), r1=("tackle b2", 15))
    assert "tackle" in driver.list_template_keys()
    assert (driver["b1"].zone, "support undone" in driver.list_template_keys()) == (1, False)


@pytest.mark.parametrize("die", [15, 20])
@pytest.mark.parametrize("viewer", ["r1", "public"])
def test_undone_sabotage_is_indistinguishable_from_hold(die, viewer):
    first, second = (
        GameDriver(traps=[build_red_trap("b1")]).play_round(b1=(order, die), r1=("tackle b1", 15))
        for order in ("sabotage", "hold")
    )
    assert (first.get_event_text(viewer), first.match.get_view(viewer)) == (
        second.get_event_text(viewer),
        second.match.get_view(viewer),
    )


@pytest.mark.parametrize("die", [1, 2, 15, 20])
def test_only_natural_1_distinguishes_spot_from_hold(die):
    assert (
        GameDriver().play_round(b1=("spot", die)).get_event_text()
        != GameDriver().play_round(b1="hold").get_event_text()
    ) == (die == 1)
