import pytest

from tests.support.camp_driver import create_game, create_setup_game


@pytest.mark.parametrize(
    "order",
    ["c4 c5", "step c4 c5", "run c4 c7", "stay e4 split e5", "shell c4 d4", "rally d4 d5", "run c4 hide"],
)
def test_order_without_reveal_can_be_undone(order):
    driver = create_game("captain e4 up, sprinter c4, decoy d4, supply 1")
    before = driver.match.state.game_state
    assert driver.play_blue(f"{order}; undo").match.state.game_state == before


@pytest.mark.parametrize(("block", "order"), [("decoy g5", "g5 g6"), ("sprinter g5", "g5 g6")])
def test_move_spotted_by_known_enemy_can_be_undone(block, order):
    assert create_game(block, "lookout g9 up").play_blue(f"{order}; undo")["g5"] == f"blue {block.split()[0]}"


def test_pass_can_be_undone():
    assert create_game("shadow g4 up", "sprinter g6 up").play_blue("g4 g5; pass; undo").tag_offers == ["g5>g6"]


@pytest.mark.parametrize(
    ("blue", "red", "order"),
    [
        ("sprinter g6 up", "decoy g9", "g6 g7"),
        ("sprinter g6 up", "shadow g9", "g6 g7"),
        ("lookout g6", "decoy g9", "run g6"),
        ("tracker g7 up", "decoy g10", "sniff g10"),
        ("sprinter g10 up", "tent g11", "g10 g11"),
        ("sprinter g10 up", "flag g11", "g10 g11"),
        ("sprinter g10 up, anchor jailed", "jail g11", "g10 g11"),
        ("sprinter g8 up", "shadow g10 up", "g8 g9"),
        ("shadow g4 up", "sprinter g6 up", "g4 g5; tag g6 jump"),
        ("", "", "end"),
    ],
)
def test_revealing_order_cannot_be_undone(blue, red, order):
    assert "nothing to undo" in create_game(blue, red).play_blue(f"a1 b1; {order}").assert_order_rejected("undo")


def test_undo_stops_at_last_reveal():
    driver = create_game("sprinter g6 up", "decoy g9").play_blue("g6 g7; hide; a1 b1; undo; undo")
    assert (driver["a1"], driver["g7"]) == ("blue captain", "blue sprinter up")
    assert "nothing to undo" in driver.assert_order_rejected("undo")


def test_reroll_cannot_be_undone():
    assert "nothing to undo" in create_setup_game().play_blue("reroll").assert_order_rejected("undo")
