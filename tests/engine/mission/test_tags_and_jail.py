import pytest

from engine.core.hexes import get_distance
from engine.games.mission.events import Freed, Spotted
from engine.games.mission.runners import Condition
from tests.support.mission_driver import GameDriver

SIX_PLAYER_OPTIONS = {"team_size": 3}


@pytest.mark.parametrize(("origin", "location"), [("i6", "i8"), ("i16", "i18"), ("b20", "b22"), ("i20", "i22")])
def test_tag_succeeds_anywhere_and_costs_one_move(origin, location):
    driver = GameDriver(r1=origin, b1=location).play_lines(f"r1: {location}")
    assert (driver["r1"].at, driver["r1"].moves_left, driver["b1"].at) == (location, 4, None)


def test_tagged_runner_loses_one_turn_then_respawns_at_base():
    driver = GameDriver(r1="i8", b1="h8", b2="k22").play_lines("r1: h8; end")
    assert (driver.active_seat, driver["b1"].condition) == ("r2", Condition.SKULL)
    driver.advance_to_seat("b1")
    assert (driver.get_view().round, driver["b1"].at, driver["b1"].moves_left) == (2, "b22", 5)


def test_runner_respawns_adjacent_to_occupied_base():
    driver = GameDriver(r1="b22", b1="skull", b2="k22").play_lines("r1: end")
    assert (get_distance(driver["b1"].at, "b22"), driver["r1"].at) == (1, "b22")
    assert Spotted("r1", "b22") in driver.list_payloads("b2")


def test_respawned_runner_can_be_tagged():
    assert GameDriver(r2="b20", b1="skull", b2="k22", turn="b1").play_lines("b1: end", "r2: b22")["b1"].at is None


def test_turn_start_in_enemy_zone_adds_handcuffs():
    driver = GameDriver(r1="i11").play_lines("r1: i14")
    assert not driver["r1"].cuffed
    assert driver.advance_to_seat("r1")["r1"].cuffed


def test_turn_start_in_own_zone_removes_handcuffs():
    driver = GameDriver(r1="i14").play_lines("r1: i11")
    assert driver["r1"].cuffed
    assert not driver.advance_to_seat("r1")["r1"].cuffed


def test_middle_column_is_split_with_neutral_centre():
    assert GameDriver(r1="h12")["r1"].cuffed
    assert not GameDriver(r1="j12 cuffed")["r1"].cuffed
    assert GameDriver(r1="i12 cuffed")["r1"].cuffed
    assert not GameDriver(r1="i12")["r1"].cuffed


@pytest.mark.parametrize(
    ("victim", "expected_condition"),
    [("i14 cuffed", Condition.JAILED), ("i10", Condition.FREE)],
    ids=["just home", "just across"],
)
def test_handcuffs_decide_between_jail_and_respawn(victim, expected_condition):
    driver = GameDriver(r1="i12", b1=victim).play_lines("r1: tag b1").advance_to_seat("r1")
    assert driver["b1"].condition is Condition.SKULL
    assert driver.play_lines("r1: end")["b1"].condition is expected_condition


def test_prisoner_occupies_enemy_cell_and_is_skipped():
    driver = GameDriver(r1="d5", b1="skull cuffed").play_lines("r1: end")
    assert (driver["b1"].at, driver.active_seat) == ("c3", "r2")
    assert driver.match.get_status("b1").prompt is None
    assert "in jail" in driver.assert_order_rejected("b1: d2")
    assert "jail cell" in driver.advance_to_seat("r1").assert_order_rejected("r1: c3")


def test_turn_start_adjacent_to_cell_frees_all_prisoners():
    driver = GameDriver(options=SIX_PLAYER_OPTIONS, r1="q18", r2="jailed", r3="jailed").play_lines("r1: q21")
    assert driver["r2"].condition is Condition.JAILED
    driver.advance_to_seat("r1")
    assert [(driver[seat].at, driver[seat].cuffed) for seat in ("r2", "r3")] == [(None, False)] * 2
    assert (driver["r1"].at, driver["r1"].moves_left) == ("q21", 5)
    assert Freed(("r2", "r3"), "r1") in driver.list_payloads("public")


def test_freed_runner_loses_one_turn_then_respawns_at_base():
    driver = GameDriver(r1="m20", r2="jailed").advance_to_seat("r2")
    assert (driver.get_view().round, driver["r2"].at) == (2, "p2")


def test_rescue_does_not_free_runner_pending_jail():
    assert GameDriver(r1="m20", r2="skull cuffed").advance_to_seat("b2")["r2"].condition is Condition.JAILED


def test_prisoners_do_not_free_each_other():
    driver = (
        GameDriver(options=SIX_PLAYER_OPTIONS, r2="jailed", r3="jailed").advance_to_seat("r1").advance_to_seat("r1")
    )
    assert driver["r2"].condition is driver["r3"].condition is Condition.JAILED


@pytest.mark.parametrize("other", ["jailed", "out cuffed", "skull cuffed"])
def test_team_loses_when_all_runners_are_jailed_or_pending(other):
    assert GameDriver(r1="i8", b1="h8 cuffed", b2=other).play_lines("r1: h8").result == "red"
    assert GameDriver(r1="i8", b1="h8", b2=other).play_lines("r1: h8").result == "in progress"


def test_consecutive_turn_of_same_seat_sets_has_revealed():
    driver = GameDriver(r1="i8", r2="jailed", b1="out", b2="out")
    assert driver.match.submit_order("r1", "end").has_revealed
    assert driver.active_seat == "r1"


def test_tag_target_naming_both_runner_and_occupied_hex_is_ambiguous():
    assert "both a runner and a hex" in GameDriver(r1="d2", b1="b2", b2="f2").assert_order_rejected("r1: tag b2")
