"""One seat's summary of a round, built only from the payloads that it received."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.events import EventImportance, EventPayload, Seat
from engine.core.formatting import escape_markdown, format_list
from engine.core.sides import Side
from engine.games.jungle.events import Narrated, Rolled

MAX_LINE_COUNT = 8
PHONE_LINE_LENGTH = 40
"""The characters in one line of a quotation on a phone. A longer text counts as several lines."""

_PENDING_ORDER_KEYS = {"declared", "locked", "withdrawn", "line"}
_OMITTED_KEYS = {*_PENDING_ORDER_KEYS, "line withheld", "quiet"}
_AWARD_PATTERN = re.compile(r" \*\*\+\d+ \w+\*\*$")
_CONTINUATION_MARK = "↳"
"""Begins a line about the latest obstacle, whose emoji replaces it. Only an obstacle has a `description`."""
_HARMLESS_KEY_SUFFIXES = (
    *("passes", "failure", "fizzled", "target gone", "target unseen", "no flag", "attack lost", "chased"),
    *("assist", "banter", "spare", "block idle", "block astray", "unheard"),
)


class _Priority(IntEnum):
    ESSENTIAL = auto()
    OWN_ACTION = auto()
    OWN_EFFECT = auto()
    FLAG = auto()
    OTHER_NEWS = auto()
    HARMLESS = auto()


class _Line(NamedTuple):
    priority: _Priority
    text: str


def summarise_events(seat: Seat, payloads: Sequence[EventPayload]) -> list[str] | None:
    narrated = [payload for payload in payloads if isinstance(payload, Narrated)]
    payloads_by_key = {payload.template_key: payload for payload in narrated}
    if "round" not in payloads_by_key:
        # The board already shows the team's pending orders, and their texts would precede the next summary.
        return [] if narrated and payloads_by_key.keys() <= _PENDING_ORDER_KEYS else None
    scores = (f"{side.emoji} {payloads_by_key['score'].details[side]}" for side in Side)
    heading = _Line(_Priority.ESSENTIAL, " · ".join([payloads_by_key["round"].get_text(), *scores]))
    return _select_lines([heading, *_list_roll_lines(seat, payloads), *_list_story_lines(seat, narrated)])


def count_phone_lines(text: str) -> int:
    return ceil(len(text.replace("**", "")) / PHONE_LINE_LENGTH)


def _select_lines(lines: Sequence[_Line]) -> list[str]:
    """Keep the order of `lines`. Within a priority the later line wins, because it may reverse the earlier."""
    selected_indexes, line_count = [], 0
    for index in sorted(range(len(lines)), key=lambda index: (lines[index].priority, -index)):
        if line_count + (extra_count := count_phone_lines(lines[index].text)) <= MAX_LINE_COUNT:
            selected_indexes.append(index)
            line_count += extra_count
    return [lines[index].text for index in sorted(selected_indexes)]


def _list_roll_lines(seat: Seat, payloads: Sequence[EventPayload]) -> list[_Line]:
    """Return the last roll of the action of `seat`, or a line saying that it took none."""
    rolls = [each for each in payloads if isinstance(each, Rolled) and each.seat == seat and not each.is_reaction]
    if rolls:
        roll = rolls[-1]
        against = "" if roll.dc is None else f" v DC {roll.dc}"
        text = f"🎲 {escape_markdown(roll.purpose)}: **{roll.total}**{against}, {roll.verdict}"
        return [_Line(_Priority.ESSENTIAL, text)]
    is_idle = any(
        isinstance(payload, Narrated) and payload.template_key == "quiet" and seat in payload.actors
        for payload in payloads
    )
    return [_Line(_Priority.ESSENTIAL, f"🌿 **{seat.upper()}** takes no action.")] * is_idle


def _list_story_lines(seat: Seat, payloads: Sequence[Narrated]) -> Iterator[_Line]:
    emoji = ""
    for payload in payloads:
        text = _format_short_text(seat, payload)
        is_continuation = text.startswith(_CONTINUATION_MARK)
        if "description" in payload.details:
            emoji = text.split()[0]
        if priority := _get_priority(seat, payload, is_obstacle=is_continuation):
            yield _Line(priority, text.replace(_CONTINUATION_MARK, emoji, is_continuation))


def _get_priority(seat: Seat, payload: Narrated, *, is_obstacle: bool) -> _Priority | None:
    key, importance = payload.template_key, payload.get_importance()
    if key in _OMITTED_KEYS:
        return None
    if seat in payload.actors and not is_obstacle and key != "chased":
        return _Priority.OWN_ACTION
    if seat in (*payload.actors, *payload.targets):
        return _Priority.HARMLESS if key.endswith(_HARMLESS_KEY_SUFFIXES) else _Priority.OWN_EFFECT
    if importance is EventImportance.FLAG:
        return _Priority.FLAG
    if importance is EventImportance.SETBACK or payload.is_informative_to(seat) or key in ("escaped", "trap lost"):
        return _Priority.OTHER_NEWS
    return None


def _format_short_text(seat: Seat, payload: Narrated) -> str:
    """Name players by label, and only `seat` if it is one of several. Omit points, which the heading totals."""

    def format_labels(seats: Sequence[Seat]) -> str:
        return f"**{seat.upper()}**" if seat in seats else format_list([other.upper() for other in seats])

    details = {"who": format_labels(payload.actors), "whom": format_labels(payload.targets)}
    singular_forms = {"s": "s", "is": "is"} if seat in payload.actors else {}
    text = replace(payload, details=payload.details | details | singular_forms).get_text()
    return _AWARD_PATTERN.sub("", text)
