"""Every order quoted on a rules page is accepted on the default map, in a position that suits it."""

import re
from functools import partial

import pytest

from engine.games.jungle.characters import roster
from engine.records.replay import Replay
from engine.records.toml_format import Record
from engine.registry import RULESETS
from tests.support import camp_driver as camp
from tests.support import scramble_driver as scramble
from tests.support.jungle_driver import (
    GameDriver,
    build_carried_flag,
    build_dropped_flag,
    build_red_trap,
    build_spotted_flag,
)

BOT_COMMANDS = {"board", "log", "say"}
FRAGMENTS = {
    "home c1 d1": {"camp": "move h12 h13 home c1 d1", "scramble": "move h9 h10 home c1 d1"},
    "breakaway": {"scramble": "run c4 d8 breakaway"},
    "trailblazer": {"scramble": "run c4 d8 trailblazer"},
    "stay": {"scramble": "stay c4"},
    ";": {"camp": "c4 d6; end", "scramble": "c4 d6; end"},
    "i2": {"mission": "go i2"},
    "claim": {"jungle": "claim mira"},
    "!": {"jungle": "spot!"},
}
"""Parts of orders that a page quotes alone, each with a whole order that contains it."""


def start_replay(rules, *orders, **scenario):
    replay = Replay(Record(rules, rules_version=RULESETS[rules].version, **scenario))
    for order in orders:
        replay.apply_line(order)
    return replay


def create_position_factory(rules, blue, red="", *orders, seat="blue", **options):
    position = {"camp": camp, "scramble": scramble}[rules].build_position(f"flag f2, {blue}", red)
    return lambda: (start_replay(rules, *orders, position=position, options=options), seat)


def create_setup_factory(rules):
    def start_game():
        for seed in range(100):
            view = (replay := start_replay(rules, seed=seed)).match.get_view("blue")
            if "c2" in view.pieces and view.is_vacant("d2"):
                return replay, "blue"
        pytest.fail("no seed below 100 deals a block on c2 and leaves d2 vacant")

    return start_game


def create_mission_factory(*orders, seat="r1", **position):
    return lambda: (start_replay("mission", *orders, position=position), seat)


def create_jungle_factory(*orders, **position):
    def start_game():
        replay = start_replay("jungle")
        replay.match = GameDriver(has_modifiers=True, **{"zone": 1} | position).match
        for order in orders:
            replay.apply_line(order)
        return replay, "b1"

    return start_game


def start_jungle_setup():
    sheets = roster.parse_roster("Name,Year,Sta,Eva,Str,Wis,Arc,Acc\nMira,1,5,5,5,5,5,5")
    return start_replay("jungle", uploads={"roster": sheets}), "b1"


create_camp_factory, create_scramble_factory = (
    partial(create_position_factory, "camp"),
    partial(create_position_factory, "scramble"),
)
APPROACH = ("sprinter f9 up", "anchor e8 up", "blue: f9 e9")
CATCH = ("blue: tag c4 d5; card 4", "red: card 0")
EXAMPLES = {
    "camp": [
        (create_setup_factory("camp"), ["team lookout ranger", "place c2 d2", "reroll", "ready"]),
        (
            create_camp_factory("captain c4"),
            ["c4 d6", "captain d6", "stay c4", "step c4 d5", "end", "c4 d6; end", "draw", "resign"],
        ),
        (create_camp_factory("ranger c4"), ["run c4 d8"]),
        (create_camp_factory("captain c4", "", "blue: step c4 d5"), ["stop", "undo"]),
        (create_camp_factory("captain c4 up"), ["move c4 d6 hide"]),
        (create_camp_factory("captain c4 up, supply 1", "", "blue: c4 d6"), ["hide", "split d7", "split d7 swap"]),
        (create_camp_factory("captain c3 up, decoy c4 d5"), ["shell c4 d5", "shell c4 d5 fake"]),
        (create_camp_factory("captain c3 up, decoy c4"), ["rally c4 d6"]),
        (create_camp_factory("tracker e6 up", "decoy e9"), ["sniff e9"]),
        (create_camp_factory("captain h12 up, anchor jailed", "jail h13"), ["move h12 h13 home c1 d1"]),
        (create_camp_factory(*APPROACH, seat="red"), ["tag e9 jump", "tag e9 jump by e8", "pass"]),
        (create_camp_factory(*APPROACH), ["guess jump"]),
        (create_camp_factory("trickster f9 up", *APPROACH[1:]), ["guess jump duck"]),
        (create_camp_factory(*APPROACH, "red: tag e9 jump", "blue: guess jump"), ["dodge d10"]),
    ],
    "scramble": [
        (
            create_setup_factory("scramble"),
            ["team sprinter anchor tracker ranger", "decoys 1", "place c2 d2", "reroll", "ready"],
        ),
        (
            create_scramble_factory("captain c4"),
            ["c4 d6", "captain d6", "stay c4", "end", "c4 d6; end", "draw", "resign"],
        ),
        (create_scramble_factory("captain c4"), ["why e9", "why c4 e9"]),
        (create_scramble_factory("sprinter c4"), ["run c4 d8 breakaway"]),
        (create_scramble_factory("ranger c4"), ["run c4 d8", "run c4 d8 trailblazer"]),
        (create_scramble_factory("anchor c4 up", "sprinter d5 up"), ["tag c4 d5", "tag c4 d5 enter"]),
        (create_scramble_factory("anchor c4 up, hand 3", "sprinter d5 up", "blue: tag c4 d5"), ["card 3"]),
        (create_scramble_factory("anchor c4 up", "sprinter d5 up", *CATCH, "blue: end", "red: end"), ["escort c4"]),
        (create_scramble_factory("sprinter c4 up"), ["move c4 d6 hide"]),
        (
            create_scramble_factory("trickster c4 up, supply 1", "", "blue: c4 d6"),
            ["hide", "split d7", "split d7 swap", "undo"],
        ),
        (create_scramble_factory("sprinter c9 up", "flag c10", "blue: c9 c10"), ["pickup"]),
        (create_scramble_factory("sprinter c9 up", "flag c10"), ["move c9 c10 pickup"]),
        (create_scramble_factory("decoy c4 d5"), ["shell c4 d5", "shell c4 d5 fake"]),
        (create_scramble_factory("captain c3 up, anchor c4 up"), ["whistle c4"]),
        (create_scramble_factory("tracker e8 up", "decoy e9"), ["sniff e9"]),
        (create_scramble_factory("supply 1", camp_runner=True), ["runner c1"]),
        (create_scramble_factory("captain h9 up, anchor jailed", "jail h10"), ["move h9 h10 home c1 d1"]),
    ],
    "mission": [
        (create_mission_factory(), ["n4 n5 m7", "n4 n5 m7; end", "go i22", "go i2", "end", "draw", "resign"]),
        (create_mission_factory(r1="i6", b2="h5"), ["tag b2"]),
        (create_mission_factory(r1="h7", b2="h8"), ["tag h8"]),
        (create_mission_factory("r1: end"), ["plan n4 n5 end", "plan n4 n5", "plan go i22 end", "plan end"]),
        (create_mission_factory("r1: end; plan n4"), ["plan", "plan keep", "plan clear"]),
    ],
    "jungle": [
        (start_jungle_setup, ["build scout", "build scout 5", 'name "Mira"', 'character "Mira" 3 7 9 3 9 2 15']),
        (start_jungle_setup, ["claim mira", "hide 2", "ready"]),
        (
            create_jungle_factory(),
            ["move 2", "hold", "spot", "spot!", "relocate 3", "conceal", "guard", "search", "trap", "lock"],
        ),
        (create_jungle_factory(), ["tackle r2", 'tackle r2 "Mind the roots!"', "cast sting r2"]),
        (create_jungle_factory(), ["block b2", "banter b2", "banter b2 b3"]),
        (create_jungle_factory("b1: hold"), ["withdraw", 'roleplay "Mind the roots!"']),
        (create_jungle_factory(red=build_spotted_flag(1)), ["grab"]),
        (create_jungle_factory(red=build_dropped_flag(1)), ["retrieve"]),
        (
            create_jungle_factory(blue=build_carried_flag("r2"), red=build_carried_flag("b2")),
            ["intercept r2", "assist"],
        ),
        (create_jungle_factory(red=build_carried_flag("b1")), ["move 2 stamina"]),
        (create_jungle_factory(zone=2, traps=[build_red_trap("b1")]), ["sabotage"]),
    ],
}
"""By rule set: a function that returns a game and a seat, and the examples that the seat may give there."""


def list_examples():
    for name, rules in RULESETS.items():
        quoted = set(re.findall(r"`([^`]+)`", "\n".join(rules.rule_pages.values()))) - BOT_COMMANDS
        yield from ((name, FRAGMENTS.get(text, {}).get(name, text)) for text in sorted(quoted))


@pytest.mark.parametrize(("rules", "example"), list(list_examples()))
def test_example_order_is_accepted(rules, example):
    [start_game] = [start_game for start_game, examples in EXAMPLES[rules] if example in examples]
    replay, seat = start_game()
    match = replay.match
    if example.split()[0] in match.rules.query_keywords:
        assert "on e9: Exposure" in match.rules.build_menu(match.get_view(seat), example).text
    else:
        before = match.state
        replay.apply_line(f"{seat}: {example}")
        assert match.state != before
