"""The event texts on a seat's board. A text is removed only after the player has acted with it in view."""

from collections.abc import Sequence

from bot.models.records import GameRecord, SeatRecord
from engine.core.events import EventPayload, Journey, append_event_text

MAX_EVENT_TEXTS = 200


def merge_text(record: SeatRecord | GameRecord, text: str, journey: Journey | None = None) -> None:
    texts = list(record.recent_events)
    record.last_journey = append_event_text(texts, text, journey, record.last_journey if texts else None)
    record.recent_events = tuple(texts)


def append_text(seat_record: SeatRecord, text: str, journey: Journey | None = None) -> None:
    merge_text(seat_record, text, journey)
    seat_record.is_echo_only = False
    _drop_oldest(seat_record, len(seat_record.recent_events) - MAX_EVENT_TEXTS)


def append_payloads(seat_record: SeatRecord, payloads: Sequence[EventPayload], summary: Sequence[str] | None) -> None:
    """Append the lines of `summary`, or if it is None the text of each of `payloads`."""
    if summary is None:
        for payload in payloads:
            append_text(seat_record, payload.get_text(), payload.get_journey())
    else:
        for text in summary:
            append_text(seat_record, text)


def mark_read(seat_record: SeatRecord) -> None:
    """Call when the player gives an order. The echo of their previous order is replaced by that of this one."""
    if seat_record.is_echo_only:
        seat_record.recent_events, seat_record.is_echo_only = seat_record.recent_events[: seat_record.read_count], False
    seat_record.read_count, seat_record.last_journey = len(seat_record.recent_events), None


def drop_read(seat_record: SeatRecord) -> None:
    _drop_oldest(seat_record, seat_record.read_count)


def clear_texts(seat_record: SeatRecord) -> None:
    _drop_oldest(seat_record, len(seat_record.recent_events))


def _drop_oldest(seat_record: SeatRecord, count: int) -> None:
    if count > 0:
        seat_record.recent_events = seat_record.recent_events[count:]
        seat_record.read_count = max(0, seat_record.read_count - count)
