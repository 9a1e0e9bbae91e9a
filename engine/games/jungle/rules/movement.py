"""Moving, Escape Checks, and the Flag Assist that helps with them."""

from engine.core.events import Seat
from engine.core.sides import get_side
from engine.games.jungle.effects import EffectKind
from engine.games.jungle.orders import Verb
from engine.games.jungle.rules.round import RoundBuilder


def resolve_moves(builder: RoundBuilder) -> None:
    seats_by_move: dict[tuple[str, int], list[Seat]] = {}
    carriers = []
    for seat in builder.list_actors(Verb.MOVE):
        zone = builder.actions[seat].zone
        # An adjustment may have moved the player since the order was validated.
        if zone not in builder.arena.list_neighbours(builder.players[seat].zone):
            builder.report_action("no way", seat, zone=zone)
        elif builder.is_carrier(seat):
            carriers.append(seat)
        else:
            seats_by_move.setdefault((get_side(seat), zone), []).append(seat)
    for (_, zone), seats in seats_by_move.items():
        for seat in seats:
            builder.update_player(seat, zone=zone)
        builder.report_action("moved", seats, zone=zone)
    for seat in carriers:
        _resolve_escape(builder, seat, builder.actions[seat].zone)


def _resolve_escape(builder: RoundBuilder, seat: Seat, zone: int) -> None:
    has_fumble = _resolve_assists(builder, seat)
    helper = builder.helper_by_carrier.get(seat)
    if not has_fumble and (
        builder.consume_effect(seat, EffectKind.FREE_ESCAPE) or _roll_escape_check(builder, seat, zone, helper)
    ):
        builder.update_player(seat, zone=zone)
        builder.report_action("escaped", seat, zone=zone)
        if helper:
            builder.follow_target(helper, seat)
    else:
        builder.report_action("held back", seat, zone=builder.players[seat].zone)


def _roll_escape_check(builder: RoundBuilder, seat: Seat, zone: int, helper: Seat | None) -> bool:
    carrier, escape = builder.players[seat], builder.arena.escape
    terms = builder.calculator.list_escape_terms(
        carrier, builder.actions[seat].stat, builder.players[helper] if helper else None
    )
    roll = builder.roll_d20(seat, "escape", terms)
    dc = builder.calculator.compute_dc(carrier, escape.dc) + builder.roll_die(escape.die, "escape dc", zone)
    builder.record_roll(roll, "Escape Check", dc, "success" if roll.total >= dc else "failure")
    return roll.total >= dc


def resolve_remaining_assists(builder: RoundBuilder) -> None:
    """Resolve the Assists whose carrier made no Escape Check."""
    for carrier in dict.fromkeys(builder.actions[seat].target for seat in builder.list_actors(Verb.ASSIST)):
        _resolve_assists(builder, carrier)


def _resolve_assists(builder: RoundBuilder, carrier: Seat) -> bool:
    """Roll every Assist on `carrier`, and return whether any was a fumble."""
    rolls = []
    for seat in builder.list_actors(Verb.ASSIST):
        if builder.actions[seat].target != carrier or seat in builder.reported_seats:
            continue
        if builder.is_carrier(carrier) and builder.can_reach(seat, carrier):
            rolls.append(builder.roll_action(seat))
        else:
            builder.report_action("nobody to assist", seat, carrier)
    for roll in builder.sort_rolls(rolls):
        seat = roll.seat
        if not builder.resolve_roll(roll):
            builder.report_action("assist fumble" if roll.is_fumble else "assist failure", seat, carrier)
            continue
        if roll.is_critical:
            builder.add_public_effect(carrier, "Flag Assist", EffectKind.FREE_ESCAPE, (0, None))
            builder.attribute_last_effect(carrier, seat)
        is_linked = builder.helper_by_carrier.setdefault(carrier, seat) == seat
        builder.report_action(
            "assist critical" if roll.is_critical else "assist" if is_linked else "assist spare", seat, carrier
        )
        if is_linked:
            builder.follow_target(seat, carrier)
    if has_fumble := any(roll.is_fumble for roll in rolls):
        builder.helper_by_carrier.pop(carrier, None)
    return has_fumble
