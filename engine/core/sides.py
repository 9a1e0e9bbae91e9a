"""Every game is Blue against Red."""

from enum import StrEnum

from engine.core.events import Seat


class Side(StrEnum):
    BLUE = "blue"
    RED = "red"

    @property
    def enemy(self) -> Side:
        return Side.RED if self is Side.BLUE else Side.BLUE

    @property
    def emoji(self) -> str:
        """A circle or a square, matching the shape of the side's pieces."""
        return "🔵" if self is Side.BLUE else "🟥"

    def list_seats(self, team_size: int) -> list[Seat]:
        return [f"{self[0]}{number}" for number in range(1, team_size + 1)]


def get_side(seat: Seat) -> Side:
    return Side.BLUE if seat.startswith("b") else Side.RED


TEAM_EMOJIS = frozendict({side.value: side.emoji for side in Side})
