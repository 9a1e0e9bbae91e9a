"""The initial state: runners at their bases, or as the scenario's `position` specifies."""

import re
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from engine.core.errors import InvalidScenarioError
from engine.core.events import Seat
from engine.core.formatting import format_list
from engine.core.hexes import HEX_PATTERN
from engine.core.input_validation import convert_value
from engine.core.maps import MapTable
from engine.core.randomness import KeyedRandom
from engine.core.ruleset import Scenario, Transition
from engine.core.sides import Side, get_side
from engine.core.turn_limits import LimitOptions, build_default_options
from engine.games.mission import turns
from engine.games.mission.runners import TEAM_SIZES, Condition, Runner, get_lineup
from engine.games.mission.state import State
from engine.games.mission.state_builder import StateBuilder
from engine.games.mission.terrain import DEFAULT_MAP, MAP_CATALOG

_RUNNER_PATTERN = re.compile(rf"(?:({HEX_PATTERN})( flag)?|(out|skull))( cuffed)?|(jailed)")
_HEXES_PER_ROUND = 14
"""The map area for each round of the default turn limit, calibrated by self-play."""


class _Options(LimitOptions):
    team_size: Annotated[int, Meta(ge=min(TEAM_SIZES), le=max(TEAM_SIZES))] = min(TEAM_SIZES)


class _Scenario(Struct, forbid_unknown_fields=True):
    map: str | MapTable = DEFAULT_MAP
    position: dict[str, str] = {}
    options: _Options = msgspec.field(default_factory=_Options)


def get_seats(scenario: Scenario) -> dict[Seat, str]:
    return {
        seat: side.value
        for seat, side in get_lineup(convert_value(scenario, _Scenario, "mission").options.team_size).items()
    }


def get_default_options(scenario: Scenario) -> dict[str, Any]:
    rows = MAP_CATALOG.load_rows(convert_value(scenario, _Scenario, "mission").map)
    return build_default_options(rows, _HEXES_PER_ROUND)


def start_game(scenario: Scenario, _: KeyedRandom) -> Transition[State]:
    config = convert_value(scenario, _Scenario, "mission")
    seats = list(get_lineup(config.options.team_size))
    position = {key.lower(): " ".join(text.lower().split()) for key, text in config.position.items()}
    first_seat = position.pop("turn", seats[0])
    if unknown_seats := {first_seat, *position} - {*seats}:
        raise InvalidScenarioError(
            f"position: {min(unknown_seats)[:20]!r} is not a seat; they are {format_list(seats)}"
        )
    runners = dict.fromkeys(seats, Runner())
    builder = StateBuilder(
        State(
            MAP_CATALOG.load_rows(config.map),
            runners,
            {},
            seats.index(first_seat),
            config.options.turn_limit,
            tie_break=config.options.create_scores(),
        )
    )
    for seat, text in position.items():
        _place_runner(builder, seat, text)
    for seat in seats:
        if seat not in position:
            builder.update_runner(seat, at=builder.get_spawn_hex(get_side(seat)))
    for side in Side:
        team = builder.get_team(side).values()
        if sum(runner.carrying for runner in team) > 1 or all(runner.is_jailed_or_pending for runner in team):
            raise InvalidScenarioError(
                f"position: {side.title()} needs a runner out of jail, and can have only one carrier"
            )
    turns.advance_turn(builder)
    return builder.build_transition()


def _place_runner(builder: StateBuilder, seat: Seat, text: str) -> None:
    if not (regex_match := _RUNNER_PATTERN.fullmatch(text)):
        raise InvalidScenarioError(
            f'position.{seat}: write "h5", "h5 flag", "out" or "skull", then "cuffed" if so; or "jailed"'
        )
    location, flag, condition, cuffed, jailed = regex_match.groups()
    if jailed:
        builder.update_runner(
            seat, condition=Condition.JAILED, cuffed=True, at=builder.get_empty_cell(get_side(seat).enemy)
        )
    elif violation := location and (
        builder.board.find_entry_violation(location)
        or (builder.find_occupant(location) and f"{location} already holds a runner")
    ):
        raise InvalidScenarioError(f"position.{seat}: {violation}")
    else:
        builder.runners[seat] = Runner(location, Condition(condition or Condition.FREE), bool(flag), bool(cuffed))
