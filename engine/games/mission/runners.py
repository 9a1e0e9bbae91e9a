"""The two teams, and the one runner that each player has."""

from enum import StrEnum

from msgspec import Struct, field

from engine.core.events import Seat
from engine.core.hexes import Hex, Path
from engine.core.sides import Side

MOVES_PER_TURN = 5
TEAM_SIZES = (2, 3)


def get_lineup(team_size: int) -> dict[Seat, Side]:
    """Return each seat's side, in turn order."""
    return {f"{side[0]}{number}": side for number in range(1, team_size + 1) for side in (Side.RED, Side.BLUE)}


class Condition(StrEnum):
    FREE = "free"
    OUT = "out"
    """Tagged or just freed, with a turn still to lose."""
    SKULL = "skull"
    """The turn has been lost, and the runner comes back at the start of the next."""
    JAILED = "jailed"


class Plan(Struct, frozen=True, omit_defaults=True):
    """A route submitted before the player's turn."""

    route: Path
    end: bool
    hold_reason: str | None = field(name="doubt", default=None)
    """Why the plan needs the player's confirmation, or None if it may run automatically."""


class Runner(Struct, frozen=True, omit_defaults=True):
    at: Hex | None = None
    condition: Condition = Condition.FREE
    carrying: bool = False
    cuffed: bool = False
    moves_left: int = MOVES_PER_TURN
    """In the current turn, or at the end of the runner's last turn."""
    trail: Path = ()
    """The hexes occupied during that turn, in order."""
    plan: Plan | None = None

    @property
    def is_free(self) -> bool:
        return self.condition is Condition.FREE

    @property
    def is_jailed_or_pending(self) -> bool:
        return self.cuffed and not self.is_free


class Sighting(Struct, frozen=True):
    at: Hex
    turn: int
