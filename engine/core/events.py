"""Events and their audiences."""

from enum import IntEnum

from msgspec import Struct, field

Seat = str
Team = str
Viewer = str
"""A seat, `PUBLIC` or `EVERYTHING`."""

PUBLIC: Viewer = "public"
EVERYTHING: Viewer = "everything"


class EventImportance(IntEnum):
    """The priority of an event in the summary of a finished game."""

    NONE = 0
    SKIRMISH = 1
    SETBACK = 2
    FLAG = 3


class Journey(Struct, frozen=True):
    """A move, in a form that the same piece's next move can extend."""

    subject: str
    """The text before the path, which names the piece and the kind of move."""
    path: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.subject} {' → '.join(self.path)}."


class TurnStart(Struct, frozen=True):
    seat: Seat
    label: str
    """Names the turn as the game's headings do, such as "Round 3"."""


def append_event_text(texts: list[str], text: str, journey: Journey | None, previous: Journey | None) -> Journey | None:
    """Append `text`, or merge its `journey` into the last text, which describes `previous`.

    Returns the journey that the last text now describes.
    """
    if journey and previous and (journey.subject, journey.path[0]) == (previous.subject, previous.path[-1]):
        journey = Journey(journey.subject, previous.path + journey.path[1:])
        texts[-1] = str(journey)
    else:
        texts.append(text)
    return journey


class EventPayload(Struct, frozen=True, tag=True, tag_field="fact"):
    def get_text(self) -> str:
        """Subclasses override either this or `get_journey`."""
        if not (journey := self.get_journey()):
            raise NotImplementedError
        return str(journey)

    def get_journey(self) -> Journey | None:
        return None

    def get_turn_start(self) -> TurnStart | None:
        """Overridden by the payload that begins a seat's turn. A simultaneous round has none."""
        return None

    def get_importance(self) -> EventImportance:
        return EventImportance.NONE

    def is_highlight(self) -> bool:
        """Whether followers, and a channel that gets only highlights, are sent the payload if it is public."""
        return bool(self.get_importance())

    def is_informative_to(self, seat: Seat) -> bool:
        """Whether the payload discloses hidden information to `seat`."""
        return False


class Notice(EventPayload, frozen=True, omit_defaults=True, tag="Notice"):
    """A text payload that belongs to no rule set, such as a draw offer."""

    text: str
    undone_count: int = 0
    """For an undo, how many of the recipient's latest rule set events it reverts."""

    def get_text(self) -> str:
        return self.text


class Event[F: EventPayload](Struct, frozen=True):
    payload: F = field(name="fact")
    audience: tuple[Viewer, ...] | None = None
    """None means every viewer."""

    def is_visible_to(self, viewer: Viewer) -> bool:
        return self.audience is None or viewer in self.audience
