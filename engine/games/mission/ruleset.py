"""The `Ruleset` of Mission: CAPTURE."""

from msgspec.structs import replace

from engine.core.ruleset import Ruleset, load_pages
from engine.core.sides import TEAM_EMOJIS
from engine.games.mission import notation, reducer, scenario, status, validation
from engine.games.mission.ai import easy, hard
from engine.games.mission.events import MissionPayload
from engine.games.mission.notation import Order
from engine.games.mission.presentation import board_actions, describe, legend, menus
from engine.games.mission.runners import TEAM_SIZES
from engine.games.mission.state import State
from engine.games.mission.terrain import DEFAULT_MAP, MAP_CATALOG
from engine.games.mission.view import View, build_view

MISSION = Ruleset[State, View, Order](
    name="mission",
    title="Mission: CAPTURE",
    objective="Cross the fog to the enemy's flag, and carry it back to your own. Land on an enemy to tag them.",
    version=2,
    rule_pages=load_pages(__package__),
    map_names=MAP_CATALOG.list_map_names(DEFAULT_MAP),
    team_emojis=TEAM_EMOJIS,
    state_type=State,
    view_type=View,
    payload_type=MissionPayload,
    get_seats=scenario.get_seats,
    start_game=scenario.start_game,
    get_default_options=scenario.get_default_options,
    build_view=build_view,
    apply_order=reducer.apply_order,
    reset_secrets=reducer.reset_secrets,
    end_game=lambda state, outcome: replace(state, outcome=outcome),
    parse_order=notation.parse_order,
    format_order=notation.format_order,
    validate_order=validation.validate_order,
    find_warning=validation.find_warning,
    get_status=status.get_status,
    build_menu=menus.build_menu,
    list_board_actions=board_actions.list_board_actions,
    describe_legend=legend.describe_legend,
    describe_view=describe.describe_view,
    choose_default_order=lambda view, _: status.get_prepared_order(view) or ("end" if view.is_own_turn else "plan end"),
    defer_prepared_orders=reducer.defer_prepared_orders,
    get_prepared_order=status.get_prepared_order,
    ai_players={"easy": easy.choose_order, "hard": hard.choose_order},
    team_sizes=TEAM_SIZES,
    upload_types={"map": MAP_CATALOG.upload_type},
)
