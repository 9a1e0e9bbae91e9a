"""The orders that mean the same in both games."""

from msgspec import Struct

from engine.core.hexes import Hex
from engine.summer.campers import Role


class BaseOrder(Struct, frozen=True, tag=True):
    pass


class Team(BaseOrder, frozen=True, tag="Team"):
    picks: tuple[Role, ...]


class Place(BaseOrder, frozen=True, tag="Place"):
    piece: str
    """Its hex, or `flag`, `jail` or a role."""
    destination: Hex


class Reroll(BaseOrder, frozen=True, tag="Reroll"):
    pass


class Ready(BaseOrder, frozen=True, tag="Ready"):
    pass


class Hide(BaseOrder, frozen=True, tag="Hide"):
    split: Hex | None = None
    swap: bool = False
    """The camper moves to `split`, and the decoy takes the original hex."""


class Shell(BaseOrder, frozen=True, tag="Shell"):
    first_hex: Hex
    second_hex: Hex
    is_fake: bool = False


class Sniff(BaseOrder, frozen=True, tag="Sniff"):
    at: Hex


class End(BaseOrder, frozen=True, tag="End"):
    pass


SetupOrder = Team | Place | Reroll | Ready
SharedOrder = SetupOrder | Hide | Shell | Sniff | End
