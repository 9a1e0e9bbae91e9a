import pytest

from engine.core.errors import InvalidScenarioError
from engine.core.hexes import format_hex, get_coordinates
from engine.core.sides import Side
from engine.games.mission.terrain import DEFAULT_MAP, MAP_CATALOG, compute_routes, get_board
from engine.records.replay import Replay
from engine.records.toml_format import Record
from engine.registry import RULESETS
from tests.support.mission_driver import build_map

FORDS = get_board(MAP_CATALOG.load_rows(DEFAULT_MAP))
UPLOADS = {name: RULESETS[name].upload_types["map"] for name in ("camp", "mission")}


def get_scenario_error(**scenario):
    with pytest.raises(InvalidScenarioError) as error_info:
        Replay(Record("mission", **scenario))
    return str(error_info.value)


def rotate_half_turn(location):
    row, column = get_coordinates(location)
    return format_hex(16 + column % 2 - row, 24 - column)


def test_default_map_flag_and_base_locations():
    assert [get_landmark(side) for get_landmark in (FORDS.get_flag_hex, FORDS.get_base_hex) for side in Side] == [
        "i22",
        "i2",
        "b22",
        "p2",
    ]


def test_default_map_and_spawn_hexes_are_rotationally_symmetric():
    for location, terrain in FORDS.terrain.items():
        assert FORDS.terrain[rotate_half_turn(location)] is terrain
        assert FORDS.zones[rotate_half_turn(location)] is (FORDS.zones[location] and FORDS.zones[location].enemy)
    assert [*map(rotate_half_turn, FORDS.list_spawn_hexes(Side.RED))] == FORDS.list_spawn_hexes(Side.BLUE)


def test_default_map_route_lengths_favour_carrier_by_one_move():
    assert (
        len(compute_routes(FORDS, "i22", frozenset())["i2"]),
        len(compute_routes(FORDS, "b22", frozenset())["i2"]),
    ) == (10, 11)


def build_edited_map(old, new):
    return {"rows": build_map()["rows"].replace(old, new, 1)}


@pytest.mark.parametrize(
    ("map_value", "expected_error"),
    [
        ("atlantis", "shipped maps are"),
        ({"rows": ""}, "0 rows"),
        (build_edited_map("x.x", "x."), "row a: it has 22 hexes, and row b has 23"),
        (build_edited_map("*", "?"), "row i: '?' is not a terrain"),
        ({"rows": "." * 27}, "limit is 26 columns"),
        ({"rows": ".\n" * 27}, "26 rows"),
        (build_edited_map("*", "."), "Red's zone (the left half) needs one flag"),
        (build_map("base k20"), "row k: Blue's zone (the right half) needs one base ('b'), and has b22 and k20"),
        (build_map("field c3 c4"), "needs 2 jail cells"),
        (build_map("jail i12"), "row i: the jail on i12 is in neither zone"),
        (build_map("jail h22 j22 i21 j21 i23 j23"), "row i: no route leads from b22 to Blue's flag on i22"),
        (build_map("jail o2 q2 p1 q1 p3 q3"), "row p: there is no room"),
        ({"rows": "jjx*b..b*jj\nxxx........"}, "no route leads from a8 to Red's jail"),
    ],
)
def test_invalid_map_error_names_row_and_cause(map_value, expected_error):
    assert expected_error in get_scenario_error(map=map_value)


@pytest.mark.parametrize(
    ("scenario", "expected_error"),
    [
        ({"options": {"team_size": 1}}, "team_size"),
        ({"options": {"team_size": 4}}, "team_size"),
        ({"position": {"r3": "h5"}}, "not a seat"),
        ({"position": {"r1": "nowhere"}}, "position.r1"),
        ({"position": {"r1": "c3"}}, "jail cell"),
        ({"position": {"r1": "h5", "b1": "h5"}}, "already holds"),
        ({"position": {"r1": "jailed", "r2": "jailed"}}, "out of jail"),
        ({"position": {"r1": "h5 flag", "r2": "h6 flag"}}, "one carrier"),
    ],
)
def test_invalid_option_or_position_is_rejected(scenario, expected_error):
    assert expected_error in get_scenario_error(**scenario)


def extract_rows(text):
    return text.split('"""')[1]


FILE_VARIANTS = {
    "notepad": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "fenced": lambda text: f"```toml\n{text}```",
    "bare": extract_rows,
    "bare with a comment": lambda text: f"# size = 'large'\n{extract_rows(text)}",
    "capitals and tabs": lambda text: extract_rows(text).upper().replace(" ", "\t"),
    "ellipses": lambda text: extract_rows(text).replace(" ", "").replace("...", "…"),
}


@pytest.mark.parametrize("rules", UPLOADS)
@pytest.mark.parametrize("transform", FILE_VARIANTS.values(), ids=FILE_VARIANTS)
def test_builtin_map_parses_identically_in_each_file_variant(rules, transform):
    for name, text in UPLOADS[rules].sample_files.items():
        uploaded = Replay(Record(rules, map=UPLOADS[rules].parse_file(transform(text))))
        shipped = Replay(Record(rules, map=name.removesuffix(".toml")))
        assert uploaded.match.state.game_state.rows == shipped.match.state.game_state.rows


@pytest.mark.parametrize(
    ("text", "expected_error"),
    [("{\\rtf1\\ansi ...}", "plain text"), ('rows = """\n...', "Unterminated"), ('name = "x"', "`rows`")],
)
def test_invalid_map_file_error_names_cause(text, expected_error):
    with pytest.raises(InvalidScenarioError, match=expected_error):
        UPLOADS["mission"].parse_file(text)
