"""Reducing a typed message to its orders, without Discord's Markdown, mentions or list numbers."""

import re
import unicodedata
from dataclasses import replace

from bot.messaging.messages import Request
from engine.core.errors import OrderSyntaxError
from engine.core.tokenizer import QUOTE_PATTERN, split_orders

_FREE_TEXT_KEYWORDS = ("say", "note")
"""Each takes the rest of its message verbatim."""
_STRIKETHROUGH_PATTERN = re.compile(r"~~.+?~~", re.DOTALL)
_ORDER_START_PATTERN = r"(?:^(?:\s*(?:game\s*\#?|\#)\d+\b[:,]?)?|(?<=[;\n]))[ \t]*"
_FREE_TEXT_PATTERN = rf"{_ORDER_START_PATTERN}(?:{'|'.join(_FREE_TEXT_KEYWORDS)})\b.*"
_MARKUP_PATTERN = re.compile(
    rf"""
    (?P<verbatim>{_FREE_TEXT_PATTERN} | (?<=\S)[ \t]+{QUOTE_PATTERN}.*?{QUOTE_PATTERN})
    | (?P<delimiter>\|\||\*\*|__)(?P<span>.+?)(?P=delimiter)
    | <@[!&]?\d+>[,:]? | @flagpost\b(?:\#\d{{4}})?[,:]?
    | (?P<prefix>{_ORDER_START_PATTERN})
      (?: \d\d?[.)](?:[ \t]+|(?=[a-z])) | (?P<emphasis>[*_])(?P<order>[^\s*_][^\n]*?)(?P=emphasis) )
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_MAX_NESTING_DEPTH = 5


def normalize_request(request: Request) -> Request:
    """Return `request` with plain text. Raise `OrderSyntaxError` if it has only content that must not run."""
    if request.component_context:
        return request
    if not request.reply and not request.text.strip():
        raise OrderSyntaxError(
            "No order was run: I read only what you type, and not forwarded messages, voice messages, stickers or "
            "files. Type your order, or say `board`. A map or roster is attached to `/game new`."
        )
    text, strikethrough_count = _STRIKETHROUGH_PATTERN.subn(" ", unicodedata.normalize("NFKC", request.text))
    for _ in range(_MAX_NESTING_DEPTH):
        text = _MARKUP_PATTERN.sub(_unwrap_markup, text)
    # A game number alone is a command of its own, which `#1 ~~end~~` must not become.
    if strikethrough_count and re.fullmatch(r"[\W\d]*(?:game[\W\d]*)?", text, re.IGNORECASE):
        raise OrderSyntaxError("No order was run, because that is struck through.")
    return replace(request, text=text.strip())


def split_message(text: str) -> list[str]:
    return split_orders(text, _FREE_TEXT_KEYWORDS)


def _unwrap_markup(match: re.Match[str]) -> str:
    return match["verbatim"] or match["span"] or (match["prefix"] or "") + (match["order"] or "")
