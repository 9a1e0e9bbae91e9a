"""Movement costs and the stop rule."""

from engine.core.formatting import format_list
from engine.core.hexes import Hex, Path, get_neighbours
from engine.games.camp.campers import CAMPERS, HIDDEN_MP
from engine.games.camp.terrain import Terrain
from engine.games.camp.view import Piece, View
from engine.summer.campers import MAX_CARRIER_HEXES, Role
from engine.summer.rules.paths import BasePathfinder


class Pathfinder(BasePathfinder):
    view: View
    piece: Piece

    def __init__(self, view: View, piece: Piece, *, run: bool = False) -> None:
        self.view, self.piece = view, piece
        self.role = piece.role if piece.up or run else None
        self.mp = view.move.mp if view.move else CAMPERS[self.role].mp if self.role else HIDDEN_MP
        hexes_moved = len(view.move.path) - 1 if view.move else 0
        self.max_hexes = MAX_CARRIER_HEXES - hexes_moved if piece.carrying else self.mp
        defenders = [
            enemy
            for enemy in view.list_pieces(piece.side.enemy)
            if enemy.up and view.board.get_owner(enemy.at) is enemy.side
        ]
        self._adjacent_defenders = (
            {}
            if self.role is Role.SHADOW
            else {neighbour: enemy for enemy in defenders for neighbour in get_neighbours(enemy.at)}
        )

    def get_path_cost(self, path: Path) -> int:
        return sum(map(self._get_entry_cost, path[1:]))

    def _get_entry_cost(self, location: Hex) -> int:
        is_slowed = self.view.board.terrain[location] is Terrain.MUD and self.role is not Role.RANGER
        return Terrain.MUD.cost if is_slowed else 1

    def find_stop_reason(self, location: Hex) -> str | None:
        if defender := self._adjacent_defenders.get(location):
            return f"{location} is next to the defending {defender}, which ends a move"
        return super().find_stop_reason(location)

    def _format_cost_violation(self, path: Path) -> str:
        mud = [location for location in path[1:] if self._get_entry_cost(location) > 1][:3]
        cause = f"{format_list(mud)} {'is' if len(mud) == 1 else 'are'} mud: that" if mud else "That"
        subject = f"your {self.role.title()}" if self.role else "a hidden block"
        text = (
            f"{cause} path costs {self.get_path_cost(path)} MP "
            f"and {subject} has {self.mp}{' left' * bool(self.view.move)}."
        )
        if self.piece.role and not self.role and not self.view.move:
            running_pathfinder = Pathfinder(self.view, self.piece, run=True)
            if path[-1] in running_pathfinder.find_destinations():
                return f"{text} Breaking cover gives it {running_pathfinder.mp} MP: `run {path[0]} {path[-1]}`."
        return text + self._format_reach_hint(path)
