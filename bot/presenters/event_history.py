"""Stored events as lines of text."""

from collections.abc import Iterable

from engine.core.events import Journey, append_event_text
from engine.core.match import decode_payloads
from engine.core.ruleset import AnyRuleset


def format_events(rules: AnyRuleset, rows: Iterable[tuple[str, str]]) -> list[str]:
    """`rows` holds each event's text and the JSON of its payload."""
    texts: list[str] = []
    journey: Journey | None = None
    for text, payload_json in rows:
        [payload] = decode_payloads(rules, f"[{payload_json}]".encode())
        journey = append_event_text(texts, text, payload.get_journey(), journey)
    return texts
