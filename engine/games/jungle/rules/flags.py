"""Spot Flag, Flag Grab, Flag Retrieve and Desperate Relocation."""

from msgspec.structs import replace

from engine.core.events import Seat
from engine.core.sides import Side, get_side
from engine.games.jungle.characters.sheets import Stat
from engine.games.jungle.effects import EffectKind
from engine.games.jungle.orders import Verb
from engine.games.jungle.rules.round import NEXT_ROUND, THIS_ROUND, THROUGH_NEXT_ROUND, Pickup, Roll, RoundBuilder
from engine.games.jungle.rules.support import get_result_key, take_cover
from engine.games.jungle.state import Flag

GUARD_PENALTY = -3
VEIL_PENALTY = -2


def apply_spot(builder: RoundBuilder, seat: Seat) -> None:
    enemy, zone = get_side(seat).enemy, builder.players[seat].zone
    flag = builder.flags[enemy]
    is_flag_present = flag.is_hidden and flag.zone == zone
    roll = builder.roll_action(seat)
    if is_flag_present and flag.veiled:
        roll.hidden_terms.append(("relocation", VEIL_PENALTY))
        builder.update_flag(enemy, veiled=False)
    if builder.resolve_roll(roll):
        if is_flag_present:
            builder.update_flag(enemy, spotted=zone, ruled_out=())
        else:
            _rule_out_zone(builder, enemy, zone)
        builder.report_secret_action("spotted" if is_flag_present else "not here", seat)
    if roll.is_critical:
        builder.add_private_effect(seat, "Spot Flag", EffectKind.FLAG_ACTION, NEXT_ROUND, 2)
    if roll.is_fumble:
        enemy_base = builder.arena.get_base_zone(enemy)
        destination = builder.arena.compute_next_zone(
            zone, builder.arena.get_base_zone(enemy.enemy) if zone == enemy_base else enemy_base
        )
        builder.update_player(seat, zone=destination)
        builder.report_action("misdirected", seat, zone=destination)


def _rule_out_zone(builder: RoundBuilder, side: Side, zone: int) -> None:
    flag = builder.flags[side]
    ruled_out = sorted({*flag.ruled_out, zone})
    # If every zone is ruled out, the flag was relocated secretly, so only the latest result is valid.
    retained_zones = (zone,) if len(ruled_out) == len(builder.arena.zones) else tuple(ruled_out)
    builder.update_flag(side, spotted=0 if flag.spotted == zone else flag.spotted, ruled_out=retained_zones)


def resolve_pickups(builder: RoundBuilder) -> None:
    rolls = []
    for seat in builder.list_actors(Verb.GRAB, Verb.RETRIEVE):
        player, is_grab = builder.players[seat], builder.actions[seat].verb is Verb.GRAB
        flag = builder.initial_state.flags[_get_target_flag_side(builder, seat)]
        if player.zone != (flag.spotted if is_grab else flag.zone):
            (builder.report_secret_action if is_grab else builder.report_action)("out of reach", seat)
        else:
            is_guarded = (player.side.enemy, player.zone) in builder.guarded_zones
            rolls.append(builder.roll_action(seat, [("Guard", GUARD_PENALTY)] * is_guarded))
    for roll in builder.sort_rolls(rolls):
        (_apply_grab if builder.actions[roll.seat].verb is Verb.GRAB else _apply_retrieve)(builder, roll)


def _get_target_flag_side(builder: RoundBuilder, seat: Seat) -> Side:
    return builder.actions[seat].flag or get_side(seat).enemy


def _apply_grab(builder: RoundBuilder, roll: Roll) -> None:
    seat, player = roll.seat, builder.players[roll.seat]
    side, zone = player.side.enemy, player.zone
    is_flag_present = builder.initial_state.flags[side].zone == zone
    if not builder.resolve_roll(roll, is_possible=is_flag_present):
        if roll.is_fumble:
            builder.add_public_effect(seat, "botched Grab", Stat.EVASION, THROUGH_NEXT_ROUND, -1)
            builder.report_action("grab fumble", seat, zone=zone)
        elif is_flag_present and builder.flags[side].is_hidden:
            _credit_guards(builder, roll)
    elif not builder.flags[side].is_hidden:
        builder.report_action("beaten to it", seat)
    else:
        points = builder.arena.points.grab
        builder.pickups[seat] = Pickup(side, replace(builder.flags[side], exposed=zone), points)
        builder.flags[side] = Flag(zone, seat, since=builder.round_number)
        if roll.is_critical:
            builder.add_public_effect(seat, "Flag Grab", Stat.EVASION, THIS_ROUND, 1)
        builder.report_action(
            get_result_key("grab", roll, True), seat, zone=zone, points=builder.award_points(player.side, points)
        )


def _apply_retrieve(builder: RoundBuilder, roll: Roll) -> None:
    seat, side = roll.seat, _get_target_flag_side(builder, roll.seat)
    flag, owner = builder.flags[side], side.title()
    if not builder.resolve_roll(roll):
        if roll.is_fumble:
            builder.add_public_effect(seat, "botched Retrieve", Stat.ACCURACY, THROUGH_NEXT_ROUND, -1)
        if not (flag.dropped and _credit_guards(builder, roll)):
            builder.report_action(get_result_key("retrieve", roll, False), seat, owner=owner)
    elif not flag.dropped:
        builder.report_action("beaten to it", seat)
    else:
        builder.pickups[seat] = Pickup(side, flag, 0)
        if side is get_side(seat):
            builder.flags[side] = Flag(flag.zone, spotted=flag.zone, exposed=flag.zone)
        else:
            builder.flags[side] = Flag(flag.zone, seat, since=builder.round_number)
        builder.report_action(
            "hidden again" if side is get_side(seat) else "retrieve", seat, zone=flag.zone, owner=owner
        )
        if roll.is_critical:
            take_cover(builder, seat)
            builder.emit_public_event("took cover", seat)


def _credit_guards(builder: RoundBuilder, roll: Roll) -> bool:
    """Return whether the failed `roll` would have succeeded without `GUARD_PENALTY`, and if so report it."""
    player = builder.players[roll.seat]
    dc = builder.calculator.compute_action_dc(player, builder.actions[roll.seat])
    is_foiled = (player.side.enemy, player.zone) in builder.guarded_zones and roll.meets_dc(dc + GUARD_PENALTY)
    if is_foiled:
        builder.report_action("foiled", roll.seat)
        if _get_target_flag_side(builder, roll.seat) is player.side.enemy:
            builder.prevent_capture(player.side.enemy)
    return is_foiled


def apply_relocate(builder: RoundBuilder, seat: Seat) -> None:
    side, destination = get_side(seat), builder.actions[seat].zone
    flag = builder.flags[side]
    if not flag.is_hidden or flag.zone != builder.players[seat].zone:
        builder.report_secret_action("out of reach", seat)
        return
    roll, success = builder.attempt_action(seat)
    if roll.is_critical:
        builder.update_flag(side, zone=destination, veiled=True)
    elif success:
        builder.flags[side] = Flag(destination)
        builder.emit_public_event("flag moved", owner=side.title())
    elif roll.is_fumble:
        builder.update_flag(side, spotted=flag.zone, exposed=flag.zone, ruled_out=())
        builder.emit_public_event("flag exposed", zone=flag.zone, owner=side.title())
    if success:
        builder.emit_private_event(side, get_result_key("relocate", roll, success), seat, destination)
