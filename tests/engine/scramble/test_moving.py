import pytest

from tests.support.scramble_driver import create_game


@pytest.mark.parametrize("block", ["ranger", "decoy"])
def test_hidden_block_moves_two_hexes_regardless_of_terrain(block):
    driver = create_game(f"{block} c5", terrain="forest d5, stream e5")
    assert "at most 2 hexes" in driver.assert_order_rejected("c5 f5")
    assert driver.play_blue("c5 d5 e5")["e5"] == f"blue {block}"


@pytest.mark.parametrize("order", ["c5 d5", "run c5 d5"])
def test_move_rejects_pond_and_occupied_hex(order):
    assert "pond" in create_game("ranger c5", terrain="pond d5").assert_order_rejected(order)
    assert "already holds" in create_game("ranger c5, decoy d5").assert_order_rejected(order)


@pytest.mark.parametrize("landmark", ["flag", "tent", "jail"])
def test_hidden_block_cannot_enter_landmark(landmark):
    assert "only a face-up camper" in create_game("ranger g7", f"{landmark} g8").assert_order_rejected("g7 g8")


@pytest.mark.parametrize(
    ("role", "mp"),
    {
        "captain": 4,
        "sprinter": 5,
        "shadow": 3,
        "lookout": 4,
        "anchor": 4,
        "trickster": 4,
        "tracker": 4,
        "ranger": 5,
    }.items(),
)
def test_breaking_cover_reveals_camper_and_grants_full_mp(role, mp):
    driver, columns = create_game(f"{role} a5"), "abcdefg"
    assert f"has {mp}" in driver.assert_order_rejected(f"run a5 {columns[mp + 1]}5")
    assert driver.play_blue(f"run a5 {columns[mp]}5")[f"{columns[mp]}5"] == f"blue {role} revealed"


def test_decoy_cannot_break_cover():
    assert "decoy cannot" in create_game("decoy c5").assert_order_rejected("run c5 d5")


@pytest.mark.parametrize(
    ("terrain", "cost"),
    {"meadow": 1, "trail": 1, "bridge": 1, "field": 2, "brush": 2, "forest": 3, "boulders": 3, "stream": 3}.items(),
)
def test_revealed_camper_pays_terrain_cost(terrain, cost):
    driver = create_game("anchor c5 up", terrain=f"{terrain} d5")
    assert f"costs {cost + 4} MP" in driver.assert_order_rejected("c5 d5 e5 f5 g5 h5")


def test_one_hex_move_is_always_affordable_with_full_mp():
    driver = (
        create_game("shadow g7 up", "anchor h7 up", turn="red", terrain="forest g6 f7")
        .play_red("tag h7 g7")
        .play_cards(4, 0)
        .play_red("end")
    )
    assert "has 2" in driver.assert_order_rejected("g7 f6 g6")
    assert driver.play_blue("g7 g6")["g6"]


@pytest.mark.parametrize("landmark", ["flag", "tent", "jail"])
def test_move_stops_on_enemy_landmark(landmark):
    assert "stops short" in create_game("ranger f8 up", f"{landmark} g8").assert_order_rejected("f8 g8 h8")


def test_camper_can_cross_but_not_end_on_own_marker():
    driver = create_game("ranger a3 up")
    assert "not end a move" in driver.assert_order_rejected("a3 b3")
    assert driver.play_blue("a3 b3 c3")["c3"]


def test_adjacent_enemy_does_not_stop_move():
    assert create_game("ranger c8 up", "anchor e9 up").play_blue("c8 d8 e8 f8 g8")["g8"]


def test_breakaway_discounts_one_field_or_brush():
    driver = create_game("sprinter a5 up", terrain="field b5, brush c5")
    assert "costs 6" in driver.assert_order_rejected("a5 b5 c5 d5 e5 f5")
    assert driver.play_blue("a5 b5 c5 d5 e5")["e5"]


def test_trailblazer_caps_terrain_cost_at_two():
    driver = create_game("ranger a5 up", terrain="forest b5, boulders c5, stream d5")
    assert "costs 6" in driver.assert_order_rejected("a5 b5 c5 d5")
    assert driver.play_blue("a5 b5 c5")["c5"]


@pytest.mark.parametrize(
    ("role", "ability", "terrain"), [("sprinter", "breakaway", "field"), ("ranger", "trailblazer", "forest")]
)
def test_movement_ability_is_explicit_and_identifies_camper(role, ability, terrain):
    destination = "f5" if role == "sprinter" else "e5"
    driver = create_game(f"{role} a5", terrain=f"{terrain} b5 a4 b4 a6 b6")
    assert f"`run a5 {destination} {ability}`" in driver.assert_order_rejected(f"run a5 {destination}")
    assert f"run a5 {destination} {ability}" in driver.list_offered_orders()
    assert driver.play_blue(f"run a5 {destination} {ability}")[destination] == f"blue {role} up"


def test_ineffective_ability_does_not_identify_camper():
    assert create_game("sprinter a5").play_blue("run a5 c5 breakaway")["c5"] == "blue sprinter revealed"
    assert "for a revealed Sprinter" in create_game("anchor a5").assert_order_rejected("run a5 c5 breakaway")


def test_whistle_grants_one_mp_for_current_turn():
    driver = create_game("captain a5 revealed, shadow d5 revealed, ranger b5 up").play_blue("whistle d5; d5 h5")
    assert (driver["a5"], driver["h5"]) == ("blue captain up", "blue shadow revealed")
    assert "already" in driver.assert_order_rejected("whistle b5")
    assert "has 3" in driver.advance_round().assert_order_rejected("h5 l5")


@pytest.mark.parametrize(
    ("blue", "expected_message"),
    [
        ("captain a5, ranger d5 up", "Captain revealed"),
        ("captain a5 up, ranger d5", "another revealed"),
        ("captain h5 up, ranger d5 up", "3 hexes"),
    ],
)
def test_whistle_requires_revealed_campers_within_range(blue, expected_message):
    assert expected_message in create_game(blue).assert_order_rejected("whistle d5")


def test_whistle_rejects_camper_that_has_acted():
    assert "yet to act" in create_game("captain a5 up, ranger d5 up").play_blue("d5 c5").assert_order_rejected(
        "whistle c5"
    )
