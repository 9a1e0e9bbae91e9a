"""The interception phase: Flag Intercept, Illegal Tackle, spells and Body Block."""

from engine.core.events import Seat
from engine.core.formatting import escape_markdown
from engine.games.jungle.characters.sheets import Stat
from engine.games.jungle.effects import EffectKind
from engine.games.jungle.orders import ATTACK_VERBS, Verb
from engine.games.jungle.rules import hits
from engine.games.jungle.rules.round import THROUGH_NEXT_ROUND, Roll, RoundBuilder, get_verdict
from engine.games.jungle.rules.support import apply_defensive_criticals, get_result_key


def resolve_attacks(builder: RoundBuilder) -> None:
    zones = {seat: player.zone for seat, player in builder.players.items()}
    rolls = [roll for seat in builder.list_actors(*ATTACK_VERBS) if (roll := _roll_attack(builder, seat))]
    for roll in builder.sort_rolls(rolls):
        _resolve_attack(builder, roll, zones[builder.actions[roll.seat].target])
    for seat in builder.list_actors(Verb.BLOCK):
        if seat not in builder.reported_seats:
            ally = builder.actions[seat].target
            builder.report_action("block idle" if builder.can_reach(seat, ally) else "block astray", seat, ally)


def _roll_attack(builder: RoundBuilder, seat: Seat) -> Roll | None:
    """Return the attack roll, or report why there is none and return None."""
    action = builder.actions[seat]
    target = action.target
    if not builder.can_reach(seat, target):
        builder.report_action("target gone", seat, target)
    elif builder.has_effect(target, EffectKind.UNTOUCHABLE):
        builder.report_action("target unseen", seat, target)
    elif action.verb is Verb.INTERCEPT and not builder.is_carrier(target):
        builder.report_action("no flag", seat, target)
    elif action.verb is Verb.CAST and not builder.resolve_roll(builder.roll_action(seat, is_casting=True)):
        builder.report_action("fizzled", seat, target, spell=escape_markdown(builder.get_action_name(action)))
    else:
        return builder.roll_action(
            seat, builder.calculator.list_effect_terms(builder.players[target], EffectKind.ATTACKERS)
        )
    return None


def _resolve_attack(builder: RoundBuilder, roll: Roll, zone: int) -> None:
    seat, action = roll.seat, builder.actions[roll.seat]
    target = action.target
    if seat in builder.tackled_seats or not builder.players[seat].hp:
        builder.report_action("attack lost", seat, target)
    elif not builder.players[target].hp:
        builder.report_action("target gone", seat, target)
    elif action.verb is Verb.INTERCEPT and not builder.is_carrier(target):
        builder.report_action("no flag", seat, target)
    elif _roll_defence(builder, roll):
        _resolve_miss(builder, roll)
    else:
        builder.follow_target(seat, target, zone)
        victim = _resolve_blocks(builder, roll) or target
        if builder.consume_effect(victim, EffectKind.SHIELDED):
            builder.report_action("shrugged off", seat, victim)
        else:
            hits.resolve_hit(builder, roll, victim)


def _roll_defence(builder: RoundBuilder, attack: Roll) -> bool:
    """Return whether the target evades `attack`."""
    action = builder.actions[attack.seat]
    target = builder.players[action.target]
    helper = builder.players.get(builder.helper_by_carrier.get(target.seat, ""))
    is_assisted = (
        helper
        and action.verb is not Verb.CAST
        and builder.can_act(helper.seat)
        and helper.seat not in builder.tackled_seats
        and helper.zone == target.zone
    )
    terms = builder.calculator.list_assisted_terms(target, Stat.EVASION, helper if is_assisted else None)
    defence = builder.roll_d20(target.seat, "defence", terms, key=attack.seat)
    is_hit = attack.meets_dc(defence.total)
    builder.record_roll(
        attack, f"{builder.get_action_name(action)} at {target.label}", None, get_verdict(attack, is_hit)
    )
    builder.record_roll(
        defence, f"dodging {attack.seat.upper()}", None, "failure" if is_hit else "success", is_reaction=True
    )
    return not is_hit


def _resolve_miss(builder: RoundBuilder, roll: Roll) -> None:
    seat, action = roll.seat, builder.actions[roll.seat]
    if roll.is_fumble and action.verb is Verb.INTERCEPT:
        builder.add_public_effect(seat, "botched Intercept", Stat.STAMINA, THROUGH_NEXT_ROUND, -1)
    if roll.is_fumble and action.verb is Verb.TACKLE:
        builder.update_player(seat, zone=builder.roll_adjacent_zone(seat))
    template_key = "cast failure" if action.spell else get_result_key(action.verb, roll, False)
    builder.report_action(
        template_key,
        seat,
        action.target,
        builder.players[seat].zone,
        spell=escape_markdown(builder.get_action_name(action)),
    )


def _resolve_blocks(builder: RoundBuilder, attack: Roll) -> Seat | None:
    """Return the blocker who takes `attack`, or None. Each blocker rolls once, against the highest hit."""
    ally = builder.actions[attack.seat].target
    candidates = [
        seat
        for seat in builder.list_actors(Verb.BLOCK)
        if builder.actions[seat].target == ally and seat not in builder.reported_seats
    ]
    blocker = None
    for roll in builder.sort_rolls(builder.roll_action(seat) for seat in candidates if builder.can_reach(seat, ally)):
        success = roll.meets_dc(attack.total + 1)
        builder.record_roll(roll, Verb.BLOCK.label, None, get_verdict(roll, success))
        apply_defensive_criticals(builder, roll, Verb.BLOCK.label)
        template_key = "block spare" if success and blocker else get_result_key("block", roll, success)
        if success and not blocker:
            blocker = roll.seat
            builder.follow_target(blocker, ally)
        builder.report_action(template_key, roll.seat, ally, attacker=builder.format_names([attack.seat]))
    return blocker
