"""The full state of blocks and camps, secrets included."""

from typing import Generic, TypeVar

from msgspec import Struct, field

from engine.core.hexes import Hex
from engine.core.maps import MapRows
from engine.core.ruleset import Outcome
from engine.core.sides import Side
from engine.core.turn_limits import TieBreakScores
from engine.summer.campers import Role
from engine.summer.view import Arrow


class BaseBlock(Struct, frozen=True, omit_defaults=True):
    side: Side
    role: Role | None = None
    """None is a decoy."""
    up: bool = False
    carrying: bool = False
    """The enemy's flag."""
    walking: bool = False
    """Its own flag, homewards."""
    blocked_turn_count: int = field(name="held_up", default=0)
    """Turns on which it could neither walk the flag the full way nor put it down."""
    prisoner: Role | None = None
    moved: bool = False
    sniffed: bool = False
    """The enemy's Tracker has tested it, and the result is still valid."""


class Camp(Struct, frozen=True, omit_defaults=True):
    team: tuple[Role, ...]
    jail: Hex
    tents: tuple[Hex, ...]
    flag_home: Hex
    flag: Hex | None
    """None while a camper holds the flag."""
    supply: int
    flag_known: bool = False
    sniffed: tuple[Hex, ...] = ()
    """Markers that the enemy's Tracker has tested."""
    shown: tuple[Role, ...] = ()
    """Campers whom everyone has seen."""
    jailed: tuple[Role, ...] = ()
    """This side's campers, in the enemy's jail."""
    rerolls: int = 0
    ready: bool = False


class BaseTurn(Struct, frozen=True, omit_defaults=True):
    number: int
    """0 is the setup."""
    side: Side
    shelled: bool = False
    sniffed: bool = False
    last_mover: Hex | None = None
    """The block whose move has just ended, and which may therefore hide."""


B_co = TypeVar("B_co", bound=BaseBlock, covariant=True)
T_co = TypeVar("T_co", bound=BaseTurn, covariant=True)


class BaseState(Struct, Generic[B_co, T_co], frozen=True, omit_defaults=True):
    rows: MapRows
    turn: T_co
    camps: dict[Side, Camp]
    blocks: dict[Hex, B_co]
    arrows: tuple[Arrow, ...] = ()
    turn_limit: int | None = None
    outcome: Outcome | None = None
    rules_version: int = 1
    tie_break: TieBreakScores | None = None
    """None if the game is drawn at `turn_limit`."""


AnyState = BaseState[BaseBlock, BaseTurn]
