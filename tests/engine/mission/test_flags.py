from engine.games.mission.events import FlagReturned, FlagTaken
from tests.support.mission_driver import GameDriver


def test_flag_is_taken_at_turn_start_not_on_arrival():
    driver = GameDriver(r1="i20").play_lines("r1: i22")
    assert not driver["r1"].carrying
    assert driver.advance_to_seat("r1")["r1"].carrying
    assert driver["r1"].moves_left == 5
    assert FlagTaken("r1") in driver.list_payloads("public")


def test_runner_takes_only_enemy_flag():
    assert GameDriver(b1="i2", turn="b1")["b1"].carrying
    assert not GameDriver(r1="i2")["r1"].carrying


def test_carried_flag_cannot_be_taken_by_teammate():
    driver = GameDriver(r1="i22", r2="i12 flag")
    assert (driver["r1"].carrying, driver["r2"].carrying) == (False, True)


def test_carrier_wins_at_turn_start_on_own_flag_hex():
    driver = GameDriver(r1="i4 flag").play_lines("r1: i2").advance_to_seat("b2")
    assert driver.result == "in progress"
    assert driver.play_lines("b2: end").result == "red"


def test_carrier_does_not_win_on_base():
    assert GameDriver(r1="p2 flag").result == "in progress"


def test_first_carrier_to_start_turn_on_own_flag_hex_wins():
    assert GameDriver(r1="i2 flag", b1="i22 flag", turn="b2").play_lines("b2: end").result == "red"
    assert GameDriver(r1="i2 flag", b1="i22 flag", turn="b1").result == "blue"


def test_tagging_carrier_returns_flag():
    driver = GameDriver(r1="i2 flag", b1="i4", r2="i22", turn="b1").play_lines("b1: i2")
    assert not driver["r1"].carrying
    assert FlagReturned("r1") in driver.list_payloads("public")
    assert driver.play_lines("b1: end")["r2"].carrying
