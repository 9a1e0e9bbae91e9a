"""A rollback repeats no deal and runs no pending order, while version 1 records replay unchanged."""

import pytest

from engine.core.errors import OrderSyntaxError
from engine.core.events import EVERYTHING, PUBLIC
from engine.core.match import Match
from engine.core.randomness import KeyedRandom
from engine.records.replay import Replay
from engine.records.toml_format import Record
from engine.registry import RULESETS

READY = ("blue: ready", "red: ready")
CLEARED_PLAN = ("b2: plan go i22 end", "r1: end", "b2: plan clear", "b1: end")
SEEDS = [str(number) for number in range(8)]
parametrize_resetting_rollbacks = pytest.mark.parametrize(("rules_version", "suffix"), [(2, ""), (1, " fresh")])
parametrize_legacy_versions = pytest.mark.parametrize("rules_version", [1, None])


def replay_orders(rules, rules_version, *orders, seed="rollback"):
    replay = Replay(Record(rules, rules_version=rules_version, seed=seed))
    for order in orders:
        replay.apply_line(order)
    return replay


def get_state(replay):
    return replay.match.state.game_state


@parametrize_resetting_rollbacks
@pytest.mark.parametrize("rules", ["camp", "scramble"])
def test_rollback_to_setup_regenerates_camps(rules, rules_version, suffix):
    rollback = (*READY, f"moderator: rollback 0{suffix}")
    states = [get_state(replay_orders(rules, rules_version, *rollback * count)) for count in range(3)]
    for side in ("blue", "red"):
        assert len({(state.camps[side].flag, state.camps[side].tents) for state in states}) == 3
        assert len({(len(state.camps[side].team), state.camps[side].supply) for state in states}) == 1
    assert len({len(state.blocks) for state in states}) == 1


@parametrize_resetting_rollbacks
def test_rollback_to_setup_regenerates_jungle_flags_independently(rules_version, suffix):
    def get_flags(*orders):
        return [get_state(replay_orders("jungle", rules_version, *orders, seed=seed)).flags for seed in SEEDS]

    before, after = get_flags(), get_flags(f"moderator: rollback 0{suffix}")
    for side in ("blue", "red"):
        assert {old[side] == new[side] for old, new in zip(before, after, strict=True)} == {True, False}


@pytest.mark.parametrize("rules", ["camp", "scramble", "jungle"])
def test_state_after_rollback_to_setup_is_independent_of_first_deal(rules):
    snapshots = [Match.start_game(RULESETS[rules], {}, KeyedRandom(seed))[0].state for seed in SEEDS]
    twins = [Match(RULESETS[rules], KeyedRandom("twins"), snapshot) for snapshot in snapshots]
    assert len({twin.encode_state() for twin in twins}) > 1
    assert len({(twin.roll_back_to_turn(0, twin.state), twin.encode_state()) for twin in twins}) == 1


@parametrize_resetting_rollbacks
@pytest.mark.parametrize(("turn", "keeps_hand"), [(1, False), (2, True)])
def test_rollback_shuffles_scramble_decks(rules_version, suffix, turn, keeps_hand):
    orders = (*READY, "red: end", "blue: end")
    before = get_state(replay_orders("scramble", rules_version, *orders))
    after = get_state(replay_orders("scramble", rules_version, *orders, f"moderator: rollback {turn}{suffix}"))
    assert after.camps == before.camps
    for old, new in zip(before.decks.values(), after.decks.values(), strict=True):
        assert new.pile != old.pile
        assert (new.hand == old.hand, len(new.hand)) == (keeps_hand, 3)
        assert sorted(new.hand + new.pile) == sorted(old.hand + old.pile)


def test_hand_dealt_by_rollback_is_visible_only_to_owner():
    twins = [replay_orders("scramble", 2, *READY) for _ in range(2)]
    for twin, rollback_count in zip(twins, (0, 1), strict=True):
        twin.match.rng = KeyedRandom("rollback", rollbacks=rollback_count)
        twin.apply_line("moderator: rollback 1")
    assert twins[0].list_event_texts("blue") != twins[1].list_event_texts("blue")
    assert twins[0].list_event_texts(PUBLIC) == twins[1].list_event_texts(PUBLIC)
    assert twins[0].match.get_view(PUBLIC) == twins[1].match.get_view(PUBLIC)
    assert not any("Blue draws" in line for line in twins[0].list_event_texts("red"))


@parametrize_resetting_rollbacks
def test_rollback_does_not_run_cleared_plan(rules_version, suffix):
    replay = replay_orders("mission", rules_version, *CLEARED_PLAN, f"moderator: rollback 2{suffix}")
    start = get_state(replay).runners["b2"].at
    replay.apply_line("b1: end")
    replay.apply_line("r2: end")
    assert (replay.match.awaited_seats, get_state(replay).runners["b2"].at) == (["b2"], start)


@parametrize_legacy_versions
def test_version_1_rollback_runs_restored_plan(rules_version):
    replay = replay_orders("mission", rules_version, *CLEARED_PLAN, "moderator: rollback 2", "b1: end", "r2: end")
    assert replay.match.awaited_seats == ["r1"]


@parametrize_legacy_versions
@pytest.mark.parametrize(
    ("rules", "orders", "turn"), [("camp", (), 0), ("scramble", (), 0), ("scramble", READY, 1), ("jungle", (), 0)]
)
def test_version_1_rollback_keeps_restored_deal(rules_version, rules, orders, turn):
    replay = replay_orders(rules, rules_version, *orders, f"moderator: rollback {turn}")
    assert get_state(replay) == get_state(replay_orders(rules, rules_version, *orders))
    assert replay.roll_logs[-1] == ()


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("rules_version", [1, 2])
def test_stored_game_keeps_version_and_rollback_replays(rules, rules_version):
    replay = replay_orders(rules, rules_version)
    match = Match.decode_state(replay.match.rules, replay.match.rng, replay.match.encode_state())
    snapshot, turn = match.state, match.get_status(EVERYTHING).turn
    while match.get_status(EVERYTHING).turn == turn:
        seat = match.awaited_seats[0]
        order = match.rules.choose_default_order(match.get_view(seat), match.create_seat_stream(seat))
        replay.apply_line(f"{seat}: {match.submit_order(seat, order).order}")
    assert match.rules_version == rules_version
    result = match.roll_back_to_turn(turn, snapshot)
    replay.apply_line(f"moderator: {result.order}")
    assert (replay.match.encode_state(), replay.roll_logs[-1]) == (match.encode_state(), result.roll_log)
    assert match.rules_version == rules_version


def test_unknown_rollback_suffix_is_rejected():
    with pytest.raises(OrderSyntaxError, match="rollback TURN"):
        replay_orders("camp", 2, "moderator: rollback 0 stale")
