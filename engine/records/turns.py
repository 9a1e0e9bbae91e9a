"""One viewer's events, grouped by turn."""

from collections.abc import Mapping
from itertools import dropwhile
from operator import itemgetter

from msgspec import Struct

from engine.core.events import EventPayload, Notice, Seat


class Turn(Struct):
    seat: Seat | None
    """None for a simultaneous round."""
    label: str
    snapshot_number: int | None = None
    """The turn number of its snapshot. None if it needed no order, or shares a number with the previous turn."""
    payloads: list[EventPayload] = []
    """Without notices and undone orders. The snapshot includes the effects of those before the first order."""


def split_turns(event_counts: Mapping[int, int], payloads: Mapping[int, EventPayload]) -> list[Turn]:
    """Return the turns from the first snapshot after the setup.

    `event_counts` maps a turn number to the event count at its snapshot. `payloads` is keyed by event number.
    """
    snapshots = ((event_count, number) for number, event_count in event_counts.items() if number)
    timeline: list[tuple[int, EventPayload | int]] = [*payloads.items(), *snapshots]
    turns: list[Turn] = []
    for _, item in sorted(timeline, key=itemgetter(0)):
        if isinstance(item, int):
            if not turns or turns[-1].snapshot_number:
                turns.append(Turn(None, f"Round {item}"))
            turns[-1].snapshot_number = item
        elif turn_start := item.get_turn_start():
            turns.append(Turn(turn_start.seat, turn_start.label))
        elif turns and isinstance(item, Notice):
            del turns[-1].payloads[len(turns[-1].payloads) - item.undone_count :]
        elif turns:
            turns[-1].payloads.append(item)
    return list(dropwhile(lambda turn: not turn.snapshot_number, turns))
