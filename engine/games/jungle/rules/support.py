"""Conceal Movement, Guard and Banter."""

from engine.core.events import Seat
from engine.core.sides import get_side
from engine.games.jungle.characters.sheets import Stat
from engine.games.jungle.effects import EffectKind
from engine.games.jungle.rules.round import NEXT_ROUND, THIS_ROUND, UNTIL_USED, Roll, RoundBuilder


def apply_conceal(builder: RoundBuilder, seat: Seat) -> None:
    roll, success = builder.attempt_action(seat)
    if success:
        take_cover(builder, seat)
    if roll.is_critical:
        builder.add_public_effect(seat, "cover", EffectKind.UNTOUCHABLE, THIS_ROUND)
    if roll.is_fumble:
        builder.add_public_effect(seat, "poor cover", EffectKind.ATTACKERS, NEXT_ROUND, 1)
    builder.report_action(get_result_key("conceal", roll, success), seat)


def take_cover(builder: RoundBuilder, seat: Seat) -> None:
    builder.add_public_effect(seat, "cover", EffectKind.ATTACKERS, THIS_ROUND, -2)


def apply_guard(builder: RoundBuilder, seat: Seat) -> None:
    roll, success = builder.attempt_action(seat)
    zone = builder.players[seat].zone
    if success:
        builder.guarded_zones.add((get_side(seat), zone))
    apply_defensive_criticals(builder, roll, "Guard")
    builder.report_action(get_result_key("guard", roll, success), seat, zone=zone)


def apply_defensive_criticals(builder: RoundBuilder, roll: Roll, source: str) -> None:
    """Apply the critical and fumble effects that Guard and Body Block share."""
    if roll.is_critical:
        builder.add_public_effect(roll.seat, source, Stat.EVASION, THIS_ROUND, 2)
        builder.add_public_effect(roll.seat, source, EffectKind.SHIELDED, THIS_ROUND)
    if roll.is_fumble:
        builder.add_public_effect(roll.seat, f"botched {source}", Stat.EVASION, NEXT_ROUND, -1)


def apply_banter(builder: RoundBuilder, seat: Seat) -> None:
    targets = builder.actions[seat].targets
    if not builder.can_reach(seat, targets[0]):
        builder.report_action("banter unheard", seat, targets[0])
        return
    roll, success = builder.attempt_action(seat)
    allies = [ally for ally in targets[: 1 + roll.is_critical] if builder.can_reach(seat, ally)]
    # Private, because the round in which the effect is consumed would distinguish a secret action from Hold.
    for ally in allies if success else ():
        builder.add_private_effect(ally, "Banter", EffectKind.ACTION, (1, 2), 2)
        builder.attribute_last_effect(ally, seat)
    if roll.is_fumble:
        builder.add_private_effect(seat, "botched Banter", EffectKind.ACTION, UNTIL_USED, -2)
    builder.report_action(get_result_key("banter", roll, success), seat, allies)


def get_result_key(action: str, roll: Roll, success: bool) -> str:
    if success:
        return f"{action} critical" if roll.is_critical else action
    return f"{action} fumble" if roll.is_fumble else f"{action} failure"
