"""The result of rendering a board."""

from msgspec import Struct

MAX_ALT_TEXT_LENGTH = 1024


class Picture(Struct, frozen=True):
    png: bytes
    alt_text: str


class HitRegion(Struct, frozen=True):
    """The part of a picture that a tap on `target` covers. Of overlapping regions, the later is on top."""

    target: str
    polygon: tuple[tuple[int, int], ...]
    """In PNG pixels."""


def truncate_alt_text(text: str) -> str:
    """Fit `text` to `MAX_ALT_TEXT_LENGTH` by dropping the last clauses of its longest lines."""
    lines = text.split("\n")
    while len("\n".join(lines)) > MAX_ALT_TEXT_LENGTH:
        longest = max(lines, key=len)
        shortened = longest.rpartition("; ")[0] or longest.rpartition(" ")[0]
        if not shortened:
            return text[: MAX_ALT_TEXT_LENGTH - 1] + "…"
        lines[lines.index(longest)] = shortened + "…"
    return "\n".join(lines)
