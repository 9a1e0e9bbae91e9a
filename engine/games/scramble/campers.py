"""Camper stats, abilities and rule constants."""

from typing import NamedTuple

from engine.summer.campers import Role

TEAM_SIZE = 5
DEFAULT_DECOY_COUNT = 3
MAX_STARTING_DECOYS = 2
MAX_HIDDEN_HEXES = 2
ESCORT_HEXES = 2
MIN_RUNNING_HEXES = 3
HEARING_RANGE = 3
"""A camper that ran cannot hide within this distance of an enemy block."""
WHISTLE_RANGE = 3
MIN_MOMENTUM_MP = 2
"""The minimum remaining MP that gives a tagger +1."""
CARDS = (0, 1, 1, 2, 2, 3, 3, 4)
HAND_SIZE = 3


class Stats(NamedTuple):
    agility: int
    movement: int
    stealth: int
    vision: int
    ability: str
    effect: str

    @property
    def mp(self) -> int:
        return self.movement + 2

    @property
    def exposure(self) -> int:
        return 2 - self.stealth

    @property
    def eyes(self) -> int:
        return self.vision + 1


STATS = frozendict(
    {
        Role.CAPTAIN: Stats(2, 2, 2, 2, "Whistle", "+1 MP to a teammate within 3"),
        Role.SPRINTER: Stats(2, 3, 1, 2, "Breakaway", "one Field or Brush for 1 MP"),
        Role.LOOKOUT: Stats(1, 2, 2, 3, "Eagle Eye", "sees across Brush"),
        Role.ANCHOR: Stats(3, 2, 1, 2, "Long Arms", "tags a neighbour for 1 MP"),
        Role.TRACKER: Stats(2, 2, 1, 3, "Sniff Out", "tests a hidden block within 3"),
        Role.TRICKSTER: Stats(2, 2, 3, 1, "Hoodie on a Stick", "splits anywhere"),
        Role.SHADOW: Stats(2, 1, 3, 2, "Quiet Feet", "3 hexes is not running"),
        Role.RANGER: Stats(2, 3, 2, 1, "Trailblazer", "rough ground costs 2, not 3"),
    }
)


def get_exposure(role: Role | None) -> int:
    """Return the Exposure of `role` without terrain cover. A `role` of None is a decoy."""
    return STATS[role].exposure if role else 0


def format_signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"
