"""Initial state, from a generated setup or a given position."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.core.input_validation import convert_value
from engine.core.maps import MapTable
from engine.core.randomness import KeyedRandom
from engine.core.ruleset import Scenario, Transition
from engine.core.sides import Side
from engine.core.turn_limits import LimitOptions, build_default_options
from engine.games.scramble.campers import DEFAULT_DECOY_COUNT, MAX_STARTING_DECOYS, TEAM_SIZE
from engine.games.scramble.rules import cards, turns
from engine.games.scramble.state import Deck, State, Turn
from engine.games.scramble.state_builder import StateBuilder
from engine.games.scramble.terrain import DEFAULT_MAP, MAP_CATALOG
from engine.summer.positions import Position, SideTable, load_position
from engine.summer.rules import setup

_STANCE_ATTRIBUTES = {"revealed": {"up": True}, "up": {"up": True, "identified": True}}

_HEXES_PER_ROUND = 2.7
"""The map area for each round of the default turn limit, calibrated by self-play."""


class _SideTable(SideTable):
    hand: tuple[int, ...] | None = None
    deck: tuple[int, ...] | None = None


class _Options(LimitOptions):
    decoys: Annotated[int, Meta(ge=1, le=6)] = DEFAULT_DECOY_COUNT
    camp_runner: bool = False


class _Scenario(Struct, forbid_unknown_fields=True):
    map: str | MapTable = DEFAULT_MAP
    position: Position[_SideTable] | None = None
    options: _Options = msgspec.field(default_factory=_Options)


def get_default_options(scenario: Scenario) -> dict[str, Any]:
    rows = MAP_CATALOG.load_rows(convert_value(scenario, _Scenario, "scramble").map)
    return build_default_options(rows, _HEXES_PER_ROUND)


def start_game(scenario: Scenario, rng: KeyedRandom) -> Transition[State]:
    config = convert_value(scenario, _Scenario, "scramble")
    options, rows, decks = config.options, MAP_CATALOG.load_rows(config.map), dict.fromkeys(Side, Deck())
    empty_state = State(
        rows,
        Turn(0, Side.BLUE),
        {},
        {},
        decks=decks,
        camp_runner=options.camp_runner,
        turn_limit=options.turn_limit,
        tie_break=options.create_scores(),
    )
    builder = StateBuilder(empty_state, Side.BLUE, rng)
    if position := config.position:
        first_side = load_position(builder, position, _STANCE_ATTRIBUTES)
        for side, table in zip(Side, (position.blue, position.red), strict=True):
            cards.deal_cards(builder, side, table.hand, table.deck)
        turns.begin_turn(builder, first_side)
    else:
        starting_decoy_count = min(options.decoys, MAX_STARTING_DECOYS)
        setup.generate_setup(builder, TEAM_SIZE, starting_decoy_count, options.decoys - starting_decoy_count)
    return Transition(builder.state, tuple(builder.events))


def reset_secrets(state: State, rng: KeyedRandom) -> Transition[State]:
    builder = StateBuilder(state, Side.BLUE, rng)
    if state.turn.number:
        for side in Side:
            cards.reshuffle_deck(builder, side, includes_hand=state.turn.number == 1)
    else:
        setup.regenerate_setup(builder)
    return Transition(builder.state, tuple(builder.events))


def reshuffle_piles(state: State, rng: KeyedRandom) -> State:
    builder = StateBuilder(state, Side.BLUE, rng)
    for side in builder.decks:
        cards.reshuffle_deck(builder, side, includes_hand=False)
    return replace(state, decks=builder.decks)
