"""The setup phase: scenario, characters and flag placement."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from engine.core.errors import AmbiguousOrderError, IllegalOrderError, OrderSyntaxError
from engine.core.events import Seat, Team
from engine.core.formatting import capitalise_first, escape_markdown, format_count
from engine.core.input_validation import convert_value
from engine.core.randomness import KeyedRandom
from engine.core.ruleset import Scenario, Transition
from engine.core.sides import Side, get_side
from engine.games.jungle.arena import Arena, RoundCount, convert_arena, get_default_arena
from engine.games.jungle.characters.roster import convert_roster
from engine.games.jungle.characters.sheets import (
    BUILDS,
    DEFAULT_YEAR,
    TEAM_SIZES,
    Sheet,
    Stat,
    get_point_budget,
    normalise_name,
)
from engine.games.jungle.effects import format_modifiers
from engine.games.jungle.name_resolution import format_suggestion, list_name_matches, resolve_zone
from engine.games.jungle.notation import format_order
from engine.games.jungle.orders import HOLD, Adopt, Claim, Create, Hide, Rename, SetupOrder
from engine.games.jungle.pieces import Player
from engine.games.jungle.state import Flag, State
from engine.games.jungle.state_builder import StateBuilder
from engine.games.jungle.view import View

_DEFAULT_NAMES = {
    Side.BLUE: ("Mira", "Tobias", "Juno", "Caio", "Wren", "Amara"),
    Side.RED: ("Dario", "Selene", "Bruna", "Felix", "Noor", "Hugo"),
}


class _Options(Struct, forbid_unknown_fields=True):
    team_size: Annotated[int, Meta(ge=TEAM_SIZES[0], le=TEAM_SIZES[-1])] | None = None
    turn_limit: RoundCount | None = None


class _Scenario(Struct, forbid_unknown_fields=True):
    options: _Options = field(default_factory=_Options)
    arena: Any = None
    roster: Any = None


def get_seats(scenario: Scenario) -> dict[Seat, Team]:
    size = convert_value(scenario, _Scenario, "jungle").options.team_size or 3
    return {seat: side.value for side in Side for seat in side.list_seats(size)}


def start_game(scenario: Scenario, rng: KeyedRandom) -> Transition[State]:
    settings = convert_value(scenario, _Scenario, "jungle")
    arena = get_default_arena() if settings.arena is None else convert_arena(settings.arena)
    arena = replace(arena, rounds=settings.options.turn_limit or arena.rounds)
    roster = () if settings.roster is None else convert_roster(settings.roster)
    players = {seat: _create_default_player(arena, seat) for seat in get_seats(scenario)}
    builder = StateBuilder(State(arena, 0, players, _deal_flags(arena, rng), dict.fromkeys(Side, 0), roster=roster))
    builder.emit_public_event("welcome", arena=escape_markdown(arena.name), rounds=format_count(arena.rounds, "round"))
    for number, zone in enumerate(arena.zones, 1):
        base = "".join(f", {side.title()}'s base" for side in Side if arena.get_base_zone(side) == number)
        modifiers = f" ({format_modifiers(zone.modifiers)})" * bool(zone.modifiers)
        builder.emit_public_event(
            "tour", zone=number, base=base, modifiers=modifiers, description=escape_markdown(zone.description)
        )
    return builder.build_transition()


def _deal_flags(arena: Arena, rng: KeyedRandom) -> dict[Side, Flag]:
    return {side: Flag(rng.create_stream("flag", side).choose_item(arena.list_home_zones(side))) for side in Side}


def reset_secrets(state: State, rng: KeyedRandom) -> Transition[State]:
    return Transition(state if state.round else replace(state, flags=_deal_flags(state.arena, rng)))


def _create_default_player(arena: Arena, seat: Seat) -> Player:
    side, index = get_side(seat), int(seat[1:]) - 1
    sheet = list(BUILDS.values())[index].create_sheet(_DEFAULT_NAMES[side][index], DEFAULT_YEAR)
    return Player(seat, sheet, arena.get_base_zone(side), sheet.max_hp)


def validate_setup_order(view: View, order: SetupOrder) -> SetupOrder:
    if isinstance(order, Hide):
        return Hide(str(resolve_zone(view.arena, order.zone.split())))
    if isinstance(order, Claim):
        return _resolve_claim(view, order.name.split())
    if isinstance(order, Rename) and view.me.sheet in view.roster:
        raise IllegalOrderError(
            "A character from the roster keeps its name. Pick a build, or make a `character`, to change it."
        )
    sheet = _build_sheet(view.me.sheet, view.roster, order)
    if violation := sheet.find_violation():
        raise IllegalOrderError(f"{capitalise_first(violation)}.")
    if isinstance(order, Create) and (spent := sum(sheet.stats)) > (budget := get_point_budget(sheet.year)):
        raise IllegalOrderError(f"Year {sheet.year} has {budget} points to spend, and those stats add up to {spent}.")
    return order


def list_unclaimed_sheets(view: View) -> list[Sheet]:
    return [sheet for sheet in view.roster if sheet == view.me.sheet or sheet not in view.claimed]


def _resolve_claim(view: View, tokens: list[str]) -> Claim:
    if not view.roster:
        raise IllegalOrderError("This game has no roster. Pick a build, or make a `character`.")
    names = {sheet: sheet.name for sheet in view.roster}
    matches = list_name_matches(tokens, names)
    if not matches:
        raise OrderSyntaxError(f"Nobody on the roster has that name.{format_suggestion(tokens, names)}")
    if len(matches) > 1:
        raise AmbiguousOrderError("More than one character on the roster has that in their name. Give all of it.")
    if matches[0] not in list_unclaimed_sheets(view):
        raise IllegalOrderError(f"Another player has claimed {escape_markdown(matches[0].name)}.")
    return Claim(normalise_name(matches[0].name))


def _build_sheet(current_sheet: Sheet, roster: tuple[Sheet, ...], order: Create | Adopt | Rename | Claim) -> Sheet:
    match order:
        case Create(sheet):
            return sheet
        case Adopt(build, year):
            return BUILDS[build].create_sheet(current_sheet.name, current_sheet.year if year is None else year)
        case Rename(name):
            return replace(current_sheet, name=name)
        case Claim(name):
            return next(sheet for sheet in roster if normalise_name(sheet.name) == name)


def apply_setup_order(builder: StateBuilder, seat: Seat, order: SetupOrder) -> None:
    side = get_side(seat)
    # A non-empty `action` marks the seat as having decided, which exempts it from timeouts.
    builder.update_player(seat, action=HOLD)
    if isinstance(order, Hide):
        builder.flags[side] = Flag(int(order.zone))
        builder.emit_private_event(side, "hidden", seat, int(order.zone))
    else:
        sheet = _build_sheet(builder.players[seat].sheet, builder.initial_state.roster, order)
        builder.update_player(seat, sheet=sheet, hp=sheet.max_hp)
        builder.emit_private_event(side, "character", seat, year=sheet.year, stats=format_stats(sheet))


def finish_setup(state: State) -> Transition[State]:
    builder = StateBuilder(state)
    for seat, player in builder.players.items():
        builder.update_player(seat, action=None, locked=False)
        builder.emit_public_event("character", seat, year=player.sheet.year, stats=format_stats(player.sheet))
    builder.emit_public_event("begun")
    for side, flag in builder.flags.items():
        builder.emit_private_event(side, "hiding place", zone=flag.zone, owner=side.title())
    builder.round_number = 1
    return builder.build_transition()


def format_stats(sheet: Sheet) -> str:
    return " · ".join(f"{stat[:3].title()} {sheet.get_stat(stat)}" for stat in Stat)


def get_reusable_setup_order(view: View) -> str | None:
    if not view.is_seated:
        return None
    sheet = view.me.sheet
    return format_order(
        Create(sheet) if sum(sheet.stats) <= get_point_budget(sheet.year) else Claim(normalise_name(sheet.name))
    )
