import pytest

from engine.ai.levels import list_row_inputs
from tests.support.mission_driver import GameDriver


def test_plan_prompt_is_optional():
    match = GameDriver().match
    assert match.get_status("r2").prompt.is_optional
    assert match.awaited_seats == ["r1"]


def test_plan_runs_at_turn_start():
    driver = GameDriver(b1="i16").play_lines("b1: plan h16 g16 end", "r1: end")
    assert (driver["b1"].at, driver["b1"].plan, driver.active_seat) == ("g16", None, "r2")


def test_trailing_end_is_appended_to_plan():
    assert GameDriver(b1="i16").play_lines("b1: plan h16; end", "r1: end").active_seat == "r2"


def test_plan_without_end_keeps_remaining_moves():
    driver = GameDriver(b1="i16").play_lines("b1: plan h16", "r1: end")
    assert (driver.active_seat, driver["b1"].moves_left) == ("b1", 4)


def test_consecutive_plans_run_in_sequence():
    assert GameDriver().play_lines("b1: plan end", "r2: plan go i8 end", "b2: plan end", "r1: end").get_view().turn == 5


def test_plan_can_be_shown_and_cleared():
    driver = GameDriver(b1="i16").play_lines("b1: plan h16 end", "b1: plan")
    assert driver.list_event_texts("b1")[-1] == "📝 B1's plan: h16, then end the turn."
    assert driver.play_lines("b1: plan clear", "r1: end")["b1"].at == "i16"


def test_menu_offers_plan_creation_and_clearing():
    driver = GameDriver(b1="i16")

    def list_menu_inputs(page=""):
        return [
            text
            for row in driver.match.rules.build_menu(driver.get_view("b1"), page).rows
            for text, _ in list_row_inputs(row)
        ]

    assert "plan" in list_menu_inputs()
    assert "plan h16" in list_menu_inputs("plan")
    driver.play_lines("b1: plan h16")
    assert {"plan h16 g16", "plan h16 end", "plan clear"} <= set(list_menu_inputs())


def test_plan_is_hidden_from_other_viewers():
    driver, twin = GameDriver(b1="i16").play_lines("b1: plan h16 end"), GameDriver(b1="i16")
    for viewer in ("r1", "r2", "b2", "public"):
        assert (driver.get_view(viewer), driver.list_event_texts(viewer)) == (
            twin.get_view(viewer),
            twin.list_event_texts(viewer),
        )


@pytest.mark.parametrize(
    ("position", "order", "expected_reason"),
    [
        ({"r1": "i11"}, "i14 end", "come into sight"),
        ({"r1": "i14"}, "i11 end", "seen moving"),
        ({"r1": "c12", "b2": "c14"}, "c14 end", "seen moving"),
    ],
)
def test_enemy_sighting_holds_plan(position, order, expected_reason):
    driver = GameDriver(b1="i16", **position).play_lines("b1: plan h16 end", f"r1: {order}")
    if driver.active_seat == "r1":
        driver.play_lines("r1: end")
    assert (driver.active_seat, driver["b1"].at) == ("b1", "i16")
    assert expected_reason in driver.list_event_texts("b1")[-1]


@pytest.mark.parametrize("position", [{"r2": "i22"}, {"r2": "m20", "r1": "jailed"}], ids=["flag", "jailbreak"])
def test_public_event_holds_plan(position):
    driver = GameDriver(b2="c16", turn="b1", **position).play_lines("b2: plan d16 end", "b1: end", "r2: end")
    assert driver["b2"].at == "c16"


def test_plan_keep_releases_hold():
    driver = GameDriver(r1="i14", b1="i16").play_lines("b1: plan h16 end", "r1: i11", "b1: plan keep", "r1: end")
    assert driver["b1"].at == "h16"


def test_showing_plan_keeps_hold():
    driver = GameDriver(r1="i14", b1="i16").play_lines("b1: plan h16 end", "r1: i11", "b1: plan", "r1: end")
    assert (driver.active_seat, driver["b1"].at) == ("b1", "i16")


def test_held_plan_can_be_shown_run_or_cleared_on_own_turn():
    def create_held_plan_driver():
        return GameDriver(r1="i14", b1="i16").play_lines("b1: plan h16 end", "r1: i11 end")

    driver = create_held_plan_driver().play_lines("b1: plan")
    assert (
        "h16, then end the turn. It is on hold: an enemy"
        in driver.match.rules.build_menu(driver.get_view("b1"), "").text
    )
    assert (driver.play_lines("b1: plan keep")["b1"].at, driver.active_seat) == ("h16", "r2")
    driver = create_held_plan_driver().play_lines("b1: plan clear")
    assert (driver["b1"].plan, driver.active_seat) == (None, "b1")
    assert "your turn now" in create_held_plan_driver().assert_order_rejected("b1: plan g16")


def test_teammate_on_route_holds_plan():
    driver = GameDriver(r1="i8", r2="k8").play_lines("r2: plan h8 end", "r1: h8 end", "b1: end")
    assert "R1 is on h8" in driver.list_event_texts("r2")[-1]


def test_unseen_move_or_own_flag_pickup_does_not_hold_plan():
    assert GameDriver(r1="q8", b1="i2", r2="q10").play_lines("b1: plan f2 end", "r1: n8 end")["b1"].at == "f2"


def test_spotting_enemy_halts_plan():
    driver = GameDriver(r1="i8", b1="i14").play_lines("b1: plan i11 i9 end", "r1: end")
    assert (driver.active_seat, driver["b1"].at) == ("b1", "i11")


def test_tag_clears_plan_and_next_plan_starts_from_base():
    driver = GameDriver(r1="i14", b1="i16", b2="k22").play_lines("b1: plan h16 end", "r1: i16")
    assert "no turn to plan" in driver.assert_order_rejected("b1: plan c22")
    assert driver.play_lines("r1: end", "b1: plan e22 end").advance_to_seat("r2")["b1"].at == "e22"
