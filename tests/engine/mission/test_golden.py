"""Replaying a stored record must reproduce its event texts."""

from pathlib import Path

from engine.records.replay import Replay
from engine.records.toml_format import parse_record

GOLDEN_DIRECTORY = Path(__file__).parent


def test_replay_matches_golden_event_texts():
    record = parse_record((GOLDEN_DIRECTORY / "rescue.toml").read_text("utf-8"))
    game = Replay(record)
    for order in record.orders:
        game.apply_line(order)
    event_texts = [
        line for viewer in ("public", "r1", "b1") for line in (f"[{viewer}]", *game.list_event_texts(viewer))
    ]
    assert event_texts == (GOLDEN_DIRECTORY / "rescue.txt").read_text("utf-8").splitlines()
    assert game.result == "red"
