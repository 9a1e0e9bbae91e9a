"""Applies a validated order. The last lock ends the setup or resolves the round."""

from msgspec.structs import replace

from engine.core.events import Seat
from engine.core.formatting import escape_markdown
from engine.core.randomness import KeyedRandom
from engine.core.ruleset import Transition
from engine.games.jungle.orders import HOLD, Action, Declare, Lock, Order, RolePlay, Withdraw
from engine.games.jungle.rules import phases, setup
from engine.games.jungle.state import State
from engine.games.jungle.state_builder import StateBuilder


def apply_order(state: State, seat: Seat, order: Order, rng: KeyedRandom) -> Transition[State]:
    builder, player = StateBuilder(state), state.players[seat]
    pending = player.action or HOLD
    match order:
        case Declare(action, lock):
            _declare_action(builder, seat, action, lock or player.locked)
        case RolePlay(line):
            _declare_action(builder, seat, replace(pending, line=line), player.locked)
        case Withdraw():
            builder.update_player(seat, action=None)
            builder.emit_private_event(player.side, "withdrawn", seat)
        case Lock():
            builder.update_player(seat, locked=True)
            if not player.locked:
                builder.emit_private_event(player.side, "locked" if state.round else "ready", seat, order=pending)
        case _:
            setup.apply_setup_order(builder, seat, order)
    transition = builder.build_transition()
    if not all(other.locked or other.benched for other in builder.players.values()):
        return transition
    resolution = phases.resolve_round(transition.state, rng) if state.round else setup.finish_setup(transition.state)
    # `has_revealed` stops later orders in the same message from applying to the next round.
    return Transition(
        resolution.state, transition.events + resolution.events, has_revealed=True, needs_channel_post=True
    )


def _declare_action(builder: StateBuilder, seat: Seat, action: Action, locked: bool) -> None:
    builder.update_player(seat, action=action, locked=locked)
    side = builder.players[seat].side
    builder.emit_private_event(side, "locked" if locked else "declared", seat, order=action)
    if action.line:
        builder.emit_private_event(side, "line", seat, line=escape_markdown(action.line))
