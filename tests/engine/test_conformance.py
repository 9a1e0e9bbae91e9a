"""The `Ruleset` contract, checked over seeded random games."""

import random
import re
from functools import cache
from typing import NamedTuple

import msgspec
import pytest

from engine.ai import levels
from engine.core.errors import UserError
from engine.core.events import EVERYTHING, PUBLIC, Notice
from engine.core.match import Match, MatchState, OrderResult
from engine.core.randomness import KeyedRandom
from engine.registry import RULESETS
from tests.support.discord_layout import assert_menu_fits
from tests.support.random_games import choose_random_order, collect_menus, list_offered_orders, list_row_inputs

GAME_COUNT = 5
MAX_ORDER_COUNT = 250
CREDITS = {"camp": "RyanKB", "scramble": "RyanKB", "mission": "WarGear", "jungle": "Meiyu Xiang"}
NOISE = [
    "",
    "-",
    "→",
    "`",
    ".",
    "0",
    "a0",
    "z99",
    "q100",
    "é",
    "ß",
    "٣",
    "\x00",
    "\ud800",
    "🚩",
    "@everyone",
    "x" * 250,
]

pytestmark = pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)


class OrderCase(NamedTuple):
    """One order of a game, with the states before and after it."""

    rng: KeyedRandom
    before: MatchState
    encoded_state: bytes
    seat: str
    order: str
    result: OrderResult
    after: Match


@cache
def list_order_cases(rules):
    return [case for seed in range(GAME_COUNT) for case in play_game(rules, seed)]


def play_game(rules, seed):
    """Random orders seldom cause contact between the sides, so the easy AI gives most orders unless `seed` is 0."""
    rng = random.Random(seed)
    match, start_result = Match.start_game(rules, {}, KeyedRandom(str(seed)))
    events = list(start_result.events)
    for _ in range(MAX_ORDER_COUNT):
        if match.outcome:
            return
        seat = rng.choice([seat for seat in match.seats if match.get_status(seat).prompt])
        if seed:
            payloads = [event.payload for event in events if event.is_visible_to(seat)]
            level = rng.choice(["easy", "easy", "random"])
            order = levels.choose_order(rules, level, match.get_view(seat), payloads, match.create_seat_stream(seat))
        else:
            undo = match.get_undoable_order(seat) and rng.random() < 0.05
            order = "undo" if undo else choose_random_order(rules, match.get_view(seat), rng)
        before, encoded_state = match.state, match.encode_state()
        result = match.submit_order(seat, order)
        events += result.events
        yield OrderCase(match.rng, before, encoded_state, seat, order, result, Match(rules, match.rng, match.state))


def sample_matches(rules, stride=1):
    """Yield a new match in the state before each sampled order, with its seat and order."""
    for case in list_order_cases(rules)[::stride]:
        yield Match(rules, case.rng, case.before), case.seat, case.order


def round_trip_json(value, value_type):
    return msgspec.json.decode(msgspec.json.encode(value), type=value_type)


def test_seat_is_awaited_until_game_ends(rules):
    for case in list_order_cases(rules):
        assert bool(case.after.awaited_seats) != bool(case.after.outcome)


def test_default_orders_advance_turn(rules):
    for match, _, _ in sample_matches(rules, 3):
        turn = match.get_status(PUBLIC).turn
        for _ in range(20 * len(match.seats)):
            if match.outcome or match.get_status(PUBLIC).turn > turn:
                break
            seat = match.awaited_seats[0]
            match.submit_order(seat, rules.choose_default_order(match.get_view(seat), match.create_seat_stream(seat)))
        assert match.outcome or match.get_status(PUBLIC).turn > turn


def test_every_standing_order_is_accepted(rules):
    rng = random.Random(0)
    for match, seat, _ in sample_matches(rules):
        standing_orders = {option.name: rng.choice(list(option.answers)) for option in rules.standing_order_options}
        if order := rules.choose_standing_order(match.get_view(seat), standing_orders, match.create_seat_stream(seat)):
            assert match.submit_order(seat, order).order


def test_menus_fit_limits_and_offer_only_valid_orders(rules):
    rng = random.Random(0)
    for match, seat, _ in sample_matches(rules, 13):
        view, menus = match.get_view(seat), collect_menus(rules, match.get_view(seat))
        assert menus[""].rows
        for menu in menus.values():
            assert_menu_fits(menu)
            orders = [text for row in menu.rows for text, opens in list_row_inputs(row) if not opens]
            for text in rng.sample(orders, min(len(orders), 8)):
                order = rules.validate_order(view, rules.parse_order(text))
                assert rules.validate_order(view, rules.parse_order(rules.format_order(order))) == order


def test_is_subpage_is_true_exactly_when_menu_differs_from_first_page(rules):
    pages, results = {"no such page"}, set()
    for match, seat, _ in sample_matches(rules, 13):
        view = match.get_view(seat)
        menus = collect_menus(rules, view)
        # Pages of earlier views exercise the fallback.
        menus |= {page: rules.build_menu(view, page) for page in sorted(pages - set(menus))[::5]}
        pages |= set(menus)
        for page, menu in menus.items():
            assert menu.is_subpage == ((menu.text, menu.rows) != (menus[""].text, menus[""].rows)), page
            results.add(menu.is_subpage)
    assert results == {False, True}


def test_unprompted_viewer_is_offered_no_orders(rules):
    for match, _, _ in sample_matches(rules, 5):
        for viewer in (*match.seats, PUBLIC, EVERYTHING):
            assert match.get_status(viewer).prompt or not list_offered_orders(rules, match.get_view(viewer))
            assert rules.describe_view(match.get_view(viewer))


def test_seat_outside_draft_has_no_prompt(rules):
    for match, _, _ in sample_matches(rules):
        if draft := match.state.draft:
            assert not any(
                match.get_status(seat).prompt for seat, team in match.state.teams.items() if team != draft.team
            )


def test_views_and_payloads_round_trip_through_json(rules):
    for payload in (event.payload for case in list_order_cases(rules) for event in case.result.events):
        assert round_trip_json(payload, rules.payload_type | Notice) == payload
        assert payload.get_text()
    for index, case in enumerate(list_order_cases(rules)):
        viewers = (*case.after.seats, PUBLIC, EVERYTHING)
        view = case.after.get_view(viewers[index % len(viewers)])
        assert round_trip_json(view, rules.view_type) == view


def test_decoded_match_replays_recorded_order_identically(rules):
    for case in list_order_cases(rules):
        match = Match.decode_state(rules, case.rng, case.encoded_state)
        assert match.state == case.before
        assert match.submit_order(case.seat, case.result.order) == case.result
        assert match.state == case.after.state


def test_order_does_not_mutate_previous_state(rules):
    for case in list_order_cases(rules):
        assert msgspec.json.encode(case.before) == case.encoded_state


def test_mutated_order_is_applied_or_rejected_without_changes(rules):
    rng = random.Random(0)
    recorded_orders = [case.order.split() for case in list_order_cases(rules)]
    vocabulary = sorted({token for order in recorded_orders for token in order}) + NOISE
    outcomes = set()
    for match, prompted_seat, order in sample_matches(rules, 5):
        before, encoded_state = match.state, match.encode_state()
        for _ in range(10):
            tokens = list(rng.choice([order.split(), rng.choice(recorded_orders)]))
            for _ in range(rng.randrange(3)):
                index = rng.randrange(len(tokens) + 1)
                tokens[index : index + rng.randrange(2)] = rng.choices(vocabulary, k=rng.randrange(3))
            seat = rng.choice([prompted_seat, prompted_seat, *match.seats])
            try:
                result = match.submit_order(seat, " ".join(tokens))
            except UserError as error:
                error_text = str(error)
            else:
                after, match.state = match.state, before
                assert match.submit_order(seat, result.order) == result
                assert match.state == after
                match.state, error_text = before, None
            assert match.state is before
            assert error_text is None or 0 < len(error_text.encode()) < 1000
            outcomes.add(error_text is None)
        assert match.encode_state() == encoded_state
    assert outcomes == {True, False}


def test_rule_pages_include_credit_orders_and_house_rules(rules):
    assert next(iter(rules.rule_pages)) == "Overview"
    assert CREDITS[rules.name] in rules.rule_pages["Overview"]
    assert {"Orders", "House rules"} <= set(rules.rule_pages)


def test_each_rule_page_fits_one_message(rules):
    for title, text in rules.rule_pages.items():
        assert len(title) <= 20
        assert 0 < len(text) < 1700, title
        assert not re.search(r"\||^#|^[a-z ]", text, re.MULTILINE), f"{title} has a table, heading or wrapped line"
