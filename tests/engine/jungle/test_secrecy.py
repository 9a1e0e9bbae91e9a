"""Twin games that differ only in one of Red's secrets look the same to Blue and to the channel."""

import random

import pytest
from msgspec.structs import replace

from engine.ai import levels
from engine.core.errors import UserError
from engine.core.match import Match
from engine.core.randomness import KeyedRandom
from engine.games.jungle import view as views
from engine.games.jungle.effects import Effect
from engine.games.jungle.orders import Verb
from engine.games.jungle.pieces import Trap
from engine.games.jungle.ruleset import JUNGLE
from engine.games.jungle.state import Flag
from tests.support.jungle_driver import OBSTACLE_ROLLS, RED, GameDriver, build_red_trap, build_spotted_flag
from tests.support.random_games import collect_menus

NON_RED_VIEWERS = ("b1", "b2", "public")
PROBE_ORDERS = [*Verb, "move 3", "relocate 1", "tackle r1", "intercept r2", "cast sting r1", "hide 2", "claim mira"]


def try_validate_order(view, text):
    try:
        return JUNGLE.validate_order(view, JUNGLE.parse_order(text))
    except UserError as error:
        return str(error)


def collect_outputs(match, events=(), viewers=NON_RED_VIEWERS):
    for viewer in viewers:
        view = match.get_view(viewer)
        yield view, match.get_status(viewer), match.state.prompt_numbers.get(viewer), JUNGLE.describe_view(view)
        payloads = [event.payload for event in events if event.is_visible_to(viewer)]
        yield collect_menus(JUNGLE, view), payloads, JUNGLE.summarise_events(viewer, payloads)
        yield JUNGLE.list_board_actions(view), JUNGLE.describe_legend(view)
        yield [try_validate_order(view, text) for text in PROBE_ORDERS if viewer != "public"]


def have_identical_outputs(first, second):
    return list(collect_outputs(first.match, first.events)) == list(collect_outputs(second.match, second.events))


def test_setup_orders_and_flag_zone_do_not_leak():
    def collect_setup_outputs(*orders):
        match, opening = Match.start_game(JUNGLE, {}, KeyedRandom("twins"))
        events = [
            *opening.events,
            *(event for order in orders for event in match.submit_order(*order.split(":")).events),
        ]
        return list(collect_outputs(match, events))

    assert collect_setup_outputs() == collect_setup_outputs(
        "r1:hide 1", "r2:build warden 7", 'r3:name "Vex"', "r1:ready"
    )
    ready = [f"{seat}:ready" for seat in JUNGLE.get_seats({})]
    assert collect_setup_outputs("r1:hide 1", *ready) == collect_setup_outputs("r1:hide 4", *ready)


@pytest.mark.parametrize("order", ["move 3", 'tackle b1 "Boo!"', "trap!", "lock"])
def test_pending_order_is_visible_only_to_team(order):
    driver = GameDriver()
    driver.events = driver.match.submit_order("r1", order).events
    assert have_identical_outputs(driver, GameDriver())
    assert driver.get_event_text("r2")
    assert driver.match.get_view("r2") != GameDriver().match.get_view("r2")
    assert driver.match.get_status("r2") == GameDriver().match.get_status("r2")


@pytest.mark.parametrize(
    "order",
    [
        *(("spot", die) for die in (2, 15, 20)),
        *((verb, die) for verb in ("search", "trap") for die in (1, 2, 15, 20)),
        ("relocate 4", 2),
        ("relocate 4", 20),
        ('trap "Nobody will see this."', 15),
        'hold "Nor this."',
    ],
)
def test_secret_action_is_indistinguishable_from_hold(order):
    twins = [GameDriver(red=build_spotted_flag(2)).play_round(r2="banter r1") for _ in range(2)]
    for driver, secret in zip(twins, (order, "hold"), strict=True):
        driver.play_round(r1=secret, b1=("spot", 2), b2="guard")
    assert have_identical_outputs(*twins)
    assert have_identical_outputs(*(driver.play_round(b1=("grab", 5), b2=("tackle r1", 19)) for driver in twins))


def test_relocation_destination_does_not_leak():
    assert have_identical_outputs(
        *(GameDriver(red=build_spotted_flag(2)).play_round(r1=(f"relocate {zone}", 15)) for zone in (1, 4))
    )


def test_undiscovered_trap_penalty_appears_only_in_full_log():
    twins = [
        GameDriver(traps=traps).play_round(b1=("spot", 15), b2=("search", 5)) for traps in ([], [build_red_trap()])
    ]
    assert have_identical_outputs(*twins)
    assert "the trap took 2 off" in twins[1].get_event_text("everything")


def test_sabotage_fumble_does_not_leak_second_trap():
    def play_sabotage_and_move(*traps):
        return (
            GameDriver(traps=[build_red_trap("b2"), *traps])
            .play_round(b1=("sabotage", 1))
            .play_round(b1="move 3")
            .play_round(b1="guard")
        )

    twins = play_sabotage_and_move(), play_sabotage_and_move(Trap(RED, 3, 9))
    assert have_identical_outputs(*twins)
    assert have_identical_outputs(*(driver.play_round({3: "mist"}) for driver in twins))


@pytest.mark.parametrize("kind", OBSTACLE_ROLLS)
def test_critical_search_does_not_leak_through_harmless_obstacle(kind):
    def play_harmless_obstacle(order):
        driver = GameDriver()
        harmless = tuple(replace(obstacle, damage=0) for obstacle in driver.state.arena.obstacles)
        driver.update_state(arena=replace(driver.state.arena, obstacles=harmless))
        return driver.play_round(r1=order).play_round({2: kind}, {"r1": 1, "r2": 1})

    assert have_identical_outputs(play_harmless_obstacle(("search", 20)), play_harmless_obstacle("hold"))


def test_private_effect_does_not_leak():
    driver = GameDriver()
    driver.update_state(
        players=driver.state.players | {"r1": replace(driver["r1"], effects=(Effect("new", "evasion", 1, 1),))}
    )
    assert have_identical_outputs(driver, GameDriver())


def test_trap_discovery_and_failed_sabotage_do_not_leak_to_owner():
    first, second = (GameDriver(traps=[build_red_trap(sturdy=True)]) for _ in range(2))
    first.play_round(b1=("search", 20)).play_round(b1=("sabotage", 15))
    second.play_round().play_round()
    assert list(collect_outputs(first.match, first.events, ["r1"])) == list(
        collect_outputs(second.match, second.events, ["r1"])
    )


@pytest.mark.parametrize("seed", range(3))
def test_flag_zone_does_not_leak_in_random_games(seed):
    rng = random.Random(seed)
    twins = [Match.start_game(JUNGLE, {}, KeyedRandom(str(seed)))[0] for _ in range(2)]
    for match, zone in zip(twins, (3, 4), strict=True):
        match.submit_order("r1", f"hide {zone}")
    while not twins[0].outcome:
        seat, turn = rng.choice(twins[0].awaited_seats), twins[0].get_status("public").turn
        order = levels.choose_order(JUNGLE, "random", twins[0].get_view(seat), [], twins[0].create_seat_stream(seat))
        order = "hold" if order.startswith(("spot", "relocate")) else order
        event_lists = [match.submit_order(seat, order).events for match in twins]
        viewers = NON_RED_VIEWERS if twins[0].get_status("public").turn > turn else ()
        assert list(collect_outputs(twins[0], event_lists[0], viewers)) == list(
            collect_outputs(twins[1], event_lists[1], viewers)
        )


def test_twin_comparison_detects_injected_leak(monkeypatch):
    assert have_identical_outputs(GameDriver(red=Flag(3)), GameDriver(red=Flag(4)))
    monkeypatch.setattr(views, "_redact_player", lambda player: replace(player, action=None))
    assert not have_identical_outputs(GameDriver().play_round(r1=("trap", 15)), GameDriver().play_round())
