"""The free actions: Sniff Out, hiding, Split and the Shell Game."""

from itertools import combinations

from engine.core.hexes import Hex
from engine.core.randomness import RandomStream
from engine.games.camp.ai.evaluation import Evaluator
from engine.games.camp.rules import concealment, spotting
from engine.games.camp.terrain import Terrain
from engine.games.camp.view import Piece
from engine.summer.campers import Role
from engine.summer.orders import Hide, Shell, Sniff
from engine.summer.rules import hiding

TIE_MARGIN = 1.0
"""Hexes whose scores differ by no more than this are chosen between at random."""
SHELL_MEAN_INTERVAL = 3
"""The Shell Game is played in one turn out of this many that allow it."""
FRONT_DEPTH = 2
"""The maximum distance behind the midline at which hiding or the Shell Game is used."""


def choose_sniff(evaluator: Evaluator) -> Sniff | None:
    view = evaluator.view
    markers = [
        location
        for location in evaluator.raiding.markers
        if not view.markers[location].holds and len(evaluator.raiding.markers) > 1
    ]
    blocks = [location for _, location, probability in evaluator.summary.enemy_locations if probability < 1]
    unknown = (*markers, *(location for location in blocks if view.pieces[location].decoy is None))
    return next((Sniff(location) for location in unknown if not spotting.find_sniff_violation(view, location)), None)


def choose_hide(evaluator: Evaluator, stream: RandomStream) -> Hide | None:
    piece = concealment.find_hideable_piece(evaluator.view)
    if not piece or _should_stay_face_up(evaluator, piece):
        return None
    split_hexes = concealment.list_split_hexes(evaluator.view)
    if not split_hexes or not _is_at_front(evaluator, piece.at):
        return Hide()
    target = max(stream.shuffle_items(split_hexes), key=lambda location: evaluator.score_turn_end(piece, location))
    return Hide(
        target,
        swap=_should_swap(evaluator.score_turn_end(piece, target) - evaluator.score_turn_end(piece, piece.at), stream),
    )


def choose_shell(evaluator: Evaluator, stream: RandomStream) -> Shell | None:
    view = evaluator.view
    for first, second in stream.shuffle_items(combinations(view.list_pieces(view.side), 2)):
        if hiding.find_shell_violation(view, first, second) or not any(
            _is_at_front(evaluator, piece.at) for piece in (first, second)
        ):
            continue
        # Two decoys are used as often as any other pair; otherwise a Shell Game would imply a camper.
        if stream.draw_below(SHELL_MEAN_INTERVAL):
            return None
        gain = sum(
            evaluator.score_turn_end(piece, counterpart.at) - evaluator.score_turn_end(piece, piece.at)
            for piece, counterpart in ((first, second), (second, first))
        )
        has_expired_protection = any(
            view.board.terrain[piece.at] is Terrain.BUSHES and not piece.leaf for piece in (first, second)
        )
        return Shell(first.at, second.at, is_fake=has_expired_protection or not _should_swap(gain, stream))
    return None


def _should_stay_face_up(evaluator: Evaluator, piece: Piece) -> bool:
    """Powers and the stop rule work only face-up."""
    return piece.role in (Role.CAPTAIN, Role.LOOKOUT) or not _is_at_front(evaluator, piece.at)


def _is_at_front(evaluator: Evaluator, location: Hex) -> bool:
    return (
        evaluator.view.board.get_owner(location) is not evaluator.view.side
        or evaluator.view.board.get_depth(location) <= FRONT_DEPTH
    )


def _should_swap(gain: float, stream: RandomStream) -> bool:
    return gain > 0 if abs(gain) > TIE_MARGIN else bool(stream.draw_below(2))
