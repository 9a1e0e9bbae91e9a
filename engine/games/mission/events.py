"""Event payloads and their text."""

from msgspec import field

from engine.core.events import EventImportance, EventPayload, Journey, Seat, TurnStart
from engine.core.formatting import format_list
from engine.core.hexes import Hex, Path
from engine.core.ruleset import Outcome
from engine.core.sides import get_side
from engine.games.mission.runners import Plan


def describe_route(route: Path, end: bool) -> str:
    if not route:
        return "stay put and end the turn"
    return " → ".join(route) + ", then end the turn" * end


class TurnBegan(EventPayload, frozen=True, tag="TurnBegan"):
    seat: Seat
    round: int

    def get_text(self) -> str:
        return f"{get_side(self.seat).emoji} Round {self.round}: {self.seat.title()}'s turn."

    def get_turn_start(self) -> TurnStart:
        return TurnStart(self.seat, f"Round {self.round}")


class Moved(EventPayload, frozen=True, tag="Moved"):
    seat: Seat
    origin: Hex = field(name="start")
    destination: Hex = field(name="to")

    def get_journey(self) -> Journey:
        return Journey(f"👣 {self.seat.title()} moves", (self.origin, self.destination))


class Spotted(EventPayload, frozen=True, tag="Spotted"):
    seat: Seat
    at: Hex

    def get_text(self) -> str:
        return f"👁️ {self.seat.title()} comes into sight on {self.at}."

    def is_informative_to(self, seat: Seat) -> bool:
        return True


class Glimpsed(EventPayload, frozen=True, tag="Glimpsed"):
    """An enemy move whose `origin` was visible. `destination` is None if it was not visible too."""

    seat: Seat
    origin: Hex = field(name="start")
    destination: Hex | None = field(name="to")

    def get_journey(self) -> Journey | None:
        return (
            Journey(f"👁️ {self.seat.title()} is seen moving", (self.origin, self.destination))
            if self.destination
            else None
        )

    def get_text(self) -> str:
        return str(self.get_journey() or f"🌫️ {self.seat.title()} leaves {self.origin} and is lost in the fog.")

    def is_informative_to(self, seat: Seat) -> bool:
        return not self.destination


class Tagged(EventPayload, frozen=True, tag="Tagged"):
    seat: Seat
    by: Seat

    def get_text(self) -> str:
        return f"💥 {self.by.title()} tags {self.seat.title()}!"

    def get_importance(self) -> EventImportance:
        return EventImportance.SKIRMISH


class TurnLost(EventPayload, frozen=True, tag="TurnLost"):
    seat: Seat

    def get_text(self) -> str:
        return f"💀 {self.seat.title()} loses a turn."


class Respawned(EventPayload, frozen=True, tag="Respawned"):
    seat: Seat

    def get_text(self) -> str:
        return f"⛺ {self.seat.title()} is back in the game."


class Cuffed(EventPayload, frozen=True, tag="Cuffed"):
    seat: Seat
    cuffed: bool

    def get_text(self) -> str:
        if self.cuffed:
            return f"⛓️ {self.seat.title()} starts the turn in the enemy zone and gets handcuffs: a tag now means jail."
        return f"🔓 {self.seat.title()} starts the turn at home and is rid of the handcuffs."


class Jailed(EventPayload, frozen=True, tag="Jailed"):
    seat: Seat
    cell: Hex

    def get_text(self) -> str:
        return f"🔒 {self.seat.title()} was tagged in handcuffs, and is locked up on {self.cell}."

    def get_importance(self) -> EventImportance:
        return EventImportance.SETBACK


class Freed(EventPayload, frozen=True, tag="Freed"):
    seats: tuple[Seat, ...]
    by: Seat

    def get_text(self) -> str:
        return f"🗝️ {self.by.title()} frees {format_list([seat.title() for seat in self.seats])} from jail!"

    def get_importance(self) -> EventImportance:
        return EventImportance.SETBACK


class FlagTaken(EventPayload, frozen=True, tag="FlagTaken"):
    seat: Seat

    def get_text(self) -> str:
        return f"🚩 {self.seat.title()} takes {get_side(self.seat).enemy.title()}'s flag!"

    def get_importance(self) -> EventImportance:
        return EventImportance.FLAG


class FlagReturned(EventPayload, frozen=True, tag="FlagReturned"):
    carrier: Seat

    def get_text(self) -> str:
        return (
            f"🏳️ {self.carrier.title()} loses {get_side(self.carrier).enemy.title()}'s flag, which is back in its place."
        )

    def get_importance(self) -> EventImportance:
        return EventImportance.FLAG


class Planned(EventPayload, frozen=True, tag="Planned"):
    seat: Seat
    plan: Plan | None

    def get_text(self) -> str:
        plan = describe_route(self.plan.route, self.plan.end) if self.plan else "none"
        return f"📝 {self.seat.title()}'s plan: {plan}."


class PlanHeld(EventPayload, frozen=True, tag="PlanHeld"):
    seat: Seat
    hold_reason: str = field(name="doubt")

    def get_text(self) -> str:
        return f"✋ {self.seat.title()}'s plan has not run: {self.hold_reason}"


class Halted(EventPayload, frozen=True, tag="Halted"):
    seat: Seat
    remaining_route: Path = field(name="rest")

    def get_text(self) -> str:
        suffix = (
            f"short of {' → '.join(self.remaining_route)}" if self.remaining_route else "and has not ended the turn"
        )
        return f"✋ {self.seat.title()} stops at the sight of an enemy, {suffix}."


class GameEnded(EventPayload, frozen=True, tag="GameEnded"):
    outcome: Outcome

    def get_text(self) -> str:
        return f"🏁 {self.outcome}"


MissionPayload = (
    TurnBegan
    | Moved
    | Spotted
    | Glimpsed
    | Tagged
    | TurnLost
    | Respawned
    | Cuffed
    | Jailed
    | Freed
    | FlagTaken
    | FlagReturned
    | Planned
    | PlanHeld
    | Halted
    | GameEnded
)
