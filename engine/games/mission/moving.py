"""Moves and tags."""

from engine.core.events import Seat
from engine.core.hexes import Hex, Path
from engine.core.ruleset import Outcome, Termination
from engine.core.sides import get_side
from engine.games.mission.events import FlagReturned, Glimpsed, Halted, Moved, Spotted, Tagged
from engine.games.mission.runners import Condition, Runner, Sighting
from engine.games.mission.state_builder import StateBuilder


def apply_route(builder: StateBuilder, seat: Seat, route: Path, end: bool) -> tuple[bool, bool]:
    """Apply `route` until an enemy is spotted. Return (whether one was spotted, whether the turn is over)."""
    builder.update_runner(seat, plan=None)
    for move_count, destination in enumerate(route, 1):
        _apply_move(builder, seat, destination)
        if builder.outcome:
            break
        if builder.spot_enemies(get_side(seat)):
            if route[move_count:] or (end and builder.runners[seat].moves_left):
                builder.emit_event(Halted(seat, route[move_count:]), get_side(seat))
            return True, not builder.runners[seat].moves_left
    return False, end or not builder.runners[seat].moves_left


def _apply_move(builder: StateBuilder, seat: Seat, destination: Hex) -> None:
    runner, victim = builder.runners[seat], builder.find_occupant(destination)
    assert runner.at
    builder.update_runner(seat, at=destination, moves_left=runner.moves_left - 1, trail=(*runner.trail, destination))
    builder.emit_event(Moved(seat, runner.at, destination), get_side(seat))
    _report_move_to_enemy(builder, seat, runner.at, destination)
    if victim:
        _resolve_tag(builder, victim, seat)


def _report_move_to_enemy(builder: StateBuilder, seat: Seat, origin: Hex, destination: Hex) -> None:
    """Report whichever of `origin` and `destination` the enemy sees. Hexes in between are never reported."""
    enemy_side = get_side(seat).enemy
    visible_hexes = builder.compute_visible_hexes(enemy_side)
    if destination in visible_hexes:
        builder.sightings[seat] = Sighting(destination, builder.turn)
    if origin in visible_hexes:
        builder.emit_event(Glimpsed(seat, origin, destination if destination in visible_hexes else None), enemy_side)
    elif destination in visible_hexes:
        builder.emit_event(Spotted(seat, destination), enemy_side)


def _resolve_tag(builder: StateBuilder, seat: Seat, tagger: Seat) -> None:
    victim = builder.runners[seat]
    builder.runners[seat] = Runner(condition=Condition.OUT, cuffed=victim.cuffed, moves_left=victim.moves_left)
    del builder.sightings[seat]
    builder.emit_event(Tagged(seat, tagger))
    if victim.carrying:
        builder.emit_event(FlagReturned(seat))
    if all(runner.is_jailed_or_pending for runner in builder.get_team(get_side(seat)).values()):
        reason = f"every {get_side(seat).title()} runner is jailed"
        builder.end_game(Outcome(get_side(tagger).value, reason, Termination.TEAM_JAILED))
