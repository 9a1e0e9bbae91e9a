"""The event payloads and their narration."""

from engine.core.events import EventImportance, EventPayload, Journey
from engine.core.formatting import format_list
from engine.core.hexes import Hex, Path
from engine.core.sides import Side
from engine.games.camp.campers import Card
from engine.summer.campers import Role
from engine.summer.events import SharedPayload, format_block


def _format_cards(cards: tuple[Card, ...]) -> str:
    return format_list([card.label for card in cards])


class BrokeCover(EventPayload, frozen=True, tag="BrokeCover"):
    side: Side
    role: Role
    at: Hex

    def get_text(self) -> str:
        return (
            f"💥 {self.role.get_camper_name(self.side)}, {format_block(self.side, self.role)}, "
            f"breaks cover on {self.at}!"
        )


class Rallied(EventPayload, frozen=True, tag="Rallied"):
    side: Side
    at: Hex

    def get_text(self) -> str:
        return f"📣 {format_block(self.side, Role.CAPTAIN)} rallies the block on {self.at}."


class Hid(EventPayload, frozen=True, tag="Hid"):
    side: Side
    role: Role
    at: Hex
    split: Hex | None

    def get_text(self) -> str:
        if self.split:
            return f"🌫️ {format_block(self.side, self.role)} hides and splits: is it {self.at} or {self.split}?"
        return f"🌫️ {format_block(self.side, self.role)} hides on {self.at}."


class RaiderCornered(EventPayload, frozen=True, tag="Cornered"):
    """The mover's raider has come within reach of a defender."""

    side: Side
    role: Role
    at: Hex

    def get_text(self) -> str:
        return f"❗ {format_block(self.side, self.role)} on {self.at} is within reach of a tag."


class TagDeclined(EventPayload, frozen=True, tag="LetGo"):
    side: Side

    def get_text(self) -> str:
        return f"🤷 {self.side.title()} lets the chance of a tag go."


class TagAttempted(EventPayload, frozen=True, tag="WentAfter"):
    side: Side
    defender: Role
    raider: Role
    at: Hex

    def get_text(self) -> str:
        return f"✋ {format_block(self.side, self.defender)} goes after the {self.raider.title()} on {self.at}!"


class CardsSealed(EventPayload, frozen=True, tag="Sealed"):
    side: Side
    cards: tuple[Card, ...]

    def get_text(self) -> str:
        return f"🤫 {self.side.title()} seals {_format_cards(self.cards)}."


class Duelled(EventPayload, frozen=True, tag="Duelled"):
    side: Side
    """The defending side."""
    raider: Role
    card: Card
    guess: tuple[Card, ...]

    def get_text(self) -> str:
        result = "slips away" if self.card in self.guess else "is caught"
        return (
            f"🃏 {self.side.title()} played {self.card.label}; {self.side.enemy.title()} named "
            f"{_format_cards(self.guess)}. "
            f"{self.raider.get_camper_name(self.side.enemy)} the {self.raider.title()} {result}!"
        )

    def get_importance(self) -> EventImportance:
        return EventImportance.SKIRMISH if self.card in self.guess else EventImportance.SETBACK


class Dodged(EventPayload, frozen=True, tag="Dodged"):
    side: Side
    role: Role
    path: Path

    def get_journey(self) -> Journey:
        return Journey(f"💨 {format_block(self.side, self.role)} dodges", self.path)


CampPayload = (
    SharedPayload
    | BrokeCover
    | Rallied
    | Hid
    | RaiderCornered
    | TagDeclined
    | TagAttempted
    | CardsSealed
    | Duelled
    | Dodged
)
