import pytest

from engine.core.hexes import get_distance, get_hexes_within
from tests.support.mission_driver import GameDriver


def get_reachable_hexes(terrain="", location="i8"):
    return set(GameDriver(terrain, r1=location).get_view("r1").list_destinations(location))


def test_turn_order_alternates_sides_from_r1():
    assert GameDriver().match.seats == ("r1", "b1", "r2", "b2")
    driver = GameDriver(options={"team_size": 3})
    assert [driver.play_lines(f"{driver.active_seat}: end").active_seat for _ in range(6)] == [
        "b1",
        "r2",
        "b2",
        "r3",
        "b3",
        "r1",
    ]
    assert driver.match.get_status("public").turn == 7


def test_runners_start_on_or_adjacent_to_base():
    driver = GameDriver(options={"team_size": 3})
    assert (driver["r1"].at, driver["b1"].at) == ("p2", "b22")
    assert {get_distance(driver[seat].at, "p2") for seat in ("r2", "r3")} == {1}
    assert {get_distance(driver[seat].at, "b22") for seat in ("b2", "b3")} == {1}


def test_field_move_covers_three_hexes():
    assert get_reachable_hexes() == set(get_hexes_within("i8", 3))


@pytest.mark.parametrize("kind", ["forest", "rock"])
def test_forest_or_rock_move_covers_two_hexes(kind):
    assert {"g8", "f8"} & get_reachable_hexes(f"{kind} h8") == {"g8"}
    assert "g8" in get_reachable_hexes(f"{kind} h8 g8")
    assert "f8" not in get_reachable_hexes(f"{kind} f8")


@pytest.mark.parametrize("kind", ["mountain", "river"])
def test_mountain_or_river_is_entered_only_from_adjacent_hex(kind):
    assert "h8" in get_reachable_hexes(f"{kind} h8")
    assert "g8" not in get_reachable_hexes(f"{kind} g8")
    assert "g8" not in get_reachable_hexes(f"{kind} h8 i7 i9")


@pytest.mark.parametrize("kind", ["forest", "rock", "mountain", "river"])
def test_origin_terrain_does_not_limit_move(kind):
    assert get_reachable_hexes(f"{kind} i8") == get_reachable_hexes()


def test_move_can_bypass_slow_terrain():
    assert "g8" in get_reachable_hexes("mountain h8")


def test_intermediate_runners_are_ignored():
    driver = GameDriver(r1="i8", r2="h8", b1="g8").play_lines("r1: f8")
    assert (driver["r1"].at, driver["b1"].at) == ("f8", "g8")


def test_move_onto_teammate_is_rejected():
    assert "R2 is on h8" in GameDriver(r1="i8", r2="h8").assert_order_rejected("r1: h8")


def test_jail_cells_are_impassable():
    driver = GameDriver(r1="e4")
    assert "jail cell" in driver.assert_order_rejected("r1: d4")
    assert "b4" not in driver.get_view("r1").list_destinations("e4")


def test_fifth_move_ends_turn_and_trailing_end_is_ignored():
    driver = GameDriver(r1="i8").play_lines("r1: h8 g8 f8 e8")
    assert driver.active_seat == "r1"
    assert driver.play_lines("r1: d8; end").active_seat == "b1"
    assert "B1's turn" in driver.assert_order_rejected("r1: e8")


def test_unused_moves_are_not_carried_over():
    assert "you have 5" in GameDriver(r1="i8").advance_to_seat("r1").assert_order_rejected("r1: h8 g8 f8 e8 d8 c8")


def test_route_with_illegal_move_is_rejected_atomically():
    driver = GameDriver("forest d8", r1="i8")
    assert "g8 to d8 is not one move: it is 3 hexes, and a move onto forest covers 2" in driver.assert_order_rejected(
        "r1: g8 d8"
    )
    assert driver["r1"].at == "i8"


def test_undo_is_rejected():
    assert "nothing to undo" in GameDriver(r1="i8").play_lines("r1: h8").assert_order_rejected("r1: undo")


def test_go_truncates_route_to_available_moves():
    assert GameDriver(r1="i2").play_lines("r1: go i8")["r1"].moves_left == 3
    assert (
        GameDriver(r1="i2").play_lines("r1: go i22").advance_to_seat("r1").play_lines("r1: go i22")["r1"].moves_left
        == 3
    )


def test_blocking_carrier_requires_confirmation():
    match = GameDriver(r1="i4", r2="i8 flag").match
    assert "keeps R2" in match.find_warning("r1", "i2 end")
    assert not match.find_warning("r1", "i2")
    assert not GameDriver(r1="i4").match.find_warning("r1", "i2 end")


def test_round_limit_ends_game_in_draw():
    driver = GameDriver(options={"turn_limit": 2}).advance_to_seat("b2").advance_to_seat("b2")
    assert driver.result == "in progress"
    assert driver.play_lines("b2: end").result == "draw"


def test_default_order_ends_turn():
    match = GameDriver(r1="i8").match
    assert match.rules.choose_default_order(match.get_view("r1"), match.create_seat_stream("r1")) == "end"
