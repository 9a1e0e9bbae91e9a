"""Builds the initial state, from a generated setup or a given position."""

from typing import Any

import msgspec
from msgspec import Struct

from engine.core.input_validation import convert_value
from engine.core.maps import MapTable
from engine.core.randomness import KeyedRandom
from engine.core.ruleset import Scenario, Transition
from engine.core.sides import Side
from engine.core.turn_limits import LimitOptions, build_default_options
from engine.games.camp.campers import SPARE_DECOYS, STARTING_DECOYS, TEAM_SIZE
from engine.games.camp.rules import turns
from engine.games.camp.state import State, Turn
from engine.games.camp.state_builder import StateBuilder
from engine.games.camp.terrain import DEFAULT_MAP, MAP_CATALOG
from engine.summer.positions import Position, SideTable, load_position
from engine.summer.rules import setup

_HEXES_PER_ROUND = 3.1
"""The map area for each round of the default turn limit, calibrated by self-play."""


class _Scenario(Struct, forbid_unknown_fields=True):
    map: str | MapTable = DEFAULT_MAP
    position: Position[SideTable] | None = None
    options: LimitOptions = msgspec.field(default_factory=LimitOptions)


def get_default_options(scenario: Scenario) -> dict[str, Any]:
    rows = MAP_CATALOG.load_rows(convert_value(scenario, _Scenario, "camp").map)
    return build_default_options(rows, _HEXES_PER_ROUND)


def start_game(scenario: Scenario, rng: KeyedRandom) -> Transition[State]:
    parsed_scenario = convert_value(scenario, _Scenario, "camp")
    options, rows = parsed_scenario.options, MAP_CATALOG.load_rows(parsed_scenario.map)
    builder = StateBuilder(
        State(rows, Turn(0, Side.BLUE), {}, {}, turn_limit=options.turn_limit, tie_break=options.create_scores()),
        Side.BLUE,
        rng,
    )
    if parsed_scenario.position:
        turns.begin_turn(builder, load_position(builder, parsed_scenario.position, {"up": {"up": True}}))
    else:
        setup.generate_setup(builder, TEAM_SIZE, STARTING_DECOYS, SPARE_DECOYS)
    return Transition(builder.state, tuple(builder.events))


def reset_secrets(state: State, rng: KeyedRandom) -> Transition[State]:
    builder = StateBuilder(state, Side.BLUE, rng)
    if not state.turn.number:
        setup.regenerate_setup(builder)
    return Transition(builder.state)
