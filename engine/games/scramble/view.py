"""The game state visible to one viewer."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from engine.core.hexes import Hex
from engine.core.sides import Side
from engine.games.scramble.terrain import Board, get_board
from engine.summer.campers import Role
from engine.summer.view import BasePiece, BaseView, SideSummary

PromptTopic = Literal["setup", "turn", "card"]


class Piece(BasePiece, frozen=True):
    identified: bool = False
    watch: bool = False
    winded: bool = False
    whistled: bool = False
    tries: int = 0
    """The number of Scrambles survived this turn."""
    is_remembered_camper: bool = False
    """Public events prove that this hidden block is no decoy. False if `role` or `decoy` is known."""
    remembered_role: Role | None = None
    """The role that public events prove. None if `role` is known."""


class Hand(Struct, frozen=True):
    size: int
    cards: tuple[int, ...]
    """Empty unless the viewer may see this hand."""
    played: tuple[int, ...]
    """The cards played since the last shuffle."""


class Activation(Struct, frozen=True):
    """The latest activation, retained until another order follows it."""

    at: Hex
    mp: int
    """The remaining MP."""
    hexes: int = 0
    """The number of hexes entered."""
    open: bool = False
    """Whether it can continue: after a missed tag, or after starting with a pickup."""
    broke_away: bool = False
    seen: bool = False
    """Whether a revealed enemy sees the camper. Set only if no other rule forbids hiding."""


class Scramble(Struct, frozen=True):
    tagger: Hex
    raider: Hex
    tagger_base: int
    """The tagger's total, excluding its card."""
    raider_base: int
    enters: bool
    """False for Long Arms."""


class View(BaseView[Piece], frozen=True, kw_only=True):
    hands: dict[Side, Hand]
    question: PromptTopic | None = None
    """The topic of the viewer's prompt."""
    head_start: bool = False
    begun: bool = False
    """Whether the active side has acted this turn."""
    whistled: bool = False
    activation: Activation | None = None
    scramble: Scramble | None = None
    sealed: int | None = None
    """The viewer's sealed card."""
    camp_runner: bool = False
    rules_version: int = 1

    @cached_property
    def board(self) -> Board:
        return get_board(self.rows)

    @property
    def heading(self) -> str:
        return f"{self.mover.title()}’s head start" if self.head_start and not self.outcome else super().heading

    @cached_property
    def candidate_roles(self) -> dict[Side, tuple[Role, ...]]:
        """The possible roles of an unidentified camper, for each side."""

        def list_unlocated_roles(side_summary: SideSummary) -> tuple[Role, ...]:
            placed = {
                piece.role if piece.side is side_summary.side else piece.prisoner for piece in self.pieces.values()
            }
            return tuple(
                role
                for role in (Role if side_summary.unknown else side_summary.roster)
                if role not in {*placed, *side_summary.jailed}
            )

        return {side: list_unlocated_roles(side_summary) for side, side_summary in self.side_summaries.items()}

    def find_open_activation(self, piece: Piece) -> Activation | None:
        """Return the open activation of `piece`, or None."""
        activation = self.activation
        return activation if activation and activation.open and activation.at == piece.at else None
