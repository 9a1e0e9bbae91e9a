"""Temporary modifiers and restrictions on a player."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct, field

from engine.core.formatting import escape_markdown
from engine.games.jungle.characters.sheets import Stat


class EffectKind(StrEnum):
    """The kinds of effect other than a `Stat` modifier."""

    ACTION = "action"
    FLAG_ACTION = "flag action"
    SAVE = "save"
    DC = "dc"
    ATTACKERS = "attackers"
    HALVED = "halved"
    UNTOUCHABLE = "untouchable"
    SHIELDED = "shielded"
    NO_MOVE = "no move"
    NO_ACTION = "no action"
    NO_FLAG_ACTION = "no flag action"
    FREE_ESCAPE = "free escape"
    BRACED = "braced"
    JINXED = "jinxed"


_EFFECT_TEMPLATES: dict[str, str] = {stat: "{} " + stat.label for stat in Stat} | {
    EffectKind.ACTION: "{} on your next action",
    EffectKind.FLAG_ACTION: "{} on flag actions",
    EffectKind.SAVE: "{} on your next save",
    EffectKind.DC: "DCs {}",
    EffectKind.ATTACKERS: "attackers have {}",
    EffectKind.HALVED: "Accuracy and Evasion halved",
    EffectKind.UNTOUCHABLE: "cannot be attacked",
    EffectKind.SHIELDED: "shrugs off a hit",
    EffectKind.NO_MOVE: "cannot move",
    EffectKind.NO_ACTION: "cannot move or act",
    EffectKind.NO_FLAG_ACTION: "no flag actions",
    EffectKind.FREE_ESCAPE: "passes the next Escape Check",
    EffectKind.BRACED: "half harm from the next obstacle",
    EffectKind.JINXED: "the next known trap or obstacle is 2 worse",
}


class Effect(Struct, frozen=True, omit_defaults=True):
    source: str
    kind: str = field(name="what")
    """A `Stat` or an `EffectKind`."""
    amount: int
    first_round: int = field(name="first")
    last_round: int | None = field(name="last", default=None)
    """None if the effect lasts until it is consumed."""
    public: bool = False
    """Whether the enemy and the channel can see the effect."""
    zone: int | None = None
    """The only zone in which the effect applies, or None for all zones."""

    def is_active(self, kind: str, round_number: int, zone: int) -> bool:
        return (
            self.kind == kind
            and self.zone in (None, zone)
            and self.first_round <= round_number <= (self.last_round or round_number)
        )

    def format_description(self, round_number: int) -> str:
        summary = _EFFECT_TEMPLATES[self.kind].format(format_signed(self.amount))
        location = f" in zone {self.zone}" if self.zone else ""
        expiry = f", to round {self.last_round}" if self.last_round and self.last_round > round_number else ""
        return f"{summary}{location} ({escape_markdown(self.source)}{expiry})"


def deduplicate_effects(effects: Iterable[Effect]) -> tuple[Effect, ...]:
    """Keep the latest effect for each source, kind and zone, so that only different sources stack."""
    return tuple({(effect.source, effect.kind, effect.zone): effect for effect in effects}.values())


def format_signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def format_modifiers(modifiers: dict[Stat, int]) -> str:
    return ", ".join(f"{format_signed(amount)} {stat.label}" for stat, amount in modifiers.items())
