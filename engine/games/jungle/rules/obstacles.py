"""The obstacle phase: each zone's d100, the saves, and the effects of a failed save."""

from typing import NamedTuple

from engine.core.events import Seat
from engine.core.formatting import escape_markdown, format_list
from engine.games.jungle.arena import Obstacle
from engine.games.jungle.effects import EffectKind
from engine.games.jungle.rules.modifiers import JINX_PENALTY, sum_terms
from engine.games.jungle.rules.round import NEXT_ROUND, THIS_ROUND, RoundBuilder

HEATWAVE_DC_INCREASE = 2
MAX_HEATWAVE_DC_INCREASE = 4
IARA_PENALTY = 3
_MAX_NAMED_ZONES = 4


class Victim(NamedTuple):
    seat: Seat
    obstacle: Obstacle
    is_braced: bool

    def scale_penalty(self, penalty: int) -> int:
        return penalty // 2 if self.is_braced else penalty


def roll_obstacles(builder: RoundBuilder) -> None:
    builder.obstacle_rolls = tuple(builder.roll_die(100, "obstacle", zone) for zone in builder.arena.zone_numbers)
    # Snapshot the zones first, so that a displaced player does not meet a second obstacle.
    seats_by_zone = {
        zone: [player.seat for player in builder.list_active_players() if player.zone == zone]
        for zone in builder.arena.zone_numbers
    }
    clear_zones = []
    for (zone, seats), d100 in zip(seats_by_zone.items(), builder.obstacle_rolls, strict=True):
        if seats and (obstacle := builder.arena.find_obstacle(d100)):
            _resolve_obstacle(builder, zone, obstacle, seats)
        elif seats:
            clear_zones.append(zone)
    if clear_zones:
        zone_names = [
            builder.arena.format_zone_name(zone) if len(clear_zones) <= _MAX_NAMED_ZONES else f"zone {zone}"
            for zone in clear_zones
        ]
        builder.emit_public_event("calm", places=format_list(zone_names))


def _resolve_obstacle(builder: RoundBuilder, zone: int, obstacle: Obstacle, seats: list[Seat]) -> None:
    victims = [victim for seat in seats if (victim := _roll_save(builder, seat, obstacle))]
    builder.emit_public_event(
        obstacle.kind, zone=zone, name=escape_markdown(obstacle.name), description=escape_markdown(obstacle.description)
    )
    if not victims:
        builder.emit_public_event(f"{obstacle.kind} passes", seats)
    # Group by damage, not by `is_braced`, so that a secret Search is visible only through the HP lost.
    for damage in sorted({victim.scale_penalty(obstacle.damage) for victim in victims}, reverse=True):
        group = [victim.seat for victim in victims if victim.scale_penalty(obstacle.damage) == damage]
        builder.emit_public_event(f"{obstacle.kind} strikes", group, harm=f" (−{damage} HP)" * bool(damage))
    for victim in victims:
        builder.apply_damage(victim.seat, victim.scale_penalty(obstacle.damage))
        if builder.players[victim.seat].hp:
            _apply_obstacle_effect(builder, victim)
    for destination in builder.arena.list_neighbours(zone):
        if fled := [seat for seat in seats if builder.players[seat].zone == destination]:
            builder.emit_public_event("fled", fled, zone=destination)


def _roll_save(builder: RoundBuilder, seat: Seat, obstacle: Obstacle) -> Victim | None:
    player, calculator = builder.players[seat], builder.calculator
    terms = calculator.list_stat_terms(player, obstacle.stat) + calculator.list_effect_terms(player, EffectKind.SAVE)
    roll = builder.roll_d20(seat, "save", terms)
    builder.consume_effect(seat, EffectKind.SAVE)
    dc = calculator.compute_dc(player, obstacle.dc) + JINX_PENALTY * builder.consume_effect(seat, EffectKind.JINXED)
    is_braced = builder.consume_effect(seat, EffectKind.BRACED)
    builder.record_roll(roll, obstacle.name, dc, "saved" if roll.total >= dc else "failure", is_reaction=True)
    return None if roll.total >= dc else Victim(seat, obstacle, is_braced)


def _apply_obstacle_effect(builder: RoundBuilder, victim: Victim) -> None:
    seat, player, source = victim.seat, builder.players[victim.seat], victim.obstacle.name
    match victim.obstacle.kind:
        case "jaguar":
            zone = player.previous_zone if player.previous_zone != player.zone else builder.roll_adjacent_zone(seat)
            builder.update_player(seat, zone=zone)
        case "iara":
            builder.add_private_effect(seat, source, EffectKind.ACTION, THIS_ROUND, -victim.scale_penalty(IARA_PENALTY))
        case "anaconda":
            builder.add_public_effect(seat, source, EffectKind.NO_MOVE, THIS_ROUND)
            builder.add_public_effect(seat, source, EffectKind.NO_ACTION, NEXT_ROUND)
        case "heatwave":
            current_increase = sum_terms(builder.calculator.list_effect_terms(player, EffectKind.DC))
            increase = min(current_increase + victim.scale_penalty(HEATWAVE_DC_INCREASE), MAX_HEATWAVE_DC_INCREASE)
            builder.consume_effect(seat, EffectKind.DC)
            builder.add_private_effect(seat, source, EffectKind.DC, (0, None), increase)
        case "downpour":
            builder.add_public_effect(seat, source, EffectKind.NO_MOVE, NEXT_ROUND)
        case "mist":
            builder.add_public_effect(seat, source, EffectKind.HALVED, THIS_ROUND)
        case "monkeys":
            builder.add_public_effect(seat, source, EffectKind.NO_ACTION, THIS_ROUND)
            builder.drop_flag(seat)
