"""Tactical decisions of the hard AI."""

import pytest

from engine.ai.levels import choose_order
from engine.core.hexes import get_distance
from engine.core.randomness import KeyedRandom
from engine.games.camp.ai import beliefs
from engine.games.camp.ai.reachability import Reachability
from engine.games.camp.campers import CAMPERS
from engine.games.camp.ruleset import CAMP
from engine.summer.campers import Role
from tests.support.camp_driver import create_game, create_setup_game

TERRAIN = "mud f6 g7 h8 g9, water e7 f8, rocks i7, bushes h6"


def play_blue_ai(driver, seed=""):
    """Submit and return the hard AI's orders for Blue until another seat is awaited."""
    orders = []
    while driver.match.awaited_seats[:1] == ["blue"]:
        orders.append(
            choose_order(
                CAMP,
                "hard",
                driver.get_view("blue"),
                driver.list_payloads("blue"),
                KeyedRandom(seed).create_stream(len(orders)),
            )
        )
        driver.play_blue(orders[-1])
    return orders


def get_location_probabilities(driver, role):
    return next(
        belief.location_probabilities
        for belief in beliefs.compute_beliefs(driver.get_view("blue"), driver.list_payloads("blue"))
        if belief.role is role
    )


def test_setup_picks_fast_camper_and_places_markers_at_maximum_depth():
    driver = create_setup_game().play_blue("team lookout anchor")
    play_blue_ai(driver)
    view = driver.get_view("blue")
    assert {Role.SPRINTER, Role.RANGER} & set(view.side_summaries["blue"].roster)
    assert {view.board.get_depth(location) for location in view.markers} == {6}


def test_opening_varies_with_seed():
    openings = {
        tuple(play_blue_ai(create_setup_game().play_blue("ready").play_red("ready"), str(seed))) for seed in range(6)
    }
    assert len(openings) > 3


def test_rallies_carrier_home():
    driver = create_game("captain g6, sprinter g11 up flag")
    play_blue_ai(driver)
    assert driver.result == "blue"


def test_tags_carrier_before_other_raiders():
    driver = create_game("captain jailed, sprinter g4", "ranger g2 up, shadow d5 up flag")
    assert play_blue_ai(driver)[-1].startswith("tag d5")


def test_reaches_enemy_jail_from_own_half():
    driver = create_game("captain j5 up, ranger k7, anchor jailed")
    play_blue_ai(driver)
    assert driver.list_jailed("blue") == []


def test_recovers_dropped_flag():
    driver = (
        create_game("captain e3 up, ranger g3 up", "shadow f5 up flag")
        .play_blue("e3 f4; tag f5 jump")
        .play_red("guess duck")
    )
    play_blue_ai(driver)
    assert driver["f5"] == "blue ranger up walking"


def test_raider_within_reach_of_tag_moves_before_anyone_else():
    driver = create_game("captain a7, sprinter g9 up, decoy c2", "anchor g11 up")
    assert "g9" in play_blue_ai(driver)[0]


def test_sniffs_marker_before_entering_it():
    driver = create_game("tracker c11 up", "tent h12")
    assert play_blue_ai(driver)[0] == "sniff b12"


def test_keeps_defender_while_raiders_are_at_midline():
    driver = create_game("captain c4, sprinter d4, ranger e4", "captain g9, sprinter f8, ranger c12")
    for _ in range(3):
        play_blue_ai(driver)
        driver.play_red("end")
    view = driver.get_view("blue")
    assert any(
        piece.role and get_distance(piece.at, "b3") <= CAMPERS[piece.role].mp for piece in view.list_pieces(view.side)
    )


def test_beliefs_track_camper_through_split_and_shell_game():
    driver = create_game("", "shadow g11 up, decoy g13, supply 1", turn="red").play_red(
        "stay g11 split g12; shell g12 g13; end"
    )
    driver.play_blue("end").play_red("g11 g9; end")
    assert get_location_probabilities(driver, Role.SHADOW) == {"g9": 0.5, "g12": 0.25, "g13": 0.25}
    assert "g9" not in get_location_probabilities(driver, Role.CAPTAIN)


def test_spotted_decoy_identifies_split_camper():
    driver = create_game("ranger g7", "shadow g11 up, supply 1", turn="red").play_red("stay g11 split g12 swap; end")
    assert get_location_probabilities(driver.play_blue("g7 g9"), Role.SHADOW) == {"g12": 1}


@pytest.mark.parametrize(
    "block", ["ranger g6 up", "shadow g6 up", "anchor g6", "sprinter g6 up", "sprinter g10 up flag"]
)
def test_reachability_matches_pathfinder(block):
    view = create_game(
        f"{block}, decoy g5, flag h5, jail f5", "trickster h9 up, tent g8 f10", terrain=TERRAIN
    ).get_view("blue")
    piece = view.pieces[block.split()[1]]
    reachability = Reachability(view, piece, run=False)
    assert reachability.compute_destinations([piece.at]) == {piece.at, *reachability.pathfinder.find_destinations()}
