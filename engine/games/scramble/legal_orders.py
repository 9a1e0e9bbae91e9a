"""Enumeration of the legal orders, shared by the menus and the board actions."""

from typing import NamedTuple

from engine.core.hexes import Hex, Path, sort_hexes
from engine.games.scramble.campers import STATS
from engine.games.scramble.rules import concealment, moving, turns
from engine.games.scramble.rules.paths import Pathfinder
from engine.games.scramble.rules.tagging import TagPlanner
from engine.games.scramble.view import Piece, View
from engine.games.scramble.vision.spotters import Visibility, get_visibility
from engine.summer.campers import Role


class LegalMove(NamedTuple):
    order: str
    path: Path
    mp: int | None
    """None for a hidden block, which pays no MP."""
    ability: str
    """The name of the ability that the move needs, which identifies the camper, or ""."""
    visibility: Visibility
    """NO for a carrier, which cannot hide anyway."""

    @property
    def destination(self) -> Hex:
        return self.path[-1]


class LegalTag(NamedTuple):
    order: str
    label: str
    path: Path
    mp: int
    bonus: int
    """The tagger's total, excluding its card."""


def list_moves(pathfinder: Pathfinder) -> list[LegalMove]:
    """Return one move to each reachable hex, using an ability only where `pathfinder` falls short."""
    view, piece = pathfinder.view, pathfinder.piece
    routes = {
        location: (candidate, path)
        for candidate in (pathfinder.with_ability(), pathfinder)
        if candidate
        for location, path in candidate.find_destinations().items()
    }
    moves = []
    for location in sort_hexes(routes):
        candidate, path = routes[location]
        ability = STATS[candidate.ability].ability if candidate.ability and candidate is not pathfinder else ""
        order = f"{'run' if pathfinder.breaks_cover else 'move'} {piece.at} {location} {ability.lower()}".strip()
        visibility = Visibility.NO if piece.carrying else get_visibility(view, piece, location)
        moves.append(
            LegalMove(order, path, candidate.get_path_cost(path) if candidate.role else None, ability, visibility)
        )
    return moves


def find_stay_order(pathfinder: Pathfinder) -> tuple[str, str] | None:
    """Return the (label, order) of a move of no hexes, or None if the block may not end on its own hex."""
    location = pathfinder.piece.at
    if pathfinder.find_destination_violation(location):
        return None
    label = "Stand On Watch" if pathfinder.role and not pathfinder.open_activation else "Stay"
    return label, f"{'run' if pathfinder.breaks_cover else 'stay'} {location}"


def list_tags(view: View, piece: Piece) -> list[LegalTag]:
    tags = []
    for enter in (False, True) if piece.role is Role.ANCHOR else (False,):
        planner = TagPlanner(view, piece, enter=enter)
        tags += [
            LegalTag(
                f"tag {piece.at} {path[-1]}{' enter' * enter}",
                f"{'Tag' if planner.enters else 'Long Arms:'} {view.pieces[path[-1]]}",
                path,
                planner.get_cost(path),
                planner.get_bonus(path),
            )
            for path in planner.list_paths()
        ]
    return tags


def list_pickup_pieces(view: View) -> list[Piece]:
    return [piece for piece in view.list_pieces(view.side) if not moving.find_pickup_violation(view, piece)]


def list_whistle_targets(view: View) -> list[Piece]:
    return [piece for piece in view.list_pieces(view.side) if not turns.find_whistle_violation(view, piece)]


def list_runner_hexes(view: View) -> list[Hex]:
    return [location for location in view.board.terrain if not concealment.find_runner_violation(view, location)]
