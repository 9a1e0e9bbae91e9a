"""Movement costs."""

from engine.core.hexes import Path
from engine.games.scramble.campers import MAX_HIDDEN_HEXES, STATS
from engine.games.scramble.terrain import Terrain
from engine.games.scramble.view import Piece, View
from engine.summer.campers import MAX_CARRIER_HEXES, Role
from engine.summer.rules.paths import BasePathfinder

_MOVEMENT_ABILITY_ROLES = (Role.SPRINTER, Role.RANGER)


class Pathfinder(BasePathfinder):
    view: View
    piece: Piece

    def __init__(self, view: View, piece: Piece, *, run: bool = False, use_ability: bool = False) -> None:
        """An identified camper uses its ability regardless of `use_ability`, since that reveals nothing."""
        self.view, self.piece = view, piece
        self.role = piece.role if piece.up or run else None
        self.ability = self.role if self.role in _MOVEMENT_ABILITY_ROLES and (use_ability or piece.identified) else None
        self._costs = view.board.trailblazer_costs if self.ability is Role.RANGER else view.board.costs
        self.breaks_cover = bool(self.role) and not piece.up
        self.open_activation = view.find_open_activation(piece)
        full_mp = STATS[self.role].mp + piece.whistled - piece.winded if self.role else MAX_HIDDEN_HEXES
        self.mp = self.open_activation.mp if self.open_activation else full_mp
        self.max_hexes = MAX_CARRIER_HEXES if piece.carrying else self.mp

    def get_path_cost(self, path: Path) -> int:
        if not self.role:
            return len(path) - 1
        cost = sum(map(self._costs.__getitem__, path[1:])) - self.uses_breakaway(path)
        return min(cost, self.mp) if len(path) == 2 and not self.open_activation else cost

    def uses_breakaway(self, path: Path) -> bool:
        if self.ability is not Role.SPRINTER or (self.open_activation and self.open_activation.broke_away):
            return False
        return any(self.view.board.terrain[location] in (Terrain.FIELD, Terrain.BRUSH) for location in path[1:])

    def _get_tie_break_key(self, path: Path) -> tuple[int, ...]:
        """Prefer paths that leave Breakaway unused, then fewer hexes, since hexes count towards running."""
        return self.uses_breakaway(path), len(path)

    def with_ability(self) -> Pathfinder | None:
        """Return a pathfinder with the unused movement ability enabled, or None if there is none."""
        if self.role in _MOVEMENT_ABILITY_ROLES and not self.ability:
            return Pathfinder(self.view, self.piece, run=True, use_ability=True)
        return None

    def _format_cost_violation(self, path: Path) -> str:
        endpoints, cost = f"{path[0]} {path[-1]}", self.get_path_cost(path)
        if self.role:
            text = (
                f"That path costs {cost} MP and your {self.role.title()} has {self.mp}"
                f"{' left' * bool(self.open_activation)}."
            )
        else:
            text = f"A hidden block moves at most {MAX_HIDDEN_HEXES} hexes, and that path has {cost}."
        runner = Pathfinder(self.view, self.piece, run=True)
        if self.piece.role and not self.role and path[-1] in runner.find_destinations():
            return f"{text} Breaking cover gives it {runner.mp} MP: `run {endpoints}`."
        if self.role and (with_ability := self.with_ability()) and path[-1] in with_ability.find_destinations():
            ability = STATS[self.role].ability
            return f"{text} {ability} gets it there, but identifies it: `run {endpoints} {ability.lower()}`."
        return text + self._format_reach_hint(path)
