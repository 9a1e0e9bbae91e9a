"""The game state visible to one viewer."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from engine.core.hexes import Hex, Path, get_hexes_within
from engine.core.sides import Side
from engine.games.camp.campers import SIGHT_RANGE, Card
from engine.games.camp.terrain import Board, get_board
from engine.summer.campers import Role
from engine.summer.view import BasePiece, BaseView

Question = Literal["setup", "turn", "tag", "guess", "dodge"]


class Piece(BasePiece, frozen=True):
    sight: int = SIGHT_RANGE
    leaf: bool = False
    remembered_role: Role | None = None
    """The role of a hidden enemy, if the events that the viewer has received leave no other possibility."""


class OpenMove(Struct, frozen=True):
    path: Path
    mp: int
    """The remaining movement points."""


class Offer(Struct, frozen=True):
    """A tag that `defender` may attempt on `raider`."""

    side: Side
    defender: Hex
    raider: Hex

    def format_order(self, card: Card) -> str:
        return f"tag {self.raider} {card} by {self.defender}"


class View(BaseView[Piece], frozen=True):
    question: Question | None = None
    """The topic of the viewer's prompt."""
    moves_left: int = 0
    rallied: bool = False
    move: OpenMove | None = None
    offers: tuple[Offer, ...] = ()
    duel: Offer | None = None
    escaped: bool = False
    """True if the raider has won the duel and has not yet dodged."""
    sealed: tuple[Card, ...] = ()
    """The viewer's own card or guess."""

    @cached_property
    def board(self) -> Board:
        return get_board(self.rows)

    @cached_property
    def enemy_visible_hexes(self) -> frozenset[Hex]:
        """The hexes on which a block of the viewer's would be spotted."""
        return frozenset(
            location
            for piece in self.list_pieces(self.side.enemy)
            for location in get_hexes_within(piece.at, piece.sight)
        )
