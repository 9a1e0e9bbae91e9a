"""Text must fit Discord limits with the largest arena and twelve players."""

import re
import tomllib
from pathlib import Path

import pytest

from engine.ai import levels
from engine.ai.simulation import SimulationConfig, simulate_game
from engine.core.match import Match
from engine.core.randomness import KeyedRandom
from engine.games import jungle
from engine.games.jungle.arena import SAMPLE_ARENA
from engine.games.jungle.events import STORY_TEMPLATES
from engine.games.jungle.notation import format_order, parse_order
from engine.games.jungle.orders import Verb
from engine.games.jungle.ruleset import JUNGLE
from tests.support.discord_layout import assert_menu_fits
from tests.support.jungle_driver import GameDriver
from tests.support.random_games import collect_menus


def build_largest_arena():
    arena = tomllib.loads(SAMPLE_ARENA)
    arena["zones"] = [zone | {"name": f"zzzzzzz{'*' * 16}{n}"} for n, zone in enumerate(arena["zones"] * 2)]
    arena["links"] = [[first, second] for first in range(1, 9) for second in range(1, first)]
    arena["spells"] = [arena["spells"][n % 8] | {"name": f"ssssss{'*' * 16}{n:02}"} for n in range(30)]
    for entry in arena["zones"] + arena["obstacles"]:
        entry["description"] = "*" * 120
    return arena


@pytest.mark.parametrize(
    ("scenario", "max_length"), [({}, 1100), ({"arena": build_largest_arena()}, 1300)], ids=["usual", "host"]
)
def test_maximum_length_game_text_fits_discord_limits(scenario, max_length):
    match, opening = Match.start_game(JUNGLE, {"options": {"team_size": 6}, **scenario}, KeyedRandom("long"))
    events = list(opening.events)
    for seat in match.seats:
        events += match.submit_order(seat, f'character "x{"_" * 19}" 7 10 11 11 11 11 11').events
        events += match.submit_order(seat, "ready").events
    while not match.outcome:
        for seat in match.seats:
            match.apply_adjustment(f"{seat} zone 2")
        for seat in match.awaited_seats:
            order = levels.choose_order(JUNGLE, "random", match.get_view(seat), [], match.create_seat_stream(seat))
            events += match.submit_order(seat, f'{order.removesuffix(" lock")} "{"*" * 150}"').events
        for menu in collect_menus(JUNGLE, match.get_view("b1")).values():
            assert_menu_fits(menu)
            assert len(menu.text) < max_length
        for seat in match.awaited_seats:
            events += match.submit_order(seat, "lock").events
    lines = [event.payload.get_text() for event in events]
    assert max(map(len, lines)) < 400
    assert not any("\n" in line or "***" in line or "___" in line for line in lines)


def test_every_literal_template_key_exists():
    source = "".join(path.read_text("utf-8") for path in Path(jungle.__file__).parent.rglob("*.py"))
    template_keys = set(re.findall(r'\.(?:emit_public_event|report_(?:secret_)?action)\(\s*"([a-z ]+)"', source))
    assert len(template_keys) > 40
    assert template_keys <= set(STORY_TEMPLATES)


def test_orders_page_has_parsable_example_of_every_verb():
    samples = set(re.findall(r"`([^`]+)`", JUNGLE.rule_pages["Orders"])) - {"!"}
    assert {format_order(parse_order(sample)).split()[0] for sample in samples} >= set(Verb)


def test_hard_ai_beats_random_ai():
    games = [
        simulate_game(SimulationConfig("jungle", ("hard", "random"), "strength", {}, 60), number)
        for number in range(12)
    ]
    assert sum(game.outcome.winner == game.sides[0] for game in games) >= 9


def test_view_description_lists_each_zone_on_its_own_line():
    lines = JUNGLE.describe_view(GameDriver().match.get_view("b1")).splitlines()
    assert lines[0] == "Round 1 of 10. Blue 0, Red 0."
    assert [line.split(":")[0] for line in lines[1:5]] == ["Zone 1", "Zone 2", "Zone 3", "Zone 4"]
