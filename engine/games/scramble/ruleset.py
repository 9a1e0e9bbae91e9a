"""The `Ruleset` definition of Scramble."""

from engine.core.formatting import format_count
from engine.core.ruleset import Ruleset
from engine.games.scramble import notation, reducer, scenario, status, validation, visibility
from engine.games.scramble.ai import easy, hard
from engine.games.scramble.events import ScramblePayload
from engine.games.scramble.orders import Order
from engine.games.scramble.presentation import board_actions, describe, legend, menus
from engine.games.scramble.state import State
from engine.games.scramble.terrain import DEFAULT_MAP, MAP_CATALOG
from engine.games.scramble.view import View
from engine.summer.ruleset import build_shared_ruleset_fields

SCRAMBLE = Ruleset[State, View, Order](
    name="scramble",
    title="Summer Camp Scramble",
    version=2,
    state_type=State,
    view_type=View,
    payload_type=ScramblePayload,
    start_game=scenario.start_game,
    get_default_options=scenario.get_default_options,
    build_view=visibility.build_view,
    apply_order=reducer.apply_order,
    reset_secrets=scenario.reset_secrets,
    reshuffle=scenario.reshuffle_piles,
    parse_order=notation.parse_order,
    format_order=notation.format_order,
    validate_order=validation.validate_order,
    find_warning=validation.find_warning,
    get_status=status.get_status,
    build_menu=menus.build_menu,
    list_board_actions=board_actions.list_board_actions,
    describe_legend=legend.describe_legend,
    variants={"camp runner": {"camp_runner": True}}
    | {format_count(number, "decoy"): {"decoys": number} for number in range(1, 7)},
    query_keywords=("why",),
    describe_view=describe.describe_view,
    choose_default_order=status.choose_default_order,
    standing_order_options=status.STANDING_ORDER_OPTIONS,
    choose_standing_order=status.choose_standing_order,
    ai_players={"easy": easy.choose_order, "hard": hard.choose_order},
    **build_shared_ruleset_fields(MAP_CATALOG, DEFAULT_MAP),
)
