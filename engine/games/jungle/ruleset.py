"""The jungle's `Ruleset`."""

from msgspec.structs import replace

from engine.core.ruleset import Ruleset, UploadType, load_pages
from engine.core.sides import TEAM_EMOJIS
from engine.games.jungle import ai, arena, notation, reducer, validation
from engine.games.jungle.characters import roster
from engine.games.jungle.characters.redaction import JungleRedaction
from engine.games.jungle.characters.sheets import TEAM_SIZES
from engine.games.jungle.events import JunglePayload
from engine.games.jungle.orders import Order
from engine.games.jungle.presentation import board_actions, describe, legend, menus, summary
from engine.games.jungle.rules import adjustments, roleplay, setup
from engine.games.jungle.state import State
from engine.games.jungle.view import View, build_view, get_status

JUNGLE = Ruleset[State, View, Order](
    name="jungle",
    title="The Jungle",
    objective="Spot the zone that hides the enemy's flag, grab it, and carry it back to your base.",
    version=2,
    rule_pages=load_pages(__package__),
    map_names=(),
    team_emojis=TEAM_EMOJIS,
    state_type=State,
    view_type=View,
    payload_type=JunglePayload,
    get_seats=setup.get_seats,
    start_game=setup.start_game,
    build_view=build_view,
    apply_order=reducer.apply_order,
    reset_secrets=setup.reset_secrets,
    end_game=lambda state, outcome: replace(state, outcome=outcome),
    parse_order=notation.parse_order,
    format_order=notation.format_order,
    validate_order=validation.validate_order,
    expand_order=roleplay.expand_order,
    get_status=get_status,
    build_menu=menus.build_menu,
    list_board_actions=board_actions.list_board_actions,
    describe_legend=legend.describe_legend,
    describe_view=describe.describe_view,
    summarise_events=summary.summarise_events,
    choose_default_order=lambda view, stream: "lock",
    ai_players={"easy": ai.choose_easy_order, "hard": ai.choose_hard_order},
    team_sizes=TEAM_SIZES,
    upload_types={
        "arena": UploadType((".toml",), arena.parse_arena, {"arena.toml": arena.SAMPLE_ARENA}),
        "roster": UploadType(
            (".csv", ".tsv", ".txt", ".xlsx"), roster.parse_roster, {"roster.csv": roster.SAMPLE_ROSTER}
        ),
    },
    apply_adjustment=adjustments.apply_adjustment,
    build_redaction=JungleRedaction,
    get_reusable_setup_order=setup.get_reusable_setup_order,
)
