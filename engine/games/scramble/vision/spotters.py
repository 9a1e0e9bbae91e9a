"""Visibility estimates computed from a view."""

from enum import IntEnum
from itertools import product

from engine.core.hexes import Hex, get_distance
from engine.games.scramble.campers import get_exposure
from engine.games.scramble.view import Piece, View
from engine.games.scramble.vision.sight import MAX_SIGHT_RANGE, Spotter
from engine.summer.campers import Role


class Visibility(IntEnum):
    NO = 0
    MAYBE = 1
    YES = 2


def list_possible_roles(view: View, piece: Piece) -> tuple[Role | None, ...]:
    """Return the roles that `piece` may have. None represents a decoy."""
    if piece.role or piece.decoy:
        return (piece.role,)
    return (*(view.candidate_roles[piece.side] or Role), *[None] * (piece.decoy is None))


def list_possible_spotters(view: View, piece: Piece) -> list[Spotter]:
    return [Spotter(piece.at, role, piece.watch) for role in list_possible_roles(view, piece) if role and piece.up]


def get_visibility_from(view: View, watcher: Piece, target: Piece, location: Hex) -> Visibility:
    """Return whether `watcher` would see `target` on `location`."""
    if not watcher.up or get_distance(watcher.at, location) > MAX_SIGHT_RANGE:
        return Visibility.NO
    roles = sorted(list_possible_roles(view, target), key=get_exposure)
    spotters = list_possible_spotters(view, watcher)
    if not any(spotter.can_see(view.board, location, roles[-1]) for spotter in spotters):
        return Visibility.NO
    return (
        Visibility.YES
        if all(spotter.can_see(view.board, location, roles[0]) for spotter in spotters)
        else Visibility.MAYBE
    )


def get_visibility(view: View, piece: Piece, location: Hex) -> Visibility:
    """Return the highest visibility of `piece` on `location` over all enemy blocks."""
    return max(
        (get_visibility_from(view, enemy, piece, location) for enemy in view.list_pieces(piece.side.enemy)),
        default=Visibility.NO,
    )


def find_uncertain_sightings(view: View) -> set[tuple[Hex, bool, Hex, Role | None]]:
    """Return the sightings whose result depends on a secret, so that resolving one leaks information."""
    return {
        (watcher.at, watcher.watch, target.at, target.role)
        for watcher, target in product(view.pieces.values(), repeat=2)
        if watcher.up
        and watcher.side is not target.side
        and not target.identified
        and get_visibility_from(view, watcher, target, target.at) is Visibility.MAYBE
    }
