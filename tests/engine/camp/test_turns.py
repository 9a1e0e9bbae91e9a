from engine.core.sides import Side
from engine.summer.events import Waited
from tests.support.camp_driver import create_game


def test_turn_has_two_moves_for_campers_and_decoys_alike():
    driver = create_game("sprinter c4, decoy e4 g4").play_blue("c4 c5; e4 e5")
    assert "both" in driver.assert_order_rejected("g4 g5")


def test_one_block_cannot_take_both_moves():
    assert "different blocks" in create_game("sprinter c4").play_blue("c4 c5").assert_order_rejected("c5 c6")


def test_staying_put_uses_move():
    driver = create_game("sprinter c4, decoy e4").play_blue("stay c4; stay e4")
    assert driver.get_view().moves_left == 0
    assert driver["c4"] == "blue sprinter"


def test_turn_never_ends_by_itself():
    driver = create_game("sprinter c4, decoy e4").play_blue("c4 c5; e4 e5")
    assert driver.prompt_topics == {"blue": "turn"}
    assert driver.play_blue("end").prompt_topics == {"red": "turn"}


def test_turn_may_have_no_moves():
    assert Waited(Side.BLUE) in create_game().play_blue("end").list_payloads("red")


def test_moves_reset_each_turn():
    assert (
        create_game("sprinter c4, decoy e4").play_blue("c4 c5; e4 e5").advance_round().play_blue("c5 c6")["c6"]
        == "blue sprinter"
    )


def test_orders_require_own_turn_and_own_block():
    driver = create_game(red="decoy g10")
    assert "not your move" in driver.assert_order_rejected("g10 g9", "red")
    assert "Yours are on a1" in driver.assert_order_rejected("g10 g9")


def test_one_move_ends_before_anything_else_begins():
    driver = create_game("captain e4 up, tracker g7 up, sprinter c4 up, decoy f3 g3", "decoy g10").play_blue(
        "step c4 c5"
    )
    for order in ("f3 f4", "rally f3 f4", "shell f3 g3", "sniff g10"):
        assert "still moving" in driver.assert_order_rejected(order)


def test_end_closes_open_move():
    driver = create_game("sprinter g6 up", "decoy g9").play_blue("step g6 g7; end")
    assert driver["g9"] is None
    assert driver.prompt_topics == {"red": "turn"}


def test_end_on_open_move_waits_for_tag_that_it_brings():
    driver = create_game("sprinter g7 up", "anchor g10 up").play_blue("step g7 g8; end")
    assert driver.prompt_topics == {"red": "tag"}
    assert driver.play_red("pass").prompt_topics == {"red": "turn"}


def test_enemy_sees_nothing_until_turn_ends():
    driver = create_game("sprinter c4")
    before = driver.get_view("red"), driver.list_event_texts("red"), driver.list_event_texts("public")
    driver.play_blue("run c4 c5 c6 c7")
    assert (driver.get_view("red"), driver.list_event_texts("red"), driver.list_event_texts("public")) == before
    driver.play_blue("end")
    assert "c4 → c5 → c6 → c7" in driver.get_event_text("red")
    assert [arrow.path for arrow in driver.get_view("red").arrows] == [("c4", "c5", "c6", "c7")]


def test_tag_publishes_draft_events_to_enemy():
    driver = create_game("decoy c4, sprinter g7 up", "shadow g10 up").play_blue("c4 c5; g7 g9")
    assert driver.last_result.needs_channel_post
    assert "c4 → c5" in driver.get_event_text("red")
    assert driver.prompt_topics == {"red": "tag"}


def test_jailing_everyone_wins_when_turn_ends_and_not_before():
    driver = create_game("anchor g5 up", "captain g6 up, shadow jailed, ranger jailed, decoy c12")
    driver.play_blue("stay g5; tag g6 jump").play_red("guess duck")
    assert driver.result == "in progress"
    assert driver.play_blue("end").result == "blue"


def test_jailing_everyone_also_wins_at_end_of_loser_turn():
    driver = (
        create_game("captain g7 up", "shadow g10 up")
        .play_blue("g7 g9")
        .play_red("tag g9 jump")
        .play_blue("guess duck; end")
    )
    assert driver.result == "red"


def test_game_continues_while_one_camper_is_free():
    assert create_game(red="shadow jailed, ranger jailed").advance_round().result == "in progress"


def test_turn_limit_gives_each_side_that_many_turns_and_then_draw():
    driver = create_game(turn_limit=2).advance_round().play_blue("end")
    assert driver.result == "in progress"
    assert driver.play_red("end").result == "draw"
