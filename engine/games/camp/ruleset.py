"""The `Ruleset` of Summer Camp."""

from engine.core.ruleset import Ruleset
from engine.games.camp import notation, reducer, scenario, standing_orders, status, validation, visibility
from engine.games.camp.ai import easy, hard
from engine.games.camp.events import CampPayload
from engine.games.camp.orders import Order
from engine.games.camp.presentation import board_actions, describe, legend, menus
from engine.games.camp.state import State
from engine.games.camp.terrain import DEFAULT_MAP, MAP_CATALOG
from engine.games.camp.view import View
from engine.summer.ruleset import build_shared_ruleset_fields

CAMP = Ruleset[State, View, Order](
    name="camp",
    title="Summer Camp",
    version=2,
    state_type=State,
    view_type=View,
    payload_type=CampPayload,
    start_game=scenario.start_game,
    get_default_options=scenario.get_default_options,
    build_view=visibility.build_view,
    apply_order=reducer.apply_order,
    reset_secrets=scenario.reset_secrets,
    parse_order=notation.parse_order,
    format_order=notation.format_order,
    validate_order=validation.validate_order,
    find_warning=validation.find_warning,
    get_status=status.get_status,
    build_menu=menus.build_menu,
    list_board_actions=board_actions.list_board_actions,
    describe_legend=legend.describe_legend,
    describe_view=describe.describe_view,
    choose_default_order=standing_orders.choose_default_order,
    standing_order_options=standing_orders.STANDING_ORDER_OPTIONS,
    choose_standing_order=standing_orders.choose_standing_order,
    ai_players={"easy": easy.choose_order, "hard": hard.choose_order},
    **build_shared_ruleset_fields(MAP_CATALOG, DEFAULT_MAP),
)
