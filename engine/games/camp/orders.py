"""The order types."""

from engine.core.hexes import Hex, Path
from engine.games.camp.campers import Card
from engine.summer.orders import BaseOrder, Hide, SharedOrder


class Move(BaseOrder, frozen=True, tag="Move"):
    path: Path
    """Starts at the block's hex. Validation expands a two-hex path to the cheapest route between the two."""
    run: bool = False
    rally: bool = False
    step: bool = False
    home: tuple[Hex, ...] = ()
    hide: Hide | None = None


class Stop(BaseOrder, frozen=True, tag="Stop"):
    pass


class Tag(BaseOrder, frozen=True, tag="Tag"):
    raider: Hex | None
    card: Card
    by: Hex | None = None


class Pass(BaseOrder, frozen=True, tag="Pass"):
    pass


class Guess(BaseOrder, frozen=True, tag="Guess"):
    cards: tuple[Card, ...]


class Dodge(BaseOrder, frozen=True, tag="Dodge"):
    to: Hex


Order = SharedOrder | Move | Stop | Tag | Pass | Guess | Dodge
