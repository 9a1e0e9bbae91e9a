"""The first page of a turn, named destinations and the pad."""

from itertools import pairwise

import pytest

from engine.core.menus import HexPad
from engine.games.scramble.presentation import menus
from engine.summer.menus import Highlight
from renders.registry import get_hit_regions
from tests.support.scramble_driver import create_game


def get_orders_by_label(menu):
    return {choice.label: choice.text for row in menu.rows for choice in row.choices}


def get_first_row_labels(menu):
    return [choice.label for choice in menu.rows[0].choices]


def test_first_page_offers_moves_and_every_block():
    menu = create_game("captain c3, sprinter g4, decoy k4", terrain="brush d3").build_menu()
    assert get_first_row_labels(menu) == ["Forward c5", "Cover d3", "Stay", "Break cover"]
    expected = {"Forward c5": "move c3 c5", "To e3": "move c3 e3", "Sprinter g4": "g4", "Decoy k4": "k4"}
    assert expected.items() <= get_orders_by_label(menu).items()


@pytest.mark.parametrize(
    ("blue", "red", "expected"),
    [
        ("captain j9 up, anchor jailed", "flag i10", ["Jail k11", "Marker i10", "Forward i12"]),
        ("captain j9 up", "", ["Forward i12", "Stand On Watch"]),
        ("captain g8 up flag", "", ["Home g6", "Stand On Watch"]),
        ("captain g10 up flag", "", ["Homewards g8", "Stand On Watch"]),
        ("captain g2 up", "anchor e2 up", ["Tag Anchor on e2", "Forward g6"]),
    ],
)
def test_destinations_that_matter_come_first(blue, red, expected):
    assert get_first_row_labels(create_game(blue, red).build_menu())[: len(expected)] == expected


def test_forward_is_towards_the_enemy_for_red():
    assert get_first_row_labels(create_game(red="captain g10", turn="red").build_menu("red"))[0] == "Forward g8"


def test_named_destination_does_not_lose_a_decoy():
    driver = create_game("captain jailed, anchor a1, decoy g4", "lookout g10 up").play_blue("stay a1")
    assert "g6!" in get_first_row_labels(driver.build_menu("blue", "g4"))
    driver = create_game("captain a1 up, decoy g4", "lookout g10 up").play_blue("a1 a2")
    assert get_first_row_labels(driver.build_menu())[0] == "Forward g5"


def test_next_hidden_block_has_a_pad_and_other_options_stay_reachable():
    driver = create_game("sprinter g4, decoy h4").play_blue("a1 a2")
    pad, buttons = driver.build_menu().rows
    assert pad == driver.build_menu("blue", "g4").rows[0]
    assert [choice.label for choice in buttons.choices] == ["Break cover", "All options", "End turn"]
    assert {"move h4 h6", "shell g4 h4", "run g4 g9", "end"} <= set(driver.list_offered_orders())


@pytest.mark.parametrize(
    ("blue", "red"),
    [("captain g2 up", ""), ("decoy g4", "lookout g10 up"), ("decoy g4", "lookout g10 revealed")],
    ids=["named", "seen", "possibly seen"],
)
def test_typed_hex_selects_a_destination_only_on_the_block_page(blue, red):
    driver, origin = create_game(blue, red), blue.split()[1]
    assert driver.build_menu("blue", origin).find_choice_by_label(["g6"]).text == f"move {origin} g6"
    assert driver.build_menu().find_choice_by_label(["a2"]) is None


def test_offer_to_hide_is_not_displaced_by_a_pad():
    menu = create_game("captain a1 up, sprinter g4").play_blue("a1 a2").build_menu()
    assert {"Hide", "Forward g6"} <= get_orders_by_label(menu).keys()


def test_pad_mentions_an_available_tag():
    menu = create_game("sprinter c5", "decoy e5").play_blue("a1 a2").build_menu()
    assert get_orders_by_label(menu)["Tag or break cover"] == "run c5"


def test_open_activation_is_offered_first():
    driver = create_game("sprinter f5 up", "shadow g5 up").play_blue("tag f5 g5").play_cards(0, 4)
    assert "Next: Sprinter on f5, with 4 MP left." in driver.build_menu().text


@pytest.mark.parametrize(("seat", "location"), [("blue", "g4"), ("blue", "g5"), ("red", "g8"), ("red", "g9")])
def test_pad_is_oriented_like_the_picture(seat, location):
    driver = create_game(**{seat: f"decoy {location}"}, turn=seat)
    [pad] = driver.build_menu(seat, location).rows
    corners = {region.target: region.polygon[0] for region in get_hit_regions("scramble", driver.get_view(seat))}
    assert isinstance(pad, HexPad)
    assert [len(row) for row in pad.grid] == [3, 4, 5, 4, 3]
    assert {choice.target for choice in pad.choices} == {cell for row in pad.grid for cell in row}
    assert pad.grid[2][2] == location
    for row in pad.grid:
        assert all(corners[a][0] < corners[b][0] and corners[a][1] == corners[b][1] for a, b in pairwise(row))
    assert all(corners[upper[0]][1] < corners[lower[0]][1] for upper, lower in pairwise(pad.grid))


def test_pad_in_a_corner_keeps_its_shape():
    pad = create_game().build_menu("blue", "a1").rows[0]
    assert pad.grid == (("", "a3", "b3"), ("", "", "a2", "b2"), ("", "", "a1", "b1", "c1"), ("",) * 4, ("",) * 3)


def test_first_page_highlights_the_next_block_but_no_destinations():
    view = create_game("sprinter g4").play_blue("a1 a2").get_view("blue")
    assert menus.get_highlight(view, "") == Highlight("g4", ())
    assert len(menus.get_highlight(view, "g4").hexes) == 18


@pytest.mark.parametrize("page", ["", "g9"])
def test_carrier_prompt_states_the_hex_limit(page):
    assert "at most 2 hexes" in create_game("ranger g9 up flag").build_menu("blue", page).text
    assert "at most" not in create_game("captain g9 up").build_menu("blue", page).text
