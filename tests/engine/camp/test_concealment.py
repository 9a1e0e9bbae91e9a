import pytest

from engine.summer.events import HideFailed
from tests.support.camp_driver import create_game


@pytest.mark.parametrize("orders", ["g4 g5 hide", "g4 g5; hide", "step g4 g5; hide", "step g4 g5; stop; hide"])
def test_camper_out_of_sight_may_hide_as_its_move_ends(orders):
    assert create_game("sprinter g4 up").play_blue(orders)["g5"] == "blue sprinter"


def test_hide_requires_preceding_move():
    driver = create_game("sprinter g4 up")
    assert "stay" in driver.assert_order_rejected("hide")
    assert driver.play_blue("stay g4 hide")["g4"] == "blue sprinter"


@pytest.mark.parametrize("second", ["c4 c5", "shell c4 d4", "end"])
def test_any_other_order_declines_offer_to_hide(second):
    driver = create_game("sprinter g4 up, decoy c4 d4").play_blue(f"g4 g5; {second}")
    assert driver.assert_order_rejected("hide")
    assert driver["g5"] == "blue sprinter up"


def test_camper_may_break_cover_and_hide_in_one_move_but_is_seen_doing_it():
    driver = create_game("sprinter g2").play_blue("run g2 g3 g4 g5 hide; end")
    assert driver.get_view("red").pieces["g5"].role is None
    assert "Sprinter runs g2 → g3 → g4 → g5" in driver.get_event_text("red")


@pytest.mark.parametrize("watcher", ["shadow g9 up", "shadow g9", "decoy g9", "lookout g10 up"])
def test_move_with_hide_is_rejected_whole_in_sight_of_any_block(watcher):
    assert "can spot it" in create_game("sprinter g5 up", watcher).assert_order_rejected("g5 g7 hide")


def test_hidden_lookout_three_away_does_not_prevent_hiding():
    assert create_game("sprinter g5 up", "lookout g10").play_blue("g5 g7 hide")["g7"] == "blue sprinter"


def test_camper_may_hide_after_removing_decoy_that_spotted_it():
    driver = create_game("sprinter g6", "decoy g9").play_blue("g6 g7; hide; end")
    assert driver["g7"] == "blue sprinter"
    assert "sprinter" in driver.get_view("red").side_summaries["blue"].roster


def test_deferred_hide_fails_privately_when_reveal_prevents_it():
    driver = create_game("lookout g6 up", "lookout g10").play_blue("g6 g7 hide")
    assert driver["g7"] == "blue lookout up"
    assert HideFailed in map(type, driver.list_payloads("blue"))
    assert HideFailed not in map(type, driver.play_blue("end").list_payloads("red"))


def test_hiding_waits_for_tags_elsewhere():
    driver = create_game("sprinter c4 up, ranger g9 up", "shadow g10 up").play_blue("c4 c5 hide")
    assert driver["c5"] == "blue sprinter up"
    assert driver.play_red("pass")["c5"] == "blue sprinter"


def test_carrier_cannot_hide():
    assert "holding a flag" in create_game("sprinter g11 up flag").assert_order_rejected("g11 g10 hide")


def test_hide_is_rejected_on_jail():
    assert "marker or jail" in create_game("sprinter g10 up", "jail g11").play_blue("g10 g11").assert_order_rejected(
        "hide"
    )


def test_camper_may_hide_where_empty_tent_stood():
    driver = create_game("sprinter g10 up", "tent g11")
    assert "marker or jail" in driver.assert_order_rejected("g10 g11 hide")
    assert driver.play_blue("g10 g11; hide")["g11"] == "blue sprinter"


def test_hidden_block_cannot_hide_again():
    assert "already hidden" in create_game("sprinter g4, supply 2").assert_order_rejected("g4 g5 split g6")


@pytest.mark.parametrize(("order", "camper", "decoy"), [("split g6", "g5", "g6"), ("split g6 swap", "g6", "g5")])
@pytest.mark.parametrize("separator", [" ", "; "])
def test_split_puts_either_decoy_or_camper_on_second_hex(order, camper, decoy, separator):
    driver = create_game("sprinter g4 up, supply 2").play_blue(f"g4 g5{separator}{order}")
    assert (driver[camper], driver[decoy]) == ("blue sprinter", "blue decoy")
    assert driver.get_view().side_summaries["blue"].supply == 1


def test_splits_are_limited_by_two_spare_decoys():
    driver = create_game("sprinter g4 up, supply 2").play_blue("stay g4 split g5").advance_round()
    driver.play_blue("run g4 split g3").advance_round()
    assert "supply is empty" in driver.assert_order_rejected("run g4 split f4")


@pytest.mark.parametrize(
    ("second", "message"),
    [("g4", "does not touch"), ("f6", "taken"), ("g5", "taken"), ("h6", "water"), ("g7", "in sight")],
)
def test_second_hex_is_adjacent_empty_passable_and_out_of_sight(second, message):
    driver = create_game("sprinter g6 up, decoy f6, tent g5, supply 2", "shadow g9", terrain="water h6")
    assert message in driver.assert_order_rejected(f"stay g6 split {second}")


def test_split_costs_no_mp_and_may_cross_midline():
    assert (
        create_game("anchor g5 up, supply 1", terrain="mud g8").play_blue("g5 g7 split g8 swap")["g8"] == "blue anchor"
    )


def test_split_may_use_hex_just_left():
    assert create_game("anchor g5 up, supply 1").play_blue("g5 g6 split g5")["g5"] == "blue decoy"


def test_new_decoy_takes_no_ordinary_move_until_next_turn():
    driver = create_game("sprinter g4 up, supply 1").play_blue("stay g4 split g5")
    assert "cannot take another move" in driver.assert_order_rejected("g5 g6")
    assert driver.advance_round().play_blue("g5 g6")["g6"] == "blue decoy"


def test_rally_and_shell_game_may_use_new_decoy():
    driver = create_game("captain e4 up, sprinter g4 up, supply 1").play_blue(
        "stay g4 split g5; rally g5 g6; shell g4 g6"
    )
    assert (driver["g4"], driver["g6"]) == ("blue decoy", "blue sprinter")


@pytest.mark.parametrize(("suffix", "camper"), [("", "g6"), ("fake", "g4")])
def test_shell_game_is_free_real_or_fake_and_once_per_turn(suffix, camper):
    driver = create_game("sprinter g4, decoy g6", terrain="rocks g5 h5").play_blue(f"shell g4 g6 {suffix}")
    assert (driver[camper], driver.get_view().moves_left) == ("blue sprinter", 2)
    assert "already" in driver.assert_order_rejected("shell g4 g6")
    assert driver.advance_round().play_blue("shell g4 g6")[camper] == "blue decoy"


@pytest.mark.parametrize(
    ("pair", "message"),
    [("g4 g7", "within 2"), ("g4 f4", "hidden"), ("g4 g4", "different"), ("g7 g9", "no block on g9")],
)
def test_shell_game_requires_two_of_your_hidden_blocks_within_two(pair, message):
    assert message in create_game("sprinter g4, anchor f4 up, decoy g7", "decoy g9").assert_order_rejected(
        f"shell {pair}"
    )


def test_swap_does_not_grant_second_move():
    driver = create_game("sprinter g3, decoy g5").play_blue("g3 g4; shell g4 g5")
    assert "cannot take another move" in driver.assert_order_rejected("g5 g6")
    assert driver.play_blue("g4 g3")["g3"] == "blue decoy"
