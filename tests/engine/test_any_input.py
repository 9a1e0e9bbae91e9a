"""Fuzz tests: any order or upload succeeds or raises a short user-facing error, never another exception."""

import codecs
import re
import tomllib
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.runtime.file_decoding import decode_text
from engine.core.errors import InvalidScenarioError, UserError
from engine.core.events import PUBLIC
from engine.core.match import Match
from engine.core.randomness import KeyedRandom
from engine.core.tokenizer import split_orders
from engine.records.replay import Replay
from engine.records.toml_format import parse_record
from engine.registry import RULESETS
from tests.support import camp_driver as camp
from tests.support import scramble_driver as scramble
from tests.support.random_games import list_offered_orders

FUZZ_SETTINGS = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
TEST_DIRECTORY = Path(__file__).parent
GOLDEN_PATHS = {name: TEST_DIRECTORY / "golden" / f"{name}.toml" for name in RULESETS} | {
    "mission": TEST_DIRECTORY / "mission" / "rescue.toml"
}
UPLOADS = [(name, key) for name, rules in RULESETS.items() for key in rules.upload_types]

EDGE_CASE_STRINGS = [
    "",
    " ",
    "\n",
    "\r",
    "\t",
    "\x00",
    "\ufeff",
    "0",
    "-1",
    "²",
    "٣",
    "İ",
    "ß",
    "ﷺ",
    "…",
    "z99",
    "a1",
    "9" * 30,
]
FRAGMENTS = st.sampled_from([*EDGE_CASE_STRINGS, *"\"'“`;:,.!=#[]{}|\\*x"]) | st.text(max_size=4)
VALUES = st.recursive(
    st.sampled_from(
        [*EDGE_CASE_STRINGS, "jailed", "out", "red", "c4", "c9 up flag", 0, 1, -1, 2, 7, 99, 10**30, 1.5, True]
    )
    | st.dates()
    | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)
INDICES = st.integers(0, 2**16)
EDITS = st.lists(st.tuples(INDICES, st.integers(0, 2), FRAGMENTS | INDICES), max_size=3)

SCENARIOS = {
    "camp": {
        "map": camp.build_map("bushes c7, rocks e7"),
        "position": camp.build_position(
            "ranger g9 up flag, anchor jailed, decoy c4, tent e3, supply 1", "shadow g10 up"
        ),
        "options": {"turn_limit": 9},
    },
    "scramble": {
        "map": "pinewood",
        "position": scramble.build_position(
            "ranger g7 revealed, anchor jailed, decoy c2, deck 1 3", "shadow g6 up flag"
        ),
        "options": {"turn_limit": 9, "decoys": 2, "camp_runner": True},
    },
    "mission": {
        "map": "fords",
        "position": {"turn": "b1", "r1": "h14 flag cuffed", "r2": "jailed", "b2": "out", "b3": "h13"},
        "options": {"turn_limit": 9, "team_size": 3},
    },
    "jungle": {
        key: upload.parse_file(*upload.sample_files.values()) for key, upload in RULESETS["jungle"].upload_types.items()
    }
    | {"options": {"turn_limit": 2, "team_size": 1}},
}


@contextmanager
def allow_error(error_type):
    try:
        yield
    except error_type as error:
        assert 0 < len(str(error).encode()) < 1000  # noqa: PT017


def apply_edits(text, edits):
    """Each edit replaces up to two tokens with a fragment, or with another token of `text`."""
    tokens = re.findall(r"\w+|\W", text) or [""]
    for index, length, fragment in edits:
        start = index % len(tokens)
        tokens[start : start + length] = [fragment if isinstance(fragment, str) else tokens[fragment % len(tokens)]]
    return "".join(tokens)


def iter_entries(value):
    """Every (container, key) within a table."""
    keys = list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from iter_entries(value[key])


def assert_playable(match):
    """Assert that `match` can be displayed, played and stored."""
    rules = match.rules
    for _ in range(len(match.seats) + 1):
        if awaited := match.awaited_seats:
            view = match.get_view(awaited[0])
            assert rules.build_menu(view, "").rows
            match.submit_order(awaited[0], rules.choose_default_order(view, match.create_seat_stream(awaited[0])))
    assert rules.describe_view(Match.decode_state(rules, match.rng, match.encode_state()).get_view(PUBLIC))


@cache
def list_order_cases(name):
    """Return (rng, encoded state, seat, order) for each order of a golden record and a sample of menu orders."""
    record = parse_record(GOLDEN_PATHS[name].read_text("utf-8"))
    replay, cases = Replay(record), []
    for number, line in enumerate(record.orders):
        seat, _, order = line.partition(": ")
        if seat in replay.match.seats:
            others = [] if number % 8 else list_offered_orders(replay.match.rules, replay.match.get_view(seat))[::9]
            cases += [
                (replay.match.rng, replay.match.encode_state(), seat, order_text) for order_text in (order, *others)
            ]
        replay.apply_line(line)
    return cases


@pytest.mark.parametrize("name", RULESETS)
@FUZZ_SETTINGS
@given(INDICES, EDITS, st.text())
def test_order_and_warning_accept_or_reject_consistently(name, index, edits, noise):
    rng, encoded_state, seat, order = list_order_cases(name)[index % len(list_order_cases(name))]
    for text in (noise, *split_orders(apply_edits(order, edits))):
        match, passed_checks = Match.decode_state(RULESETS[name], rng, encoded_state), []
        with allow_error(UserError):
            match.find_warning(seat, text)
            passed_checks.append("warning")
        assert match.encode_state() == encoded_state
        with allow_error(UserError):
            match.submit_order(seat, text)
            assert passed_checks
        with allow_error(UserError):
            match.apply_adjustment(text)


@FUZZ_SETTINGS
@given(st.sampled_from(["b2 hp -50", "Mira hp 0", "red points +2", "b1 zone 3", "r1 zone cold trench"]), EDITS)
def test_adjustment_is_applied_or_rejected(adjustment, edits):
    rng, encoded_state, _, _ = list_order_cases("jungle")[-1]
    match = Match.decode_state(RULESETS["jungle"], rng, encoded_state)
    with allow_error(UserError):
        assert match.apply_adjustment(apply_edits(adjustment, edits)).events


@pytest.mark.parametrize(("name", "key"), UPLOADS)
@settings(FUZZ_SETTINGS, max_examples=FUZZ_SETTINGS.max_examples // 2)
@given(INDICES, EDITS, st.text())
def test_upload_starts_game_or_is_rejected(name, key, index, edits, noise):
    rules = RULESETS[name]
    samples = list(rules.upload_types[key].sample_files.values())
    sample = re.sub(r"(?m)^#.*\n", "", samples[index % len(samples)])
    for text in (noise, apply_edits(sample, edits)):
        with allow_error(InvalidScenarioError):
            assert_playable(
                Match.start_game(rules, {key: rules.upload_types[key].parse_file(text)}, KeyedRandom("upload"))[0]
            )


@pytest.mark.parametrize("name", RULESETS)
@settings(FUZZ_SETTINGS, max_examples=FUZZ_SETTINGS.max_examples // 2)
@given(st.lists(st.tuples(INDICES, st.none() | VALUES | st.tuples(INDICES)), min_size=1, max_size=2))
def test_mutated_scenario_starts_game_or_is_rejected(name, changes):
    table = tomllib.loads(tomli_w.dumps(SCENARIOS[name]))
    for index, value in changes:
        entries = list(iter_entries(table))
        container, key = entries[index % len(entries)]
        if isinstance(value, tuple):
            source, source_key = entries[value[0] % len(entries)]
            container[key] = tomllib.loads(tomli_w.dumps({"copy": source[source_key]}))["copy"]
        elif value is None:
            del container[key]
        else:
            container[key] = value
    with allow_error(InvalidScenarioError):
        assert_playable(Replay(parse_record(tomli_w.dumps({"rules": name} | table))).match)


@pytest.mark.parametrize("name", RULESETS)
def test_unmutated_scenario_is_playable(name):
    assert_playable(Match.start_game(RULESETS[name], SCENARIOS[name], KeyedRandom("sound"))[0])


@FUZZ_SETTINGS
@given(st.sampled_from(sorted(RULESETS)), EDITS, st.text())
def test_record_is_replayed_or_rejected(name, edits, noise):
    record_text = tomli_w.dumps({"rules": name, "seed": "x", "format": 1, "orders": ["blue: ready", "r1: end; lock"]})
    for text in (noise, apply_edits(record_text, edits)):
        with allow_error((InvalidScenarioError, UserError)):
            record = parse_record(text)
            replay = Replay(record)
            for line in record.orders:
                replay.apply_line(line)


@settings(FUZZ_SETTINGS, max_examples=FUZZ_SETTINGS.max_examples // 2)
@given(st.binary(max_size=40), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
def test_bytes_decode_losslessly_or_are_rejected(noise, encoding):
    for content in (noise, "Name,Year\nZoë,1\n".encode(encoding) + noise):
        with allow_error(InvalidScenarioError):
            assert decode_text(content).encode() == content.removeprefix(codecs.BOM_UTF8)


@settings(FUZZ_SETTINGS, max_examples=FUZZ_SETTINGS.max_examples // 2)
@given(st.text(), st.sampled_from(["utf-8", "utf-8-sig"]))
def test_utf8_decodes_to_original_text(suffix, encoding):
    expected = "Name,Year\nZoë,1\n" + suffix
    assert decode_text(expected.encode(encoding)) == expected


@pytest.mark.parametrize(("name", "key"), UPLOADS)
@pytest.mark.parametrize(
    "text",
    [
        "\n" * 49_000,
        'rows = "."\n' + "a." * 20_000 + "a = 1",
        'rows = "."\na = ' + "9" * 5000,
        "a" + "\u0301\u0316" * 50_000,
    ],
    ids=["empty lines", "dotted key", "huge number", "accents"],
)
def test_pathological_file_is_rejected(name, key, text):
    with pytest.raises(InvalidScenarioError):
        RULESETS[name].upload_types[key].parse_file(text)


@pytest.mark.parametrize(("name", "key"), [upload for upload in UPLOADS if upload[1] != "roster"])
def test_deep_keys_within_line_limit_are_rejected(name, key):
    text = 'rows = "."\n' + "".join(f"key{index}." + "a." * 450 + "a = 1\n" for index in range(50))
    with pytest.raises(InvalidScenarioError, match="line 2 has a key of over 16 dotted parts"):
        RULESETS[name].upload_types[key].parse_file(text)
