"""The mutable game state, including bush protection and Lookout movement tracking."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from engine.core.events import Viewer
from engine.core.hexes import Hex
from engine.core.randomness import KeyedRandom
from engine.core.ruleset import Outcome
from engine.core.sides import Side
from engine.games.camp.state import Block, State, Turn
from engine.games.camp.terrain import Terrain, get_board
from engine.games.camp.view import View
from engine.games.camp.visibility import build_view
from engine.summer.campers import Role
from engine.summer.state_builder import BaseStateBuilder


class StateBuilder(BaseStateBuilder[Block, Turn]):
    def __init__(self, state: State, actor: Side, rng: KeyedRandom) -> None:
        super().__init__(state, actor, rng)
        self._initial_state, self.board, self.bush_protection_expiry = (
            state,
            get_board(state.rows),
            dict(state.bush_protection_expiry),
        )

    @property
    def state(self) -> State:
        return replace(self._initial_state, **self.mutable_fields, bush_protection_expiry=self.bush_protection_expiry)

    def build_view(self, viewer: Viewer) -> View:
        return build_view(self.state, viewer)

    def create_block(self, side: Side, role: Role | None = None, **attributes: Any) -> Block:
        return Block(side, role, has_changed_hex=True, **attributes)

    def handle_arrival(self, location: Hex) -> None:
        self.update_block(location, has_changed_hex=True, is_stationary=False)

    def remove_block(self, location: Hex) -> None:
        super().remove_block(location)
        self.bush_protection_expiry.pop(location, None)

    def turn_face_up(self, location: Hex) -> None:
        super().turn_face_up(location)
        side, role = self.blocks[location].side, self.get_role(location)
        for other_location, block in self.blocks.items():
            if block.side is side and role in block.possible_roles:
                remaining_roles = tuple(other_role for other_role in block.possible_roles if other_role is not role)
                self.update_block(other_location, possible_roles=remaining_roles)

    def set_possible_roles(self, hexes: Iterable[Hex], roles: Iterable[Role | None]) -> None:
        """Give every block on `hexes` the same `roles`, so that the value cannot disclose a swap."""
        unique_roles = set(roles)
        for location in hexes:
            self.update_block(location, possible_roles=tuple(role for role in (None, *Role) if role in unique_roles))

    def grant_bush_protection(self, location: Hex) -> None:
        """If `location` is bushes, protect its block until the end of the next enemy turn to begin."""
        if self.board.terrain[location] is Terrain.BUSHES:
            self.bush_protection_expiry[location] = self.turn.number + (
                1 if self.blocks[location].side is self.turn.side else 2
            )

    def end_game(self, outcome: Outcome) -> None:
        self.update_turn(move=None, offers=(), duel=None, guess=(), deferred_order=None)
        super().end_game(outcome)
