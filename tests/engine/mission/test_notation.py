import re

import pytest

from engine.core.errors import OrderSyntaxError
from engine.games.mission.notation import format_order, parse_order
from engine.games.mission.ruleset import MISSION
from tests.support.mission_driver import GameDriver


@pytest.mark.parametrize(
    ("order_text", "expected"),
    [
        ("h5 h8 g10", "move h5 h8 g10"),
        ("`H5 → H8, then G10.`", "move h5 h8 g10"),
        ("move to h5-h8 and end turn", "move h5 h8 end"),
        ("h5h8", "move h5 h8"),
        ("Go to I22", "go i22"),
        ("tag B2", "tag b2"),
        ("pass", "end"),
        ("plan: go i22, end", "plan go i22 end"),
        ("cancel my plan", "plan clear"),
        ("keep the plan", "plan keep"),
        ("Plan", "plan"),
        ("Plan to stay put", "plan end"),
        ("H 5, I 10", "move h5 i10"),
        ("move from h5 to h8", "move h5 h8"),
        ("Attack Blue 2", "tag b2"),
    ],
)
def test_informal_order_parses_to_canonical_form(order_text, expected):
    assert format_order(parse_order(order_text)) == expected


@pytest.mark.parametrize(
    ("order_text", "expected_hint"),
    [
        ("plna h5", "`plan h5`"),
        ("5h", "`h5`"),
        ("go", "`go i22`"),
        ("xyzzy", "`help`"),
        ("...", "no order"),
        ("clear", "`plan clear`"),
        ("h5 tag b2", "`;`"),
        ("go h5 h8", "the route itself"),
    ],
)
def test_malformed_order_raises_syntax_error_with_hint(order_text, expected_hint):
    with pytest.raises(OrderSyntaxError, match=expected_hint):
        parse_order(order_text)


def test_route_may_start_with_origin():
    assert GameDriver(r1="i8").play_lines("r1: i8 to h8")["r1"].moves_left == 4


def test_label_naming_both_runner_and_hex_is_ambiguous():
    driver = GameDriver(r1="f4", b2="f6")
    assert re.search(r"For the runner, `go f6`; for the hex, `\w+ b2`", driver.assert_order_rejected("r1: go b2"))
    assert "own team" in driver.assert_order_rejected("r1: tag r2")
    assert GameDriver(r1="f4").play_lines("r1: go b2")["r1"].at == "b2"
    assert not GameDriver(b1="f4", r2="f6", turn="b1").play_lines("b1: go r2")["r2"].is_free


def test_landmark_choice_works_when_hex_matches_runner_label():
    driver = GameDriver("flag b2, field i2", r1="f4", b2="f6")
    choices = [choice for row in MISSION.build_menu(driver.get_view("r1"), "").rows for choice in row.choices]
    home = next(choice for choice in choices if choice.label.startswith("Run for our flag"))
    assert driver.play_lines(f"r1: {home.text}")["r1"].at == "b2"


@pytest.mark.parametrize(
    ("position", "order", "expected_hint"),
    [
        ({"r1": "i20"}, "i22", "Stay here, and you take it"),
        ({"r1": "i4 flag"}, "i2", "Stay here, and you win"),
        ({"r1": "i8", "r2": "jailed"}, "i9", "next to n20, o20 or p21 to free R2"),
    ],
)
def test_menu_text_states_objective(position, order, expected_hint):
    assert (
        expected_hint in MISSION.build_menu(GameDriver(**position).play_lines(f"r1: {order}").get_view("r1"), "").text
    )


def test_every_documented_order_parses():
    general = {"say", "board", "log", "draw", "resign"}
    for sample in set(re.findall(r"`([^`]+)`", MISSION.rule_pages["Orders"])) - general:
        assert all(map(parse_order, sample.split(";")))


@pytest.mark.parametrize(("location", "expected_style"), [("c2", "plain"), ("b2", "lead")])
def test_end_turn_is_primary_choice_only_on_goal_flag_hex(location, expected_style):
    driver = GameDriver("flag b2, field i2", b1="b3", r1="k9", turn="b1").play_lines(f"b1: {location}")
    choices = [choice for row in MISSION.build_menu(driver.get_view("b1"), "").rows for choice in row.choices]
    assert [choice.style for choice in choices if choice.text == "end"] == [expected_style]
