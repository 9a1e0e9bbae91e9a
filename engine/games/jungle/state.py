"""The complete game state, including secrets."""

from msgspec import Struct, field

from engine.core.events import Seat
from engine.core.ruleset import Outcome
from engine.core.sides import Side
from engine.games.jungle.arena import Arena
from engine.games.jungle.characters.sheets import Sheet
from engine.games.jungle.pieces import Player, Trap


class Flag(Struct, frozen=True, omit_defaults=True):
    zone: int
    """The flag's zone. Stale while `carrier` is set."""
    carrier: Seat | None = None
    dropped: bool = False
    since: int = 0
    """The round in which it was last picked up or dropped."""
    spotted: int = 0
    """The zone in which the enemy last spotted the flag, or 0."""
    ruled_out: tuple[int, ...] = ()
    """The zones in which a successful enemy Spot found no flag."""
    exposed: int = 0
    """The zone in which the flag was last publicly seen, or 0."""
    veiled: bool = False
    """Whether the next Spot in the flag's zone has `VEIL_PENALTY`."""

    @property
    def is_hidden(self) -> bool:
        return not self.carrier and not self.dropped


class State(Struct, frozen=True, omit_defaults=True):
    arena: Arena
    round: int
    """0 is the setup."""
    players: dict[Seat, Player]
    flags: dict[Side, Flag]
    scores: dict[Side, int]
    traps: tuple[Trap, ...] = ()
    obstacle_rolls: tuple[int, ...] = field(name="weather", default=())
    """The latest d100 of each zone."""
    roster: tuple[Sheet, ...] = ()
    outcome: Outcome | None = None
    rules_version: int = 1
