"""Turn order, and the effects resolved at the start of a turn: everything except moves and tags."""

from math import ceil

from msgspec.structs import replace

from engine.core.events import Seat
from engine.core.hexes import get_coordinates
from engine.core.ruleset import Outcome, Termination
from engine.core.sides import Side, get_side
from engine.core.turn_limits import add_score, decide_outcome
from engine.games.mission import moving, validation
from engine.games.mission.events import Cuffed, FlagTaken, Freed, Jailed, PlanHeld, Respawned, TurnBegan, TurnLost
from engine.games.mission.runners import MOVES_PER_TURN, Condition, Plan, Runner, Sighting
from engine.games.mission.state import get_active_seat, get_round_number
from engine.games.mission.state_builder import StateBuilder
from engine.games.mission.view import build_view


def advance_turn(builder: StateBuilder) -> None:
    """Begin turns until one needs an order or the game ends."""
    limit = builder.state.round_limit
    while not builder.outcome:
        if limit and get_round_number(builder.runners, builder.turn + 1) > limit:
            draw = Outcome(None, "the last round is over", Termination.ROUND_LIMIT)
            builder.end_game(decide_outcome(builder.tie_break, draw))
        elif _begin_turn(builder):
            return


def _begin_turn(builder: StateBuilder) -> bool:
    """Begin the next turn, and return whether it needs an order."""
    builder.turn += 1
    for side in Side:
        builder.sightings |= builder.compute_sightings(side)
    seat = get_active_seat(builder.runners, builder.turn)
    _resolve_absence(builder, seat)
    if not builder.runners[seat].is_free:
        return False
    # Detach the plan, so that the runner's own FlagTaken or Freed event does not put it on hold.
    plan = builder.runners[seat].plan
    builder.update_runner(seat, moves_left=MOVES_PER_TURN, trail=(builder.runners[seat].at,), plan=None)
    builder.emit_event(TurnBegan(seat, get_round_number(builder.runners, builder.turn)))
    _resolve_handcuffs(builder, seat)
    _award_raid_points(builder, seat)
    _resolve_flags(builder, seat)
    if builder.outcome:
        return False
    _resolve_rescue(builder, seat)
    return not (plan and _apply_plan(builder, seat, plan))


def _resolve_absence(builder: StateBuilder, seat: Seat) -> None:
    runner, side = builder.runners[seat], get_side(seat)
    if runner.condition is Condition.OUT:
        builder.update_runner(seat, condition=Condition.SKULL)
        builder.emit_event(TurnLost(seat))
    elif runner.condition is Condition.SKULL and runner.cuffed:
        cell = builder.get_empty_cell(side.enemy)
        builder.update_runner(seat, condition=Condition.JAILED, at=cell)
        builder.emit_event(Jailed(seat, cell))
    elif runner.condition is Condition.SKULL:
        builder.update_runner(seat, condition=Condition.FREE, at=builder.get_spawn_hex(side))
        builder.emit_event(Respawned(seat))
        for team in Side:
            builder.spot_enemies(team)


def _resolve_handcuffs(builder: StateBuilder, seat: Seat) -> None:
    runner, side = builder.runners[seat], get_side(seat)
    assert runner.at
    zone = builder.board.zones[runner.at]
    if zone and runner.cuffed != (zone is side.enemy):
        builder.update_runner(seat, cuffed=not runner.cuffed)
        builder.emit_event(Cuffed(seat, not runner.cuffed), side)


def _award_raid_points(builder: StateBuilder, seat: Seat) -> None:
    location, side = builder.runners[seat].at, get_side(seat)
    assert location
    if builder.board.zones[location] is side.enemy:
        middle_offset = abs(get_coordinates(location)[1] - (builder.board.width + 1) / 2)
        builder.tie_break = add_score(builder.tie_break, side, raid_points=ceil(middle_offset))


def _resolve_flags(builder: StateBuilder, seat: Seat) -> None:
    runner, side = builder.runners[seat], get_side(seat)
    if runner.carrying and runner.at == builder.board.get_flag_hex(side):
        builder.end_game(Outcome(side.value, f"{seat.title()} brought the flag home", Termination.FLAG_CAPTURED))
    elif runner.at == builder.board.get_flag_hex(side.enemy) and not any(
        teammate.carrying for teammate in builder.get_team(side).values()
    ):
        builder.update_runner(seat, carrying=True)
        builder.tie_break = add_score(builder.tie_break, side, grab_count=1)
        # FlagTaken is public and implies the runner's location.
        builder.sightings[seat] = Sighting(builder.board.get_flag_hex(side.enemy), builder.turn)
        builder.emit_event(FlagTaken(seat))


def _resolve_rescue(builder: StateBuilder, seat: Seat) -> None:
    side = get_side(seat)
    prisoners = tuple(other for other, runner in builder.get_team(side).items() if runner.condition is Condition.JAILED)
    if prisoners and builder.runners[seat].at in builder.board.list_rescue_hexes(side.enemy):
        builder.runners |= dict.fromkeys(prisoners, Runner(condition=Condition.OUT))
        builder.emit_event(Freed(prisoners, seat))


def _apply_plan(builder: StateBuilder, seat: Seat, plan: Plan) -> bool:
    """Hold, defer or run `plan`, and return whether it ended the turn."""
    view = build_view(builder.state, seat)
    if (
        hold_reason := plan.hold_reason
        or validation.find_route_violation(view, plan.route)
        or validation.find_blocking_warning(view, plan.route, plan.end)
    ):
        builder.update_runner(seat, plan=replace(plan, hold_reason=hold_reason))
        builder.emit_seat_event(PlanHeld(seat, hold_reason), seat)
        return False
    if builder.state.defers_plans:
        builder.update_runner(seat, plan=plan)
        return False
    _, is_turn_over = moving.apply_route(builder, seat, plan.route, plan.end)
    return is_turn_over
