import pytest

from engine.core.hexes import get_distance
from tests.support.scramble_driver import create_game, create_setup_game


def list_own_pieces(driver, side="blue"):
    return driver.get_view(side).list_pieces(driver.get_view(side).side)


def create_started_game(**options):
    return create_setup_game(**options).play_blue("ready").play_red("ready")


def test_team_is_captain_and_four_other_roles():
    driver = create_setup_game().play_blue("team shadow ranger anchor tracker")
    assert {piece.role for piece in list_own_pieces(driver) if piece.role} == {
        "captain",
        "shadow",
        "ranger",
        "anchor",
        "tracker",
    }
    assert "four different" in driver.assert_order_rejected("team shadow ranger")
    assert "four different" in driver.assert_order_rejected("team shadow ranger ranger anchor")


def test_decoys_not_placed_remain_in_supply():
    driver = create_setup_game()
    assert (len(list_own_pieces(driver)), driver.get_supply("blue")) == (7, 1)
    assert (len(list_own_pieces(driver.play_blue("decoys 1"))), driver.get_supply("blue")) == (6, 2)
    assert (len(list_own_pieces(driver.play_blue("reroll"))), driver.get_supply("blue")) == (6, 2)
    assert (len(list_own_pieces(driver.play_blue("decoys 2"))), driver.get_supply("blue")) == (7, 1)
    assert "1 or 2" in driver.assert_order_rejected("decoys 3")
    assert "1 or 2" in driver.assert_order_rejected("decoys 0")


def test_decoys_option_sets_total_decoy_count():
    assert create_setup_game(decoys=5).get_supply("red") == 3
    assert create_setup_game(decoys=1).assert_order_rejected("decoys 2").endswith(": 1.")


@pytest.mark.parametrize("seed", range(5))
def test_generated_setup_satisfies_distance_constraints(seed):
    view = create_setup_game(seed=str(seed)).get_view()
    get_depth = view.board.get_depth
    assert min(map(get_depth, view.jails)) >= 4
    assert min(map(get_depth, view.markers)) >= 2
    assert min(map(get_depth, view.pieces)) >= 3
    assert sorted(marker.holds for marker in view.markers.values()) == ["flag"] * 2 + ["tent"] * 4
    assert all(get_distance(first, second) != 1 for first in view.markers for second in view.markers)


@pytest.mark.parametrize(
    ("order", "expected_message"),
    [
        ("place jail g4", "at least 4"),
        ("place flag g6", "at least 2"),
        ("place captain g5", "at least 3"),
        ("place flag a3", "6 passable neighbours"),
        ("place flag e4", "open ground"),
    ],
)
def test_illegal_placement_is_rejected(order, expected_message):
    assert expected_message in create_setup_game("brush e4").assert_order_rejected(order)


def test_enemy_setup_is_hidden_until_both_sides_are_ready():
    driver = create_setup_game().play_blue("ready")
    assert {piece.side for piece in driver.get_view("red").pieces.values()} == {"red"}
    assert len(driver.play_red("ready").get_view("red").pieces) == 14


def test_each_side_is_dealt_three_cards():
    driver = create_started_game()
    assert [len(driver.get_hand(side)) for side in ("blue", "red")] == [3, 3]


def test_head_start_is_one_red_activation_before_first_turn():
    driver = create_started_game()
    first, second, *_ = (piece.at for piece in list_own_pieces(driver, "red") if piece.role)
    assert driver.prompt_topics == {"red": "turn"}
    assert "nothing else" in driver.assert_order_rejected(f"shell {first} {second}", "red")
    assert "one activation" in driver.play_red(f"run {first}").assert_order_rejected(f"run {second}", "red")
    assert driver.play_red("end").match.get_status("blue").heading == "Turn 1 · Blue to play"
    assert driver.play_blue("end").play_red(f"stay {first}; run {second}")


def test_each_block_has_one_optional_activation_per_turn():
    driver = create_game("ranger c4, shadow e4, anchor g4, decoy i4 k4").play_blue("k4 k5; c4 c5; g4 g5; i4 i5")
    assert "has had its activation" in driver.assert_order_rejected("c5 c6")
    assert not driver.match.get_status("blue").prompt.is_timeout_exempt
    assert driver.advance_round().play_blue("c5 c6")["c6"] == "blue ranger"


def test_turn_is_unpublished_until_it_ends():
    driver = create_game("ranger c4").play_blue("c4 c5")
    assert "c4" in driver.get_view("red").pieces
    assert "c4 → c5" in driver.play_blue("end").get_event_text("red")
    assert driver.last_result.needs_channel_post


def test_camp_runner_places_decoy_on_home_line_at_turn_start():
    driver = create_game("supply 2", camp_runner=True)
    assert "home line" in driver.assert_order_rejected("runner c2")
    assert "home line" in driver.assert_order_rejected("runner a1")
    assert "once" in driver.play_blue("runner c1").assert_order_rejected("runner d1")
    assert (driver.play_blue("c1 c2")["c2"], driver.get_supply("blue")) == ("blue decoy", 1)
    assert "before anything else" in driver.advance_round().play_blue("c2 c3").assert_order_rejected("runner c1")


def test_camp_runner_requires_option_and_spare_decoy():
    assert "without" in create_game("supply 2").assert_order_rejected("runner c1")
    assert "supply is empty" in create_game(camp_runner=True).assert_order_rejected("runner c1")


def test_turn_limit_excludes_head_start():
    driver = create_started_game(turn_limit=1).play_red("end").play_blue("end")
    assert driver.result == "in progress"
    assert driver.play_red("end").result == "draw"
