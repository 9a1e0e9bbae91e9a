import random
from math import cos, dist, radians, sin, sqrt

import pytest

from engine.core.hexes import format_hex, get_centre, get_distance, get_hexes_within
from engine.games.scramble.campers import STATS
from engine.games.scramble.terrain import get_board
from engine.games.scramble.vision.sight import MAX_SIGHT_RANGE, Spotter, count_brush_between, get_hexes_between
from engine.games.scramble.vision.spotters import Visibility, get_visibility
from engine.summer.campers import Role
from tests.support.scramble_driver import create_game

COLUMNS = "abcdefghijklm"


def get_cartesian_centre(location):
    across, row = get_centre(location)
    return across / 2, row * sqrt(3) / 2


def clip_crossed_hexes(first, second, offset):
    """Clip the segment, shifted sideways by `offset`, against the six edges of every hex near it."""
    (x, y), (far_x, far_y) = get_cartesian_centre(first), get_cartesian_centre(second)
    dx, dy = far_x - x, far_y - y
    x, y = x - offset * dy, y + offset * dx
    for location in set(get_hexes_within(first, get_distance(first, second) + 1)) & set(
        get_hexes_within(second, get_distance(first, second) + 1)
    ):
        entry_fraction, exit_fraction = 0, 1
        for angle in map(radians, range(0, 360, 60)):
            clearance = (
                0.5
                - (x - get_cartesian_centre(location)[0]) * cos(angle)
                - (y - get_cartesian_centre(location)[1]) * sin(angle)
            )
            slope = dx * cos(angle) + dy * sin(angle)
            if abs(slope) < 1e-12:
                exit_fraction = exit_fraction if clearance > 0 else -1
            else:
                entry_fraction, exit_fraction = (
                    (entry_fraction, min(exit_fraction, clearance / slope))
                    if slope > 0
                    else (max(entry_fraction, clearance / slope), exit_fraction)
                )
        if (exit_fraction - entry_fraction) * dist(get_cartesian_centre(first), get_cartesian_centre(second)) > 1e-4:
            yield location


@pytest.mark.parametrize("first", ["m12", "m13"])
def test_crossed_hexes_match_segment_clipping(first):
    for second in get_hexes_within(first, MAX_SIGHT_RANGE):
        assert set(get_hexes_between(first, second)) == {
            frozenset(clip_crossed_hexes(first, second, offset)) for offset in (1e-8, -1e-8)
        }, second


@pytest.mark.parametrize("seed", range(4))
def test_line_is_invariant_under_reversal_and_rotation(seed):
    rng = random.Random(seed)
    rows = tuple("".join(rng.choices(".bfosp", [12, 4, 1, 1, 1, 1], k=11)) for _ in range(10))
    board, rotated_board = get_board(rows), get_board(tuple(row[::-1] for row in reversed(rows)))
    for _ in range(300):
        ends = [(rng.randrange(11), rng.randrange(1, 11)) for _ in range(2)]
        first, second = (format_hex(*end) for end in ends)
        rotated_ends = (format_hex(10 - column, 11 - row) for column, row in ends)
        assert (
            count_brush_between(board, first, second)
            == count_brush_between(board, second, first)
            == count_brush_between(rotated_board, *rotated_ends)
        )


def test_max_sight_range_equals_longest_possible_range():
    board = get_board(("os",))
    assert (
        max(Spotter("a1", role, watch=True).get_range(board, "b1", target) for role in Role for target in Role)
        == MAX_SIGHT_RANGE
    )


def test_camper_stats_sum_to_eight():
    assert {sum(stats[:4]) for stats in STATS.values()} == {8}


def is_spotted(watcher, target, distance, terrain="", order="b5 a5"):
    """Return whether `watcher`, after moving to a5, spots `target` at `distance` along the row."""
    location = f"{COLUMNS[distance]}5"
    driver = create_game(f"{watcher} {order.split()[0]} revealed", f"{target} {location}", terrain=terrain)
    return driver.play_blue(order)[location] != f"red {target}"


def measure_sight_range(watcher, target="decoy", terrain="", order="a4 a5"):
    """Return the maximum distance at which `watcher` spots `target`. `@` in `terrain` is the target's hex."""
    return max(
        distance
        for distance in range(1, 10)
        if is_spotted(watcher, target, distance, terrain.replace("@", f"{COLUMNS[distance]}5"), order)
    )


@pytest.mark.parametrize(("role", "eyes"), [("ranger", 2), ("anchor", 3), ("tracker", 4)])
def test_vision_stat_determines_eyes(role, eyes):
    assert measure_sight_range(role) == eyes


@pytest.mark.parametrize(("target", "exposure"), [("sprinter", 1), ("ranger", 0), ("decoy", 0), ("shadow", -1)])
def test_stealth_stat_determines_exposure(target, exposure):
    assert measure_sight_range("anchor", target) == 3 + exposure


@pytest.mark.parametrize(
    ("terrain", "cover"), {"trail": 0, "field": -1, "brush": -1, "forest": -2, "boulders": -2, "stream": 1}.items()
)
def test_target_cover_modifies_exposure(terrain, cover):
    assert measure_sight_range("tracker", terrain=f"{terrain} @") == 4 + cover


def test_boulders_and_on_watch_each_add_one_to_eyes():
    assert measure_sight_range("anchor", terrain="boulders a5") == 4
    assert create_game("anchor a5 up", "decoy f5", terrain="boulders a5").play_blue("stay a5")["f5"] is None
    assert create_game("anchor a5 up", "decoy g5", terrain="boulders a5").play_blue("stay a5")["g5"]


def test_on_watch_persists_until_camper_moves():
    driver = create_game("anchor a5 up")
    assert not driver.advance_round().get_piece("a5").watch
    assert driver.play_blue("stay a5").advance_round().advance_round().get_piece("a5").watch
    assert not driver.play_blue("a5 b5 a5").get_piece("a5").watch


def test_each_intervening_brush_reduces_range_by_one():
    assert measure_sight_range("tracker", terrain="brush b5") == 3
    assert measure_sight_range("tracker", "sprinter", terrain="brush b5 c5") == 3


@pytest.mark.parametrize("terrain", ["forest", "boulders"])
def test_forest_and_boulders_block_sight(terrain):
    assert measure_sight_range("tracker", terrain=f"{terrain} b5") == 1


def test_ponds_fields_and_blocks_do_not_block_sight():
    assert (
        create_game("tracker a4 up, decoy d5", "decoy e5", terrain="pond b5, field c5").play_blue("a4 a5")["e5"] is None
    )


def test_line_along_edge_uses_clearer_side():
    assert create_game("anchor g4 up", "decoy g6", terrain="forest g5").play_blue("stay g4")["g6"] is None
    assert create_game("anchor g4 up", "decoy g6", terrain="forest g5 h5").play_blue("stay g4")["g6"]


def test_adjacent_block_is_always_spotted():
    assert measure_sight_range("ranger", "shadow", "forest @") == 1


def test_hidden_blocks_do_not_spot():
    assert create_game("lookout c5", "decoy e5").play_blue("c5 d5")["e5"] == "red decoy"


def test_spotted_decoy_returns_to_supply():
    driver = create_game("anchor a5", "decoy d5").play_blue("run a5")
    assert (driver["d5"], driver.get_supply("red")) == (None, 1)


def test_spotting_cascades_without_identifying_spotter():
    driver = create_game("shadow a5, decoy g5", "ranger e5").play_blue("run a5; end")
    assert (driver["e5"], driver["g5"], driver["a5"]) == ("red ranger up", None, "blue shadow revealed")
    assert "Shadow" not in driver.get_event_text("red")


def test_spotting_checks_only_move_destination():
    assert create_game("decoy d5", "ranger f7 up").play_blue("d5 e5 e4")["e4"] == "blue decoy"


def test_eagle_eye_identifies_lookout_only_when_needed():
    for location, lookout in (("c5", "blue lookout revealed"), ("e5", "blue lookout up")):
        driver = create_game("lookout a4 revealed", f"decoy {location}", terrain="brush b5").play_blue("a4 a5")
        assert (driver[location], driver["a5"]) == (None, lookout)


def test_sniff_tests_block_once_per_turn_and_identifies_tracker():
    driver = create_game("tracker a5 revealed", "decoy d5, shadow c6", terrain="forest d5 c6").play_blue("sniff d5")
    assert (driver.get_piece("d5", "blue").decoy, driver["d5"], driver["a5"]) == (True, "red decoy", "blue tracker up")
    assert "already" in driver.assert_order_rejected("sniff c6")
    assert driver.advance_round().play_blue("sniff c6").get_piece("c6", "blue").decoy is False


@pytest.mark.parametrize(("location", "terrain"), [("e5", ""), ("d5", "forest b5")])
def test_sniff_requires_clear_line_within_three_hexes(location, terrain):
    assert "clear line" in create_game("tracker a5 up", f"decoy {location}", terrain=terrain).assert_order_rejected(
        f"sniff {location}"
    )


def list_visibilities(red, blue="decoy k5"):
    view = create_game(blue, red).get_view("blue")
    return [get_visibility(view, view.pieces["k5"], f"{COLUMNS[distance]}5") for distance in range(2, 6)]


def test_visibility_is_uncertain_when_enemy_role_is_unknown():
    assert list_visibilities("anchor a5 revealed") == [
        Visibility.YES,
        Visibility.MAYBE,
        Visibility.MAYBE,
        Visibility.NO,
    ]
    assert list_visibilities("anchor a5 up") == [Visibility.YES, Visibility.YES, Visibility.NO, Visibility.NO]
    assert list_visibilities("anchor a5") == [Visibility.NO] * 4
    assert list_visibilities("anchor a5 up", "shadow k5") == [
        Visibility.YES,
        Visibility.NO,
        Visibility.NO,
        Visibility.NO,
    ]


def test_located_roles_are_excluded_from_visibility_estimate():
    assert list_visibilities("anchor a5 revealed, lookout jailed, tracker a12 up") == [
        Visibility.YES,
        Visibility.MAYBE,
        Visibility.NO,
        Visibility.NO,
    ]


def test_decoy_warning_requires_certain_visibility():
    match = create_game("decoy e5", "anchor a5 revealed").match
    assert "enemy sight" in match.find_warning("blue", "e5 c5")
    assert match.find_warning("blue", "e5 d5") is None


def test_why_explains_calculation_from_viewer_knowledge():
    driver = create_game(
        "shadow d5, decoy a7", "tracker a5 revealed", turn="red", terrain="brush b5, field d5, forest a6"
    )
    assert driver.build_menu("blue", "why d5").text.splitlines() == [
        "Blue's Shadow on d5: Exposure −2 (its own −1, field −1).",
        "- **Not seen** by the camper on a5: Eyes 2 to 4 + Exposure −2 − 1 Brush (unless it has Eagle Eye) "
        "= Range −1 to 2, at distance 3.",
    ]
    assert "**Not spotted** by the Tracker" in driver.build_menu("red", "why d5").text
    assert "off the board" in driver.build_menu("blue", "why z9").text
    assert "why d5" in [choice.text for choice in driver.build_menu("blue", "why").rows[0].choices]
    assert driver.build_menu("blue").rows[0].choices[0].text == "why"


def test_why_names_blocking_terrain():
    assert (
        "blocked by forest on b5"
        in create_game("", "tracker a5 up", terrain="forest b5").build_menu("blue", "why c5").text
    )


@pytest.mark.parametrize(
    ("order", "expects_warning"),
    [
        ("stay e5 split d5", True),
        ("stay e5 split f5", False),
        ("stay d6 split e6 swap", True),
        ("stay d6 split e6", False),
        ("shell c4 e4", True),
        ("shell c4 e4 fake", False),
        ("runner a1", True),
        ("runner m1", False),
    ],
)
def test_decoy_warning_covers_split_shell_and_runner(order, expects_warning):
    blue = "captain m2, ranger e5 up, trickster d6 up, shadow c4, decoy e4, supply 1"
    driver = create_game(blue, "anchor a5 up, sprinter a2 up, captain b7 up", terrain="field e5", camp_runner=True)
    assert bool(driver.match.find_warning("blue", order)) == expects_warning


def test_why_accepts_origin_and_destination():
    driver = create_game("sprinter g5 up", "anchor a5 up")
    assert "`why g5 e5`" in driver.assert_order_rejected("g5 e5 hide")
    assert "**Seen**" in driver.build_menu("blue", "why g5 e5").text
    assert "**Not seen**" in driver.build_menu("blue", "why e5").text
    assert "no block on h5" in driver.build_menu("blue", "why h5 e5").text
