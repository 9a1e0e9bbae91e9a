"""Every JSON value in the released database survives migration, decoding and encoding."""

import json
import re
import sqlite3
from contextlib import closing

import msgspec
import pytest

from bot.store.queries import Store
from tests.compatibility.comparison import find_lost_values
from tests.compatibility.deployment import create_database
from tests.compatibility.release import RULESET_NAMES, get_released_ruleset, load_fixture
from tests.compatibility.schema_snapshot import get_stored_types

JOIN_GAMES = "JOIN games ON games.id = game_id"
RULESET_NAME = "(games.data ->> 'rules')"
# Each query yields (key in get_stored_types(), JSON text).
JSON_QUERIES = {
    **{
        f"{table}.{column}": f"SELECT '{table}:{column}', {column} FROM {table} ORDER BY id"
        for table, column in [
            ("games", "data"),
            ("people", "preferences"),
            ("results", "data"),
            ("servers", "data"),
            ("moderation_log", "data"),
            ("outbox", "letter"),
        ]
    },
    "games.progress": f"SELECT 'progress:' || {RULESET_NAME}, progress FROM games WHERE progress NOT NULL ORDER BY id",
    "turns.progress": f"SELECT 'progress:' || {RULESET_NAME}, turns.progress FROM turns {JOIN_GAMES} ORDER BY id, turn",
    "events.fact": f"SELECT 'fact:' || {RULESET_NAME}, fact FROM events {JOIN_GAMES} ORDER BY id, number",
    "outbox views": "SELECT 'view:' || (letter ->> '$.message.scene.rules'), letter -> '$.message.scene.view' AS view"
    " FROM outbox WHERE view NOT NULL ORDER BY id",
}


def select_json_values(path):
    with closing(sqlite3.connect(path)) as connection:
        return {name: connection.execute(query).fetchall() for name, query in JSON_QUERIES.items()}


@pytest.fixture(scope="module")
def released_values(tmp_path_factory):
    path = tmp_path_factory.mktemp("released") / "flagpost.db"
    create_database(path)
    return select_json_values(path)


async def test_every_stored_key_and_value_survives(tmp_path, released_values):
    path, stored_types = tmp_path / "flagpost.db", get_stored_types()
    create_database(path)
    await (await Store.open(path)).close()
    for name, migrated_rows in select_json_values(path).items():
        assert migrated_rows, name
        for (root_path, released), (_, migrated) in zip(released_values[name], migrated_rows, strict=True):
            encoded = msgspec.json.encode(msgspec.json.decode(migrated, type=stored_types[root_path]))
            assert find_lost_values(json.loads(released), json.loads(encoded), name) == []


def test_fixture_has_every_released_payload_tag_and_action(released_values):
    schema_paths = "\n".join(load_fixture("schema.json"))
    expected_tags = set(re.findall(r"^(fact:\w+)<fact=(\w+)>$", schema_paths, re.MULTILINE))
    assert {(root, json.loads(payload)["fact"]) for root, payload in released_values["events.fact"]} == expected_tags
    games = [json.loads(data) for _, data in released_values["games.data"]]
    actions = {proposal["act"]["type"] for game in games for proposal in game.get("proposals", {}).values()}
    assert actions == set(re.findall(r"\.act<type=(\w+)>$", schema_paths, re.MULTILINE))


@pytest.mark.parametrize("ruleset_name", RULESET_NAMES)
def test_every_stored_payload_has_text(released_values, ruleset_name):
    root_path = f"fact:{ruleset_name}"
    decoder = msgspec.json.Decoder(get_stored_types()[root_path])
    assert all(
        decoder.decode(payload).get_text() for root, payload in released_values["events.fact"] if root == root_path
    )


def test_every_released_jungle_template_renders_with_its_stored_details():
    for beat, placeholders_by_index in load_fixture("jungle_story.json").items():
        for index, placeholders in enumerate(placeholders_by_index):
            details = {name: f"<{name}>" for name in placeholders}
            stored = {"fact": "Told", "beat": beat, "details": details, "telling": index}
            text = msgspec.convert(stored, get_released_ruleset("jungle").payload_type).get_text()
            assert [value for value in details.values() if value not in text] == [], (beat, index)
