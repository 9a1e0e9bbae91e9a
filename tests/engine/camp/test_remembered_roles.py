import pytest

from engine.games.camp.ruleset import CAMP
from renders.registry import render_board
from tests.support.camp_driver import create_game


def get_remembered_roles(driver, viewer="red"):
    pieces = driver.get_view(viewer).pieces.values()
    return {piece.at: piece.remembered_role for piece in pieces if piece.remembered_role}


def create_split_game():
    """The Anchor is on g6, and its decoy on g7."""
    return create_game("anchor g6 up, supply 1", "tracker g10 up").play_blue("stay g6 split g7; end")


def test_role_follows_hidden_block_across_turns():
    driver = create_game("anchor g4 up").play_blue("g4 g5 hide; end").play_red("end").play_blue("g5 e5; end")
    assert get_remembered_roles(driver) == get_remembered_roles(driver, "public") == {"e5": "anchor"}


def test_role_appears_in_description_and_alt_text():
    view = create_game("anchor g4 up").play_blue("stay g4 hide; end").get_view("red")
    assert "hidden block g4, known to be the Anchor" in CAMP.describe_view(view)
    assert "hidden block g4, known to be the Anchor" in render_board("camp", view).alt_text


def test_camper_that_was_never_face_up_is_not_remembered():
    assert not get_remembered_roles(create_game("anchor g4").play_blue("g4 g5; end"))


@pytest.mark.parametrize("orders", ["split f4", "split f4 swap", "hide; shell g4 g5", "hide; shell g4 g5 fake"])
def test_split_and_shell_game_clear_role(orders):
    driver = create_game("anchor g4 up, decoy g5, supply 1").play_blue(f"stay g4; {orders}; end")
    assert not get_remembered_roles(driver)


def test_shell_game_of_other_blocks_keeps_role():
    driver = create_game("anchor g4 up, decoy c4 d4").play_blue("stay g4 hide; shell c4 d4; end")
    assert get_remembered_roles(driver) == {"g4": "anchor"}


def test_spotting_decoy_of_split_identifies_other_block():
    assert get_remembered_roles(create_split_game().play_red("g10 g9")) == {"g6": "anchor"}


def test_sniff_identifies_block_for_sniffing_side_only():
    driver = create_split_game().play_red("sniff g7; end")
    assert (get_remembered_roles(driver), get_remembered_roles(driver, "public")) == ({"g6": "anchor"}, {})


def test_real_camper_is_not_identified_if_it_could_be_untracked_camper():
    driver = create_game("anchor g7 up, shadow g6", "tracker g10 up").play_blue("stay g7 hide; shell g6 g7 fake; end")
    assert not get_remembered_roles(driver.play_red("sniff g7"))


def test_decoy_of_split_is_not_marked_once_camper_is_face_up():
    assert not get_remembered_roles(create_split_game().play_red("end").play_blue("run g6 g5; end"))


def test_jailbreak_leaves_roles_uncertain_until_one_camper_is_face_up():
    driver = create_game("sprinter g10 up, anchor jailed", "jail g11").play_blue("g10 g11 home c1 e1; end")
    assert not get_remembered_roles(driver)
    assert get_remembered_roles(driver.play_red("end").play_blue("run c1; end")) == {"e1": "sprinter"}
