"""Event payloads. The text templates are in `story.toml`."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from string import Formatter

from msgspec import field

from engine.core.events import EventImportance, EventPayload, Seat
from engine.core.formatting import escape_markdown
from engine.games.jungle.effects import format_signed

STORY_TEMPLATES: dict[str, list[str]] = tomllib.loads(files(__package__).joinpath("story.toml").read_text("utf-8"))
_MAX_SHOWN_TERMS = 6
_IMPORTANCE_BY_KEY = {
    **dict.fromkeys(("tackle", "cast", "intercept", "foiled", "escaped"), EventImportance.SKIRMISH),
    **dict.fromkeys(("out", "flag moved", "flag exposed"), EventImportance.SETBACK),
    **dict.fromkeys(("grab", "retrieve", "captured"), EventImportance.FLAG),
    # A summary that included a pickup but omitted its reversal would mislead.
    **dict.fromkeys(("dropped", "grab undone", "retrieve undone", "hidden again"), EventImportance.FLAG),
}
_INFORMATIVE_KEYS = {
    "hiding place",
    "relocate",
    "spotted",
    "not here",
    "search",
    "search clear",
    "flag moved",
    "flag exposed",
}


class Narrated(EventPayload, frozen=True, omit_defaults=True, tag="Told"):
    template_key: str = field(name="beat")
    details: dict[str, str] = {}  # noqa: RUF012
    """Placeholder values, with Markdown already escaped."""
    variant_index: int = field(name="telling", default=0)
    actors: tuple[Seat, ...] = ()
    """The seats that the placeholder `who` names. Empty in a payload that release 0.1.0 stored."""
    targets: tuple[Seat, ...] = ()
    """Likewise for `whom`."""

    @classmethod
    def from_template(cls, template_key: str, details: Mapping[str, object], rotation: int) -> Narrated:
        """Select the variant at `rotation` (modulo their count), and keep only the `details` that it uses."""
        variant_index = rotation % len(STORY_TEMPLATES[template_key])
        placeholders = (
            name for _, name, _, _ in Formatter().parse(STORY_TEMPLATES[template_key][variant_index]) if name
        )
        return cls(template_key, {name: str(details[name]) for name in placeholders}, variant_index)

    def get_text(self) -> str:
        return STORY_TEMPLATES[self.template_key][self.variant_index].format_map(self.details)

    def get_importance(self) -> EventImportance:
        return _IMPORTANCE_BY_KEY.get(self.template_key.removesuffix(" critical"), EventImportance.NONE)

    def is_informative_to(self, seat: Seat) -> bool:
        return self.template_key.removesuffix(" critical") in _INFORMATIVE_KEYS


class Rolled(EventPayload, frozen=True, omit_defaults=True, tag="Rolled"):
    """A roll, with only the terms that the roller's team knows."""

    seat: str
    purpose: str
    die: int
    terms: tuple[tuple[str, int], ...]
    dc: int | None
    """None in an opposed roll."""
    verdict: str
    is_reaction: bool = False
    """True for a save or a defence, and false for the roll of the seat's own action."""

    @property
    def total(self) -> int:
        return self.die + sum(amount for _, amount in self.terms)

    def get_text(self) -> str:
        shown, rest = self.terms[:_MAX_SHOWN_TERMS], self.terms[_MAX_SHOWN_TERMS:]
        parts = [
            *(f"{format_signed(amount)} {escape_markdown(source[:18])}" for source, amount in shown),
            *[f"{format_signed(sum(amount for _, amount in rest))} more"] * bool(rest),
        ]
        against = "" if self.dc is None else f" v DC {self.dc}"
        arithmetic = f"{self.die} {' '.join(parts)} = **{self.total}**{against}"
        return f"🎲 {self.seat.upper()} {escape_markdown(self.purpose)}: {arithmetic}, {self.verdict}"


JunglePayload = Narrated | Rolled
