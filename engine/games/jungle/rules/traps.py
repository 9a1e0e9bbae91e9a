"""Lay Trap, Search Area and Sabotage Trap. None emits a public event."""

from msgspec.structs import replace

from engine.core.events import Seat
from engine.core.sides import Side, get_side
from engine.games.jungle.characters.sheets import Stat
from engine.games.jungle.effects import EffectKind
from engine.games.jungle.pieces import Trap
from engine.games.jungle.rules.round import NEXT_ROUND, UNTIL_USED, RoundBuilder, Sabotage
from engine.games.jungle.rules.support import get_result_key

TRAP_ROUNDS = 3


def apply_lay_trap(builder: RoundBuilder, seat: Seat) -> None:
    roll, success = builder.attempt_action(seat)
    if success:
        builder.trap_rolls.append(roll)
    if roll.is_critical:
        builder.add_private_effect(seat, "Lay Trap", Stat.WISDOM, (1, 3), 2)
    if roll.is_fumble:
        for stat in (Stat.EVASION, Stat.ACCURACY):
            builder.add_private_effect(seat, "own trap", stat, (1, 2), -2)
        builder.report_secret_action("trap fumble", seat)


def apply_search(builder: RoundBuilder, seat: Seat) -> None:
    roll, success = builder.attempt_action(seat)
    if roll.is_fumble:
        builder.add_private_effect(seat, "botched Search", EffectKind.ACTION, UNTIL_USED, -2)
        builder.report_secret_action("search fumble", seat)
    if not success:
        return
    side = get_side(seat)
    builder.add_private_effect(seat, "Search Area", EffectKind.SAVE, UNTIL_USED, 2)
    if roll.is_critical:
        builder.add_private_effect(seat, "Search Area", EffectKind.BRACED, UNTIL_USED)
    if trap := _find_trap(builder, side.enemy, builder.players[seat].zone):
        builder.found_traps.append((trap, builder.get_team_seats(side) if roll.is_critical else (seat,)))
    builder.report_secret_action(get_result_key("search", roll, success) if trap else "search clear", seat)


def apply_sabotage(builder: RoundBuilder, seat: Seat) -> None:
    side, zone = get_side(seat), builder.players[seat].zone
    trap = _find_trap(builder, side.enemy, zone)
    if not trap or not trap.is_found:
        builder.report_secret_action("nothing to sabotage", seat)
        return
    roll = builder.roll_action(seat)
    success = builder.resolve_roll(roll, is_possible=not trap.sturdy)
    builder.traps.remove(trap)
    if success:
        builder.sabotages[seat] = Sabotage(trap, builder.emit_private_event(side.enemy, "trap lost", zone=zone))
    else:
        builder.traps.append(replace(trap, sturdy=False))
    for ally in builder.get_team_seats(side) if success and roll.is_critical else ():
        builder.add_private_effect(ally, "Sabotage Trap", EffectKind.SAVE, UNTIL_USED, 2, zone=zone)
        builder.attribute_last_effect(ally, seat)
    if roll.is_fumble:
        builder.add_private_effect(seat, "botched Sabotage", EffectKind.JINXED, UNTIL_USED)
    builder.report_secret_action(get_result_key("sabotage", roll, success), seat)


def update_traps(builder: RoundBuilder) -> None:
    """The last phase: grant immunity to found traps, remove expired ones, and add new ones."""
    for found_trap, seats in builder.found_traps:
        if trap := _find_trap(builder, found_trap.side, found_trap.zone):
            builder.traps[builder.traps.index(trap)] = replace(
                trap, immune_seats=tuple(sorted({*trap.immune_seats, *seats}))
            )
    builder.traps = [trap for trap in builder.traps if trap.last_round > builder.round_number]
    for roll in builder.sort_rolls(builder.trap_rolls):
        seat, player = roll.seat, builder.players[roll.seat]
        if seat in builder.hit_seats:
            builder.report_secret_action("trap interrupted", seat)
        elif _find_trap(builder, player.side, player.zone):
            builder.report_secret_action("trap spare", seat)
        else:
            builder.traps.append(
                Trap(player.side, player.zone, builder.round_number + TRAP_ROUNDS, sturdy=roll.is_critical)
            )
            builder.add_private_effect(seat, "Lay Trap", EffectKind.NO_ACTION, NEXT_ROUND)
            builder.report_secret_action(
                get_result_key("trap", roll, True), seat, last=builder.round_number + TRAP_ROUNDS
            )


def _find_trap(builder: RoundBuilder, side: Side, zone: int) -> Trap | None:
    return next((trap for trap in builder.traps if trap.side is side and trap.zone == zone), None)
