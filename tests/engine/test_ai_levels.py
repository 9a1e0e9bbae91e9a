"""Every AI level gives legal orders, ends its turns and ignores secrets."""

from collections import Counter
from random import Random

import pytest

from engine.ai.levels import AI_LEVELS, choose_order
from engine.ai.simulation import SimulatedGame, SimulationConfig
from engine.core.randomness import KeyedRandom
from engine.games.camp.campers import Card
from engine.games.camp.ruleset import CAMP
from engine.games.camp.terrain import MAP_CATALOG
from engine.registry import RULESETS
from tests.support.camp_driver import build_map, build_position, create_game, create_setup_game
from tests.support.random_games import choose_random_order

MAX_ORDERS_PER_TURN = 40
CRAMPED_MAP = build_map("mud a5 b5 c6 d7 e8, water a7 e6 b6, bushes c5 c7 c8", width=5, height=12)

parametrize_levels = pytest.mark.parametrize("level", AI_LEVELS)


def play_ai_turns(game, max_turn, get_override=lambda seat: None):
    """Run the AI through `max_turn`, except where `get_override` returns an order. A rejected order fails the test."""
    match, order_counts = game.match, Counter()
    while not match.outcome and (turn := match.get_status("public").turn) <= max_turn:
        seat = next(seat for seat in match.seats if match.get_status(seat).prompt)
        if not (order := get_override(seat)):
            order = game.choose_order(seat)
            assert order.split()[0] not in ("undo", "resign", "draw")
            order_counts[seat, turn] += 1
            assert order_counts[seat, turn] <= MAX_ORDERS_PER_TURN
        game.submit_order(seat, order)


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_every_ruleset_provides_all_ai_levels(rules):
    assert {*rules.ai_players, "random"} == set(AI_LEVELS)


@parametrize_levels
@pytest.mark.parametrize("board", [*MAP_CATALOG.builtin_maps, CRAMPED_MAP], ids=[*MAP_CATALOG.builtin_maps, "cramped"])
def test_ai_orders_are_legal_on_any_map(level, board):
    play_ai_turns(SimulatedGame(SimulationConfig("camp", (level, "easy"), level, {"map": board}, 0), 0), max_turn=24)


@parametrize_levels
@pytest.mark.parametrize("seed", range(3))
def test_ai_takes_over_at_any_point(level, seed):
    game, rng = (
        SimulatedGame(SimulationConfig("camp", (level, level), "takeover", {"map": CRAMPED_MAP}, 0), seed),
        Random(seed),
    )
    play_ai_turns(
        game, 20, lambda seat: rng.random() < 0.4 and choose_random_order(CAMP, game.match.get_view(seat), rng)
    )


@parametrize_levels
@pytest.mark.parametrize(
    ("blue", "red"),
    [
        ("captain jailed, anchor c4", "captain jailed, lookout c6 up"),
        ("captain b3 up, decoy c3", "captain k13 up"),
        ("captain g12 up flag", "captain g3 up flag"),
        ("captain jailed, decoy c4", "captain m14"),
        ("sprinter c4, ranger d4, shadow e4, anchor f4, tracker g9 up, supply 9", "decoy g11 h11, tent d12"),
    ],
)
def test_ai_plays_from_any_position(level, blue, red):
    scenario = {"map": build_map(), "position": build_position(blue, red)}
    play_ai_turns(SimulatedGame(SimulationConfig("camp", (level, level), "position", scenario, 0), 0), max_turn=6)


def choose_ai_order(driver, level, seat="blue", roll=0):
    payloads = [event.payload for event in driver.events if event.is_visible_to(seat)]
    return choose_order(CAMP, level, driver.get_view(seat), payloads, KeyedRandom("private").create_stream(roll))


@parametrize_levels
def test_ai_finishes_open_move_on_own_jail(level):
    driver = create_game("sprinter j2 up").play_blue("step j2 k2")
    driver.play_blue(choose_ai_order(driver, level))
    assert driver["k2"] is None


@parametrize_levels
def test_early_guess_has_raider_card_count(level):
    driver = create_game("trickster g9 up", "anchor g12 up").play_blue("g9 g10")
    assert len(choose_ai_order(driver, level).split()) == len(["guess", "one", "two"])


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_ai_tags_and_guesses_with_every_card(level):
    driver = create_game("sprinter g9 up", "anchor g12 up").play_blue("g9 g10")
    assert {choose_ai_order(driver, level, "red", roll).split()[2] for roll in range(30)} == set(Card)
    assert {choose_ai_order(driver, level, "blue", roll).split()[1] for roll in range(30)} == set(Card)


def assert_same_blue_orders(twins, level, max_turn):
    """Red gives default orders. Blue's orders must match until Blue's events differ."""
    comparison_count = 0
    while twins[0].list_event_texts("blue") == twins[1].list_event_texts("blue") and twins[0].match.awaited_seats:
        seat = twins[0].match.awaited_seats[0]
        if twins[0].get_view().turn > max_turn:
            break
        if seat == "blue":
            comparison_count += 1
            order, twin_order = (choose_ai_order(driver, level, roll=comparison_count) for driver in twins)
            assert order == twin_order
        else:
            order = CAMP.choose_default_order(twins[0].get_view("red"), KeyedRandom("red").create_stream())
        for driver in twins:
            driver.submit_orders(seat, order)
    assert comparison_count


BLUE_POSITION = "captain f5, ranger g5, tracker h5, decoy e4 i4, supply 2"


@parametrize_levels
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("anchor d12, decoy j12", "end"), ("anchor j12, decoy d12", "end")),
        (("anchor g12", "end"), ("lookout g12", "end")),
        (("flag c13, tent i13", "end"), ("flag i13, tent c13", "end")),
        (
            ("shadow g11 up, supply 1", "stay g11 split g12; end"),
            ("shadow g11 up, supply 1", "stay g11 split g12 swap; end"),
        ),
        (("shadow g11, decoy g12", "shell g11 g12; end"), ("shadow g11, decoy g12", "shell g11 g12 fake; end")),
    ],
    ids=["which is the decoy", "who is on the team", "where the flag is", "a split", "a shell game"],
)
def test_orders_do_not_depend_on_enemy_secrets(level, first, second):
    twins = [create_game(BLUE_POSITION, red, turn="red").play_red(orders) for red, orders in (first, second)]
    assert twins[0].get_view() != twins[1].get_view()
    assert_same_blue_orders(twins, level, max_turn=8)


@parametrize_levels
def test_guess_does_not_depend_on_sealed_card(level):
    twins = [
        create_game("sprinter g9 up", "anchor g12 up").play_blue("g9 g10").play_red(f"tag g10 {card}")
        for card in ("jump", "duck")
    ]
    assert_same_blue_orders(twins, level, max_turn=1)


@parametrize_levels
def test_setup_does_not_depend_on_enemy_setup(level):
    twins = [create_setup_game(), create_setup_game().play_red("team anchor lookout; reroll")]
    assert_same_blue_orders(twins, level, max_turn=0)
