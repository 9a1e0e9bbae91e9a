"""The defender who made the catch may pick up the flag on its next turn, even from a neighbouring hex."""

from engine.records.toml_format import Record
from tests.support.scramble_driver import GameDriver, build_map, build_position


def catch_carrier(rules_version):
    position = build_position("anchor f4 up", "sprinter g4 up flag")
    driver = GameDriver(Record("scramble", rules_version=rules_version, map=build_map(), position=position))
    return driver.play_blue("tag f4 g4").play_cards(4, 0)


def test_anchor_picks_up_next_turn_and_returns_flag_before_prisoner():
    driver = catch_carrier(2)
    assert "next turn" in driver.assert_order_rejected("pickup")
    assert "pickup f4" in driver.advance_round().list_offered_orders()
    assert driver.play_blue("pickup")["f4"] == "blue anchor up walking escorting sprinter"
    assert "recovers their own flag on g4" in driver.get_event_text()
    while driver.get_marker_label("b3") != "flag":
        assert driver.advance_round().get_view().turn < 20
        assert driver.list_jailed("red") == []


def test_rules_version_1_rejects_adjacent_pickup():
    assert "standing on a flag" in catch_carrier(1).advance_round().assert_order_rejected("pickup")


def test_anchor_without_prisoner_cannot_pick_up_adjacent_flag():
    position = build_position("anchor g3 up, lookout f4 up", "sprinter g4 up flag")
    driver = GameDriver(Record("scramble", rules_version=2, map=build_map(), position=position))
    driver.play_blue("tag f4 g4").play_cards(4, 0).advance_round().play_blue("escort g4")
    assert driver.get_marker_label("g4") == "dropped flag"
    assert "no flag to pick up" in driver.assert_order_rejected("pickup g3")
