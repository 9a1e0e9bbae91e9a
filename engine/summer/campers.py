"""The eight campers."""

from enum import StrEnum

from engine.core.sides import Side

MAX_CARRIER_HEXES = 2
MAX_WALKER_BLOCKED_TURNS = 4
SHELL_RANGE = 2
SNIFF_BLOCK_RANGE = 3


class Role(StrEnum):
    CAPTAIN = "captain"
    SPRINTER = "sprinter"
    LOOKOUT = "lookout"
    ANCHOR = "anchor"
    TRACKER = "tracker"
    TRICKSTER = "trickster"
    SHADOW = "shadow"
    RANGER = "ranger"

    def get_camper_name(self, side: Side) -> str:
        return _CAMPER_NAMES[self][side is Side.RED]


_CAMPER_NAMES = {
    Role.CAPTAIN: ("Priya", "Sunny"),
    Role.SPRINTER: ("Juniper", "Marisol"),
    Role.LOOKOUT: ("Ezra", "Hollis"),
    Role.ANCHOR: ("Bo", "Ray"),
    Role.TRACKER: ("Dakota", "Arlo"),
    Role.TRICKSTER: ("Pip", "Moxie"),
    Role.SHADOW: ("Wren", "Kit"),
    Role.RANGER: ("Theo", "Nell"),
}
