"""Application of a validated order to a state."""

from engine.core.errors import IllegalOrderError
from engine.core.events import Seat
from engine.core.hexes import Hex
from engine.core.randomness import KeyedRandom
from engine.core.ruleset import Transition
from engine.core.sides import Side
from engine.games.scramble import validation
from engine.games.scramble.events import OrderInvalidated, ScrambleResolved
from engine.games.scramble.orders import Card, Decoys, Escort, Move, Order, Pickup, Runner, Tag, Whistle
from engine.games.scramble.rules import activations, concealment, moving, spotting, tagging, turns
from engine.games.scramble.state import State
from engine.games.scramble.state_builder import StateBuilder
from engine.summer.campers import Role
from engine.summer.orders import End, Hide, Place, Ready, Reroll, Shell, Sniff, Team
from engine.summer.rules import hiding, setup


def apply_order(state: State, seat: Seat, order: Order, rng: KeyedRandom) -> Transition[State]:
    builder = StateBuilder(state, Side(seat), rng)
    if valid_order := _close_activation_before(builder, order):
        _dispatch_order(builder, builder.actor, valid_order)

    before, after = state.turn, builder.turn
    is_new_turn = (after.number, after.side) != (before.number, before.side)
    has_scramble_result = any(isinstance(event.payload, ScrambleResolved) for event in builder.events)
    needs_channel_post = (
        bool(builder.outcome) or is_new_turn or has_scramble_result or after.scramble != before.scramble
    )
    is_draft = bool(after.number) and not needs_channel_post and not after.scramble
    return Transition(
        builder.state, tuple(builder.events), is_draft, builder.has_revealed, needs_channel_post, builder.prevents_undo
    )


def _close_activation_before(builder: StateBuilder, order: Order) -> Order | None:
    """Close an open activation that `order` does not continue, then revalidate `order`: None if now illegal."""
    activation = builder.turn.activation
    if not activation or not activation.open or _continues_activation(order, activation.at):
        return order
    activations.finish_action(builder)
    try:
        return validation.validate_order(builder.build_view(builder.actor), order)
    except IllegalOrderError as error:
        builder.emit_private_event(builder.actor, OrderInvalidated(str(error)))
        builder.has_revealed = True
        return None


def _continues_activation(order: Order, location: Hex) -> bool:
    return (
        isinstance(order, Card)
        or (isinstance(order, Move | Tag) and order.path[0] == location)
        or order == Pickup(location)
    )


def _dispatch_order(builder: StateBuilder, side: Side, order: Order) -> None:
    match order:
        case Team() | Place() | Reroll() | Ready():
            if setup.apply_setup_order(builder, side, order):
                turns.begin_head_start(builder)
        case Decoys(count):
            turns.apply_decoys(builder, side, count)
        case Move():
            moving.apply_move(builder, order)
        case Pickup(location):
            assert location
            moving.apply_pickup(builder, location)
        case Escort(location):
            moving.apply_escort(builder, location)
        case Hide():
            concealment.apply_hide(builder, order)
        case Tag():
            tagging.apply_tag(builder, order)
        case Card(value):
            tagging.seal_card(builder, side, value)
        case End():
            turns.end_turn(builder)
        case _:
            activations.clear_activation(builder)
            _apply_free_action(builder, order)
            spotting.resolve_spotting(builder)


def _apply_free_action(builder: StateBuilder, order: Shell | Sniff | Whistle | Runner) -> None:
    match order:
        case Shell():
            concealment.apply_shell(builder, order)
        case Sniff(location):
            _identify_ability_user(builder, Role.TRACKER)
            hiding.apply_sniff(builder, location)
        case Whistle(location):
            _identify_ability_user(builder, Role.CAPTAIN)
            turns.apply_whistle(builder, location)
        case Runner(location):
            concealment.apply_runner(builder, location)


def _identify_ability_user(builder: StateBuilder, role: Role) -> None:
    user = builder.build_view(builder.turn.side).find_face_up_camper(role)
    assert user
    builder.identify_camper(user.at)
