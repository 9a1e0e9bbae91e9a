"""Event payloads specific to Scramble."""

from engine.core.events import EventImportance, EventPayload, Journey, Seat, TurnStart
from engine.core.formatting import capitalise_first, format_list
from engine.core.hexes import Hex, Path
from engine.core.sides import Side
from engine.games.scramble.campers import STATS
from engine.games.scramble.view import Scramble
from engine.summer.campers import Role
from engine.summer.events import SharedPayload, format_block, format_camper


class HeadStartBegan(EventPayload, frozen=True, tag="HeadStart"):
    side: Side

    def get_text(self) -> str:
        return f"{self.side.emoji} {self.side.title()} has a head start of one activation."

    def get_turn_start(self) -> TurnStart:
        return TurnStart(self.side, "Head start")


class CardsDrawn(EventPayload, frozen=True, tag="Drew"):
    side: Side
    cards: tuple[int, ...]

    def get_text(self) -> str:
        cards = format_list([str(card) for card in self.cards])
        return f"🤫 {self.side.title()} draws {'cards' if len(self.cards) > 1 else 'card'} {cards}."


class DeckReshuffled(EventPayload, frozen=True, tag="Reshuffled"):
    side: Side

    def get_text(self) -> str:
        return f"🔀 {self.side.title()} shuffles the played cards into a new deck."


class BrokeCover(EventPayload, frozen=True, tag="BrokeCover"):
    side: Side
    at: Hex

    def get_text(self) -> str:
        return f"💥 {capitalise_first(format_camper(self.side, None))} breaks cover on {self.at}!"


class RevealedCamperMoved(EventPayload, frozen=True, tag="Strode"):
    """A revealed camper's move."""

    side: Side
    role: Role | None
    """None while the camper is unidentified."""
    path: Path

    def get_journey(self) -> Journey:
        verb = "moves" if len(self.path) > 1 else "stands On Watch on"
        return Journey(f"👣 {capitalise_first(format_camper(self.side, self.role))} {verb}", self.path)


class Identified(EventPayload, frozen=True, tag="Identified"):
    side: Side
    role: Role
    at: Hex
    by_ability: bool = False

    def get_text(self) -> str:
        prefix = f"{STATS[self.role].ability}! " * self.by_ability
        name = self.role.get_camper_name(self.side)
        return f"🪪 {prefix}The camper on {self.at} is {name}, {format_block(self.side, self.role)}."


class CamperHid(EventPayload, frozen=True, tag="WentDark"):
    side: Side
    role: Role | None
    at: Hex
    split: Hex | None

    def get_text(self) -> str:
        where = f"and splits: is it {self.at} or {self.split}?" if self.split else f"on {self.at}."
        return f"🌫️ {capitalise_first(format_camper(self.side, self.role))} hides {where}"


class OrderInvalidated(EventPayload, frozen=True, tag="Overtaken"):
    reason: str

    def get_text(self) -> str:
        return f"⚠️ Your last camper looked round On Watch first, and that order no longer fits. {self.reason}"


class Whistled(EventPayload, frozen=True, tag="Whistled"):
    side: Side
    at: Hex

    def get_text(self) -> str:
        return f"📣 {format_block(self.side, Role.CAPTAIN)} whistles: +1 MP for the camper on {self.at}."


class RunnerArrived(EventPayload, frozen=True, tag="RunnerCame"):
    side: Side
    at: Hex

    def get_text(self) -> str:
        return f"🧥 Camp Runner: {self.side.title()} props up a decoy on {self.at}."


class FlagFound(EventPayload, frozen=True, tag="FlagFound"):
    side: Side
    at: Hex

    def get_text(self) -> str:
        return f"🚩 {self.side.title()}'s marker on {self.at} covers the flag!"

    def is_informative_to(self, seat: Seat) -> bool:
        return self.side != seat


class TagAttempted(EventPayload, frozen=True, tag="WentFor"):
    side: Side
    role: Role
    at: Hex
    enters: bool

    def get_text(self) -> str:
        verb = "dives at" if self.enters else "reaches for"
        return f"✋ {format_block(self.side, self.role)} {verb} the block on {self.at}!"


class CardSealed(EventPayload, frozen=True, tag="Sealed"):
    side: Side
    card: int

    def get_text(self) -> str:
        return f"🤫 {self.side.title()} seals a {self.card}."


class ScrambleResolved(EventPayload, frozen=True, tag="Scrambled"):
    side: Side
    """The tagger's side."""
    raider: Role
    scramble: Scramble
    tagger_card: int
    raider_card: int

    @property
    def totals(self) -> tuple[int, int]:
        return self.tagger_card + self.scramble.tagger_base, self.raider_card + self.scramble.raider_base

    @property
    def is_caught(self) -> bool:
        return self.totals[0] >= self.totals[1]

    def get_text(self) -> str:
        enemy, (attack, escape) = self.side.enemy, self.totals
        return (
            f"🃏 Scramble! {self.side.title()} plays {self.tagger_card} for a total of {attack}; {enemy.title()} "
            f"plays {self.raider_card} for {escape}. {self.raider.get_camper_name(enemy)} the {self.raider.title()} "
            f"{'is caught!' if self.is_caught else 'wriggles free, Winded.'}"
        )

    def get_importance(self) -> EventImportance:
        return EventImportance.SETBACK if self.is_caught else EventImportance.SKIRMISH


ScramblePayload = (
    SharedPayload | HeadStartBegan | CardsDrawn | DeckReshuffled | BrokeCover | RevealedCamperMoved | Identified
    | CamperHid | Whistled | RunnerArrived | FlagFound | TagAttempted | CardSealed | ScrambleResolved | OrderInvalidated
)  # fmt: skip
