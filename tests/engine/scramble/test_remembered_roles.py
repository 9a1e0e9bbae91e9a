"""What the board remembers of a camper that has hidden."""

import random

import pytest

from engine.games.scramble.ruleset import SCRAMBLE
from renders.registry import render_board
from tests.engine.scramble.test_secrecy import assert_twins, create_twins
from tests.support.random_games import play_random_game
from tests.support.scramble_driver import build_map, build_position, create_game


def get_memory(driver, location, viewer="red"):
    piece = driver.get_piece(location, viewer)
    return piece.is_remembered_camper, piece.remembered_role


@pytest.mark.parametrize("viewer", ["red", "public"])
def test_identified_camper_is_remembered_through_hidden_moves(viewer):
    driver = create_game("anchor g3 up").play_blue("stay g3 hide").advance_round().play_blue("g3 g5; end")
    assert get_memory(driver, "g5", viewer) == (True, "anchor")
    assert "hidden block g5, known to be the Anchor" in SCRAMBLE.describe_view(driver.get_view(viewer))


def test_unidentified_camper_is_remembered_without_its_role():
    driver = create_game("anchor g3").play_blue("run g3 g4 hide; end")
    assert get_memory(driver, "g4") == (True, None)
    assert "hidden block g4, a real camper" in SCRAMBLE.describe_view(driver.get_view("red"))


def test_role_is_remembered_after_breaking_cover_and_hiding_again():
    driver = create_game("anchor g3 up").play_blue("stay g3 hide").advance_round().play_blue("run g3 g4; end")
    assert (driver.get_piece("g4", "red").role, get_memory(driver, "g4")) == (None, (False, "anchor"))
    assert get_memory(driver.play_red("end").play_blue("stay g4 hide; end"), "g4") == (True, "anchor")


def test_split_clears_the_memory():
    driver = create_game("anchor g3 up, supply 1", terrain="brush g3").play_blue("stay g3 hide").advance_round()
    driver.play_blue("run g3 split h3; end")
    assert get_memory(driver, "g3") == get_memory(driver, "h3") == (False, None)


@pytest.mark.parametrize(
    ("blue", "orders", "expected"),
    [("decoy h3", "", (False, None)), ("ranger h3 up", "stay h3 hide;", (True, None))],
)
def test_shell_game_keeps_only_what_holds_for_both_blocks(blue, orders, expected):
    driver = create_game(f"anchor g3 up, {blue}").play_blue(f"stay g3 hide; {orders} shell g3 h3 fake; end")
    assert get_memory(driver, "g3") == get_memory(driver, "h3") == expected


def test_freed_campers_are_remembered_without_their_roles():
    driver = create_game("shadow k10 up, anchor jailed", "captain a12").play_blue("k10 k11 home c1 d1; end")
    assert get_memory(driver, "c1") == get_memory(driver, "d1") == (True, None)


@pytest.mark.parametrize(
    ("first", "second", "orders"),
    [
        ("anchor g3", "ranger g3", "run g3 g2 hide; end"),
        (*["anchor g3 up, supply 1"] * 2, "stay g3 split h3; end | stay g3 split h3 swap; end"),
        (*["anchor g3 up, decoy h3"] * 2, "stay g3 hide; shell g3 h3; end | stay g3 hide; shell g3 h3 fake; end"),
        ("anchor g3 up, decoy h3", "anchor g3 up, ranger h3", "stay g3 hide; shell g3 h3; end"),
    ],
)
def test_memory_discloses_no_secret(first, second, orders):
    twins = create_twins(first, second, terrain="brush g3")
    assert_twins(*twins, f"blue: {orders}")
    for viewer in ("red", "public"):
        assert len({render_board("scramble", driver.get_view(viewer)).png for driver in twins}) == 1


def test_memory_is_true_throughout_a_random_game():
    position = build_position("anchor c3 up, trickster d3 up, decoy c2, supply 2", "ranger k10 up, decoy l10, supply 1")
    scenario, remembered_count = {"map": build_map(), "position": position}, 0
    for match, *_ in play_random_game(SCRAMBLE, "memory", random.Random(0), 200, scenario):
        if match.state.draft:
            continue
        actual_pieces = match.get_view("everything").pieces
        for location, piece in match.get_view("public").pieces.items():
            assert piece.remembered_role in (None, actual_pieces[location].role)
            assert not (piece.is_remembered_camper and actual_pieces[location].decoy)
            remembered_count += bool(piece.remembered_role)
    assert remembered_count
