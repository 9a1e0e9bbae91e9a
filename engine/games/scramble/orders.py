"""Order types specific to Scramble."""

from engine.core.hexes import Hex, Path
from engine.summer.campers import Role
from engine.summer.orders import BaseOrder, Hide, SharedOrder


class Decoys(BaseOrder, frozen=True, tag="Decoys"):
    count: int


class Move(BaseOrder, frozen=True, tag="Move"):
    path: Path
    """Starts at the block's hex. Validation expands a path of two hexes to the cheapest path between them."""
    run: bool = False
    ability: Role | None = None
    """The role whose ability (Breakaway or Trailblazer) is used. Using it identifies the camper."""
    home: tuple[Hex, ...] = ()
    pickup: bool = False
    hide: Hide | None = None


class Tag(BaseOrder, frozen=True, tag="Tag"):
    path: Path
    """From the tagger to its target, expanded like `Move.path`."""
    enter: bool = False
    """Whether the Anchor enters the target hex instead of using Long Arms."""


class Card(BaseOrder, frozen=True, tag="Card"):
    value: int


class Pickup(BaseOrder, frozen=True, tag="Pickup"):
    at: Hex | None = None


class Escort(BaseOrder, frozen=True, tag="Escort"):
    at: Hex


class Whistle(BaseOrder, frozen=True, tag="Whistle"):
    at: Hex


class Runner(BaseOrder, frozen=True, tag="Runner"):
    at: Hex


Order = SharedOrder | Decoys | Move | Tag | Card | Pickup | Escort | Whistle | Runner
