from tests.support.scramble_driver import create_game


def create_game_after_catch(red="shadow e2 up", blue="captain d2 up"):
    return create_game(blue, red).play_blue("tag d2 e2").play_cards(4, 0)


def create_game_with_dropped_flag(blue="", red=""):
    """Blue's Anchor has just caught the carrier on g5, from f5."""
    return create_game(f"anchor f5 up, {blue}", f"shadow g5 up flag, {red}").play_blue("tag f5 g5").play_cards(4, 0)


def test_escort_moves_two_hexes_per_activation_from_next_turn():
    driver = create_game_after_catch()
    assert "next turn" in driver.assert_order_rejected("escort e2")
    assert "finds its own way" in driver.advance_round().assert_order_rejected("e2 d2")
    assert driver.play_blue("escort e2")["g2"] == "blue captain up escorting shadow"
    driver.advance_round().play_blue("escort g2").advance_round().play_blue("escort i2")
    assert (driver["j2"], driver.list_jailed("red")) == ("blue captain up", ["shadow"])


def test_skipped_escort_moves_at_end_of_turn():
    assert create_game_after_catch().advance_round().play_blue("end")["g2"] == "blue captain up escorting shadow"


def test_escort_cannot_tag():
    assert "escorting" in create_game_after_catch("shadow e2 up, ranger f2 up").advance_round().assert_order_rejected(
        "tag e2 f2"
    )


def test_escorted_prisoner_cannot_be_rescued():
    assert (
        create_game_after_catch("shadow e2 up, ranger l2 up").play_blue("end").play_red("l2 k2")["k2"]
        == "red ranger up"
    )


def test_catching_every_camper_wins_at_end_of_turn():
    driver = create_game_after_catch("captain e2 up, shadow jailed, decoy m12")
    assert driver.result == "in progress"
    assert driver.play_blue("end").result == "blue"


def test_jailbreak_returns_prisoners_and_rescuer_hidden():
    driver = create_game("ranger k10 revealed, anchor jailed, shadow jailed").play_blue("k10 k11 home c1 d1 e1")
    assert [driver[location] for location in ("c1", "d1", "e1")] == ["blue anchor", "blue shadow", "blue ranger"]
    assert "has had its activation" in driver.assert_order_rejected("e1 e2")
    assert "Ranger" not in driver.play_blue("c1 c2; end").get_event_text("red")


def test_staying_on_jail_frees_later_prisoners():
    driver = create_game("ranger k11 up, anchor jailed").play_blue("stay k11 home c1 d1")
    assert (driver["c1"], driver["d1"]) == ("blue anchor", "blue ranger")


def test_carrier_cannot_enter_jail():
    assert "carrier cannot" in create_game("ranger k10 up flag, anchor jailed").assert_order_rejected("k10 k11")


def test_inspecting_tent_removes_it_and_identifies_camper():
    driver = create_game("ranger g7", "tent g8").play_blue("run g7 g8")
    assert (driver.get_marker_label("g8"), driver["g8"], driver.last_result.has_revealed) == (
        None,
        "blue ranger up",
        True,
    )


def test_flag_remains_until_pickup():
    driver = create_game("ranger g7", "flag g8").play_blue("run g7 g8; end")
    assert (driver.get_marker_label("g8", "public"), driver["g8"]) == ("flag", "blue ranger up")


def test_pickup_costs_one_remaining_mp():
    assert create_game("shadow e8 up", "flag g8").play_blue("e8 g8; pickup")["g8"] == "blue shadow up flag"
    assert "costs 1 MP" in create_game("shadow d8 up", "flag g8").play_blue("d8 g8").assert_order_rejected("pickup")
    assert "costs 1 MP" in create_game("shadow d8 up", "flag g8").assert_order_rejected("d8 g8 pickup")


def test_pickup_does_not_reopen_activation():
    assert "has had its activation" in create_game("ranger f8 up", "flag g8").play_blue(
        "f8 g8 pickup"
    ).assert_order_rejected("g8 g7")


def test_move_with_pickup_is_legal_on_unknown_marker():
    assert create_game("shadow e8 up", "flag g8").play_blue("e8 g8 pickup")["g8"] == "blue shadow up flag"
    assert create_game("shadow e8 up", "tent g8").play_blue("e8 g8 pickup")["g8"] == "blue shadow up"


def test_activation_continues_after_initial_pickup():
    driver = (
        create_game("shadow d8 up", "flag g8", terrain="forest h8")
        .play_blue("d8 g8")
        .advance_round()
        .play_blue("pickup")
    )
    assert "has 2 left" in driver.assert_order_rejected("g8 h8")
    assert driver.play_blue("g8 g6").result == "blue"


def test_whistled_carrier_moves_at_most_two_hexes():
    assert "at most 2" in create_game("ranger g9 up flag, captain h9 up").play_blue("whistle g9").assert_order_rejected(
        "g9 g6"
    )


def test_carrier_wins_on_entering_own_half():
    assert create_game("ranger g7 up flag", "shadow c5 up flag").play_blue("g7 g6 h7").result == "blue"


def test_escaped_carrier_keeps_flag():
    assert (
        create_game("captain f5 up", "shadow g5 up flag").play_blue("tag f5 g5").play_cards(0, 4)["g5"]
        == "red shadow up flag"
    )


def test_caught_carrier_drops_flag_for_any_raider():
    driver = create_game_with_dropped_flag(red="ranger i5 up")
    assert driver.get_marker_label("g5") == "dropped flag"
    assert driver.play_blue("end").play_red("i5 g5; pickup")["g5"] == "red ranger up flag"


def test_defender_returns_flag_at_two_hexes_per_activation():
    driver = create_game_with_dropped_flag("ranger i5 up").play_blue("i5 g5 pickup")
    assert driver["g5"] == "blue ranger up walking"
    assert "holding a flag" in driver.assert_order_rejected("hide")
    driver.advance_round().advance_round().advance_round()
    assert driver.get_marker_label("b3") is None
    assert driver.advance_round().get_marker_label("b3") == "flag"


def test_tagger_picks_up_next_turn_and_returns_flag_before_prisoner():
    driver = create_game("captain e3 up", "shadow d3 up flag").play_blue("tag e3 d3").play_cards(4, 0)
    assert "next turn" in driver.assert_order_rejected("pickup")
    driver.advance_round().play_blue("pickup").advance_round().play_blue("escort d3")
    assert (driver.get_marker_label("b3"), driver["c3"]) == ("flag", "blue captain up escorting shadow")


def test_camper_on_own_dropped_flag_must_pick_up():
    driver = create_game_with_dropped_flag("ranger i5 up").play_blue("i5 g5").advance_round()
    assert "pickup g5" in driver.assert_order_rejected("stay g5")
    assert driver.play_blue("end")["g5"] == "blue ranger up walking"


def test_defenders_cannot_alternate_on_own_dropped_flag():
    driver = (
        create_game_with_dropped_flag("ranger i5 up, tracker g3 up", "lookout h6 up").play_blue("i5 g5").advance_round()
    )
    assert all("pickup g5" in driver.assert_order_rejected(order) for order in ("g5 h5", "tag g5 h6"))
    assert [order for order in driver.list_offered_orders() if "g5" in order.split()[:2]] == ["pickup g5"]


def test_enclosed_dropped_flag_returns_home():
    def create_game_with_cornered_flag(tracker):
        driver = create_game(f"anchor l1 up, ranger m3 up, tracker {tracker} up", "shadow m1 up flag")
        return driver.play_blue("tag l1 m1").play_cards(4, 0).play_blue("m3 m2")

    assert create_game_with_cornered_flag("k1").play_blue("end").get_marker_label("m1") == "dropped flag"
    driver = create_game_with_cornered_flag("l2").play_blue("end")
    assert (driver.get_marker_label("m1"), driver.get_marker_label("b3")) == (None, "flag")
