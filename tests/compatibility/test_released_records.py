"""Released records list every roll, so replaying them pins each dice purpose and the order of its arguments."""

import pytest

from bot.messaging.outbox_entries import compute_nonce
from engine.core.randomness import LoggingKeyedRandom
from engine.records.replay import Replay
from engine.records.toml_format import parse_record
from tests.compatibility.random_keys import sample_random_keys
from tests.compatibility.release import FIXTURE_DIRECTORY, load_fixture

RECORD_PATHS = sorted((FIXTURE_DIRECTORY / "records").glob("*.toml"))
RECORD_BY_PURPOSE = {
    **dict.fromkeys(("team", "camp"), "camp-1"),
    "jailbreak": "camp-2",
    "stray": "jungle-2",
    "deck": "scramble-4",
    "decoy": "scramble-7",
    **dict.fromkeys(
        ("flag", "obstacle", "tie", "action", "cast", "save", "defence", "escape", "escape dc"), "jungle-1"
    ),
}


def replay_until_roll_mismatch(path):
    record = parse_record(path.read_text("utf-8"))
    replay = Replay(record)
    for order in record.orders:
        if replay.find_roll_mismatch():
            break
        replay.apply_line(order)
    return replay


@pytest.mark.parametrize("path", RECORD_PATHS, ids=lambda path: path.stem)
def test_released_record_replays_with_the_same_rolls_and_result(path):
    replay = replay_until_roll_mismatch(path)
    assert (replay.find_seed_mismatch(), replay.find_roll_mismatch(), replay.find_result_mismatch()) == (
        None,
        None,
        None,
    )


def rename_purpose(purpose, *arguments):
    return (f"{purpose} renamed", *arguments)


def reverse_key(*key):
    return (key[0], *key[:0:-1]) if len(key) > 2 else key[::-1]


@pytest.mark.parametrize("mutate_key", [rename_purpose, reverse_key])
@pytest.mark.parametrize("purpose", RECORD_BY_PURPOSE)
def test_replay_detects_a_changed_dice_key(monkeypatch, purpose, mutate_key):
    original_method = LoggingKeyedRandom.create_stream

    def create_mutated_stream(rng, *key):
        return original_method(rng, *(mutate_key(*key) if key[0] == purpose else key))

    monkeypatch.setattr(LoggingKeyedRandom, original_method.__name__, create_mutated_stream)
    assert replay_until_roll_mismatch(
        FIXTURE_DIRECTORY / "records" / f"{RECORD_BY_PURPOSE[purpose]}.toml"
    ).find_roll_mismatch()


def test_unlisted_draws_and_seed_commitments_are_unchanged():
    assert sample_random_keys() == load_fixture("random_keys.json")["dice"]


def test_nonces_are_unchanged():
    samples = load_fixture("random_keys.json")["nonces"]
    assert [compute_nonce(*sample["inputs"]) for sample in samples] == [sample["nonce"] for sample in samples]
