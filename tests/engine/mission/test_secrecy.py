"""No output for a team or the channel depends on the enemy's hidden state."""

import random

import pytest

from engine.core.errors import UserError
from engine.games.mission import view
from engine.games.mission.ruleset import MISSION
from engine.games.mission.terrain import get_board
from tests.engine.mission.twins import compute_visible_hexes, copy_match, create_twin, list_team_seats, sample_matches
from tests.support.random_games import collect_menus


def probe_order(match, seat, order):
    try:
        return match.find_warning(seat, order), MISSION.validate_order(match.get_view(seat), MISSION.parse_order(order))
    except UserError as error:
        return str(error)


def collect_outputs(match, side, probes):
    viewers = [*list_team_seats(match, side), "public"]
    views = [match.get_view(viewer) for viewer in viewers]
    return (
        [(each, MISSION.get_status(each), MISSION.describe_view(each), collect_menus(MISSION, each)) for each in views],
        [(MISSION.list_board_actions(each), MISSION.describe_legend(each)) for each in views],
        [probe_order(match, seat, order) for seat in list_team_seats(match, side) for order in probes],
        [
            MISSION.ai_players["hard"](match.get_view(seat), (), match.create_seat_stream(seat))
            for seat in list_team_seats(match, side)
        ],
    )


def submit_and_observe(match, side, seat, order):
    result = match.submit_order(seat, order)
    viewers = [*list_team_seats(match, side), "public"]
    payloads = [[event.payload for event in result.events if event.is_visible_to(viewer)] for viewer in viewers]
    prompts = [match.state.prompt_numbers[each] for each in list_team_seats(match, side)]
    return payloads, prompts, result.needs_channel_post, [match.get_view(viewer) for viewer in viewers]


def compare_twins(stride):
    rng = random.Random(0)
    for match in sample_matches()[::stride]:
        side = rng.choice(["red", "blue"])
        twin_match = create_twin(match, side, rng)
        hexes = [
            runner.at for game in (match, twin_match) for runner in game.state.game_state.runners.values() if runner.at
        ]
        probes = [f"{verb} {location}" for verb in ("move", "tag", "plan") for location in hexes] + [
            "tag b1",
            "tag r2",
            "go i12",
        ]
        assert collect_outputs(copy_match(match), side, probes) == collect_outputs(twin_match, side, probes)


def test_views_menus_errors_and_ai_orders_are_identical_for_twins():
    compare_twins(4)


def test_twin_comparison_detects_injected_leak(monkeypatch):
    sample_matches()
    monkeypatch.setattr(view, "compute_team_visible_hexes", lambda rows, *_: set(get_board(rows).terrain))
    with pytest.raises(AssertionError):
        compare_twins(4)


def test_own_move_outputs_are_identical_for_twins():
    rng, comparison_count = random.Random(0), 0
    for match in sample_matches():
        seat = match.awaited_seats[0]
        side, own_view = match.state.teams[seat], match.get_view(seat)
        if own_view.available_moves > 1:
            destination = rng.choice(own_view.list_destinations(own_view.origin))
            twin_match = create_twin(
                match, side, rng, extra_visible_hexes=(destination, *own_view.board.reach[destination])
            )
            original_match = copy_match(match)
            outputs = submit_and_observe(original_match, side, seat, destination)
            # A finished game reveals every location, so its twins differ.
            if not original_match.outcome:
                assert outputs == submit_and_observe(twin_match, side, seat, destination)
                comparison_count += 1
    assert comparison_count >= 50


def test_unseen_moves_and_plans_produce_no_enemy_output():
    rng, comparison_count = random.Random(0), 0
    for match in sample_matches():
        seat = match.awaited_seats[0]
        side, own_view = match.get_view(seat).side.enemy, match.get_view(seat)
        visible_hexes = compute_visible_hexes(match, side)
        unseen = [location for location in own_view.list_destinations(own_view.origin) if location not in visible_hexes]
        if own_view.origin in visible_hexes or own_view.available_moves < 2 or not unseen:
            continue
        moved_match, idle_match = copy_match(match), copy_match(match)
        no_events = [[]] * (len(list_team_seats(match, side)) + 1)
        assert submit_and_observe(moved_match, side, seat, rng.choice(unseen))[0] == no_events
        for teammate in list_team_seats(match, own_view.side):
            if teammate != seat and moved_match.get_status(teammate).prompt:
                assert submit_and_observe(moved_match, side, teammate, "plan end")[0] == no_events
                moved_match.submit_order(teammate, "plan clear")
        if all(runner.is_free for runner in match.state.game_state.runners.values()):
            outputs = submit_and_observe(moved_match, side, seat, "end")
            if not moved_match.outcome:
                assert outputs == submit_and_observe(idle_match, side, seat, "end")
                comparison_count += 1
    assert comparison_count > 10
