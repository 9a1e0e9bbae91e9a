"""Random menu choices in a crowded position, where tags, escorts, flags and jailbreaks interact."""

import random

import pytest

from engine.core.hexes import get_distance
from engine.games.camp.ruleset import CAMP
from tests.support.camp_driver import build_map
from tests.support.random_games import play_random_game

MELEE = {
    "map": build_map("mud b3 e4, bushes c2 d5, rocks f3 a4", width=6, height=6),
    "position": {
        "blue": {
            "captain": "a1", "anchor": "c3", "trickster": "d4 up", "tracker": "e1", "shadow": "jailed",
            "decoys": ["b1"], "supply": 2, "flag": "b2", "tents": ["e2"], "jail": "d2",
        },
        "red": {
            "captain": "f6", "lookout": "b6", "sprinter": "d3 up", "ranger": "c4", "anchor": "jailed",
            "decoys": ["e6"], "supply": 2, "flag": "e5", "tents": ["b5"], "jail": "c5",
        },
    },
}  # fmt: skip


def assert_invariants(match):
    view = match.get_view("everything")
    assert match.awaited_seats
    for side in view.side_summaries:
        own, enemy = view.list_pieces(side), view.list_pieces(side.enemy)
        campers = [
            *(piece.role for piece in own if piece.role),
            *view.side_summaries[side].jailed,
            *(piece.prisoner for piece in enemy if piece.prisoner),
        ]
        assert sorted(campers) == sorted(view.side_summaries[side].roster)
        flag_markers = [marker for marker in view.markers.values() if marker.side is side and marker.holds == "flag"]
        assert len(flag_markers) + sum(piece.walking for piece in own) + sum(piece.carrying for piece in enemy) == 1
    for location, piece in view.pieces.items():
        at_home = view.board.get_owner(location) is piece.side
        assert location in view.board.passable_hexes
        assert piece.up or not (piece.carrying or piece.walking or piece.prisoner or view.describe_landmark(location))
        assert not (piece.carrying and at_home)
        assert at_home or not (piece.walking or piece.prisoner)
        assert view.move or not (location in view.markers or view.jails.get(location) is piece.side)
        if view.turn > 1 and not view.move and not piece.up:
            assert all(get_distance(location, enemy.at) > enemy.sight for enemy in view.list_pieces(piece.side.enemy))
    for viewer in (*match.seats, "public"):
        if not match.state.draft or viewer == match.state.draft.team:
            pieces = match.get_view(viewer).pieces.values()
            assert all(piece.remembered_role in (None, view.pieces[piece.at].role) for piece in pieces)
    if draft := match.state.draft:
        assert not any(match.get_status(seat).prompt for seat in match.seats if seat != draft.team)


@pytest.mark.parametrize("seed", range(12))
def test_random_play_preserves_camper_and_flag_invariants(seed):
    for match, _, _ in play_random_game(CAMP, str(seed), random.Random(seed), 200, MELEE):
        assert_invariants(match)
