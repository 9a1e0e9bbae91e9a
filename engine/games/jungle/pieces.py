"""The players and traps, shared by `State` and `View`."""

from msgspec import Struct, field

from engine.core.events import Seat
from engine.core.formatting import format_isolated
from engine.core.sides import Side, get_side
from engine.games.jungle.characters.sheets import Sheet
from engine.games.jungle.effects import Effect, EffectKind, deduplicate_effects
from engine.games.jungle.orders import Action


class Player(Struct, frozen=True, omit_defaults=True):
    seat: Seat
    sheet: Sheet
    zone: int
    hp: int
    previous_zone: int = field(name="came_from", default=0)
    """The zone at the start of the latest round."""
    effects: tuple[Effect, ...] = ()
    action: Action | None = None
    locked: bool = False
    benched: bool = False
    """Whether the player started this round at 0 HP, and so gets no prompt."""

    @property
    def side(self) -> Side:
        return get_side(self.seat)

    @property
    def label(self) -> str:
        return self.seat.upper()

    @property
    def name(self) -> str:
        """The name and seat label, with Markdown escaped."""
        return f"{format_isolated(self.sheet.name)} ({self.label})"

    def get_active_effects(self, kind: str, round_number: int) -> tuple[Effect, ...]:
        active = [effect for effect in self.effects if effect.is_active(kind, round_number, self.zone)]
        return deduplicate_effects(active) if active else ()

    def get_immobilising_effects(self, round_number: int) -> tuple[Effect, ...]:
        return self.get_active_effects(EffectKind.NO_MOVE, round_number) + self.get_active_effects(
            EffectKind.NO_ACTION, round_number
        )


class Trap(Struct, frozen=True, omit_defaults=True):
    side: Side
    zone: int
    last_round: int = field(name="last", default=0)
    sturdy: bool = False
    immune_seats: tuple[Seat, ...] = field(name="spared", default=())
    """The enemies who have found the trap, and ignore its penalty."""

    @property
    def is_found(self) -> bool:
        return bool(self.immune_seats)
