"""Twin games that differ only in a secret of Blue's must look the same to Red and to the channel.

The twins come from the rules' list of secrets, and not from the code that hides them.
"""

import random
from dataclasses import replace
from itertools import cycle

import msgspec
import pytest

from engine.core.errors import UserError
from engine.games.camp import visibility
from engine.games.camp.presentation import menus
from engine.games.camp.ruleset import CAMP
from renders.registry import get_hit_regions, render_board
from tests.support.camp_driver import create_game, create_setup_game
from tests.support.random_games import choose_random_order, collect_menus

PLAIN_PROBES = "end; stop; hide; undo; pass; ready; reroll; guess jump; guess jump duck; tag jump; team shadow anchor"
HEX_PROBES = "sniff {at}; stay {at}; run {at}; rally {at}; split {at}; dodge {at}; tag {at} jump; place flag {at}"
PAIR_PROBES = "{own} {at}; run {own} {at}; run {own} {at} hide; step {own} {at}; shell {own} {at}; place {at} {own}"


def list_observations(driver, viewer):
    """Return all output that `viewer` receives without submitting an order."""
    match, view = driver.match, driver.get_view(viewer)
    return {
        "view": msgspec.json.encode(view),
        "payloads": msgspec.json.encode(driver.list_payloads(viewer)),
        "event_texts": driver.list_event_texts(viewer),
        "description": match.rules.describe_view(view),
        "status": match.get_status(viewer),
        "menu": match.rules.build_menu(view, ""),
        "actions": match.rules.list_board_actions(view),
        "legend": match.rules.describe_legend(view),
        "regions": get_hit_regions("camp", view),
        "prompt": match.state.prompt_numbers.get(viewer),
        "undo": match.get_undoable_order(viewer),
    }


def collect_probe_responses(driver):
    """Return every menu page of Red's, and the response to each probe order, legal or illegal."""
    match, view = driver.match, driver.get_view("red")
    locations = sorted({*view.pieces, *view.markers, *view.jails, "c2", "g4", "g7", "g8"})
    orders = [PLAIN_PROBES, *(HEX_PROBES.format(at=location) for location in locations)]
    orders += [
        PAIR_PROBES.format(own=own.at, at=location)
        for own, location in zip(cycle(view.list_pieces(view.side)[:2]), locations)
    ]
    responses = {
        page: (menu, menus.get_highlight(view, page)) for page, menu in collect_menus(match.rules, view).items()
    }
    for order in "; ".join(orders).split("; "):
        try:
            responses["?", order] = match.find_warning("red", order)
        except UserError as error:
            responses["?", order] = repr(error)
    return responses


def assert_indistinguishable(first, second, *, probe=True):
    for viewer in ("red", "public"):
        assert list_observations(first, viewer) == list_observations(second, viewer)
    assert not probe or collect_probe_responses(first) == collect_probe_responses(second)


def play_twins(first, second, *script):
    """Each line is "SEAT: orders", with " | " between the twins' orders where they differ. Red probes at the end."""
    for line in script:
        seat, orders = line.split(": ")
        first_orders, _, second_orders = orders.partition(" | ")
        first.submit_orders(seat, first_orders)
        second.submit_orders(seat, second_orders or first_orders)
        assert_indistinguishable(first, second, probe=False)
        if seat == "red":
            assert (first.last_result.has_revealed, first.last_result.needs_channel_post) == (
                second.last_result.has_revealed,
                second.last_result.needs_channel_post,
            )
    assert_indistinguishable(first, second)


def are_distinguishable(first, second):
    return list_observations(first, "red")["event_texts"] != list_observations(second, "red")["event_texts"]


RED = "captain e10 up, tracker g10 up, sprinter i10, decoy j11, supply 1"


def test_team_picks_stay_secret():
    play_twins(
        create_setup_game(height=12, width=7),
        create_setup_game(height=12, width=7),
        "blue: team lookout ranger | team anchor shadow; team sprinter tracker",
        "blue: ready",
        "red: ready",
        "blue: end",
    )


def test_rerolls_and_placements_do_not_affect_red_view_or_randomness():
    play_twins(
        create_setup_game(height=12, width=7),
        create_setup_game(height=12, width=7),
        "blue: reroll; reroll | team anchor shadow",
        "red: reroll",
        "blue: ready | reroll",
        "red: reroll",
    )


def test_setup_history_is_not_observable():
    first, second = create_setup_game(), create_setup_game()
    view = first.get_view("blue")
    captain, decoy = first.find_piece("blue", "captain"), first.find_piece("blue", None)
    spare = next(f"{column}1" for column in "abcdefg" if view.is_vacant(f"{column}1"))
    second.play_blue(f"place {captain} {spare}; place {decoy} {captain}; place {spare} {decoy}")
    play_twins(first.play_blue("ready"), second.play_blue("ready"), "red: ready", "blue: end")


@pytest.mark.parametrize("role", ["sprinter", "lookout", "anchor", "tracker", "trickster", "shadow", "ranger"])
def test_hidden_camper_is_indistinguishable_from_decoy_until_spotted(role):
    terrain = "mud g5, bushes g6"
    first, second = (
        create_game(f"{role} g4, decoy c4", RED, terrain=terrain),
        create_game(f"decoy g4, {role} c4", RED, terrain=terrain),
    )
    play_twins(first, second, "blue: g4 g5; end", "red: end", "blue: g5 g6; end", "red: g10 g9; end", "blue: end")
    assert are_distinguishable(first.play_red("g9 g8"), second.play_red("g9 g8"))


def test_passing_next_to_hidden_block_tells_nothing_until_move_ends():
    first, second = (
        create_game(blue, "sprinter g10 up", turn="red") for blue in ("anchor g8, decoy c4", "decoy g8, anchor c4")
    )
    play_twins(first, second, "red: step g10 g9")
    play_twins(first, second, "red: undo", "red: step g10 g9", "red: g9 g10 g11 hide")


@pytest.mark.parametrize("other_tents", ["flag i7, tent g7 c3", "flag c3, tent i7 g7"])
def test_flag_marker_stays_secret_until_it_is_stepped_on(other_tents):
    first, second = create_game("flag g7, tent c3 i7", RED, turn="red"), create_game(other_tents, RED, turn="red")
    play_twins(first, second, "red: g10 g8; end", "blue: end")
    assert are_distinguishable(first.play_red("g8 g7"), second.play_red("g8 g7"))


def test_one_empty_tent_says_nothing_of_other_two_markers():
    first, second = (
        create_game("flag i7, tent g7 c3", RED, turn="red"),
        create_game("flag c3, tent g7 i7", RED, turn="red"),
    )
    play_twins(first, second, "red: g10 g7; end", "blue: end")


@pytest.mark.parametrize("terrain", ["", "bushes g5", "bushes g6"])
def test_split_looks_same_either_way(terrain):
    first, second = (create_game("captain e4 up, lookout g4 up, supply 2", RED, terrain=terrain) for _ in range(2))
    play_twins(
        first, second, "blue: g4 g5 split g6; rally g6 h6; end | g4 g5 split g6 swap; rally g6 h6; end", "red: end"
    )


@pytest.mark.parametrize("fake", ["shell g5 g6 fake", "shell g6 g5 fake"])
def test_shell_game_looks_same_real_or_fake_and_named_in_either_order(fake):
    first, second = (create_game("lookout g4, decoy g6", RED, terrain="bushes g5") for _ in range(2))
    play_twins(first, second, f"blue: g4 g5; shell g5 g6; end | g4 g5; {fake}; end", "red: end", "blue: end")


def test_sniff_result_does_not_follow_swap():
    first, second = (create_game("lookout g7, decoy g6", RED, turn="red") for _ in range(2))
    play_twins(first, second, "red: sniff g7; end", "blue: shell g6 g7; end | shell g6 g7 fake; end")


@pytest.mark.parametrize(
    "script",
    [
        ["blue: stay g4 hide; shell g4 g5; end | stay g4 hide; shell g4 g5 fake; end", "red: end", "blue: g4 g3; end"],
        ["blue: stay g4 split f4; end | stay g4 split f4 swap; end", "red: end", "blue: shell f4 g5; end"],
        ["blue: stay g4 hide; end", "red: end", "blue: shell g4 g5; end | shell g4 g5 fake; end"],
    ],
)
def test_remembered_role_does_not_follow_swap(script):
    first, second = (create_game("anchor g4 up, decoy g5, supply 1", RED) for _ in range(2))
    play_twins(first, second, *script)
    for viewer in ("red", "public"):
        assert render_board("camp", first.get_view(viewer)) == render_board("camp", second.get_view(viewer))


def test_channel_does_not_learn_role_deduced_from_sniff():
    first, second = (create_game("anchor g6 up, supply 1", RED) for _ in range(2))
    first.play_blue("stay g6 split g7; end").play_red("sniff g7; end")
    second.play_blue("stay g6 split g7 swap; end").play_red("sniff g7; end")
    assert list_observations(first, "public") == list_observations(second, "public")
    assert first.get_view("red").pieces["g6"].remembered_role == second.get_view("red").pieces["g7"].remembered_role
    assert first.get_view("red").pieces["g6"].remembered_role == "anchor"


def test_sniff_does_not_name_camper():
    first, second = (create_game(f"{role} g7", RED, turn="red") for role in ("lookout", "anchor"))
    play_twins(first, second, "red: sniff g7")


@pytest.mark.parametrize(
    ("reds", "location"),
    [(("shadow g10, decoy m12", "decoy g10, shadow m12"), "g10"), (("flag g9, tent b12", "tent g9"), "g9")],
)
def test_channel_never_learns_sniff_answer(reds, location):
    first, second = (create_game("tracker g7 up", red).play_blue(f"sniff {location}; end") for red in reds)
    assert list_observations(first, "public") == list_observations(second, "public")
    assert list_observations(first, "blue") != list_observations(second, "blue")


def test_sealed_card_stays_secret_until_guess():
    first, second = (create_game("shadow g5 up", "sprinter g7 up", turn="red") for _ in range(2))
    play_twins(first, second, "red: g7 g6", "blue: tag g6 jump | tag g6 duck")
    assert are_distinguishable(first.play_red("guess left"), second.play_red("guess left"))


@pytest.mark.parametrize("twin", ["guess duck", "stop"])
def test_early_guess_stays_secret_and_so_does_having_made_one(twin):
    first, second = (create_game("sprinter g8 up", "shadow g10 up") for _ in range(2))
    play_twins(first, second, "blue: g8 g9", f"blue: guess jump | {twin}", "red: pass", "blue: end")


def test_who_landed_where_after_jailbreak_stays_secret():
    first, second = (create_game("sprinter g10 up, anchor jailed, lookout jailed", "jail g11") for _ in range(2))
    play_twins(first, second, "blue: g10 g11 home c1 d1 e1; end | g10 g11 home e1 c1 d1; end")


@pytest.mark.parametrize(
    "undone",
    ["run g4 g6; undo", "g4 g6; shell g6 f5; undo; undo", "run g4 split g5; undo", "run g4 k4; pass; undo; undo"],
)
def test_what_was_undone_is_never_published(undone):
    first, second = (create_game("sprinter g4, decoy f5, supply 1", "shadow l4 up") for _ in range(2))
    play_twins(first, second, f"blue: f5 f6 | {undone}; f5 f6", "blue: end")


def test_draft_turn_stays_private_after_reveals():
    first, second = (create_game("sprinter g6 up, tracker c7 up", "decoy g9 c10") for _ in range(2))
    play_twins(first, second, "blue: stay a1 | sniff c10; g6 g7")


def test_resignation_does_not_publish_what_was_undone():
    first, second = (create_game("sprinter g4", RED) for _ in range(2))
    play_twins(first, second, "blue: g4 g5 | run g4; undo; g4 g5", "red: resign")


@pytest.mark.parametrize("seed", range(12))
def test_random_play_distinguishes_twins_only_after_reveal(seed):
    rng = random.Random(seed)
    first = create_game("captain c2, lookout g4, ranger k4, decoy e4 i4 g2, flag d5, tent h3 j5", RED, turn="red")
    second = create_game("captain i4, anchor g2, shadow e4, decoy c2 g4 k4, flag j5, tent h3 d5", RED, turn="red")
    for _ in range(60):
        seat = first.match.awaited_seats[0]
        order = choose_random_order(CAMP, first.get_view("red"), rng) if seat == "red" else "end"
        seen = len(first.events)
        first.submit_orders(seat, order)
        second.submit_orders(seat, order)
        if any(map(reveals_blue, first.events[seen:])):
            assert (
                seat == "blue"
                or first.match.get_undoable_order("red") is second.match.get_undoable_order("red") is None
            )
            return
        assert_indistinguishable(first, second, probe=False)


def reveals_blue(event):
    name = type(event.payload).__name__
    return name in ("SniffResolved", "TentEmpty", "FlagTaken") or (name == "Spotted" and event.payload.side == "blue")


def build_view_leaking_order(state, viewer):
    pieces = visibility.build_view(state, viewer).pieces
    return msgspec.structs.replace(
        visibility.build_view(state, viewer), pieces={location: pieces[location] for location in state.blocks}
    )


def build_view_leaking_flag(state, viewer):
    return msgspec.structs.replace(visibility.build_view(state, viewer), sniffed=state.blocks["g4"].role is None)


@pytest.mark.parametrize("leak", [build_view_leaking_order, build_view_leaking_flag])
def test_injected_leak_is_detected(leak):
    first, second = create_game("ranger g4, decoy c4", RED), create_game("decoy g4, ranger c4", RED)
    for driver in (first, second):
        driver.match.rules = replace(CAMP, build_view=leak)
    with pytest.raises(AssertionError):
        assert_indistinguishable(first, second)
