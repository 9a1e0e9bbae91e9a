"""A mutable copy of a `State`, which collects the events of an order or adjustment."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from engine.core.events import Event, EventPayload, Seat
from engine.core.formatting import format_list
from engine.core.ruleset import Transition
from engine.core.sides import Side, get_side
from engine.games.jungle.events import Narrated
from engine.games.jungle.pieces import Player
from engine.games.jungle.state import Flag, State

_MAX_NAMED_PLAYERS = 4

SeatOrSeats = Seat | Sequence[Seat]


class StateBuilder:
    def __init__(self, state: State) -> None:
        self.initial_state = state
        self.arena, self.round_number, self.outcome = state.arena, state.round, state.outcome
        self.players, self.flags, self.scores = dict(state.players), dict(state.flags), dict(state.scores)
        self.traps, self.obstacle_rolls = list(state.traps), state.obstacle_rolls
        self.pending_heading: str | None = None
        """A template key emitted before the next public event, so that a phase without one has no heading."""
        self._public_events: list[Event[EventPayload]] = []
        self._roll_events: list[Event[EventPayload]] = []
        self._private_events: list[Event[EventPayload]] = []

    def build_transition(self, *, needs_channel_post: bool = False) -> Transition[State]:
        """Private events come last, because truncation keeps the end of a long message."""
        state = replace(
            self.initial_state,
            round=self.round_number,
            players=self.players,
            flags=self.flags,
            scores=self.scores,
            traps=tuple(self.traps),
            obstacle_rolls=self.obstacle_rolls,
            roster=() if self.round_number else self.initial_state.roster,
            outcome=self.outcome,
        )
        return Transition(
            state,
            (*self._public_events, *self._roll_events, *self._private_events),
            needs_channel_post=needs_channel_post,
        )

    def get_team_seats(self, side: Side) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.players if get_side(seat) is side)

    def list_active_players(self) -> list[Player]:
        return [player for player in self.players.values() if player.hp]

    def is_carrier(self, seat: Seat) -> bool:
        return self.flags[get_side(seat).enemy].carrier == seat

    def update_player(self, seat: Seat, **changes: Any) -> None:
        self.players[seat] = replace(self.players[seat], **changes)

    def update_flag(self, side: Side, **changes: Any) -> None:
        self.flags[side] = replace(self.flags[side], **changes)

    def apply_damage(self, seat: Seat, damage: int) -> None:
        player = self.players[seat]
        self.update_player(seat, hp=max(0, player.hp - damage))
        if 0 < player.hp <= damage:
            self.emit_public_event("out", seat)
            self.drop_flag(seat)

    def drop_flag(self, seat: Seat) -> None:
        if self.is_carrier(seat):
            side, zone = get_side(seat).enemy, self.players[seat].zone
            self.flags[side] = Flag(zone, dropped=True, since=self.round_number)
            self.emit_public_event("dropped", seat, zone=zone)

    def emit_public_event(
        self, template_key: str, actors: SeatOrSeats = (), targets: SeatOrSeats = (), zone: int = 0, **details: object
    ) -> None:
        if self.pending_heading:
            self._public_events.append(Event(Narrated(self.pending_heading)))
            self.pending_heading = None
        self._public_events.append(Event(self._build_payload(template_key, actors, targets, zone, details)))

    def emit_private_event(
        self, side: Side | None, template_key: str, actors: SeatOrSeats = (), zone: int = 0, **details: object
    ) -> Event[EventPayload]:
        """Emit to `side`; if it is None, only to the post-game log."""
        payload = self._build_payload(template_key, actors, (), zone, details)
        self._private_events.append(Event(payload, self.get_team_seats(side) if side else ()))
        return self._private_events[-1]

    def retract_private_event(self, event: Event[EventPayload]) -> None:
        self._private_events.remove(event)

    def emit_roll_event(self, side: Side | None, payload: EventPayload) -> None:
        self._roll_events.append(Event(payload, self.get_team_seats(side) if side else ()))

    def format_names(self, seats: Iterable[Seat]) -> str:
        players = [self.players[seat] for seat in seats]
        return format_list([player.name if len(players) <= _MAX_NAMED_PLAYERS else player.label for player in players])

    def _build_payload(
        self, template_key: str, actors: SeatOrSeats, targets: SeatOrSeats, zone: int, extra_details: dict[str, object]
    ) -> Narrated:
        actor_seats, target_seats = ([seats] if isinstance(seats, str) else seats for seats in (actors, targets))
        details: dict[str, object] = {"whom": self.format_names(target_seats)}
        if actor_seats:
            side, is_singular = get_side(actor_seats[0]), len(actor_seats) == 1
            details |= {
                "who": self.format_names(actor_seats),
                "team": side.title(),
                "enemy": side.enemy.title(),
                "s": "s" * is_singular,
                "is": "is" if is_singular else "are",
                "badge": side.emoji,
            }
        if zone:
            details |= {"place": self.arena.format_zone_name(zone), "number": zone}
        # The variant must not depend on a secret, such as the number of earlier events.
        variant_index = self.round_number + (list(self.players).index(actor_seats[0]) if actor_seats else 0)
        payload = Narrated.from_template(template_key, details | extra_details, variant_index)
        return replace(
            payload,
            actors=tuple(actor_seats) * ("who" in payload.details),
            targets=tuple(target_seats) * ("whom" in payload.details),
        )
