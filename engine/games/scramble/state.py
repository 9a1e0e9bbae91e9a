"""The complete game state, including secrets."""

from msgspec import Struct

from engine.core.sides import Side
from engine.games.scramble.view import Activation, Scramble
from engine.summer.campers import Role
from engine.summer.state import BaseBlock, BaseState, BaseTurn


class Block(BaseBlock, frozen=True):
    identified: bool = False
    watch: bool = False
    winded: bool = False
    whistled: bool = False
    tries: int = 0
    is_remembered_camper: bool = False
    """Public events prove that it is no decoy."""
    remembered_role: Role | None = None
    """Its role, if public events prove it. No rule reads either field."""


class Deck(Struct, frozen=True):
    hand: tuple[int, ...] = ()
    pile: tuple[int, ...] = ()
    """The draw pile, top card first."""
    played: tuple[int, ...] = ()
    shuffles: int = 0


class Turn(BaseTurn, frozen=True):
    head_start: bool = False
    """The head start has the same `number` as Blue's first turn."""
    begun: bool = False
    whistled: bool = False
    activation: Activation | None = None
    scramble: Scramble | None = None
    sealed: tuple[tuple[Side, int], ...] = ()


class State(BaseState[Block, Turn], frozen=True, kw_only=True):
    decks: dict[Side, Deck]
    camp_runner: bool = False
