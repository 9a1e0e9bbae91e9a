"""Characters: a name, a school year and six stats."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from engine.core.formatting import escape_markdown
from engine.core.tokenizer import QUOTE_PATTERN, tokenize_order

YEARS = range(1, 8)
SENIOR_YEAR = 4
DEFAULT_YEAR = 3
TEAM_SIZES = (1, 2, 3, 4, 5, 6)
MAX_NAME_LENGTH = 32
MAX_STAT = 99
HP_PER_STAMINA = 100
_MAX_ESCAPED_NAME_LENGTH = 40
"""Applies after escaping, so that six names fit on a line."""


class Stat(StrEnum):
    STAMINA = "stamina"
    EVASION = "evasion"
    STRENGTH = "strength"
    WISDOM = "wisdom"
    ARCANE = "arcane"
    ACCURACY = "accuracy"

    @property
    def label(self) -> str:
        return "Arcane Power" if self is Stat.ARCANE else self.title()


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    year: int
    stamina: int
    evasion: int
    strength: int
    wisdom: int
    arcane: int
    accuracy: int

    def get_stat(self, stat: Stat) -> int:
        return int(getattr(self, stat))

    @property
    def stats(self) -> tuple[int, ...]:
        return tuple(map(self.get_stat, Stat))

    @property
    def max_hp(self) -> int:
        return self.stamina * HP_PER_STAMINA

    def select_dc(self, pair: tuple[int, int]) -> int:
        """Return the junior or senior DC of `pair`, according to the year."""
        return pair[self.year >= SENIOR_YEAR]

    def find_violation(self) -> str | None:
        """Return the rule that this sheet violates, or None."""
        if violation := find_name_violation(self.name):
            return violation
        if self.year not in YEARS:
            return f"the year must be from {YEARS[0]} to {YEARS[-1]}, not {self.year}"
        for stat in Stat:
            if not 1 <= self.get_stat(stat) <= MAX_STAT:
                return f"{stat.label} must be from 1 to {MAX_STAT}, not {self.get_stat(stat)}"
        return None


class Build(Struct, frozen=True):
    emoji: str
    speciality: str
    first_year: tuple[int, ...]
    growth: tuple[int, ...]

    def create_sheet(self, name: str, year: int) -> Sheet:
        stats = (start + gain * (year - 1) for start, gain in zip(self.first_year, self.growth, strict=True))
        return Sheet(name, year, *stats)


BUILDS = frozendict(
    {
        "raider": Build("🚩", "grabs and intercepts", (5, 7, 3, 7, 2, 11), (1, 1, 0, 1, 0, 2)),
        "scout": Build("🔭", "spots flags and lays traps", (5, 7, 3, 11, 2, 7), (1, 1, 0, 2, 0, 1)),
        "bruiser": Build("💪", "tackles", (7, 6, 11, 5, 1, 5), (1, 1, 2, 1, 0, 0)),
        "runner": Build("👟", "escapes and dodges", (5, 11, 4, 6, 1, 8), (0, 2, 1, 1, 0, 1)),
        "duellist": Build("🪄", "casts spells", (4, 5, 2, 9, 6, 9), (0, 1, 0, 1, 1, 2)),
        "warden": Build("🛡️", "guards and blocks", (11, 5, 7, 5, 1, 6), (2, 1, 1, 0, 0, 1)),
    }
)


def get_point_budget(year: int) -> int:
    return 35 + 5 * (year - 1)


def sanitise_text(text: str) -> str:
    """Reduce `text` to one printable line, without the quotes and backticks that delimit an order."""
    spaced = " ".join(unicodedata.normalize("NFKC", text).split())
    printable = "".join(character for character in spaced if character.isprintable() or character == "\u200d")
    return " ".join(re.sub(f"{QUOTE_PATTERN}|`", "’", printable).split())


@lru_cache(maxsize=1024)
def normalise_name(name: str) -> str:
    """Return `name` in the tokenized form that orders use."""
    return " ".join(tokenize_order(name))


def find_name_violation(name: str, max_length: int = MAX_NAME_LENGTH) -> str | None:
    if len(name) > max_length or len(normalise_name(name)) > _MAX_ESCAPED_NAME_LENGTH:
        return f"a name may have up to {max_length} characters"
    if len(escape_markdown(name)) > _MAX_ESCAPED_NAME_LENGTH:
        return "that name has too much punctuation"
    if not any(map(str.isalpha, name)):
        return "a name needs at least one letter"
    return None
