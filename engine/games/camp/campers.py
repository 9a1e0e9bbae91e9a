"""The campers' powers and the four duel cards."""

from enum import StrEnum
from typing import NamedTuple

from engine.summer.campers import Role

TEAM_SIZE = 3
STARTING_DECOYS = 3
SPARE_DECOYS = 2
MOVES_PER_TURN = 2
HIDDEN_MP = 2
ESCORT_HEXES = 3
SIGHT_RANGE = 2
RALLY_RANGE = 3
SNIFF_MARKER_RANGE = 2


class Camper(NamedTuple):
    mp: int
    power: str
    effect: str
    reach: int = 1
    """The maximum distance at which the camper can tag a raider."""
    guess_count: int = 1


CAMPERS = frozendict(
    {
        Role.CAPTAIN: Camper(3, "Rally", "gives a block within 3 a free move"),
        Role.SPRINTER: Camper(4, "Breakaway", "simply fast"),
        Role.LOOKOUT: Camper(2, "Eagle Eye", "spots at 3 hexes, or 4 after a still turn"),
        Role.ANCHOR: Camper(2, "Long Arms", "tags from 2 hexes", reach=2),
        Role.TRACKER: Camper(3, "Sniff Out", "tests a nearby marker or hidden block"),
        Role.TRICKSTER: Camper(3, "Second Guess", "names two cards in a duel", guess_count=2),
        Role.SHADOW: Camper(3, "Slip Past", "defenders do not stop it"),
        Role.RANGER: Camper(4, "Trailblazer", "mud costs 1 MP"),
    }
)


class Card(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    JUMP = "jump"
    DUCK = "duck"

    @property
    def label(self) -> str:
        return f"Juke {self.title()}" if self in (Card.LEFT, Card.RIGHT) else self.title()
