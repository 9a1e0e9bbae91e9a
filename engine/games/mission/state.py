"""The complete game state, including secrets."""

from collections.abc import Collection

from msgspec import Struct

from engine.core.events import Seat
from engine.core.maps import MapRows
from engine.core.ruleset import Outcome
from engine.core.turn_limits import TieBreakScores
from engine.games.mission.runners import Runner, Sighting


class State(Struct, frozen=True):
    rows: MapRows
    runners: dict[Seat, Runner]
    """In turn order."""
    sightings: dict[Seat, Sighting]
    """Where the other team last saw each runner."""
    turn: int = 0
    round_limit: int | None = None
    outcome: Outcome | None = None
    rules_version: int = 1
    defers_plans: bool = False
    """Whether a plan waits for `plan keep`, which the bot submits after a secret delay."""
    tie_break: TieBreakScores | None = None
    """None if the game is drawn at `round_limit`."""


def get_active_seat(seats: Collection[Seat], turn: int) -> Seat:
    return list(seats)[(turn - 1) % len(seats)]


def get_round_number(seats: Collection[Seat], turn: int) -> int:
    return (turn - 1) // len(seats) + 1
