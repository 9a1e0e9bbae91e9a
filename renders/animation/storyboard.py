"""The frames for a sequence of turns.

A stored view exists only for the start of a turn. The views in between are approximated from the viewer's events,
and no rule is run.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from engine.core.events import EventPayload
from engine.records.turns import Turn
from renders.animation import jungle, mission, summer
from renders.animation.frames import Frame
from renders.animation.overlays import convert_to_plain_text
from renders.core.picture import truncate_alt_text

type FrameRefiner = Callable[[Frame, EventPayload], Sequence[Frame]]
"""Replaces an event's default frame with frames whose views show its effect, or with none to omit the event."""

_REFINERS: frozendict[str, FrameRefiner] = frozendict(
    camp=summer.refine_frame, scramble=summer.refine_frame, mission=mission.refine_frame, jungle=jungle.refine_frame
)
_NO_EVENTS_CAPTION = "Nothing happened that you could see."


def list_replay_frames(
    rules_name: str, turns: Sequence[Turn], views: Mapping[int, Any], selection: slice
) -> list[Frame]:
    """Return a frame for every event of `turns[selection]`, then the start of the next turn.

    `views` is keyed by `Turn.snapshot_number`, which `turns[0]` must have.
    """
    frames_by_turn = list(_generate_turn_frames(rules_name, turns, views))
    frames = [frame for turn_frames in frames_by_turn[selection] for frame in turn_frames]
    if not any(frame.caption for frame in frames):
        frames.append(Frame(frames[-1].view, _NO_EVENTS_CAPTION))
    return [*frames, frames_by_turn[selection.stop][0]]


def list_summary_frames(
    rules_name: str, turns: Sequence[Turn], views: Mapping[int, Any], final_view: Any
) -> list[Frame]:
    """Return the start of each turn and its key frames, then `final_view`."""
    frames = []
    for turn, (start_frame, *event_frames) in zip(turns, _generate_turn_frames(rules_name, turns, views), strict=True):
        frames.append(start_frame)
        frames += [replace(frame, caption=f"{turn.label}: {frame.caption}") for frame in event_frames if frame.is_key]
    return [*frames, Frame(final_view)]


def describe_frames(frames: Sequence[Frame]) -> str:
    """Return alt text."""
    captions = (convert_to_plain_text(caption) for caption, _ in groupby(frame.caption for frame in frames) if caption)
    return truncate_alt_text(" ".join(["An animation of the board.", *captions]))


def _generate_turn_frames(rules_name: str, turns: Sequence[Turn], views: Mapping[int, Any]) -> Iterator[list[Frame]]:
    refine_frame = _REFINERS.get(rules_name, lambda frame, _: [frame])
    view = None
    for turn in turns:
        frames = [
            Frame(views[turn.snapshot_number])
            if turn.snapshot_number
            else Frame(view, f"{turn.label} · {str(turn.seat).title()} to play")
        ]
        for payload in turn.payloads:
            frames += refine_frame(_build_default_frame(frames[-1].view, payload), payload)
        view = frames[-1].view
        yield frames


def _build_default_frame(view: Any, payload: EventPayload) -> Frame:
    if not (journey := payload.get_journey()):
        return Frame(view, payload.get_text())
    path = journey.path
    caption = f"{journey.subject} from {path[0]} to {path[-1]}." if len(path) > 1 else str(journey)
    return Frame(view, caption, path[-1:], path)
