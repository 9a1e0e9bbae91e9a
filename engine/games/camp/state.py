"""The complete game state, including hidden information."""

import msgspec
from msgspec import Struct

from engine.core.hexes import Hex
from engine.core.sides import Side
from engine.games.camp.campers import SIGHT_RANGE, Card
from engine.games.camp.view import Offer, OpenMove
from engine.summer.campers import Role
from engine.summer.orders import End, Hide
from engine.summer.state import BaseBlock, BaseState, BaseTurn


class Block(BaseBlock, frozen=True):
    has_attempted_tag: bool = msgspec.field(name="tried", default=False)
    has_changed_hex: bool = msgspec.field(name="stirred", default=False)
    """True if the block has changed hex since its side's latest turn began."""
    is_stationary: bool = msgspec.field(name="still", default=False)
    """True if the block has not changed hex since its side's last complete turn began."""
    possible_roles: tuple[Role | None, ...] = (None,)
    """The campers that this hidden block could be, according to public events. None is any untracked camper."""

    @property
    def sight(self) -> int:
        return SIGHT_RANGE + 1 + self.is_stationary if self.up and self.role is Role.LOOKOUT else SIGHT_RANGE


class Duel(Struct, frozen=True):
    offer: Offer
    card: Card
    escaped: bool = False


class Turn(BaseTurn, frozen=True):
    moves_used: int = 0
    rallied: bool = False
    move: OpenMove | None = None
    offers: tuple[Offer, ...] = ()
    declined_tags: tuple[tuple[Side, Role, Role], ...] = msgspec.field(name="let_go", default=())
    """Each entry is (defending side, defender's role, raider's role)."""
    duel: Duel | None = None
    guess: tuple[Card, ...] = ()
    deferred_order: Hide | End | None = msgspec.field(name="then", default=None)
    """The remainder of an order, applied once the tags that the order triggered are resolved."""

    @property
    def defending_side(self) -> Side | None:
        """The side whose tag is being resolved, or None."""
        offer = self.duel.offer if self.duel else next(iter(self.offers), None)
        return offer.side if offer else None


class State(BaseState[Block, Turn], frozen=True):
    bush_protection_expiry: dict[Hex, int] = msgspec.field(name="leaves", default_factory=dict)
    """The last protected turn, keyed by hex: stored on a block, it would reveal a swap."""
