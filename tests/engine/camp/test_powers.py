"""The campers, Rally and Sniff Out. The other powers are tested with the rules that they modify."""

import pytest

from engine.core.sides import Side
from engine.summer.events import Sniffed, SniffResolved
from tests.support.camp_driver import create_game

NAMES = {
    "captain": ("Priya", "Sunny"),
    "sprinter": ("Juniper", "Marisol"),
    "lookout": ("Ezra", "Hollis"),
    "anchor": ("Bo", "Ray"),
    "tracker": ("Dakota", "Arlo"),
    "trickster": ("Pip", "Moxie"),
    "shadow": ("Wren", "Kit"),
    "ranger": ("Theo", "Nell"),
}


@pytest.mark.parametrize("role", NAMES)
def test_each_colour_has_its_own_camper_for_role(role):
    event_text = create_game(f"{role} g6", f"{role} g9").play_blue("g6 g7").get_event_text()
    assert f"{NAMES[role][0]}, Blue's {role.title()}" in event_text
    assert f"{NAMES[role][1]}, Red's {role.title()}" in event_text


def test_rally_gives_third_move_even_to_block_that_has_moved():
    driver = create_game("captain d4 up, decoy g3").play_blue("g3 g4; stay d4; rally g4 g6")
    assert driver["g6"] == "blue decoy"


def test_rally_does_not_consume_ordinary_move():
    driver = create_game("captain d4 up, decoy g4").play_blue("rally g4 g6; g6 g8")
    assert (driver["g8"], driver.get_view().moves_left) == ("blue decoy", 1)


def test_rally_is_limited_to_once_per_turn():
    driver = create_game("captain d4 up, decoy e4 f4").play_blue("rally e4 e5")
    assert "already" in driver.assert_order_rejected("rally f4 f5")
    assert driver.advance_round().play_blue("rally f4 f5")["f5"] == "blue decoy"


@pytest.mark.parametrize("captain", ["d4", "jailed"])
def test_rally_requires_captain_face_up(captain):
    assert "Captain face-up" in create_game(f"captain {captain}, sprinter e4").assert_order_rejected("rally e4 e5")


def test_rally_is_for_another_block_within_three_of_where_captain_now_stands():
    driver = create_game("captain c4 up, decoy g4")
    assert "not to the Captain" in driver.assert_order_rejected("rally c4 c5")
    assert "reaches 3" in driver.assert_order_rejected("rally g4 g5")
    assert driver.play_blue("c4 d4; rally g4 g5")["g5"] == "blue decoy"


def test_rallied_move_is_full_move():
    driver = create_game("captain d4 up, sprinter g4, supply 1").play_blue("rally run step g4 g5; g5 g6 g7 g8 split g9")
    assert (driver["g8"], driver["g9"], driver.get_view().moves_left) == ("blue sprinter", "blue decoy", 2)


def test_captain_rallies_while_carrying():
    assert create_game("captain g11 up flag, decoy g9").play_blue("rally g9 g8")["g8"] == "blue decoy"


def test_captain_rallies_while_escorting():
    driver = (
        create_game("captain g5 up, decoy d5", "shadow g6 up").play_blue("stay g5; tag g6 jump").play_red("guess duck")
    )
    assert driver.play_blue("rally d5 d4")["d4"] == "blue decoy"


@pytest.mark.parametrize(("location", "answer"), [("g11", "flag"), ("e9", "tent")])
def test_tracker_learns_what_marker_holds_and_leaves_it_there(location, answer):
    driver = create_game("tracker g9 up", "flag g11, tent e9").play_blue(f"sniff {location}")
    assert (driver.get_marker_label(location, "blue"), driver.get_view().moves_left) == (answer, 2)
    assert driver.play_blue("end").get_marker_label(location, "public") == "camp marker"


@pytest.mark.parametrize(("block", "decoy"), [("decoy", True), ("shadow", False)])
def test_tracker_learns_whether_block_is_decoy_and_no_more(block, decoy):
    driver = create_game("tracker g7 up", f"{block} g10").play_blue("sniff g10")
    piece = driver.get_view("blue").pieces["g10"]
    assert (piece.decoy, piece.role, driver["g10"]) == (decoy, None, f"red {block}")
    assert "Shadow" not in driver.get_event_text("blue")


def test_sniff_is_public_and_result_is_private():
    driver = create_game("tracker g7 up", "decoy g10").play_blue("sniff g10; end")
    assert SniffResolved("g10", 1, "decoy") in driver.list_payloads("blue")
    assert Sniffed(Side.BLUE, "g10") in driver.list_payloads("public")
    assert "holds" not in driver.get_event_text("public") + driver.get_event_text("red")


@pytest.mark.parametrize(
    ("location", "message"),
    [("g10", "within 2"), ("k7", "within 3"), ("g8", "neither"), ("g6", "neither"), ("d7", "neither")],
)
def test_tracker_reaches_enemy_markers_at_two_and_hidden_enemies_at_three(location, message):
    driver = create_game("tracker g7 up, decoy g6", "flag g10, decoy k7, shadow d7 up")
    assert message in driver.assert_order_rejected(f"sniff {location}")


def test_sniff_requires_face_up_tracker_in_own_turn_once():
    driver = create_game("tracker g7", "decoy g10 f10")
    assert "face-up" in driver.assert_order_rejected("sniff g10")
    assert "already" in driver.play_blue("run g7; sniff g10").assert_order_rejected("sniff f10")
    assert "not your move" in driver.play_blue("end").assert_order_rejected("sniff f10")
    assert driver.play_red("end").play_blue("sniff f10").get_view("blue").pieces["f10"].decoy


def test_sniff_result_follows_move_and_is_cleared_by_shell_game():
    driver = create_game("tracker g7 up", "decoy g10, shadow g12").play_blue("sniff g10; end").play_red("g10 g11; end")
    assert driver.get_view("blue").pieces["g11"].decoy
    driver.play_blue("end").play_red("shell g11 g12 fake; end")
    assert [driver.get_view("blue").pieces[location].decoy for location in ("g11", "g12")] == [None, None]
