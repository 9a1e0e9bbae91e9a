"""State transitions for validated orders."""

from msgspec.structs import replace

from engine.core.events import Seat
from engine.core.randomness import KeyedRandom
from engine.core.ruleset import Transition
from engine.games.mission import moving, turns
from engine.games.mission.events import Planned
from engine.games.mission.notation import Order
from engine.games.mission.runners import Plan
from engine.games.mission.state import State, get_active_seat
from engine.games.mission.state_builder import StateBuilder


def apply_order(state: State, seat: Seat, order: Order, _: KeyedRandom) -> Transition[State]:
    builder = StateBuilder(state)
    if order.is_plan:
        if order.verb != "show":
            builder.update_runner(seat, plan=None if order.verb == "clear" else Plan(order.hexes, order.end))
        builder.emit_seat_event(Planned(seat, builder.runners[seat].plan), seat)
        return builder.build_transition()
    if seat != get_active_seat(state.runners, state.turn):
        # A trailing `end` after the fifth move, which already ended the turn.
        return builder.build_transition()
    has_spotted_enemy, is_turn_over = moving.apply_route(builder, seat, order.hexes, order.end)
    if is_turn_over:
        turns.advance_turn(builder)
    # If all other seats are skipped, `has_revealed` keeps the message's remaining orders out of the next turn.
    return builder.build_transition(
        has_revealed=has_spotted_enemy or (is_turn_over and get_active_seat(builder.runners, builder.turn) == seat)
    )


def reset_secrets(state: State, _: KeyedRandom) -> Transition[State]:
    builder = StateBuilder(state)
    for seat in state.runners:
        builder.update_runner(seat, plan=None)
    return builder.build_transition()


def defer_prepared_orders(state: State) -> State:
    return state if state.defers_plans else replace(state, defers_plans=True)
