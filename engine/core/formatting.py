"""English lists and plurals, and escaping of users' text."""

import re
import unicodedata
from collections.abc import Sequence

_BIDI_CONTROL_PATTERN = re.compile("[\\u202a-\\u202e\\u2066-\\u2069]")


def format_list(items: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)


def format_count(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def capitalise_first(text: str) -> str:
    """Capitalise the first letter and leave the rest alone."""
    return text[:1].upper() + text[1:]


def escape_markdown(text: str) -> str:
    """Collapse `text` to one line, and escape its formatting, links and mentions."""
    return re.sub(r"([\\*_~`|<>\[\]#:/-])", r"\\\1", " ".join(text.split())).replace("@", "@\u200b")


def format_isolated(name: str) -> str:
    """Escape `name`, and bidi-isolate it if it is right-to-left, so that it cannot reorder the text around it."""
    text = escape_markdown(_BIDI_CONTROL_PATTERN.sub("", name))
    is_right_to_left = any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in text)
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}" if is_right_to_left else text
