import pytest

from engine.ai.simulation import SimulationConfig, simulate_game
from engine.core.errors import InvalidScenarioError
from engine.core.match import Match
from engine.core.randomness import KeyedRandom
from engine.games.scramble.ruleset import SCRAMBLE
from engine.games.scramble.terrain import MAP_CATALOG, Terrain
from tests.support.scramble_driver import build_map, build_position, create_game


@pytest.mark.parametrize("name", SCRAMBLE.map_names)
def test_bundled_map_is_symmetric_and_uploadable(name):
    rows, upload = MAP_CATALOG.load_rows(name), SCRAMBLE.upload_types["map"]
    assert rows == tuple(row[::-1] for row in reversed(rows))
    assert (
        Match.start_game(SCRAMBLE, {"map": upload.parse_file(upload.sample_files[f"{name}.toml"])}, KeyedRandom(""))[0]
        .get_view("blue")
        .rows
        == rows
    )


def test_default_map_is_first_and_has_all_terrains():
    assert set("".join(MAP_CATALOG.load_rows(SCRAMBLE.map_names[0]))) == set(Terrain)
    assert Match.start_game(SCRAMBLE, {}, KeyedRandom(""))[0].get_view("blue").rows == MAP_CATALOG.load_rows(
        SCRAMBLE.map_names[0]
    )


@pytest.mark.parametrize(
    ("scenario", "expected_message"),
    [
        ({"map": "meadow"}, "brook, pinewood and quick"),
        ({"map": {"rows": "..m\n..."}}, "'m' is not a terrain"),
        ({"map": {"rows": "...\n..\n...\n..."}}, "row 2"),
        ({"map": build_map(height=11)}, "even number"),
        ({"map": build_map(height=8)}, "no room"),
        ({"map": build_map("pond c1")}, "home lines"),
        ({"map": build_map("pond " + " ".join(f"{column}6" for column in "abcdefghijklm"))}, "no room"),
        ({"options": {"decoys": 0}}, "decoys"),
        ({"options": {"decoys": 7}}, "decoys"),
        ({"options": {"camp_runner": "maybe"}}, "camp_runner"),
        ({"options": {"bushes": True}}, "bushes"),
        ({"position": build_position("ranger c4 sideways")}, '"c4 revealed"'),
        ({"position": build_position("ranger g9 revealed flag")}, '"c4 up flag"'),
        ({"position": build_position("ranger a3")}, "pond"),
        ({"position": build_position("ranger a1")}, "already holds"),
        ({"position": build_position("ranger c4 up flag")}, "already won"),
        ({"position": build_position("goalie c4")}, "goalie"),
        ({"position": build_position("hand 4 4")}, "hand and deck"),
        ({"position": build_position("hand 5")}, "hand and deck"),
        ({"position": build_position("hand 0 1 1 2")}, "at most 3"),
        ({"position": build_position("deck 0 1")}, "hand and deck"),
    ],
)
def test_invalid_scenario_error_names_cause(scenario, expected_message):
    with pytest.raises(InvalidScenarioError, match=expected_message):
        Match.start_game(SCRAMBLE, scenario, KeyedRandom(""))


def test_position_supports_hidden_revealed_and_identified_campers():
    driver = create_game("ranger c4, shadow e4 revealed, anchor g4 up")
    pieces = [driver.get_piece(location, "red") for location in ("c4", "e4", "g4")]
    assert [(piece.up, piece.role) for piece in pieces] == [(False, None), (True, None), (True, "anchor")]


@pytest.mark.parametrize("game_index", range(2))
def test_hard_ai_beats_random_ai_on_either_side(game_index):
    result = simulate_game(SimulationConfig("scramble", ("hard", "random"), "test", {}, 60), game_index)
    assert result.outcome.winner == result.sides[0]
