"""Enumerates, names and ranks legal moves, for the menus and the board actions."""

from enum import StrEnum
from itertools import product
from typing import NamedTuple

from engine.core.hexes import Hex, Path, get_centre, get_coordinates, get_distance
from engine.core.sides import Side
from engine.games.camp.campers import CAMPERS
from engine.games.camp.rules import moving
from engine.games.camp.rules.paths import Pathfinder
from engine.games.camp.terrain import Terrain
from engine.games.camp.view import Piece, View


class Selection(NamedTuple):
    """A block and the modifiers of its move."""

    piece: Piece
    rally: bool = False
    run: bool = False
    step: bool = False

    @property
    def page(self) -> str:
        return "rally " * self.rally + "run " * self.run + "step " * self.step + self.piece.at

    def format_order(self, destination: Hex) -> str:
        if destination == self.piece.at:
            return "rally " * self.rally + "run " * self.run + f"stay {destination}"
        return "move " * (self.page == self.piece.at) + f"{self.page} {destination}"


class Feature(StrEnum):
    """The reason to list a destination early, in descending priority."""

    WIN = "wins the game"
    LANDMARK = "landmark"
    TAG_RANGE = "tag range"
    FARTHEST_FORWARD = "farthest forward"
    FARTHEST_HOME = "nearest home"
    COVER = "cover"


class MoveOption(NamedTuple):
    selection: Selection
    path: Path
    cost: int
    is_spotted: bool
    has_forced_stop: bool
    feature: Feature | None

    @property
    def destination(self) -> Hex:
        return self.path[-1]

    @property
    def order(self) -> str:
        return self.selection.format_order(self.destination)


def can_break_cover(piece: Piece) -> bool:
    return not piece.up and not piece.decoy


def list_movable_pieces(view: View, *, rally: bool = False) -> list[Piece]:
    """Campers precede decoys."""
    pieces = sorted(view.list_pieces(view.side), key=lambda piece: bool(piece.decoy))
    return [piece for piece in pieces if not moving.find_move_violation(view, piece, rally=rally)]


def get_open_move_selection(view: View) -> Selection | None:
    return Selection(view.pieces[view.move.path[-1]], step=True) if view.move else None


def is_in_tag_range(view: View, defender: Piece, defender_hex: Hex, raider_hex: Hex) -> bool:
    """Whether the hexes permit a tag by `defender`. Bush protection and used attempts are not checked."""
    return bool(
        defender.role
        and not (defender.prisoner or defender.walking)
        and get_distance(defender_hex, raider_hex) <= CAMPERS[defender.role].reach
        and view.board.get_owner(defender_hex) is view.board.get_owner(raider_hex) is defender.side
    )


def list_move_options(view: View, selection: Selection) -> list[MoveOption]:
    """One option for each legal destination other than the origin, in coordinate order."""
    piece = selection.piece
    pathfinder = Pathfinder(view, piece, run=selection.run)
    paths = pathfinder.find_destinations()
    max_progress = max([1, *(_get_progress(piece, location) for location in paths)])
    raiders = [enemy for enemy in view.list_pieces(piece.side.enemy) if enemy.up and not enemy.leaf]

    def find_feature(location: Hex) -> Feature | None:
        if piece.carrying and view.board.get_owner(location) is piece.side:
            return Feature.WIN
        if view.describe_landmark(location):
            return Feature.LANDMARK
        if any(is_in_tag_range(view, piece, location, raider.at) for raider in raiders):
            return Feature.TAG_RANGE
        if view.board.terrain[location] is Terrain.BUSHES:
            return Feature.COVER
        if _get_progress(piece, location) == max_progress:
            return Feature.FARTHEST_HOME if piece.carrying else Feature.FARTHEST_FORWARD
        return None

    return [
        MoveOption(
            selection,
            path,
            pathfinder.get_path_cost(path),
            is_spotted=not pathfinder.role and location in view.enemy_visible_hexes,
            has_forced_stop=bool(pathfinder.find_stop_reason(location)),
            feature=find_feature(location),
        )
        for location, path in paths.items()
    ]


def list_ranked_options(view: View, piece: Piece) -> list[MoveOption]:
    """Every move to a landmark and the best move for each other feature, then the remaining moves by progress.

    A move that breaks cover needs a feature other than `COVER`, and a destination that the hidden block cannot reach.
    """
    options = list_move_options(view, Selection(piece))
    if can_break_cover(piece):
        destinations = {option.destination for option in options}
        run_options = list_move_options(view, Selection(piece, run=True))
        options += [
            option
            for option in run_options
            if option.destination not in destinations and option.feature is not Feature.COVER
        ]
    options.sort(
        key=lambda option: (
            option.is_spotted and bool(piece.decoy),
            -_get_progress(piece, option.destination),
            abs(get_centre(option.destination)[0] - get_centre(piece.at)[0]),
        )
    )
    leading_options = []
    for feature, run in product(Feature, (False, True)):
        matches = [option for option in options if option.feature is feature and option.selection.run == run]
        leading_options += matches if feature is Feature.LANDMARK else matches[:1]
    return leading_options + [option for option in options if not (option.selection.run or option in leading_options)]


def _get_progress(piece: Piece, location: Hex) -> int:
    """The rows gained towards the enemy's home line, or towards its own if `piece` carries the flag."""
    row_offset = get_coordinates(location)[1] - get_coordinates(piece.at)[1]
    return row_offset if (piece.side is Side.BLUE) != piece.carrying else -row_offset
