"""Splitting and tokenizing of order text, and typo suggestions."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches

import regex

from engine.core.errors import OrderSyntaxError

MAX_ORDER_LENGTH = 400
QUOTE_PATTERN = '["“”„«»]'

# Vowel signs and other combining marks are part of a word; an emoji's variation selector is not.
_TOKEN_PATTERN = regex.compile(r"(?V1)[\p{L}\p{N}][\p{L}\p{N}\p{Mc}[\p{Mn}--\p{Variation_Selector}]]*")
_IRREVERSIBLE_KEYWORDS = frozenset(("end", "pass", "stop", "ready", "lock", "reroll", "draw", "resign", "concede"))
"""Keywords that alone form an irreversible order, in any rule set."""
_ORDER_PATTERN = re.compile(rf"(?:(?<=\S)[ \t]+{QUOTE_PATTERN}(?s:.*?){QUOTE_PATTERN}|[^;\r\n])+")


def split_orders(text: str, greedy_keywords: Collection[str] = ()) -> list[str]:
    """The orders in one message.

    Quotes after the start of an order are never split, nor is anything from one of `greedy_keywords` onwards.
    """
    text = unicodedata.normalize("NFKC", text)
    orders: list[str] = []
    for order_match in _ORDER_PATTERN.finditer(text):
        if first_token := _TOKEN_PATTERN.search(order_match[0]):
            if first_token[0].casefold() in greedy_keywords:
                return [*orders, text[order_match.start() :].strip()]
            orders.append(order_match[0].strip())
    return orders


def tokenize_order(order_text: str) -> list[str]:
    """Return case-folded tokens, without arrows, dashes, quotes or other punctuation."""
    if len(order_text) > MAX_ORDER_LENGTH:
        raise OrderSyntaxError(f"That is too long for an order: the limit is {MAX_ORDER_LENGTH} characters.")
    return _TOKEN_PATTERN.findall(unicodedata.normalize("NFKC", order_text).casefold())


def strip_combining_marks(text: str) -> str:
    """Replace combining marks with spaces, which is how orders stored under rules version 1 spell a name."""
    return " ".join(regex.sub(r"\p{M}", " ", text).split())


def join_hex_labels(text: str) -> str:
    """Convert `b 2` to `b2`: a phone's keyboard inserts a space after a suggested letter."""
    return re.sub(r"\b([a-z]) (?=[0-9])", r"\1", text)


def strip_single_quotes(text: str) -> str:
    """Remove a pair of single quotes that encloses all of `text`. Apostrophes are kept."""
    return re.sub(r"^['‘‚‹’](.+)['’‘›]$", r"\1", text).strip()


def is_typo(token: str, expected: str) -> bool:
    """Whether `token` is `expected`, apart from repeated letters or one transposition of adjacent letters."""
    transpositions = (
        expected[:index] + expected[index + 1] + expected[index] + expected[index + 2 :]
        for index in range(len(expected) - 1)
    )
    return token in transpositions or re.sub(r"(.)\1+", r"\1", token) == re.sub(r"(.)\1+", r"\1", expected)


def find_closest_match(token: str, keywords: Iterable[str]) -> str | None:
    """An irreversible keyword matches only its own typos, so `legend` never suggests `end`."""
    candidates = [keyword for keyword in keywords if keyword not in _IRREVERSIBLE_KEYWORDS or is_typo(token, keyword)]
    return next(iter(get_close_matches(token, candidates, n=1, cutoff=0.65)), None)


def format_syntax_hint(tokens: Sequence[str], suggestion: Sequence[str] | None, usage: str | None) -> str:
    """Return the error message for unparsable `tokens`, preferring `suggestion` to `usage`."""
    if not tokens:
        return "There is no order in that. `help` lists them."
    if suggestion:
        return f"I could not read that. Did you mean `{' '.join(suggestion)}`?"
    if usage:
        return f"I could not read that. Write it like {usage}."
    return "I do not know that order. Tap a choice below, or say `help` for the orders to type."
