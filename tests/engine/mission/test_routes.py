"""Routes offered by the menus and the board actions."""

import pytest

from engine.ai.levels import list_row_inputs
from engine.core.menus import Picker, format_form_order
from engine.games.mission.ruleset import MISSION
from engine.records.replay import Replay
from engine.records.toml_format import Record
from tests.engine.mission.twins import sample_matches
from tests.support.discord_layout import assert_menu_fits
from tests.support.mission_driver import GameDriver
from tests.support.random_games import collect_menus


def resolve_order(view, text):
    return MISSION.validate_order(view, MISSION.parse_order(text))


def compute_reachable_hexes(view):
    frontier, reachable_hexes = {view.origin}, set()
    for _ in range(view.available_moves):
        frontier = {destination for origin in frontier for destination in view.list_destinations(origin)}
        reachable_hexes |= frontier
    return reachable_hexes - {view.origin}


def list_destinations_within_taps(view, tap_limit, page=""):
    destinations = set()
    for row in MISSION.build_menu(view, page).rows:
        remaining_taps = tap_limit - (2 if isinstance(row, Picker) else 1)
        for text, opens in list_row_inputs(row) if remaining_taps >= 0 else ():
            destinations.update(
                list_destinations_within_taps(view, remaining_taps, text)
                if opens
                else resolve_order(view, text).hexes[-1:]
            )
    return destinations


def list_sample_views():
    views = [match.get_view(seat) for match in sample_matches()[::12] for seat in match.seats[:2]]
    return [view for view in views if view.origin]


def get_actions(view, *targets):
    return {action.label: action for action in MISSION.list_board_actions(view) if action.targets == targets}


def test_every_reachable_hex_takes_at_most_three_taps():
    views = list_sample_views()
    assert {view.is_own_turn for view in views} == {False, True}
    for view in views:
        assert list_destinations_within_taps(view, 3) == compute_reachable_hexes(view)


def test_menus_fit_on_the_largest_open_map_with_every_named_destination():
    rows = ["*bjj" + "." * 18 + "jjb*", *["." * 26] * 25]
    position = {"turn": "b3", "r1": "m13", "r2": "jailed", "r3": "z1", "b1": "m14", "b2": "m12", "b3": "l13"}
    game = Replay(Record("mission", map={"rows": "\n".join(rows)}, options={"team_size": 3}, position=position))
    for line in ("r1: plan n13", "b3: k13 end"):
        game.apply_line(line)
    view = game.match.get_view("r1")
    assert sum(not choice.opens for row in MISSION.build_menu(view, "").rows for choice in row.choices) == 7
    assert len(compute_reachable_hexes(view)) > 600
    assert list_destinations_within_taps(view, 3) == compute_reachable_hexes(view)
    for seat in ("r1", "b1"):
        for menu in collect_menus(MISSION, game.match.get_view(seat)).values():
            assert_menu_fits(menu)


def test_named_destinations_come_first():
    first_row = MISSION.build_menu(GameDriver(r1="i8 flag", r2="jailed", b1="i10").get_view("r1"), "").rows[0]
    assert [(choice.label.partition(" (")[0], choice.target) for choice in first_row.choices[:4]] == [
        ("Tag B1", "i10"),
        ("Run for our flag", "i2"),
        ("Run for their flag", "i22"),
        ("Run for their jail", "n19"),
    ]


@pytest.mark.parametrize(("value", "expected_location"), [("H8, g8 → i9 end", "i9"), ("go i14 end", "i14")])
def test_route_form_submits_a_whole_turn(value, expected_location):
    driver = GameDriver(r1="i8")
    form = MISSION.build_menu(driver.get_view("r1"), "route").form
    driver.play_lines(f"r1: {format_form_order(form.verb, [value])}")
    assert (driver["r1"].at, driver.active_seat) == (expected_location, "b1")


def test_actions_cover_every_reachable_hex_and_every_targeted_choice():
    for view in list_sample_views():
        actions = MISSION.list_board_actions(view)
        assert {action.targets[-1] for action in actions} == compute_reachable_hexes(view)
        orders = {(action.targets[-1], resolve_order(view, action.order)) for action in actions}
        assert all(action.path == (view.origin, *resolve_order(view, action.order).hexes) for action in actions)
        for menu in collect_menus(MISSION, view).values():
            for choice in (choice for row in menu.rows for choice in row.choices if choice.target):
                if choice.opens:
                    assert choice.target == view.origin
                else:
                    assert (choice.target, resolve_order(view, choice.text)) in orders


def test_actions_have_labels_costs_and_warnings():
    view = GameDriver(r1="i8", b1="i11").play_lines("r1: i7", "r1: i8", "r1: i9").get_view("r1")
    assert {label: (action.order, action.cost) for label, action in get_actions(view, "i9", "i11").items()} == {
        "Tag B1": ("move i11", "1"),
        "Tag B1 and end turn": ("move i11 end", "1"),
    }
    assert get_actions(view, "i9", "i11")["Tag B1"].warnings == ("Cannot be undone",)
    assert get_actions(view, "i9", "i10")["Move here"].warnings == ("Will be seen", "Cannot be undone")
    assert [action.warnings for action in get_actions(view, "i9", "i3").values()] == [
        ("Ends your turn", "Cannot be undone")
    ]


def test_actions_replace_or_extend_a_plan():
    view = GameDriver(b1="i16").play_lines("b1: plan h16").get_view("b1")
    assert [action.order for action in get_actions(view, "i16", "g16").values()] == ["plan g16", "plan g16 end"]
    assert [action.order for action in get_actions(view, "h16", "g16").values()] == ["plan h16 g16", "plan h16 g16 end"]
    assert not any(action.warnings for action in MISSION.list_board_actions(view))


@pytest.mark.parametrize("condition", ["jailed", "out"])
def test_absent_runner_has_no_actions(condition):
    assert MISSION.list_board_actions(GameDriver(r2=condition).get_view("r2")) == []
