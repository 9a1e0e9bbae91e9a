"""The order types."""

from enum import StrEnum

from msgspec import Struct

from engine.core.sides import Side
from engine.games.jungle.characters.sheets import Sheet, Stat

MAX_ROLEPLAY_LENGTH = 150


class Verb(StrEnum):
    HOLD = "hold"
    MOVE = "move"
    SPOT = "spot"
    GRAB = "grab"
    RETRIEVE = "retrieve"
    ASSIST = "assist"
    CONCEAL = "conceal"
    GUARD = "guard"
    BLOCK = "block"
    BANTER = "banter"
    SEARCH = "search"
    TRAP = "trap"
    SABOTAGE = "sabotage"
    RELOCATE = "relocate"
    INTERCEPT = "intercept"
    TACKLE = "tackle"
    CAST = "cast"

    @property
    def label(self) -> str:
        return _LABEL_AND_STAT_BY_VERB[self][0]

    @property
    def stat(self) -> Stat:
        """The stat that is added to this verb's roll."""
        return _LABEL_AND_STAT_BY_VERB[self][1]


_LABEL_AND_STAT_BY_VERB = {
    Verb.HOLD: ("Hold", Stat.STAMINA),
    Verb.MOVE: ("Move", Stat.STAMINA),
    Verb.SPOT: ("Spot Flag", Stat.WISDOM),
    Verb.GRAB: ("Flag Grab", Stat.ACCURACY),
    Verb.RETRIEVE: ("Flag Retrieve", Stat.ACCURACY),
    Verb.ASSIST: ("Flag Assist", Stat.WISDOM),
    Verb.CONCEAL: ("Conceal Movement", Stat.WISDOM),
    Verb.GUARD: ("Guard", Stat.STAMINA),
    Verb.BLOCK: ("Body Block", Stat.STAMINA),
    Verb.BANTER: ("Banter", Stat.WISDOM),
    Verb.SEARCH: ("Search Area", Stat.WISDOM),
    Verb.TRAP: ("Lay Trap", Stat.WISDOM),
    Verb.SABOTAGE: ("Sabotage Trap", Stat.WISDOM),
    Verb.RELOCATE: ("Desperate Relocation", Stat.WISDOM),
    Verb.INTERCEPT: ("Flag Intercept", Stat.ACCURACY),
    Verb.TACKLE: ("Illegal Tackle", Stat.STRENGTH),
    Verb.CAST: ("Spell", Stat.ACCURACY),
}

ATTACK_VERBS = (Verb.INTERCEPT, Verb.TACKLE, Verb.CAST)
ALLY_VERBS = (Verb.ASSIST, Verb.BLOCK, Verb.BANTER)
CHASE_VERBS = (Verb.INTERCEPT, Verb.TACKLE, Verb.ASSIST, Verb.BLOCK)
FLAG_VERBS = (Verb.SPOT, Verb.GRAB, Verb.RETRIEVE, Verb.INTERCEPT, Verb.RELOCATE)
SECRET_VERBS = (Verb.HOLD, Verb.SPOT, Verb.SEARCH, Verb.TRAP, Verb.SABOTAGE, Verb.RELOCATE)


class Action(Struct, frozen=True, omit_defaults=True):
    """One player's action for one round."""

    verb: Verb
    targets: tuple[str, ...] = ()
    zone: int = 0
    stat: Stat | None = None
    """The stat for a carrier's Escape Check. None selects the higher one."""
    flag: Side | None = None
    spell: str = ""
    line: str = ""
    """The role-play text."""

    @property
    def target(self) -> str:
        return self.targets[0]

    def __str__(self) -> str:
        parts = (self.verb, self.spell, *self.targets, self.zone, self.stat, self.flag)
        return " ".join(str(part) for part in parts if part)


HOLD = Action(Verb.HOLD)


class Declare(Struct, frozen=True):
    action: Action
    lock: bool = False
    terms: tuple[str, ...] = ()
    """The argument tokens, which `validate_order` resolves into `action`."""


class RolePlay(Struct, frozen=True):
    line: str


class Lock(Struct, frozen=True):
    pass


class Withdraw(Struct, frozen=True):
    pass


class Create(Struct, frozen=True):
    sheet: Sheet


class Adopt(Struct, frozen=True):
    build: str
    year: int | None = None


class Rename(Struct, frozen=True):
    name: str


class Claim(Struct, frozen=True):
    name: str


class Hide(Struct, frozen=True):
    zone: str


SetupOrder = Create | Adopt | Rename | Claim | Hide
Order = Declare | RolePlay | Lock | Withdraw | SetupOrder
