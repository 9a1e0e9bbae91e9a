"""A mutable copy of the state, to which one order is applied. The original state is unchanged."""

from abc import ABC, abstractmethod
from typing import Any, Generic, Literal

from msgspec.structs import replace

from engine.core.events import Event, EventPayload, Viewer
from engine.core.hexes import Hex, Path
from engine.core.randomness import KeyedRandom
from engine.core.ruleset import Outcome
from engine.core.sides import Side
from engine.summer.board import AnyBoard
from engine.summer.campers import Role
from engine.summer.events import GameEnded, Spotted
from engine.summer.state import B_co, BaseBlock, BaseState, BaseTurn, T_co
from engine.summer.view import AnyView, Arrow


class BaseStateBuilder(ABC, Generic[B_co, T_co]):
    board: AnyBoard

    def __init__(self, state: BaseState[B_co, T_co], actor: Side, rng: KeyedRandom) -> None:
        self.actor, self.rng = actor, rng
        self.turn, self.arrows, self.outcome = state.turn, state.arrows, state.outcome
        self.camps, self.blocks, self.turn_limit = dict(state.camps), dict(state.blocks), state.turn_limit
        self.rules_version, self.tie_break = state.rules_version, state.tie_break
        self.events: list[Event[EventPayload]] = []
        self.has_revealed = False
        """See `Transition.has_revealed`."""
        self.prevents_undo = False
        """See `Transition.prevents_undo`."""

    @property
    def mutable_fields(self) -> dict[str, Any]:
        """The fields of a `BaseState` that an order can change."""
        return {name: getattr(self, name) for name in ("turn", "camps", "blocks", "arrows", "outcome", "tie_break")}

    @abstractmethod
    def build_view(self, viewer: Viewer) -> AnyView: ...

    @abstractmethod
    def create_block(self, side: Side, role: Role | None = None, **attributes: Any) -> B_co: ...

    @abstractmethod
    def handle_arrival(self, location: Hex) -> None:
        """Called after a block has moved to `location`."""

    def emit_public_event(self, payload: EventPayload) -> None:
        self.events.append(Event(payload))

    def emit_private_event(self, side: Side, payload: EventPayload) -> None:
        self.events.append(Event(payload, (side.value,)))

    def update_turn(self, **changes: Any) -> None:
        self.turn = replace(self.turn, **changes)

    def update_camp(self, side: Side, **changes: Any) -> None:
        self.camps[side] = replace(self.camps[side], **changes)

    def update_block(self, location: Hex, **changes: Any) -> None:
        self.blocks[location] = replace(self.blocks[location], **changes)

    def get_role(self, location: Hex) -> Role:
        role = self.blocks[location].role
        assert role, "a decoy is never face-up"
        return role

    def turn_face_up(self, location: Hex) -> None:
        side, role = self.blocks[location].side, self.get_role(location)
        self.update_block(location, up=True, sniffed=False)
        if role not in self.camps[side].shown:
            self.update_camp(side, shown=(*self.camps[side].shown, role))

    def remove_block(self, location: Hex) -> None:
        del self.blocks[location]
        if self.turn.last_mover == location:
            self.update_turn(last_mover=None)

    def move_block(self, path: Path, kind: Literal["move", "dodge", "escort"]) -> None:
        """Move the block on `path[0]` to `path[-1]`, and record a public arrow."""
        if len(path) == 1:
            return
        block, was_last_mover = self.blocks[path[0]], self.turn.last_mover == path[0]
        self.remove_block(path[0])
        self.blocks[path[-1]] = block
        self.handle_arrival(path[-1])
        self.arrows += (Arrow(block.side, self.turn.number, kind, path),)
        if was_last_mover:
            self.update_turn(last_mover=path[-1])

    def reveal_block(self, location: Hex) -> None:
        """Turn a camper face-up, or remove a decoy."""
        block = self.blocks[location]
        self.emit_public_event(Spotted(block.side, block.role, location))
        self.has_revealed |= block.side is not self.actor
        if block.role:
            self.turn_face_up(location)
        else:
            self.remove_block(location)

    def end_game(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.update_turn(last_mover=None)
        self.emit_public_event(GameEnded(outcome))


AnyStateBuilder = BaseStateBuilder[BaseBlock, BaseTurn]
