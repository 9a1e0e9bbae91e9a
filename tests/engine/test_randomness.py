import hashlib
import hmac
from collections import Counter

import pytest

from engine.core.randomness import KeyedRandom


def draw_numbers(rng, *purpose):
    stream = rng.create_stream(*purpose)
    return [stream.draw_below(1000) for _ in range(5)]


def test_draw_is_hmac_of_seed_and_purpose():
    key = hmac.digest(b"seed", b'[["1"],0,["camp",2]]', "sha256")
    expected = [int.from_bytes(hmac.digest(key, b"%d" % index, "sha256")) % 1000 for index in range(5)]
    assert draw_numbers(KeyedRandom("seed", ("1",)), "camp", 2) == expected


@pytest.mark.parametrize(
    "other", [KeyedRandom("other"), KeyedRandom("seed", mixed=("1",)), KeyedRandom("seed", rollbacks=1)]
)
def test_seed_mixed_values_and_rollbacks_each_change_draws(other):
    assert draw_numbers(other, "camp") != draw_numbers(KeyedRandom("seed"), "camp")


def test_purpose_parts_are_delimited():
    assert draw_numbers(KeyedRandom("seed"), "ab", "c") != draw_numbers(KeyedRandom("seed"), "a", "bc")


def test_streams_are_independent():
    rng = KeyedRandom("seed")
    before = draw_numbers(rng, "red")
    draw_numbers(rng, "blue")
    assert draw_numbers(rng, "red") == before


def test_shuffle_is_approximately_uniform():
    stream = KeyedRandom("seed").create_stream()
    counts = Counter(tuple(stream.shuffle_items("abc")) for _ in range(1200))
    assert len(counts) == 6
    assert all(160 < count < 240 for count in counts.values())


def test_seed_hash_is_sha256():
    assert KeyedRandom("seed").seed_hash == hashlib.sha256(b"seed").hexdigest()
