"""Applies a validated order and resolves its consequences, up to the next decision."""

from engine.core.errors import IllegalOrderError
from engine.core.events import Seat
from engine.core.randomness import KeyedRandom
from engine.core.ruleset import Transition
from engine.core.sides import Side
from engine.games.camp.events import Duelled
from engine.games.camp.orders import Dodge, Guess, Move, Order, Pass, Stop, Tag
from engine.games.camp.rules import concealment, moving, tagging, turns
from engine.games.camp.state import State, Turn
from engine.games.camp.state_builder import StateBuilder
from engine.summer.events import HideFailed
from engine.summer.orders import End, Hide, Place, Ready, Reroll, Shell, Sniff, Team
from engine.summer.rules import hiding, setup


def apply_order(state: State, seat: Seat, order: Order, rng: KeyedRandom) -> Transition[State]:
    side = Side(seat)
    builder = StateBuilder(state, side, rng)
    _dispatch_order(builder, side, order)
    _resolve_deferred_order(builder)

    previous_turn, current_turn = state.turn, builder.turn
    has_duelled = any(isinstance(event.payload, Duelled) for event in builder.events)
    is_new_interrupt = _is_interrupted(current_turn) and not _is_interrupted(previous_turn)
    if (
        _is_interrupted(current_turn)
        and not current_turn.duel
        and (is_new_interrupt or current_turn.offers != previous_turn.offers)
    ):
        tagging.announce_interrupt(builder)
    needs_channel_post = (
        bool(builder.outcome) or current_turn.number != previous_turn.number or has_duelled or is_new_interrupt
    )
    is_draft = (
        bool(current_turn.number)
        and side is current_turn.side
        and not needs_channel_post
        and not _is_interrupted(current_turn)
    )
    return Transition(builder.state, tuple(builder.events), is_draft, builder.has_revealed, needs_channel_post)


def _is_interrupted(turn: Turn) -> bool:
    """Return whether `turn` involves the non-moving side in a tag."""
    return bool(turn.duel) or turn.defending_side is turn.side.enemy


def _dispatch_order(builder: StateBuilder, side: Side, order: Order) -> None:
    match order:
        case Team() | Place() | Reroll() | Ready():
            if setup.apply_setup_order(builder, side, order):
                turns.begin_turn(builder, Side.BLUE)
        case Move():
            moving.apply_move(builder, order)
        case Stop() | Hide() | End():
            if builder.turn.move:
                moving.finish_move(builder)
            if not isinstance(order, Stop):
                builder.update_turn(deferred_order=order)
        case Shell():
            concealment.apply_shell(builder, order)
        case Sniff():
            hiding.apply_sniff(builder, order.at)
        case Tag():
            tagging.apply_tag(builder, side, order)
        case Pass():
            tagging.apply_pass(builder, side)
        case Guess():
            tagging.apply_guess(builder, side, order)
        case Dodge():
            tagging.apply_dodge(builder, side, order)


def _resolve_deferred_order(builder: StateBuilder) -> None:
    if builder.turn.move and builder.blocks[builder.turn.move.path[-1]].prisoner:
        moving.finish_move(builder)
    deferred_order = builder.turn.deferred_order
    if not deferred_order or builder.turn.defending_side:
        return
    builder.update_turn(deferred_order=None)
    if isinstance(deferred_order, End):
        turns.end_turn(builder)
        return
    try:
        concealment.validate_last_mover_hide(builder.build_view(builder.turn.side), deferred_order)
    except IllegalOrderError as refusal:
        builder.emit_private_event(builder.turn.side, HideFailed(str(refusal)))
    else:
        concealment.apply_hide(builder, deferred_order)
