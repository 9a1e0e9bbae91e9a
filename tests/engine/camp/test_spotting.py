import pytest

from engine.core.hexes import get_hexes_within
from tests.support.camp_driver import create_game


def test_enemy_campers_two_apart_both_turn_face_up():
    driver = create_game("sprinter g6", "shadow g9").play_blue("g6 g7")
    assert (driver["g7"], driver["g9"]) == ("blue sprinter up", "red shadow up")


def test_three_apart_is_out_of_sight():
    driver = create_game("sprinter g5", "shadow g9").play_blue("g5 g6")
    assert (driver["g6"], driver["g9"]) == ("blue sprinter", "red shadow")


def test_terrain_does_not_block_spotting():
    driver = create_game("sprinter g6", "shadow g9", terrain="rocks f8 g8, bushes g9").play_blue("g6 g7")
    assert driver["g9"] == "red shadow up"


def test_spotted_decoy_is_removed_permanently():
    driver = create_game("sprinter g6", "decoy g9, supply 1").play_blue("g6 g7")
    assert (driver["g9"], driver.get_view().side_summaries["red"].supply) == (None, 1)


def test_two_decoys_remove_each_other():
    driver = create_game("decoy g6", "decoy g9").play_blue("g6 g7")
    assert (driver["g7"], driver["g9"]) == (None, None)


def test_removed_decoy_reveals_all_blocks_in_range():
    driver = create_game("decoy g6", "decoy f9, shadow g9, ranger h9").play_blue("g6 g7")
    assert [driver[location] for location in ("f9", "g9", "h9")] == [None, "red shadow up", "red ranger up"]


def test_nothing_is_spotted_mid_move():
    driver = create_game("decoy g6", "shadow g9").play_blue("step g6 g7; step g7 g6")
    assert (driver["g6"], driver["g9"]) == ("blue decoy", "red shadow")


def test_face_up_lookout_spots_at_three_without_being_spotted_back():
    driver = create_game("sprinter g5, decoy j6", "lookout g9 up").play_blue("g5 g6")
    assert (driver["g6"], driver["j6"]) == ("blue sprinter up", "blue decoy")


def test_hidden_lookout_has_default_sight():
    assert create_game("decoy g5", "lookout g9").play_blue("g5 g6")["g6"] == "blue decoy"


def test_spotted_lookout_spots_immediately():
    driver = create_game("sprinter g6, decoy j9", "lookout g9").play_blue("g6 g7")
    assert driver["j9"] is None


@pytest.mark.parametrize("orders", ["end", "stay g5; end"])
def test_lookout_that_kept_its_hex_sees_four_as_its_turn_ends(orders):
    driver = create_game("lookout g5 up", "decoy g9 g10").play_blue(orders)
    assert (driver["g9"], driver["g10"]) == (None, "red decoy")


def test_lookout_sees_three_until_it_has_completed_turn():
    assert create_game("lookout g5 up", "decoy g9").play_blue("stay g5")["g9"] == "red decoy"


def test_lookout_that_moves_is_back_to_three_at_once_and_through_enemy_turn():
    driver = create_game("lookout g4 up", "decoy g9").advance_round().play_blue("g4 g5; end").play_red("stay g9; end")
    assert driver["g9"] == "red decoy"
    assert driver.play_blue("end")["g9"] is None


def test_stationary_turn_counts_while_hidden():
    assert create_game("lookout g5", "decoy g9").advance_round().play_blue("run g5")["g9"] is None


@pytest.mark.parametrize(("shell", "location", "sight"), [("shell g4 g5", "g5", 3), ("shell g4 g5 fake", "g4", 4)])
def test_real_swap_is_change_of_hex(shell, location, sight):
    driver = create_game("lookout g4, decoy g5").advance_round().play_blue(f"{shell}; run {location}")
    assert driver.get_view().pieces[location].sight == sight


def test_enemy_visible_hexes_use_each_enemy_sight_range():
    hidden, up = (
        create_game(red=f"captain c12, lookout h10 {face}").get_view("blue").enemy_visible_hexes for face in ("", "up")
    )
    assert hidden == {*get_hexes_within("c12", 2), *get_hexes_within("h10", 2)}
    assert up == {*get_hexes_within("c12", 2), *get_hexes_within("h10", 3)}


def test_only_decoy_walking_into_sight_is_prompted_to_confirm():
    match = create_game("decoy g6, sprinter f6", "shadow g9").match
    assert "gone for good" in match.find_warning("blue", "g6 g7")
    assert match.find_warning("blue", "g6 g5") is None
    assert match.find_warning("blue", "f6 f7") is None


def test_replay_skips_confirmation():
    driver = create_game("decoy g6", "shadow g9")
    driver.apply_line("blue: g6 g7")
    assert driver["g7"] is None
