import random

import pytest

from engine.core.match import Match
from engine.games.camp.ruleset import CAMP
from tests.engine.camp.test_invariants import MELEE
from tests.support.camp_driver import create_game, create_setup_game
from tests.support.random_games import list_offered_orders, play_random_game


def get_actions(driver, *targets, seat="blue"):
    actions = CAMP.list_board_actions(driver.get_view(seat))
    return {action.label: action for action in actions if action.targets == targets}


def get_orders(driver, *targets, seat="blue"):
    return {label: action.order for label, action in get_actions(driver, *targets, seat=seat).items()}


def test_move_has_path_cost_and_no_warning():
    [action] = get_actions(create_game("decoy g4"), "g4", "h6").values()
    assert (action.order, action.path, action.cost, action.warnings) == ("move g4 h6", ("g4", "h5", "h6"), "2 MP", ())


def test_hidden_camper_can_move_run_or_be_rallied():
    assert get_orders(create_game("captain e4 up, sprinter g4"), "g4", "g5") == {
        "Move": "move g4 g5",
        "Break cover, move": "run g4 g5",
        "Rally: move": "rally g4 g5",
        "Rally: break cover, move": "rally run g4 g5",
    }


@pytest.mark.parametrize(
    ("blue", "red", "destination", "expected"),
    [
        ("decoy g6", "shadow g10 up", "g8", ("Will be seen", "The decoy will be lost")),
        ("anchor g6", "decoy g10", "g8", ("Will be seen", "Cannot be undone")),
        ("sprinter g6 up", "shadow g10 up", "g9", ("Ends the move", "May be tagged")),
        ("sprinter g6 up", "anchor g10 up", "g8", ("May be tagged",)),
        ("sprinter g6 up", "flag g9", "g9", ("Ends the move", "Cannot be undone")),
        ("lookout g6 up", "decoy g11", "g8", ("Cannot be undone",)),
        ("sprinter g6 up", "decoy g11", "g8", ()),
    ],
)
def test_move_warnings(blue, red, destination, expected):
    assert get_actions(create_game(blue, red), "g6", destination)["Move"].warnings == expected


def test_selecting_block_never_sends_order_without_confirmation():
    driver = create_game("anchor g4 up, decoy c4").play_blue("g4 g5")
    assert get_actions(driver, "g5")["Hide"].warnings
    assert get_actions(driver, "c4")["Stay here"].warnings


def test_defender_can_tag_on_the_way_and_finish_its_move():
    driver = create_game("sprinter g2 up", "shadow g4 up")
    driver.play_blue(get_orders(driver, "g2", "g3")["Tag on the way"])
    assert len(get_orders(driver, "g3", "g4")) == 4
    assert get_orders(driver.play_blue("pass"), "e3") == {"Step": "step g3 e3"}


def test_tag_and_dodge_are_played_by_actions():
    driver = create_game("sprinter g8 up", "shadow g10 up").play_blue("g8 g9")
    driver.play_red(get_orders(driver, "g10", "g9", seat="red")["Duck"]).play_blue("guess duck")
    assert driver.play_blue(get_orders(driver, "g8")["Dodge to g8"])["g8"] == "blue sprinter up"


def test_shell_game_accepts_either_tap_order():
    driver = create_game("decoy c4 d4")
    expected = {"Shell Game: swap": "shell c4 d4", "Shell Game: pretend": "shell c4 d4 fake"}
    assert get_orders(driver, "c4", "d4") == get_orders(driver, "d4", "c4") == expected


def assert_actions_match_menus(view):
    """The menus' other orders are buttons, or steps, which the board offers only where they matter."""
    action_orders = {action.order for action in CAMP.list_board_actions(view)}
    menu_orders = set(list_offered_orders(CAMP, view))
    assert action_orders <= menu_orders
    for order in menu_orders - action_orders:
        assert {"end", "stop", "pass", "guess", "team", "ready", "reroll", "step"} & set(order.split())
        assert not (view.move and "step" in order)


def test_setup_actions_match_menus():
    assert_actions_match_menus(create_setup_game().get_view("red"))


@pytest.mark.parametrize("seed", range(3))
def test_actions_match_menus_and_warn_before_revealing(seed):
    rng = random.Random(seed)
    for match, seat, _ in play_random_game(CAMP, str(seed), rng, 60, MELEE):
        view = match.get_view(seat)
        assert_actions_match_menus(view)
        actions = [action for action in CAMP.list_board_actions(view) if view.question == "turn" and not view.move]
        for action in rng.sample(actions, min(len(actions), 10)):
            result = Match(CAMP, match.rng, match.state).submit_order(seat, action.order)
            assert action.warnings or not result.has_revealed, action
