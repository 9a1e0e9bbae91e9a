"""Text descriptions of a view."""

from collections.abc import Iterator

from engine.core.events import EVERYTHING
from engine.core.formatting import escape_markdown, format_list
from engine.core.sides import Side
from engine.games.jungle.effects import format_modifiers
from engine.games.jungle.pieces import Player
from engine.games.jungle.rules.setup import format_stats
from engine.games.jungle.view import View, get_status

_MAX_EFFECTS_LENGTH = 260


def describe_view(view: View) -> str:
    sheets = (
        f"{player.name}, Year {player.sheet.year}: {format_stats(player.sheet)}" for player in view.players.values()
    )
    zone_lines = (f"Zone {zone}, {describe_zone(view, zone)}" for zone in view.arena.zone_numbers)
    briefing = build_briefing(view)[2:] if view.is_seated and view.round else []
    return "\n".join(dict.fromkeys([describe_map(view), *zone_lines, *sheets, *briefing]))


def describe_map(view: View) -> str:
    """Return the text equivalent of the board image."""
    score = ", ".join(f"{side.title()} {points}" for side, points in view.scores.items())
    zones = (_describe_occupants(view, zone) for zone in view.arena.zone_numbers)
    return "\n".join([f"{get_status(view).heading}. {score}.", *zones, *describe_flags_and_traps(view)])


def _describe_occupants(view: View, zone: int) -> str:
    occupants = [
        f"{player.label} {f'{player.hp} HP' if player.hp else 'out'}"
        for player in view.players.values()
        if player.zone == zone
    ]
    obstacle = view.arena.find_obstacle(view.obstacle_rolls[zone - 1]) if view.obstacle_rolls else None
    obstacle_note = f" (last round: {escape_markdown(obstacle.name)})" if obstacle else ""
    return f"Zone {zone}{obstacle_note}: {'; '.join(occupants) or 'nobody'}."


def describe_zone(view: View, zone: int) -> str:
    arena = view.arena
    notes = [
        *(f"{side.title()}'s base" for side in Side if arena.get_base_zone(side) == zone),
        format_modifiers(arena.get_zone(zone).modifiers),
        f"leads to {_format_zone_list(arena.list_neighbours(zone))}",
    ]
    return f"{arena.format_zone_name(zone)}: {'; '.join(filter(None, notes))}"


def _format_zone_list(zones: list[int] | tuple[int, ...], conjunction: str = "and") -> str:
    return format_list([str(zone) for zone in zones], conjunction)


def describe_flags_and_traps(view: View) -> Iterator[str]:
    yield "🚩 " + " ".join(_describe_flag(view, side) for side in Side)
    traps = (
        f"{trap.side.title()}'s in {trap.zone}" + f" to round {trap.last_round}" * bool(trap.last_round)
        for trap in view.traps
    )
    if view.traps:
        yield f"🪤 Traps: {', '.join(traps)}."


def _describe_flag(view: View, side: Side) -> str:
    flag, flag_name = view.flags[side], f"{side.title()}'s flag"
    if flag.carrier:
        return f"{flag.carrier.upper()} is carrying {flag_name}."
    if flag.dropped:
        return f"{flag_name} is lying in zone {flag.zone}."
    if not flag.zone:
        return f"{flag_name} is hidden" + (
            f", and not in {_format_zone_list(flag.ruled_out, 'or')}." if flag.ruled_out else "."
        )
    may_be_stale = view.viewer != EVERYTHING and not view.outcome and not (view.is_seated and view.me.side is side)
    return f"{flag_name} {'was seen' if may_be_stale else 'is hidden'} in zone {flag.zone}."


def describe_sheet(player: Player) -> str:
    sheet = player.sheet
    return f"**{player.name}** · Year {sheet.year} · {player.hp}/{sheet.max_hp} HP\n-# {format_stats(sheet)}"


def build_briefing(view: View) -> list[str]:
    """Return lines for the viewer's sheet and effects, the known flags and traps, and teammates' actions."""
    me = view.me
    lines = [
        describe_sheet(me),
        f"📍 {me.zone} · {describe_zone(view, me.zone)}",
        _describe_effects(view),
        *describe_flags_and_traps(view),
    ]
    plans = [
        _describe_pending_action(player)
        for player in view.list_team(me.side)
        if player is not me and not player.benched
    ]
    if plans and not view.outcome:
        lines.append(f"👥 {' · '.join(plans)}")
    return [line for line in lines if line]


def _describe_pending_action(teammate: Player) -> str:
    plan = f"`{teammate.action}`" if teammate.action else "holds" if teammate.locked else "undecided"
    return f"{teammate.label} {plan}{'🔒' * teammate.locked}"


def _describe_effects(view: View) -> str:
    # Restrictions (amount 0) sort first, so that truncation keeps them.
    effects = [
        effect.format_description(view.round)
        for effect in sorted(view.me.effects, key=lambda effect: bool(effect.amount))
    ]
    shown = [text for count, text in enumerate(effects, 1) if len("; ".join(effects[:count])) <= _MAX_EFFECTS_LENGTH]
    more = [f"{len(effects) - len(shown)} more"] * (len(shown) < len(effects))
    return f"✨ {'; '.join(shown + more)}" if effects else ""
