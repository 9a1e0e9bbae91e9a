"""Board actions and the legend."""

import random

import pytest

from engine.games.scramble.ruleset import SCRAMBLE
from tests.engine.scramble.test_notation_and_menus import CROWDED_GAME, list_documented_verbs
from tests.support.random_games import collect_menus, play_random_game
from tests.support.scramble_driver import create_game


def get_actions_by_order(driver):
    return {action.order: action for action in SCRAMBLE.list_board_actions(driver.get_view("blue"))}


def generate_views():
    drivers = (
        CROWDED_GAME,
        create_game("trickster b5 up, supply 1").play_blue("stay b5"),
        create_game("ranger g7 up", "flag g8").play_blue("g7 g8"),
        create_game("captain f5 up", "shadow g5 up").play_blue("tag f5 g5").play_cards(4, 0).advance_round(),
    )
    yield from (driver.get_view("blue") for driver in drivers)
    for index, (match, seat, _) in enumerate(play_random_game(SCRAMBLE, "targets", random.Random(0), 60)):
        if index % 4 == 0:
            yield match.get_view(seat)


def test_actions_equal_the_menu_orders_that_have_a_target():
    verbs = set()
    for view in generate_views():
        rows = [row for menu in collect_menus(SCRAMBLE, view).values() for row in menu.rows]
        expected = {choice.text for row in rows for choice in row.choices if choice.target and not choice.opens}
        actions = SCRAMBLE.list_board_actions(view)
        assert {action.order for action in actions} == expected
        assert len({(action.targets, action.label) for action in actions}) == len(actions)
        verbs |= {order.split()[0] for order in expected}
    assert verbs == list_documented_verbs() - {"team", "decoys", "reroll", "ready", "card", "end"}


def test_move_has_the_path_and_cost_that_the_engine_uses():
    driver = create_game("captain c3 up", terrain="forest d3")
    action, view = get_actions_by_order(driver)["move c3 e3"], driver.get_view("blue")
    assert (action.targets, action.cost, action.warnings) == (("c3", "e3"), "3 MP", ())
    assert action.path == SCRAMBLE.validate_order(view, SCRAMBLE.parse_order(action.order)).path


@pytest.mark.parametrize(
    ("blue", "red", "order", "expected"),
    [
        ("decoy g4", "lookout g10 up", "move g4 g6", ("Will be seen",)),
        ("decoy g4", "lookout g10 revealed", "move g4 g6", ("Might be seen",)),
        ("decoy g4", "lookout g10 up", "move g4 g5", ()),
        ("captain g4 up", "lookout g10 up", "move g4 g6", ()),
        ("ranger g4", "", "run g4 g5", ("Breaks cover",)),
        ("sprinter c1 revealed", "", "move c1 h1 breakaway", ("Breakaway identifies it",)),
        ("captain b9 up", "", "move b9 b10", ("Cannot be undone",)),
        ("captain k10 up, anchor jailed", "", "move k10 k11", ("Cannot be undone",)),
        ("captain k10 up", "", "move k10 k11", ()),
        ("captain f5 up", "shadow g5 up", "tag f5 g5", ("Cannot be undone",)),
        ("captain f5 revealed, anchor g5 up", "", "whistle g5", ("Identifies your Captain",)),
    ],
)
def test_action_warnings(blue, red, order, expected):
    assert get_actions_by_order(create_game(blue, red, terrain="field d1"))[order].warnings == expected


def test_legend_lists_only_the_terrain_on_the_map():
    legend = SCRAMBLE.describe_legend(create_game(terrain="forest d4").get_view("blue"))
    assert "**Forest**: 3 MP, cover −2, blocks sight" in legend
    assert "Stream" not in legend
