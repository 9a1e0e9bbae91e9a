"""Mutable copy of a `State`, with decks and camper identification."""

from typing import Any

from msgspec.structs import replace

from engine.core.events import Viewer
from engine.core.hexes import Hex
from engine.core.randomness import KeyedRandom
from engine.core.sides import Side
from engine.games.scramble.events import Identified
from engine.games.scramble.state import Block, State, Turn
from engine.games.scramble.terrain import Board, get_board
from engine.games.scramble.view import Activation, View
from engine.games.scramble.visibility import build_view
from engine.summer.campers import Role
from engine.summer.state_builder import BaseStateBuilder


class StateBuilder(BaseStateBuilder[Block, Turn]):
    board: Board

    def __init__(self, state: State, actor: Side, rng: KeyedRandom) -> None:
        super().__init__(state, actor, rng)
        self.initial_state, self.board, self.decks = state, get_board(state.rows), dict(state.decks)

    @property
    def state(self) -> State:
        return replace(self.initial_state, **self.mutable_fields, decks=self.decks)

    @property
    def activation(self) -> Activation:
        assert self.turn.activation
        return self.turn.activation

    def build_view(self, viewer: Viewer) -> View:
        return build_view(self.state, viewer)

    def create_block(self, side: Side, role: Role | None = None, **attributes: Any) -> Block:
        return Block(side, role, **attributes)

    def handle_arrival(self, location: Hex) -> None:
        self.update_block(location, watch=False)

    def update_activation(self, **changes: Any) -> None:
        self.update_turn(activation=replace(self.activation, **changes))

    def turn_face_up(self, location: Hex) -> None:
        super().turn_face_up(location)
        self.update_block(location, identified=True)

    def identify_camper(self, location: Hex, *, by_ability: bool = False) -> None:
        """Make the role of the camper on `location` public, unless it already is."""
        block = self.blocks[location]
        if not block.identified:
            self.turn_face_up(location)
            self.emit_public_event(Identified(block.side, self.get_role(location), location, by_ability))

    def get_public_role(self, location: Hex) -> Role | None:
        return self.get_role(location) if self.blocks[location].identified else None

    def reveal_block(self, location: Hex) -> None:
        block = self.blocks[location]
        super().reveal_block(location)
        if not block.role:
            self.update_camp(block.side, supply=self.camps[block.side].supply + 1)
