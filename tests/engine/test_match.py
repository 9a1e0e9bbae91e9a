"""`Match` behaviour common to all rule sets, tested with Summer Camp."""

import pytest

from engine.core.match import Match
from engine.summer.events import Moved, ShellChosen
from tests.support.camp_driver import create_game, create_setup_game


def get_prompt_numbers(driver):
    return driver.match.state.prompt_numbers


def test_draft_events_reach_mover_immediately_and_others_on_publication():
    driver = create_game().play_blue("a1 b1")
    assert [event.audience for event in driver.last_result.events] == [("blue", "everything")]
    assert not driver.last_result.needs_channel_post
    driver.play_blue("end")
    assert driver.last_result.needs_channel_post
    for viewer in ("blue", "red", "public", "everything"):
        payloads = [event.payload for event in driver.events if event.is_visible_to(viewer)]
        assert [payload.path for payload in payloads if isinstance(payload, Moved)] == [("a1", "b1")]


def test_private_event_stays_private_on_publication():
    driver = create_game("decoy b1").play_blue("shell a1 b1; end")
    for viewer, expected in {"blue": True, "everything": True, "red": False, "public": False}.items():
        payloads = [event.payload for event in driver.events if event.is_visible_to(viewer)]
        assert (ShellChosen(swapped=True) in payloads) == expected


def test_undo_notice_is_visible_only_to_mover():
    driver = create_game().play_blue("a1 b1")
    assert (driver.match.get_undoable_order("blue"), driver.match.get_undoable_order("red")) == ("move a1 b1", None)
    assert "nothing to undo" in driver.assert_order_rejected("undo", "red")
    driver.play_blue("Undo.; end")
    assert "takes back `move a1 b1`" in driver.get_event_text("blue")
    assert "a1" not in driver.get_event_text("red")


def test_undo_skips_order_that_changed_nothing():
    assert create_game().play_blue("a1 b1; stop; undo")["a1"] == "blue captain"


def test_draft_and_undo_survive_encoding():
    match = create_game().play_blue("a1 b1").match
    loaded = Match.decode_state(match.rules, match.rng, match.encode_state())
    assert "a1" in loaded.get_view("red").pieces
    loaded.submit_order("blue", "undo")
    assert "a1" in loaded.get_view("blue").pieces


def test_own_order_and_undo_increment_prompt_number():
    driver = create_game()
    assert [get_prompt_numbers(driver.play_blue(order)) for order in ("a1 b1", "undo")] == [
        {"blue": 2, "red": 1},
        {"blue": 3, "red": 1},
    ]


def test_new_prompt_increments_prompt_number():
    assert get_prompt_numbers(create_game().play_blue("end"))["red"] == 2


def test_simultaneous_orders_keep_opponent_prompt_number():
    assert get_prompt_numbers(create_setup_game().play_blue("reroll; reroll; ready"))["red"] == 1


def test_tag_keeps_prompt_number_of_early_guess():
    driver = create_game("sprinter g8 up", "shadow g10 up").play_blue("g8 g9")
    before = get_prompt_numbers(driver)["blue"]
    assert get_prompt_numbers(driver.play_red("tag g9 jump"))["blue"] == before


@pytest.mark.parametrize("create_driver", [create_game, create_setup_game])
@pytest.mark.parametrize(("seat", "winner"), [("blue", "red"), ("red", "blue")])
def test_either_side_may_resign_at_any_time(create_driver, seat, winner):
    driver = create_driver()
    assert "other side wins" in driver.match.find_warning(seat, "resign")
    driver.submit_orders(seat, "Resign")
    assert (driver.result, driver.prompt_topics) == (winner, {})
    assert "resigned" in driver.get_event_text("public")


@pytest.mark.parametrize("order", ["end", "undo", "draw", "resign"])
def test_orders_are_rejected_after_game_ends(order):
    assert "game is over" in create_game().play_blue("a1 b1").play_red("resign").assert_order_rejected(order)


def test_draw_requires_both_sides():
    driver = create_game().play_blue("draw")
    assert (driver.result, driver.match.is_draw_offered_to("red")) == ("in progress", True)
    assert "already stands" in driver.assert_order_rejected("draw")
    assert driver.play_red("draw accept").result == "draw"


def test_draw_offer_is_private_and_does_not_publish_draft():
    driver = create_game().play_blue("a1 b1; draw")
    assert "offers a draw" in driver.get_event_text("red")
    assert "draw" not in driver.get_event_text("public")
    assert "a1" in driver.get_view("red").pieces


def test_declined_draw_offer_is_removed():
    driver = create_game().play_blue("draw").play_red("draw decline")
    assert "Nobody is offering" in driver.assert_order_rejected("draw decline", "red")
    assert "Nobody is offering" in driver.assert_order_rejected("draw accept", "red")
    assert driver.play_red("draw").result == "in progress"


def test_draw_offer_expires_after_opponent_turn():
    driver = create_game().play_blue("draw; end")
    assert driver.match.is_draw_offered_to("red")
    assert not driver.play_red("end").match.is_draw_offered_to("red")


def test_rollback_restores_board_with_new_rng_and_prompt_numbers():
    driver = create_game()
    snapshot, rng = driver.match.state, driver.match.rng
    before = get_prompt_numbers(driver.play_blue("a1 b1; end"))
    driver.match.roll_back_to_turn(1, snapshot)
    assert (driver["a1"], driver.prompt_topics) == ("blue captain", {"blue": "turn"})
    assert driver.match.rng != rng
    assert all(get_prompt_numbers(driver)[seat] > number for seat, number in before.items())
