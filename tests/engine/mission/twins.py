"""Pairs of games that differ only in what one team may not know."""

import random
from functools import cache

from msgspec.structs import replace

from engine.ai.simulation import SimulatedGame, SimulationConfig
from engine.core.match import Match
from engine.games.mission.runners import Plan
from engine.games.mission.terrain import get_board


@cache
def sample_matches(game_count=3):
    """Return a copy of the match before each order of `game_count` AI games."""
    matches = []
    for number in range(game_count):
        driver = SimulatedGame(
            SimulationConfig("mission", ("hard", "easy"), "twins", {"options": {"team_size": 2 + number % 2}}, 0),
            number,
        )
        while not driver.match.outcome and driver.match.get_status("public").turn < 40:
            matches.append(copy_match(driver.match))
            seat = driver.match.awaited_seats[0]
            driver.submit_order(seat, driver.choose_order(seat))
    return matches


def copy_match(match, state=None):
    return Match(match.rules, match.rng, replace(match.state, game_state=state or match.state.game_state))


def list_team_seats(match, side):
    return [seat for seat, team in match.state.teams.items() if team == side]


def compute_visible_hexes(match, side):
    state = match.state.game_state
    origins = [runner.at for seat in list_team_seats(match, side) if (runner := state.runners[seat]).is_free]
    return {*origins, *(location for origin in origins for location in get_board(state.rows).reach[origin])}


def create_twin(match, side, rng: random.Random, extra_visible_hexes=()):
    """Copy `match`, changing all that is hidden from `side`: locations, handcuffs, moves, trails, plans, sightings."""
    state = match.state.game_state
    occupied_hexes = {runner.at for runner in state.runners.values()}
    visible_hexes = compute_visible_hexes(match, side) | set(extra_visible_hexes)
    hidden_hexes = sorted(get_board(state.rows).passable_hexes - visible_hexes - occupied_hexes)
    rng.shuffle(hidden_hexes)
    runners = dict(state.runners)
    for seat, runner in state.runners.items():
        if seat not in list_team_seats(match, side) and runner.is_free:
            location = runner.at if runner.at in visible_hexes else hidden_hexes.pop()
            cuffed = runner.cuffed if runner.at in extra_visible_hexes else not runner.cuffed
            plan = Plan((hidden_hexes.pop(),), end=True, hold_reason="held")
            runners[seat] = replace(
                runner,
                at=location,
                cuffed=cuffed,
                moves_left=rng.randint(1, 5),
                trail=(hidden_hexes.pop(), location),
                plan=plan,
            )
    sightings = {
        seat: sighting for seat, sighting in state.sightings.items() if seat not in list_team_seats(match, side)
    }
    return copy_match(match, replace(state, runners=runners, sightings=sightings))
