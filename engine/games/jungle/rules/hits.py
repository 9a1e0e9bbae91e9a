"""The effects of a successful attack."""

from engine.core.events import Seat
from engine.core.formatting import escape_markdown, format_count
from engine.core.sides import get_side
from engine.games.jungle.characters.sheets import Stat
from engine.games.jungle.effects import EffectKind
from engine.games.jungle.orders import Verb
from engine.games.jungle.rules.modifiers import sum_terms
from engine.games.jungle.rules.round import NEXT_ROUND, THROUGH_NEXT_ROUND, Roll, RoundBuilder
from engine.games.jungle.rules.support import get_result_key

TACKLE_DAMAGE = 10
_FLAG_HANDLING_VERBS = (Verb.GRAB, Verb.RETRIEVE, Verb.ASSIST)


def resolve_hit(builder: RoundBuilder, roll: Roll, victim: Seat) -> None:
    verb, was_carrier = builder.actions[roll.seat].verb, builder.is_carrier(victim)
    if verb is Verb.INTERCEPT and not was_carrier:
        builder.report_action("no flag", roll.seat, victim)
        return
    builder.hit_seats.add(victim)
    handlers = {Verb.INTERCEPT: _apply_intercept, Verb.TACKLE: _apply_tackle, Verb.CAST: _apply_spell}
    damage = handlers[verb](builder, roll, victim)
    builder.drop_flag(victim)
    builder.apply_damage(victim, damage)
    player = builder.players[victim]
    if was_carrier and player.zone == builder.arena.get_base_zone(player.side):
        builder.prevent_capture(player.side.enemy)


def _apply_intercept(builder: RoundBuilder, roll: Roll, victim: Seat) -> int:
    if roll.is_critical:
        builder.add_public_effect(victim, "Flag Intercept", EffectKind.NO_MOVE, NEXT_ROUND)
    points = builder.award_points(get_side(roll.seat), builder.arena.points.intercept)
    builder.report_action(get_result_key("intercept", roll, True), roll.seat, victim, points=points)
    return 0


def _apply_tackle(builder: RoundBuilder, roll: Roll, victim: Seat) -> int:
    seat, point_values = roll.seat, builder.arena.points
    is_handling_flag = builder.is_carrier(victim) or victim in builder.list_actors(*_FLAG_HANDLING_VERBS)
    points = builder.award_points(get_side(seat), point_values.intercept if is_handling_flag else point_values.hit)
    builder.tackled_seats.add(victim)
    if roll.is_critical:
        builder.add_public_effect(seat, "Illegal Tackle", Stat.EVASION, THROUGH_NEXT_ROUND, 2)
        builder.add_public_effect(victim, "Illegal Tackle", EffectKind.NO_MOVE, NEXT_ROUND)
        builder.add_public_effect(victim, "Illegal Tackle", EffectKind.NO_FLAG_ACTION, NEXT_ROUND)
    builder.report_action(get_result_key("tackle", roll, True), seat, victim, points=points, damage=TACKLE_DAMAGE)
    if pickup := builder.pickups.pop(victim, None):
        builder.flags[pickup.side] = pickup.flag
        builder.scores[get_side(victim)] -= pickup.points
        builder.emit_public_event(
            "grab undone" if pickup.flag.is_hidden else "retrieve undone",
            victim,
            zone=pickup.flag.zone,
            owner=pickup.side.title(),
            points=format_count(pickup.points, "point"),
        )
    if builder.initial_state.rules_version >= 2:
        _undo_support(builder, victim)
    return TACKLE_DAMAGE


def _undo_support(builder: RoundBuilder, victim: Seat) -> None:
    """Sabotage is secret, so its reversal goes only to the victim's team and the owner's event is retracted."""
    recipients = builder.revoke_effects(victim)
    if sabotage := builder.sabotages.pop(victim, None):
        builder.traps.append(sabotage.trap)
        builder.retract_private_event(sabotage.owner_notice)
        builder.emit_private_event(get_side(victim), "sabotage undone", victim, sabotage.trap.zone)
    elif recipients:
        builder.emit_public_event("support undone", victim, recipients)


def _apply_spell(builder: RoundBuilder, roll: Roll, victim: Seat) -> int:
    caster, spell = builder.players[roll.seat], builder.arena.get_spell(builder.actions[roll.seat].spell)
    arcane = sum_terms(builder.calculator.list_stat_terms(caster, Stat.ARCANE))
    damage = spell.damage and max(0, spell.damage + arcane)
    for stat, amount in spell.modifiers.items():
        builder.add_public_effect(victim, spell.name, stat, (1, spell.rounds), amount)
    if spell.stops:
        effect_kind = EffectKind.NO_MOVE if spell.stops == "movement" else EffectKind.NO_ACTION
        builder.add_public_effect(victim, spell.name, effect_kind, (1, spell.rounds))
    is_interception = builder.is_carrier(victim) and builder.initial_state.rules_version >= 2
    points = builder.award_points(
        caster.side, builder.arena.points.intercept if is_interception else builder.arena.points.hit
    )
    builder.report_action(
        "cast", roll.seat, victim, spell=escape_markdown(spell.name), harm=spell.format_summary(damage), points=points
    )
    return damage
