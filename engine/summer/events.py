"""Event payloads shared by camp and scramble."""

from typing import Literal

from msgspec import field

from engine.core.events import EventImportance, EventPayload, Journey, Seat, TurnStart
from engine.core.formatting import capitalise_first, format_list
from engine.core.hexes import Hex, Path
from engine.core.ruleset import Outcome
from engine.core.sides import Side
from engine.summer.campers import Role


def format_block(side: Side, role: Role | None) -> str:
    return f"{side.title()}'s {role.title()}" if role else f"a hidden {side.title()} block"


def format_path(path: Path) -> str:
    return " → ".join(path)


def format_camper(side: Side, role: Role | None) -> str:
    """Name a face-up camper, whose `role` may be unknown."""
    return format_block(side, role) if role else f"a {side.title()} camper"


class CampPlaced(EventPayload, frozen=True, tag="CampPitched"):
    side: Side
    campers: tuple[tuple[Role, Hex], ...]
    decoys: tuple[Hex, ...]
    flag: Hex
    tents: tuple[Hex, ...]
    jail: Hex

    def get_text(self) -> str:
        parts = [f"{role.title()} {location}" for role, location in self.campers]
        parts += [
            f"{name} {format_list(hexes)}" for name, hexes in (("decoys", self.decoys), ("tents", self.tents)) if hexes
        ]
        return f"⛺ {self.side.title()}'s camp: {'; '.join(parts)}; flag {self.flag}; jail {self.jail}."


class TurnBegan(EventPayload, frozen=True, tag="TurnBegan"):
    side: Side
    number: int

    def get_text(self) -> str:
        return f"{self.side.emoji} Turn {self.number}: {self.side.title()}."

    def get_turn_start(self) -> TurnStart:
        return TurnStart(self.side, f"Turn {self.number}")


class Waited(EventPayload, frozen=True, tag="Waited"):
    side: Side

    def get_text(self) -> str:
        return f"💤 {self.side.title()} holds still."


class Moved(EventPayload, frozen=True, tag="Moved"):
    side: Side
    role: Role | None
    """None for every hidden block."""
    path: Path

    def get_journey(self) -> Journey:
        verb = "stays on" if len(self.path) == 1 else "runs" if self.role else "creeps"
        return Journey(f"👣 {capitalise_first(format_block(self.side, self.role))} {verb}", self.path)


class Spotted(EventPayload, frozen=True, tag="Spotted"):
    side: Side
    role: Role | None
    at: Hex

    def get_text(self) -> str:
        if self.role is None:
            return f"🧹 {self.side.title()}'s block on {self.at} is only a decoy, and topples over."
        return f"👁️ Spotted on {self.at}: {self.role.get_camper_name(self.side)}, {format_block(self.side, self.role)}!"

    def get_importance(self) -> EventImportance:
        return EventImportance.SKIRMISH

    def is_highlight(self) -> bool:
        return False


class SplitChosen(EventPayload, frozen=True, tag="SplitChosen"):
    camper: Hex
    decoy: Hex

    def get_text(self) -> str:
        return f"🤫 The camper is on {self.camper} and the decoy on {self.decoy}."


class HideFailed(EventPayload, frozen=True, tag="CouldNotHide"):
    reason: str

    def get_text(self) -> str:
        return f"⚠️ The chance to hide has gone. {self.reason}"


class ShellGamePlayed(EventPayload, frozen=True, tag="Whirled"):
    side: Side
    first_hex: Hex = field(name="one")
    second_hex: Hex = field(name="other")

    def get_text(self) -> str:
        return f"🌀 Shell Game: {self.side.title()}'s blocks on {self.first_hex} and {self.second_hex} whirl about."


class ShellChosen(EventPayload, frozen=True, tag="ShellChosen"):
    swapped: bool

    def get_text(self) -> str:
        return "🤫 They really swapped." if self.swapped else "🤫 They only pretended."


class Sniffed(EventPayload, frozen=True, tag="Sniffed"):
    side: Side
    at: Hex

    def get_text(self) -> str:
        return f"🐾 {format_block(self.side, Role.TRACKER)} sniffs at {self.at}."


class SniffResolved(EventPayload, frozen=True, tag="Scented"):
    at: Hex
    turn: int
    found: Literal["flag", "tent", "decoy", "camper"]

    def get_text(self) -> str:
        labels = {"flag": "the flag", "tent": "an empty tent", "decoy": "a decoy", "camper": "a real camper"}
        return f"🤫 On turn {self.turn}, {self.at} holds {labels[self.found]}."

    def is_informative_to(self, seat: Seat) -> bool:
        return True


class Escorted(EventPayload, frozen=True, tag="Walked"):
    side: Side
    role: Role
    path: Path
    prisoner: Role | None
    """None when it is the flag that is being walked home."""

    def get_journey(self) -> Journey:
        action = f"escorts the {self.prisoner.title()}" if self.prisoner else "walks the flag"
        return Journey(f"🚶 {format_block(self.side, self.role)} {action}", self.path)


class Jailed(EventPayload, frozen=True, tag="Jailed"):
    side: Side
    role: Role

    def get_text(self) -> str:
        return f"🔒 {format_block(self.side, self.role)} is locked in {self.side.enemy.title()}'s jail."


class Jailbreak(EventPayload, frozen=True, tag="Jailbreak"):
    side: Side
    rescuer: Role | None
    freed: tuple[Role, ...]
    landed: tuple[Hex, ...]
    """In coordinate order, so that it does not reveal which camper is on which hex."""

    def get_text(self) -> str:
        freed = format_list([f"the {role.title()}" for role in self.freed])
        return (
            f"🔓 Jailbreak! {capitalise_first(format_camper(self.side, self.rescuer))} frees {freed}. "
            f"They slip home to {format_list(self.landed)}, hidden."
        )

    def get_importance(self) -> EventImportance:
        return EventImportance.SETBACK


class TentEmpty(EventPayload, frozen=True, tag="TentEmpty"):
    side: Side
    at: Hex

    def get_text(self) -> str:
        return f"⛺ {self.side.title()}'s marker on {self.at} is an empty tent."

    def get_importance(self) -> EventImportance:
        return EventImportance.SETBACK

    def is_informative_to(self, seat: Seat) -> bool:
        return self.side != seat


class FlagTaken(EventPayload, frozen=True, tag="FlagTaken"):
    side: Side
    role: Role
    at: Hex
    own: bool

    def get_text(self) -> str:
        action = "recovers their own flag" if self.own else f"grabs {self.side.enemy.title()}'s flag"
        return f"🚩 {format_block(self.side, self.role)} {action} on {self.at}!"

    def get_importance(self) -> EventImportance:
        return EventImportance.FLAG


class FlagPutDown(EventPayload, frozen=True, tag="FlagDown"):
    side: Side
    at: Hex
    home: bool

    def get_text(self) -> str:
        return f"🚩 {self.side.title()}'s flag {'is back home' if self.home else 'drops'} on {self.at}."

    def get_importance(self) -> EventImportance:
        return EventImportance.SKIRMISH if self.home else EventImportance.FLAG


class FlagEnclosed(EventPayload, frozen=True, tag="WalledIn"):
    side: Side
    at: Hex

    def get_text(self) -> str:
        return f"🧱 {self.side.title()} has walled in its dropped flag on {self.at}, so the flag cannot stay there."


class WallOpened(EventPayload, frozen=True, tag="WallOpened"):
    side: Side
    piece: Literal["block", "jail"]
    path: Path

    def get_text(self) -> str:
        side = self.side.title()
        return f"🧱 {side} must leave raiders a way in and out, so its {self.piece} is moved {format_path(self.path)}."


class GameEnded(EventPayload, frozen=True, tag="Ended"):
    outcome: Outcome

    def get_text(self) -> str:
        return f"🏁 {self.outcome}"


SharedPayload = (
    CampPlaced | TurnBegan | Waited | Moved | Spotted | SplitChosen | HideFailed | ShellGamePlayed | ShellChosen
    | Sniffed | SniffResolved | Escorted | Jailed | Jailbreak | TentEmpty | FlagTaken | FlagPutDown | FlagEnclosed
    | WallOpened | GameEnded
)  # fmt: skip
