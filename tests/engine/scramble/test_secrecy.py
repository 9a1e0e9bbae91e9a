"""Twin games that differ only in a secret of Blue's must look the same to Red and to the channel."""

import random
from dataclasses import replace
from itertools import cycle

import msgspec
import pytest

from engine.core.errors import UserError
from engine.games.scramble import visibility
from engine.games.scramble.ruleset import SCRAMBLE
from renders.registry import get_hit_regions, render_board
from tests.engine.camp.test_secrecy import list_observations
from tests.support.random_games import choose_random_order, collect_menus
from tests.support.scramble_driver import create_game, create_setup_game

RED_POSITION = "captain e9 up, tracker k9 revealed, anchor h10, decoy j11, supply 1"
PROBE_ORDERS = (
    "sniff {location}; pickup {location}; card 1; {own} {location}; "
    "run {own} {location} hide; run {own} {location} pickup; tag {own} {location}"
)


def get_order_response(driver, order):
    try:
        return driver.match.find_warning("red", order)
    except UserError as error:
        return repr(error)


def collect_red_responses(driver):
    """Return Red's menus, board actions and legend, and the responses to PROBE_ORDERS, legal or not."""
    view = driver.get_view("red")
    own = [piece.at for piece in view.list_pieces(view.side)[:2]]
    locations = [*view.pieces, *view.markers, "g6", "g7"]
    orders = {
        order
        for origin, location in zip(cycle(own), locations)
        for order in PROBE_ORDERS.format(own=origin, location=location).split("; ")
    }
    return {
        "menus": collect_menus(driver.match.rules, view),
        "actions": SCRAMBLE.list_board_actions(view),
        "regions": get_hit_regions("scramble", view),
        "legend": SCRAMBLE.describe_legend(view),
        "why": [driver.build_menu(viewer, f"why {location}") for location in locations for viewer in ("red", "public")],
        "answers": {order: get_order_response(driver, order) for order in orders},
    }


def assert_twins(first, second, *script):
    """Each line is "SEAT: orders", with " | " between the twins' orders where they differ."""
    for line in ("blue: ", *script):
        seat, orders = line.split(": ")
        for driver, twin_orders in zip((first, second), (orders.split(" | ") * 2), strict=False):
            driver.submit_orders(seat, twin_orders)
        assert all(
            list_observations(first, viewer) == list_observations(second, viewer) for viewer in ("red", "public")
        ), line
        assert seat == "blue" or (first.last_result.has_revealed, first.last_result.needs_channel_post) == (
            second.last_result.has_revealed,
            second.last_result.needs_channel_post,
        )
    assert collect_red_responses(first) == collect_red_responses(second)


def create_twins(first, second, red=RED_POSITION, **options):
    return create_game(first, red, **options), create_game(second, red, **options)


def test_setup_is_secret_and_independent_of_enemy_rng():
    assert_twins(
        create_setup_game(),
        create_setup_game(),
        "blue: decoys 1; reroll | team shadow ranger anchor tracker",
        "red: reroll",
    )


def test_team_selection_stays_secret_after_setup():
    script = "blue: team shadow ranger anchor tracker; ready | team sprinter lookout trickster anchor; ready"
    assert_twins(create_setup_game(), create_setup_game(), script, "red: ready; end", "blue: end")


def test_hidden_camper_is_indistinguishable_from_decoy():
    first, second = create_twins("ranger g3, decoy c4", "decoy g3, lookout c4", terrain="forest g4")
    assert_twins(first, second, "blue: g3 g4; stay c4; end", "red: e9 e8; end", "blue: stay g4; end | end")


def test_twin_games_render_identically():
    first, second = create_twins(
        "ranger g3, lookout e2 revealed, decoy c4, flag f6, tent c3, hand 0 1 4",
        "decoy g3, anchor e2 revealed, shadow c4, flag c3, tent f6, hand 2 3 3",
        turn="red",
    )
    for viewer, page in (("red", ""), ("red", "run h10"), ("red", "why e2"), ("public", "")):
        assert render_board("scramble", first.get_view(viewer), page) == render_board(
            "scramble", second.get_view(viewer), page
        )
    assert render_board("scramble", first.get_view("blue")) != render_board("scramble", second.get_view("blue"))


def test_flag_location_stays_secret():
    assert_twins(*create_twins("flag f6, tent c3 i5", "flag c3, tent f6 i5"), "blue: end", "red: e9 e8")


@pytest.mark.parametrize("role", ["sprinter", "lookout", "anchor", "tracker", "trickster", "shadow"])
def test_unidentified_camper_role_and_stats_stay_secret(role):
    first, second = create_twins(f"{role} g2, captain e2 up", "ranger g2, captain e2 up", terrain="field h2")
    assert_twins(first, second, "blue: run g2 h2 i2; end", "red: end", "blue: stay i2; end")


def test_hide_does_not_identify_camper():
    first, second = create_twins("shadow g2, supply 1", "trickster g2, supply 1", terrain="brush h2")
    assert_twins(first, second, "blue: run g2 h2 split i2; end")


def test_spotting_does_not_identify_spotter():
    assert_twins(*create_twins("shadow g4", "trickster g4", "decoy g6"), "blue: run g4; end")


def test_jailbreak_does_not_identify_rescuer():
    first, second = create_twins(
        "shadow k10 revealed, anchor jailed", "ranger k10 revealed, anchor jailed", "captain a12"
    )
    assert_twins(first, second, "blue: k10 k11 home c1 d1; end | k10 k11 home d1 c1; end")


def test_hand_and_deck_order_stay_secret():
    first, second = create_twins(
        "captain f5 up, hand 0 1 4, deck 1 2 2 3 3", "captain f5 up, hand 3 3 4, deck 2 0 1 2 1", "shadow g5 up"
    )
    assert_twins(first, second, "blue: tag f5 g5; card 4", "red: card 0", "blue: end", "red: end")


@pytest.mark.parametrize("twin", ["card 0", ""])
def test_sealed_card_and_its_existence_stay_secret(twin):
    assert_twins(
        *create_twins("captain f5 up", "captain f5 up", "shadow g5 up"), f"blue: tag f5 g5; card 4 | tag f5 g5; {twin}"
    )


def test_split_swap_stays_secret():
    first, second = create_twins(*["anchor g3 up, supply 1"] * 2, terrain="brush g3")
    assert_twins(first, second, "blue: stay g3 split h3; end | stay g3 split h3 swap; end")


def test_winded_status_is_not_visible_on_hidden_block():
    first, second = create_twins(*["ranger g7 up, decoy f4"] * 2, "trickster h7 up", turn="red")
    script = "blue: g7 g5 hide; shell f4 g5; end | g7 g5 hide; shell g5 f4 fake; end"
    assert_twins(first, second, "red: tag h7 g7; card 0", "blue: card 4", "red: h7 k7; end", script)


def test_shell_game_swap_stays_secret_after_sniff():
    first, second = create_twins(*["shadow k6, decoy k5"] * 2, turn="red", terrain="forest k6 k5")
    assert_twins(first, second, "red: sniff k6; end", "blue: shell k5 k6; end | shell k6 k5 fake; end")


def test_sniff_result_is_not_public():
    first, second = create_twins("shadow k6, decoy a4", "decoy k6, shadow a4", turn="red", terrain="forest k6")
    assert list_observations(first.play_red("sniff k6; end"), "public") == list_observations(
        second.play_red("sniff k6; end"), "public"
    )
    assert list_observations(first, "red") != list_observations(second, "red")


def test_undone_order_is_not_published():
    assert_twins(*create_twins(*["ranger g2"] * 2), "blue: g2 g3; end | run g2 c2; undo; g2 g3; end")


@pytest.mark.parametrize("seed", range(8))
def test_order_distinguishing_twins_cannot_be_undone(seed):
    first, second = create_twins(
        "captain c2, lookout g4 revealed, ranger k4, decoy e4, flag d5, tent h3 j5, hand 1 1 3",
        "captain e4, trickster g4 revealed, shadow c2, decoy k4, flag j5, tent h3 d5",
        turn="red",
    )
    rng = random.Random(seed)
    for _ in range(50):
        seat = first.match.awaited_seats[0]
        order = choose_random_order(SCRAMBLE, first.get_view("red"), rng) if seat == "red" else "end"
        assert get_order_response(first, order) == get_order_response(second, order)
        first.submit_orders(seat, order)
        second.submit_orders(seat, order)
        if list_observations(first, "red") != list_observations(second, "red"):
            assert not first.match.get_undoable_order("red")
            assert not second.match.get_undoable_order("red")
            return


def build_view_leaking_deck(state, viewer):
    return msgspec.structs.replace(visibility.build_view(state, viewer), sealed=state.decks["blue"].pile[0])


def build_view_leaking_role(state, viewer):
    view = visibility.build_view(state, viewer)
    return msgspec.structs.replace(view, whistled=state.blocks["g4"].role == "ranger")


@pytest.mark.parametrize("leak", [build_view_leaking_deck, build_view_leaking_role])
def test_twin_assertion_detects_injected_leak(leak):
    first, second = create_twins("ranger g4 revealed, deck 1 3", "shadow g4 revealed, deck 3 1")
    for driver in (first, second):
        driver.match.rules = replace(SCRAMBLE, build_view=leak)
    with pytest.raises(AssertionError):
        assert_twins(first, second)


@pytest.mark.parametrize(
    ("red", "order"),
    [
        ("ranger a5 up", "a5 d5"),
        ("ranger a5 up", "a5 d5 hide"),
        ("ranger c5 up flag", "c5 d5"),
        ("ranger c5 up", "c5 d5 pickup"),
    ],
    ids=["ran", "ran and tried", "carrier", "picked up"],
)
def test_visibility_stays_secret_when_hide_is_already_illegal(red, order):
    blue = "{} h5 revealed, decoy d2" + ", flag d5" * ("pickup" in order)
    first, second = create_twins(blue.format("tracker"), blue.format("trickster"), red, turn="red", terrain="field d2")
    assert_twins(first, second, f"red: {order}")
    assert get_order_response(first, "hide") == get_order_response(second, "hide")
