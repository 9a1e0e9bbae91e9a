"""A mutable copy of the state, and the events emitted while one order is applied."""

from typing import Any

from msgspec.structs import replace

from engine.core.events import Event, EventPayload, Seat
from engine.core.hexes import Hex
from engine.core.ruleset import Outcome, Transition
from engine.core.sides import Side, get_side
from engine.games.mission.events import FlagTaken, Freed, GameEnded, Glimpsed, Spotted, Tagged
from engine.games.mission.runners import Runner, Sighting
from engine.games.mission.state import State
from engine.games.mission.terrain import get_board
from engine.games.mission.view import compute_team_visible_hexes

_HOLD_REASONS: frozendict[type[EventPayload], str] = frozendict(
    {
        Spotted: "an enemy has come into sight.",
        Glimpsed: "an enemy has been seen moving.",
        Tagged: "someone has been tagged.",
        FlagTaken: "a flag has been taken.",
        Freed: "there has been a jailbreak.",
    }
)
"""The payload types that put a recipient's plan on hold, with the reason shown to the player."""


class StateBuilder:
    def __init__(self, state: State) -> None:
        self._initial_state = state
        self.board = get_board(state.rows)
        self.runners = dict(state.runners)
        self.sightings = dict(state.sightings)
        self.turn = state.turn
        self.outcome = state.outcome
        self.tie_break = state.tie_break
        self.events: list[Event[EventPayload]] = []

    @property
    def state(self) -> State:
        return replace(
            self._initial_state,
            runners=dict(self.runners),
            sightings=dict(self.sightings),
            turn=self.turn,
            outcome=self.outcome,
            tie_break=self.tie_break,
        )

    def build_transition(self, *, has_revealed: bool = False) -> Transition[State]:
        needs_channel_post = self.turn != self._initial_state.turn or self.outcome is not None
        return Transition(
            self.state, tuple(self.events), has_revealed=has_revealed, needs_channel_post=needs_channel_post
        )

    def get_team(self, side: Side) -> dict[Seat, Runner]:
        return {seat: runner for seat, runner in self.runners.items() if get_side(seat) is side}

    def find_occupant(self, location: Hex) -> Seat | None:
        return next((seat for seat, runner in self.runners.items() if runner.at == location), None)

    def get_spawn_hex(self, side: Side) -> Hex:
        return next(location for location in self.board.list_spawn_hexes(side) if not self.find_occupant(location))

    def get_empty_cell(self, captor: Side) -> Hex:
        cells = self.board.get_jail_cells(captor)
        return next((location for location in cells if not self.find_occupant(location)), cells[0])

    def compute_visible_hexes(self, side: Side) -> set[Hex]:
        return compute_team_visible_hexes(self._initial_state.rows, self.runners, side)

    def update_runner(self, seat: Seat, **changes: Any) -> None:
        self.runners[seat] = replace(self.runners[seat], **changes)

    def compute_sightings(self, side: Side) -> dict[Seat, Sighting]:
        visible_hexes = self.compute_visible_hexes(side)
        return {
            seat: Sighting(runner.at, self.turn)
            for seat, runner in self.get_team(side.enemy).items()
            if runner.at and runner.at in visible_hexes
        }

    def spot_enemies(self, side: Side) -> bool:
        """Record and report the enemies that `side` newly sees in this turn, and return whether there are any."""
        new_sightings = {
            seat: sighting
            for seat, sighting in self.compute_sightings(side).items()
            if sighting != self.sightings.get(seat)
        }
        self.sightings |= new_sightings
        for seat, sighting in new_sightings.items():
            self.emit_event(Spotted(seat, sighting.at), side)
        return bool(new_sightings)

    def end_game(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.emit_event(GameEnded(outcome))

    def emit_event(self, payload: EventPayload, *sides: Side) -> None:
        """Emit `payload` to `sides` (publicly if empty), and hold the recipients' plans if `_HOLD_REASONS` lists it."""
        seats = [seat for seat in self.runners if not sides or get_side(seat) in sides]
        self.events.append(Event(payload, tuple(seats) if sides else None))
        for seat in seats if type(payload) in _HOLD_REASONS else ():
            if (plan := self.runners[seat].plan) and not plan.hold_reason:
                self.update_runner(seat, plan=replace(plan, hold_reason=_HOLD_REASONS[type(payload)]))

    def emit_seat_event(self, payload: EventPayload, seat: Seat) -> None:
        self.events.append(Event(payload, (seat,)))
