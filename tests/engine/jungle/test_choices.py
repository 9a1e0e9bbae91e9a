"""The menus and board actions of a round."""

import pytest

from engine.core.match import Match
from engine.core.randomness import KeyedRandom
from engine.games.jungle.presentation.choices import list_offered_actions
from engine.games.jungle.ruleset import JUNGLE
from engine.games.jungle.state import Flag
from tests.support.discord_layout import assert_menu_fits
from tests.support.jungle_driver import GameDriver, build_carried_flag, build_dropped_flag, build_spotted_flag
from tests.support.random_games import collect_menus

POSITIONS = {
    "crowded": {},
    "own flag here": {"blue": Flag(2), "red": build_spotted_flag(2)},
    "both flags dropped": {"blue": build_dropped_flag(2), "red": build_dropped_flag(2)},
    "carriers": {"blue": build_carried_flag("r1"), "red": build_carried_flag("b2")},
}


def list_choices(view, page=""):
    return [choice for row in JUNGLE.build_menu(view, page).rows for choice in row.choices]


def get_orders_by_label(view, target):
    return {action.label: action.order for action in JUNGLE.list_board_actions(view) if action.targets == (target,)}


@pytest.mark.parametrize("position", POSITIONS)
def test_first_page_locks_in_every_offered_action(position):
    view = GameDriver(year=3, **POSITIONS[position]).match.get_view("b1")
    orders = {choice.text for choice in list_choices(view) if not choice.opens}
    assert orders == {f"{action} lock" for action in list_offered_actions(view)}


@pytest.mark.parametrize("year", [1, 7])
@pytest.mark.parametrize("pending_orders", [[], ["guard"], ["guard lock"], ["guard lock", "withdraw"]])
@pytest.mark.parametrize("position", POSITIONS)
def test_choice_has_target_exactly_when_a_board_action_sends_its_order(position, pending_orders, year):
    driver = GameDriver(year=year, **POSITIONS[position])
    for order in pending_orders:
        driver.submit_order("b1", order)
    view = driver.match.get_view("b1")
    actions, menus = JUNGLE.list_board_actions(view), collect_menus(JUNGLE, view)
    board_orders = {action.order for action in actions}
    choices = [choice for page in menus for choice in list_choices(view, page) if not choice.opens]
    assert {choice.text for choice in choices if choice.target} == board_orders
    assert not any(choice.text in board_orders for choice in choices if not choice.target)
    assert {(choice.text, (choice.target,)) for choice in choices if choice.target} <= {
        (action.order, action.targets) for action in actions
    }
    for menu in menus.values():
        assert_menu_fits(menu)


def test_spells_move_to_a_page_for_each_target_when_attacks_exceed_one_picker():
    view = GameDriver(year=7).match.get_view("b1")
    menus = collect_menus(JUNGLE, view)
    assert {"cast r1", "change cast r1"} <= set(menus)
    assert list_choices(view, "cast r1")[0].text == "cast sting r1 lock"
    assert list_choices(view, "change cast r1")[0].text == "cast sting r1"


def test_last_player_can_draft_and_add_roleplay_before_the_round_resolves():
    driver = GameDriver()
    for seat in driver.match.seats[1:]:
        driver.submit_order(seat, "lock")
    assert "guard" in [choice.text for choice in list_choices(driver.match.get_view("b1"), "change")]
    driver.submit_order("b1", "guard")
    assert [choice.text for choice in list_choices(driver.match.get_view("b1"))][:3] == ["lock", "change", "roleplay"]
    assert not any(action.order.endswith("lock") for action in JUNGLE.list_board_actions(driver.match.get_view("b1")))


def test_zone_and_token_offer_their_own_actions_with_odds():
    view = GameDriver(blue=Flag(2)).match.get_view("b1")
    assert get_orders_by_label(view, "3") == {
        "Move here": "move 3 lock",
        "Relocate the flag here (35%)": "relocate 3 lock",
    }
    assert list(get_orders_by_label(view, "4").values()) == ["relocate 4 lock"]
    assert list(get_orders_by_label(view, "b2").values()) == ["block b2 lock", "banter b2 lock"]
    assert {"tackle r2 lock", "cast sting r2 lock"} <= set(get_orders_by_label(view, "r2").values())
    assert get_orders_by_label(view, "2") == get_orders_by_label(view, "b1")
    assert get_orders_by_label(view, "2")["Spot Flag (50%)"] == "spot lock"


def test_only_a_board_action_that_locks_in_has_a_warning():
    driver = GameDriver()
    assert all(action.warnings for action in JUNGLE.list_board_actions(driver.match.get_view("b1")))
    driver.submit_order("b1", "guard lock")
    assert not any(action.warnings for action in JUNGLE.list_board_actions(driver.match.get_view("b1")))


def test_carriers_move_shows_the_escape_chance_as_its_cost():
    actions = JUNGLE.list_board_actions(GameDriver(red=build_carried_flag("b1")).match.get_view("b1"))
    assert {(action.path, action.cost) for action in actions if action.path} == {
        (("2", "1"), "62%"),
        (("2", "3"), "62%"),
    }


def test_setup_tap_hides_the_flag():
    match, _ = Match.start_game(JUNGLE, {}, KeyedRandom("setup"))
    for zone in (1, 2, 3, 4):
        match.submit_order("b1", get_orders_by_label(match.get_view("b1"), str(zone))["Hide the flag here"])
        assert match.get_view("b2").own_flag.zone == zone
