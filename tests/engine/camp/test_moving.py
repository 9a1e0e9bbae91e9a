import pytest

from tests.support.camp_driver import create_game

MP = {"captain": 3, "sprinter": 4, "lookout": 2, "anchor": 2, "tracker": 3, "trickster": 3, "shadow": 3, "ranger": 4}


@pytest.mark.parametrize("block", [*MP, "decoy"])
def test_every_hidden_block_has_two_mp(block):
    driver = create_game(f"{block} g2")
    assert "a hidden block has 2" in driver.assert_order_rejected("g2 g5")
    assert driver.play_blue("g2 g4")["g4"] == f"blue {block}"


@pytest.mark.parametrize(("role", "mp"), MP.items())
def test_breaking_cover_gives_camper_its_own_mp(role, mp):
    driver = create_game(f"{role} g2")
    assert f"has {mp}" in driver.assert_order_rejected(f"run g2 g{3 + mp}")
    assert driver.play_blue(f"run g2 g{2 + mp}")[f"g{2 + mp}"] == f"blue {role} up"


def test_face_up_camper_has_its_own_mp_without_running():
    assert create_game("sprinter g2 up").play_blue("g2 g6")["g6"] == "blue sprinter up"


def test_move_does_not_break_cover_and_error_suggests_run():
    assert "`run g2 g6`" in create_game("sprinter g2").assert_order_rejected("move g2 g6")


def test_camper_may_break_cover_and_stay():
    driver = create_game("sprinter g2").play_blue("run g2; end")
    assert driver.get_view("red").pieces["g2"].role == "sprinter"


def test_cover_is_broken_only_before_first_step():
    assert "start of its move" in create_game("sprinter g2").play_blue("step g2 g3").assert_order_rejected("run g3 g5")


def test_decoy_cannot_break_cover():
    assert "decoy cannot" in create_game("decoy g2").assert_order_rejected("run g2 g3")


@pytest.mark.parametrize("block", ["decoy g4", "ranger g4", "anchor g4 up"])
def test_mud_costs_two_even_for_hidden_ranger(block):
    driver = create_game(block, terrain="mud g5")
    assert "g5 is mud" in driver.assert_order_rejected("g4 g5 g6")
    assert driver.play_blue("g4 g5")["g5"]


def test_mud_cannot_be_entered_with_one_mp_left():
    assert "1 left" in create_game("decoy g4", terrain="mud g6").play_blue("step g4 g5").assert_order_rejected(
        "step g5 g6"
    )


def test_face_up_ranger_pays_one_for_mud():
    assert create_game("ranger g2", terrain="mud g3 g4 g5 g6").play_blue("run g2 g3 g4 g5 g6")["g6"] == "blue ranger up"


def test_bushes_cost_one():
    assert create_game("decoy g4", terrain="bushes g5 g6").play_blue("g4 g5 g6")["g6"] == "blue decoy"


@pytest.mark.parametrize("terrain", ["rocks", "water"])
@pytest.mark.parametrize("order", ["g4 g5", "g4 g5 g6"])
def test_rocks_and_water_are_impassable(terrain, order):
    assert f"g5 is {terrain}" in create_game("ranger g4 up", terrain=f"{terrain} g5").assert_order_rejected(order)


def test_move_off_board_is_rejected():
    assert "a1 to m14" in create_game("decoy m4").assert_order_rejected("m4 n4")


@pytest.mark.parametrize(("blue", "red"), [("decoy g5", ""), ("", "shadow g5 up")])
@pytest.mark.parametrize("order", ["g4 g5", "g4 g5 g6"])
def test_blocks_cannot_enter_or_cross_occupied_hexes(blue, red, order):
    assert "already holds a block" in create_game(f"sprinter g4 up, {blue}", red).assert_order_rejected(order)


@pytest.mark.parametrize("landmark", ["flag", "tent", "jail"])
@pytest.mark.parametrize("block", ["decoy", "sprinter"])
def test_hidden_blocks_cannot_enter_or_cross_landmarks(landmark, block):
    for driver, row in (
        (create_game(f"{block} g4, {landmark} g5"), 4),
        (create_game(f"{block} g10", f"{landmark} g11"), 10),
    ):
        assert "only a face-up camper" in driver.assert_order_rejected(f"g{row} g{row + 1}")
        assert "only a face-up camper" in driver.assert_order_rejected(f"g{row} g{row + 1} g{row + 2}")


@pytest.mark.parametrize("landmark", ["flag", "tent", "jail"])
def test_face_up_camper_crosses_its_own_marker_or_jail_but_does_not_stop_there(landmark):
    driver = create_game(f"sprinter g4 up, {landmark} g5")
    assert "not end a move" in driver.assert_order_rejected("g4 g5")
    driver.play_blue("step g4 g5")
    for order in ("stop", "end", "hide", "stay g5"):
        assert "not end a move" in driver.assert_order_rejected(order)
    assert driver.play_blue("g5 g6")["g6"] == "blue sprinter up"


def test_step_onto_your_own_marker_requires_mp_to_leave_it():
    assert "not end a move" in create_game("anchor g3 up, tent g5").assert_order_rejected("step g3 g4 g5")


@pytest.mark.parametrize("block", ["sprinter e10 up", "decoy f10", "shadow f10"])
def test_coming_next_to_face_up_defender_ends_move(block):
    path = "e10 f10 g10 g9" if "up" in block else "f10 g10 g9"
    message = create_game(block, "lookout h10 up").assert_order_rejected(path)
    assert "g10 is next to the defending Lookout" in message
    assert "as far as g10" in message


def test_step_next_to_defender_closes_move():
    assert create_game("sprinter g8 up", "lookout g10 up").play_blue("step g8 g9").prompt_topics == {"red": "tag"}


def test_defender_stops_block_across_midline_too():
    assert "ends a move" in create_game("sprinter g6 up", "lookout g8 up").assert_order_rejected("g6 g7 f7")


def test_stop_rule_ignores_raiders():
    assert create_game("sprinter e5 up", "lookout g5 up").play_blue("e5 f5 f6 f7 f8")["f8"] == "blue sprinter up"


def test_stop_rule_ignores_hidden_defenders():
    assert create_game("sprinter e9 up", "lookout g9").play_blue("e9 f9 f8 f7 f6")["f6"] == "blue sprinter up"


def test_anchor_stops_only_its_neighbours():
    assert create_game("sprinter g7 up", "anchor i9 up").play_blue("g7 g8 g9 f9 e9")["e9"] == "blue sprinter up"


def test_block_may_leave_defender_but_not_circle_it():
    driver = create_game("sprinter g9 up", "lookout g10 up")
    assert "ends a move" in driver.assert_order_rejected("g9 h9 h8")
    assert driver.play_blue("g9 g8 g7")["g7"] == "blue sprinter up"


def test_escort_still_stops_raiders():
    driver = (
        create_game("sprinter g8 up, ranger e10 up", "lookout g10 up")
        .play_blue("g8 g9")
        .play_red("tag g9 jump")
        .play_blue("guess duck")
    )
    assert "ends a move" in driver.assert_order_rejected("e10 f10 f11")


def test_face_up_shadow_ignores_stop_rule():
    assert create_game("shadow f10", "lookout h10 up").play_blue("run f10 g10 g9 g8")["g8"] == "blue shadow up"


def test_move_in_steps_is_one_move_and_closes_with_its_last_mp():
    driver = create_game("sprinter g2").play_blue("run step g2 g3; step g3 g5")
    assert (driver.get_view().move.mp, driver.get_view().moves_left) == (1, 1)
    assert driver.play_blue("step g5 g6").get_view().move is None


def test_stop_closes_move_early():
    driver = create_game("sprinter g2 up").play_blue("step g2 g3; stop")
    assert "different blocks" in driver.assert_order_rejected("step g3 g4")


def test_stop_is_no_op_after_move_has_closed():
    assert create_game("decoy g2").play_blue("step g2 g4; stop").get_view().moves_left == 1
    assert create_game("sprinter g8 up", "lookout g10 up").play_blue("step g8 g9; stop").prompt_topics == {"red": "tag"}


def test_stop_requires_preceding_move():
    assert "`end`" in create_game().assert_order_rejected("stop")


def test_zero_length_step_is_stay():
    assert create_game("decoy g2").play_blue("step g2 g2").last_result.order == "stay g2"


def test_two_hex_path_expands_to_cheapest_path_in_record():
    assert create_game("captain g3 up", terrain="mud f4").play_blue("g3 g5").last_result.order == "move g3 g4 g5"
    assert create_game("captain g3 up", terrain="mud g4").play_blue("g3 g5").last_result.order == "move g3 f4 g5"


def test_equal_cost_paths_are_ordered_by_coordinate():
    assert create_game("decoy g3").play_blue("g3 g5").last_result.order == "move g3 f4 g5"


def test_cheapest_path_avoids_forced_stop():
    assert create_game("sprinter g9 up", "lookout e10 up").play_blue("g9 g11").last_result.order == "move g9 g10 g11"


def test_explicit_path_must_be_contiguous():
    assert "do not touch" in create_game("sprinter g2 up").assert_order_rejected("g2 g3 g5")


def test_enclosed_hex_is_unreachable():
    assert "no way through" in create_game("decoy c1", terrain="rocks l1 l2 m2").assert_order_rejected("c1 m1")


def test_overlong_move_is_rejected_with_reach_hint():
    assert "as far as g4" in create_game("decoy g2").assert_order_rejected("g2 g3 g4 g5")
