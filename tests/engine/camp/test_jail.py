import pytest

from engine.core.hexes import get_distance
from tests.support.camp_driver import create_game

ESCORT = "blue shadow up escorting sprinter"


def create_escort_game(blue="", red="", terrain=""):
    """Blue's Shadow on b5 has just caught the Sprinter. Blue's jail is on j5, eight hexes along the row."""
    driver = create_game(f"shadow b5 up, jail j5, {blue}", f"sprinter a5 up, {red}", terrain=terrain)
    return driver.play_blue("stay b5; tag a5 jump").play_red("guess duck")


def create_rescue_game(blue="", red="", **options):
    """Blue's Sprinter stands beside the jail on g11, which holds the Anchor and the Lookout."""
    return create_game(f"sprinter g10 up, anchor jailed, lookout jailed, {blue}", f"jail g11, {red}", **options)


def test_prisoner_leaves_board_and_goes_with_its_escort():
    driver = create_escort_game()
    assert (driver["b5"], driver["a5"], driver.list_jailed("red")) == (ESCORT, None, [])


def test_escort_advances_three_hexes_at_turn_start_without_using_move():
    driver = create_escort_game().play_blue("end")
    assert driver["b5"] == ESCORT
    driver.play_red("end")
    assert (driver["e5"], driver.get_view().moves_left) == (ESCORT, 2)
    assert driver.advance_round()["h5"] == ESCORT


def test_escort_delivers_when_adjacent_to_jail_and_can_act_immediately():
    driver = create_escort_game().advance_round().advance_round().advance_round()
    assert (driver["i5"], driver.list_jailed("red")) == ("blue shadow up", ["sprinter"])
    assert driver.play_blue("i5 i6 hide")["i6"] == "blue shadow"


def test_escort_from_enemy_turn_advances_when_that_turn_ends():
    driver = create_game("shadow b5 up, jail j5", "sprinter a5 up", turn="red").play_red("stay a5")
    assert driver.play_blue("tag a5 jump").play_red("guess duck; end")["e5"] == ESCORT


def test_escort_ignores_mud_cost():
    assert create_escort_game(terrain="mud c5 d5 e5").advance_round()["e5"] == ESCORT


@pytest.mark.parametrize("obstacle", [{"terrain": "rocks c5"}, {"terrain": "water c5"}, {"blue": "ranger c5 up"}])
def test_escort_routes_around_obstacles(obstacle):
    path = create_escort_game(**obstacle).advance_round().get_view().arrows[-1].path
    assert len(path) == 4
    assert "c5" not in path
    assert get_distance(path[-1], "j5") == 6


def test_escort_ignores_stop_rule():
    driver = create_game("shadow b7 up, jail j7", "sprinter a7 up, anchor c8 up")
    assert driver.play_blue("stay b7; tag a7 jump").play_red("guess duck").advance_round()["e7"] == ESCORT


def test_blocked_escort_gets_as_close_as_it_can_and_keeps_to_its_own_half():
    driver = create_escort_game("decoy d5", terrain="rocks d1 d2 d3 d4 d6 d7").advance_round().advance_round()
    assert get_distance(driver.find_piece("blue", "shadow"), "d5") == 1
    assert driver.list_jailed("red") == []


def test_escort_never_stops_on_marker():
    driver = create_escort_game("tent e5").advance_round()
    assert driver["e5"] is None
    assert driver["b5"] is None


def test_escort_spots_where_it_stops():
    assert create_escort_game(red="decoy e7").advance_round()["e7"] is None


def test_escort_cannot_move_be_rallied_or_hide():
    driver = create_escort_game("captain d3 up")
    assert "escorting" in driver.assert_order_rejected("hide")
    driver.advance_round()
    for order in ("e5 e6", "stay e5 hide", "rally e5 e6"):
        assert "escorting" in driver.assert_order_rejected(order)


def test_escort_cannot_tag_and_its_prisoner_cannot_be_freed():
    driver = create_escort_game(red="ranger b8 up").play_blue("end").play_red("b8 b6")
    assert (driver.tag_offers, driver["b5"]) == ([], ESCORT)


def test_empty_jail_ends_move_and_frees_nobody_under_escort():
    driver = create_escort_game(red="ranger j7 up").play_blue("end")
    assert "ends a move" in driver.assert_order_rejected("j7 j6 j5 j4", "red")
    driver.play_red("j7 j5")
    assert (driver["j5"], driver["b5"]) == ("red ranger up", ESCORT)


def test_jailbreak_sends_everyone_home_hidden():
    driver = create_rescue_game().play_blue("g10 g11")
    for role in ("sprinter", "anchor", "lookout"):
        location = driver.find_piece("blue", role)
        assert (location[1:], driver[location]) == ("1", f"blue {role}")
    assert driver.list_jailed("blue") == []


def test_jailbreak_landings_depend_on_seed():
    landings = [create_rescue_game(seed=seed).play_blue("g10 g11").find_piece("blue", "sprinter") for seed in "aabcdef"]
    assert landings[0] == landings[1]
    assert len(set(landings)) > 2


def test_home_clause_assigns_prisoners_in_roster_order_then_rescuer():
    driver = create_rescue_game().play_blue("g10 g11 home e1 c1 d1")
    assert [driver[location] for location in ("e1", "c1", "d1")] == ["blue lookout", "blue anchor", "blue sprinter"]


def test_home_clause_accepts_partial_list():
    assert create_rescue_game().play_blue("g10 g11 home e1")["e1"] == "blue lookout"


@pytest.mark.parametrize("hexes", ["c2", "a1", "c14", "z1", "c1 c1", "c1 d1 e1 f1"])
def test_home_clause_requires_distinct_vacant_home_line_hexes(hexes):
    assert "hexes" in create_rescue_game().assert_order_rejected(f"g10 g11 home {hexes}")


def test_home_clause_requires_jailbreak():
    assert "frees nobody" in create_rescue_game().assert_order_rejected("g10 g9 home c1")


def test_full_home_line_overflows_into_next_row():
    driver = create_rescue_game("decoy b1 c1 d1 e1 f1 g1 h1 i1 j1 k1 l1").play_blue("g10 g11")
    assert sorted(driver.find_piece("blue", role)[1:] for role in ("sprinter", "anchor", "lookout")) == ["1", "2", "2"]


def test_jailbreak_comes_before_guard_tag():
    driver = create_rescue_game(red="shadow g12 up").play_blue("g10 g11")
    assert (driver.list_jailed("blue"), driver.tag_offers) == ([], [])


def test_freed_campers_are_spotted_on_landing():
    assert create_rescue_game(red="shadow e3 up").play_blue("g10 g11 home e1 j1 k1")["e1"] == "blue lookout up"


def test_prisoners_may_move_at_once_and_rescuer_only_by_rally():
    driver = create_rescue_game("captain f2 up").play_blue("g10 g11 home c1 d1 e1")
    assert "cannot take another move" in driver.assert_order_rejected("e1 e2")
    driver.play_blue("c1 c2; rally e1 e2")
    assert (driver["c2"], driver["e2"]) == ("blue lookout", "blue sprinter")


def test_jailbreak_gives_no_split():
    driver = create_rescue_game("supply 2")
    assert "marker or jail" in driver.assert_order_rejected("g10 g11 split g12")
    assert "end of its own move" in driver.play_blue("g10 g11 home c1 d1 e1").assert_order_rejected("split e2")


def test_carrier_cannot_enter_enemy_jail():
    assert "carrier cannot enter" in create_game(
        "sprinter g10 up flag, anchor jailed", "jail g11"
    ).assert_order_rejected("g10 g11")
