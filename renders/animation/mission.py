"""The visible effects of Mission events."""

from typing import Any

from msgspec.structs import replace

from engine.core.events import EventPayload, Seat
from engine.games.mission import events
from engine.games.mission.runners import Condition
from engine.games.mission.view import View
from renders.animation.frames import Frame


def refine_frame(frame: Frame, payload: EventPayload) -> list[Frame]:
    view: View = frame.view
    match payload:
        case events.Planned() | events.PlanHeld():
            return []
        case events.Moved(seat, origin, destination) | events.Glimpsed(seat, origin, destination):
            view = _update_runner(view, seat, at=destination, trail=(origin, destination) if destination else ())
            return [Frame(view, frame.caption, (destination or origin,))]
        case events.Spotted(seat, location):
            return [Frame(_update_runner(view, seat, at=location, trail=()), frame.caption, (location,))]
        case events.Jailed(seat, cell):
            return [Frame(_update_runner(view, seat, at=cell, condition=Condition.JAILED), frame.caption, (cell,))]
        case events.Tagged(seat, tagger):
            tag_hex = view.runners[seat].at or view.runners[tagger].at
            view = _update_runner(view, seat, at=None, condition=Condition.OUT, carrying=False, trail=())
            return [Frame(view, frame.caption, (tag_hex,) if tag_hex else (), is_attack=True, is_key=True)]
    return [frame]


def _update_runner(view: View, seat: Seat, **changes: Any) -> View:
    return replace(
        view,
        runners=view.runners | {seat: replace(view.runners[seat], **changes)},
        last_seen={other_seat: sighting for other_seat, sighting in view.last_seen.items() if other_seat != seat},
    )
