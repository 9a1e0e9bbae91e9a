import pytest

from engine.core.ruleset import Termination
from tests.support.camp_driver import create_game


def create_dropped_flag_game(blue="", red=""):
    """Blue's carrier has just been caught on h10. Red's flag belongs on b10, six hexes along the row."""
    driver = create_game(f"sprinter h10 up flag, {blue}", f"shadow i10 up, flag b10, tent e13, {red}")
    return driver.play_blue("stay h10").play_red("tag h10 jump").play_blue("guess duck")


def create_recovered_flag_game(blue=""):
    return create_dropped_flag_game(blue, "ranger h12 up").play_blue("end").play_red("h12 h10")


def test_empty_tent_is_removed_and_ends_move():
    driver = create_game("sprinter g10 up", "tent g11")
    assert "ends a move" in driver.assert_order_rejected("g10 g11 g12")
    driver.play_blue("step g10 g11")
    assert (driver.get_marker_label("g11"), driver["g11"], driver.get_view().move) == (None, "blue sprinter up", None)


def test_flag_pickup_is_immediate_and_ends_move():
    driver = create_game("sprinter g10", "flag g11").play_blue("run step g10 g11")
    assert (driver.get_marker_label("g11"), driver["g11"], driver.get_view().move) == (
        None,
        "blue sprinter up flag",
        None,
    )


def test_carrier_is_limited_to_two_hexes_per_move():
    driver = create_game("sprinter g12 up flag")
    assert "at most 2 hexes" in driver.assert_order_rejected("g12 g9")
    assert driver.play_blue("step g12 g11; step g11 g10").get_view().move is None


def test_carrier_still_pays_for_mud():
    assert create_game("sprinter g12 up flag", terrain="mud g11 g10").play_blue("g12 g11 g10")["g10"]
    assert "mud" in create_game("anchor g12 up flag", terrain="mud g11").assert_order_rejected("g12 g11 g10")


def test_rally_moves_carrier_two_more_hexes():
    assert create_game("captain e9 up, sprinter g11 up flag").play_blue("g11 g9; rally g9 g7").result == "blue"


def test_carrier_cannot_enter_other_markers():
    assert "carrier cannot enter" in create_game("sprinter g12 up flag", "tent g11").assert_order_rejected("g12 g11")


@pytest.mark.parametrize("order", ["g9 g7", "step g9 g8; step g8 g7"])
def test_carrier_wins_by_stepping_onto_its_own_half(order):
    driver = create_game("sprinter g9 up flag").play_blue(order)
    assert driver.result == "blue"
    assert driver.get_view("public").outcome.termination is Termination.FLAG_CAPTURED
    assert "game is over" in driver.assert_order_rejected("end")


def test_red_carrier_wins_on_entering_own_half():
    assert create_game(red="sprinter g7 up flag", turn="red").play_red("g7 g8").result == "red"


def test_path_past_midline_wins_at_its_first_home_hex():
    driver = create_game("sprinter g8 up flag").play_blue("g8 g7 g6")
    assert (driver.result, driver["g7"]) == ("blue", "blue sprinter up flag")


def test_capture_ignores_own_flag_and_precedes_tags():
    driver = create_game("sprinter g8 up flag", "anchor f8 up, ranger c4 up flag").play_blue("g8 g7")
    assert (driver.result, driver.tag_offers) == ("blue", [])


def test_carrier_who_escapes_over_midline_wins_even_in_enemy_turn():
    driver = create_game("sprinter g8 up flag", "shadow g9 up", turn="red").play_red("stay g9; tag g8 jump")
    assert driver.play_blue("guess jump; dodge g7").result == "blue"


def test_caught_carrier_drops_flag_where_it_stood():
    assert create_dropped_flag_game().get_marker_label("h10", "public") == "dropped flag"


def test_carrier_caught_at_pickup_leaves_flag_exposed_at_home():
    driver = (
        create_game("sprinter g10 up", "flag g11, shadow g12 up")
        .play_blue("g10 g11")
        .play_red("tag g11 jump")
        .play_blue("guess duck")
    )
    assert driver.get_marker_label("g11", "public") == "flag"


def test_raider_picks_up_dropped_flag_and_stops():
    driver = create_dropped_flag_game("ranger f10 up")
    assert "ends a move" in driver.assert_order_rejected("f10 g10 h10 h9")
    assert driver.play_blue("f10 h10")["h10"] == "blue ranger up flag"


def test_hidden_block_cannot_pick_up_dropped_flag():
    assert "only a face-up camper" in create_dropped_flag_game("ranger f10").assert_order_rejected("f10 h10")


def test_defender_picks_up_dropped_flag_and_stops():
    driver = create_dropped_flag_game(red="ranger h12 up").play_blue("end")
    assert "ends a move" in driver.assert_order_rejected("h12 h11 h10 g10", "red")
    assert driver.play_red("h12 h10")["h10"] == "red ranger up walking"


def test_flag_escort_advances_three_hexes_per_turn_without_using_move():
    driver = create_recovered_flag_game().advance_round()
    assert (driver["e10"], driver.get_view().moves_left) == ("red ranger up walking", 2)
    driver.advance_round()
    assert (driver["c10"], driver.get_marker_label("b10", "public")) == ("red ranger up", "flag")
    assert driver.get_marker_label("e13") == "tent"


def test_flag_escort_cannot_move_hide_tag_or_lose_flag():
    driver = create_recovered_flag_game("anchor e8 up")
    assert "holding a flag" in driver.assert_order_rejected("hide", "red")
    assert "walking your flag home" in driver.advance_round().assert_order_rejected("e10 e11", "red")
    driver.play_red("end").play_blue("e8 e9")
    assert (driver.tag_offers, driver["e10"]) == ([], "red ranger up walking")


def test_flag_is_put_down_only_once_its_hex_is_free():
    driver = create_recovered_flag_game("anchor b10 up").advance_round().advance_round()
    assert driver["c10"] == "red ranger up walking"
    assert driver.play_red("end").play_blue("b10 b8; end").get_marker_label("b10") == "flag"


def test_blocking_own_flag_escort_does_not_keep_flag_unreachable():
    driver = create_dropped_flag_game(red="ranger h12 up, tracker b11 up").play_blue("end").play_red("h12 h10; b11 b10")
    for _ in range(4):
        driver.advance_round()
    assert driver["c10"] == "red ranger up walking"
    driver.advance_round()
    home = driver.get_view("public").side_summaries["red"].flag_home
    assert (driver["c10"], driver.get_marker_label(home, "public")) == ("red ranger up", "flag")
    assert home in ("c9", "c11")


def test_enclosed_dropped_flag_returns_home_at_turn_end():
    driver = create_game("sprinter m14 up flag", "captain a9, shadow m13 up, ranger l14 up, anchor l12 up")
    driver.play_blue("stay m14").play_red("tag m14 jump by m13").play_blue("guess duck").play_blue("end").play_red(
        "l12 m13"
    )
    assert driver.get_marker_label("m14") == "dropped flag"
    driver.play_red("end")
    assert (driver.get_marker_label("m14"), driver.get_marker_label("b12")) == (None, "flag")
