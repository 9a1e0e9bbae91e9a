"""The information visible to one viewer. Pieces and markers are keyed by hex, in coordinate order."""

from functools import cached_property
from typing import Generic, Literal, TypeVar

from msgspec import Struct, field

from engine.core.errors import IllegalOrderError
from engine.core.events import Viewer
from engine.core.formatting import format_list
from engine.core.hexes import Hex, Path
from engine.core.maps import MapRows
from engine.core.ruleset import Outcome
from engine.core.sides import Side
from engine.core.turn_limits import TieBreakScores, describe_limit, is_limit_near
from engine.summer.board import AnyBoard
from engine.summer.campers import Role


class BasePiece(Struct, frozen=True, omit_defaults=True):
    side: Side
    at: Hex
    up: bool = False
    role: Role | None = None
    """None for a decoy, and when the viewer cannot tell."""
    decoy: bool | None = None
    """None when the viewer cannot tell. Known of a hidden enemy only by Sniff Out."""
    carrying: bool = False
    """The enemy's flag."""
    walking: bool = False
    """Its own flag, homewards."""
    prisoner: Role | None = None
    moved: bool = False
    """Shown to its owner alone."""

    @property
    def label(self) -> str:
        generic_label = "decoy" if self.decoy else "camper" if self.up else "hidden block"
        return self.role.title() if self.role else generic_label

    def __str__(self) -> str:
        return f"{self.label} on {self.at}"


class Marker(Struct, frozen=True, omit_defaults=True):
    """A camp marker, or a flag on the ground."""

    side: Side
    at: Hex
    holds: Literal["flag", "tent"] | None = None
    """None when the viewer cannot tell."""
    exposed: bool = False
    """Everyone knows what it holds."""
    dropped: bool = False

    @property
    def label(self) -> str:
        return "dropped flag" if self.dropped else self.holds or "camp marker"


class SideSummary(Struct, frozen=True):
    """A side's roster, jail and supply."""

    side: Side
    roster: tuple[Role, ...]
    """The campers whom the viewer knows of."""
    unknown: int
    """The number of campers missing from `roster`."""
    jail: Hex | None
    """The jail on this side's half. None while the setup hides it."""
    jailed: tuple[Role, ...]
    """This side's campers, in the enemy's jail."""
    supply: int
    flag_home: Hex | None
    """Where its flag belongs, if the viewer knows."""


class Arrow(Struct, frozen=True):
    """A public movement in this turn or the one before."""

    side: Side
    turn: int
    kind: Literal["move", "dodge", "escort", "split", "shell"]
    path: Path


P_co = TypeVar("P_co", bound=BasePiece, covariant=True)


class BaseView(Struct, Generic[P_co], frozen=True, omit_defaults=True, dict=True):
    viewer: Viewer
    rows: MapRows
    turn: int
    """0 is the setup."""
    mover: Side
    pieces: dict[Hex, P_co]
    markers: dict[Hex, Marker]
    side_summaries: dict[Side, SideSummary] = field(name="cabins")
    arrows: tuple[Arrow, ...] = ()
    shelled: bool = False
    sniffed: bool = False
    last_mover: Hex | None = None
    turn_limit: int | None = None
    outcome: Outcome | None = None
    tie_break: TieBreakScores | None = None

    @cached_property
    def board(self) -> AnyBoard:
        raise NotImplementedError

    @property
    def round(self) -> int:
        return (self.turn + 1) // 2

    @property
    def last_turn(self) -> int | None:
        return self.turn_limit and self.turn_limit * len(Side)

    @property
    def is_tie_break_near(self) -> bool:
        return bool(self.tie_break) and not self.outcome and is_limit_near(self.round, self.turn_limit)

    @property
    def limit_text(self) -> str | None:
        return describe_limit(f"turn {self.last_turn}", self.tie_break) if self.tie_break and not self.outcome else None

    @property
    def limit_notice(self) -> str | None:
        return self.limit_text if self.is_tie_break_near else None

    @property
    def turn_label(self) -> str:
        return f"Turn {self.turn}" + f" of {self.last_turn}" * self.is_tie_break_near

    @property
    def heading(self) -> str:
        if self.outcome:
            return "Game over"
        return f"{self.turn_label} · {self.mover.title()} to play" if self.turn else "Setup"

    @cached_property
    def side(self) -> Side:
        """The viewer's side, or Blue for a spectator."""
        return Side.RED if self.viewer == Side.RED else Side.BLUE

    @cached_property
    def jails(self) -> dict[Hex, Side]:
        return {side_summary.jail: side for side, side_summary in self.side_summaries.items() if side_summary.jail}

    def list_pieces(self, side: Side) -> list[P_co]:
        return [piece for piece in self.pieces.values() if piece.side is side]

    def require_own_piece(self, location: Hex) -> P_co:
        """Return the viewer's piece on `location`, or raise `IllegalOrderError`."""
        piece = self.pieces.get(location)
        if not piece or piece.side is not self.side:
            own_hexes = format_list([own_piece.at for own_piece in self.list_pieces(self.side)])
            raise IllegalOrderError(
                f"You have no block on {location}." + (f" Yours are on {own_hexes}." if own_hexes else "")
            )
        return piece

    def resolve_path_origin(self, path: Path) -> Path:
        """Replace a leading role name in `path` with that camper's hex."""
        if path[0] not in tuple(Role):
            return path
        piece = next((piece for piece in self.list_pieces(self.side) if piece.role == path[0]), None)
        if not piece:
            raise IllegalOrderError(f"You have no {path[0].title()} on the board.")
        if path[1:] == (piece.at,):
            raise IllegalOrderError(f"Your {piece.label} is on {piece.at} already. Add the hex that it should go to.")
        return path[1:] if path[1:2] == (piece.at,) else (piece.at, *path[1:])

    def is_vacant(self, location: Hex) -> bool:
        return (
            location in self.board.passable_hexes
            and location not in self.pieces
            and not self.describe_landmark(location)
        )

    def find_face_up_camper(self, role: Role) -> P_co | None:
        """Return the viewer's camper with `role` if it is face-up, which its power requires."""
        return self._face_up_campers.get(role)

    @cached_property
    def _face_up_campers(self) -> dict[Role | None, P_co]:
        return {piece.role: piece for piece in self.list_pieces(self.side) if piece.up}

    def describe_landmark(self, location: Hex) -> str | None:
        """Name the marker, flag or jail on `location`, or return None."""
        if marker := self.markers.get(location):
            return f"{marker.side.title()}'s {marker.label}"
        return f"{self.jails[location].title()}'s jail" if location in self.jails else None

    def get_landmark_owner(self, location: Hex) -> Side | None:
        """Return the owner of the camp marker or jail on `location`, or None."""
        marker = self.markers.get(location)
        return marker.side if marker and not marker.dropped else self.jails.get(location)


AnyView = BaseView[BasePiece]
