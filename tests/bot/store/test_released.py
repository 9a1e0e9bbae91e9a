"""Databases from released versions open without loss, and their games continue. Never regenerate them."""

import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from bot.messaging.outbox_entries import OutboxEntry
from bot.models.snapshot import load_match
from bot.store.database import load_migrations
from bot.store.queries import Store
from engine.core.events import EVERYTHING
from engine.core.match import Match, decode_payloads

RELEASED_DUMPS = sorted((Path(__file__).parent / "released").glob("schema-*.sql"))


def test_current_schema_has_fixture():
    assert f"schema-{len(load_migrations())}" in [dump.stem for dump in RELEASED_DUMPS]


@pytest.mark.parametrize("dump", RELEASED_DUMPS, ids=lambda dump: dump.stem)
async def test_released_database_opens_and_games_continue(tmp_path, dump):
    with closing(sqlite3.connect(tmp_path / "flagpost.db")) as connection:
        connection.executescript(dump.read_text("utf-8"))
    store = await Store.open(tmp_path / "flagpost.db")
    try:
        [server_id] = await store.list_server_ids()
        assert (await store.get_server_settings(server_id)).pace.zone == "Europe/Berlin"
        assert await store.list_log_entries(server_id, None)
        entries = [msgspec.json.decode(entry, type=OutboxEntry) for entry in await store.list_outbox_entries()]
        assert entries[0].message.render_request.render_picture().alt_text
        for stored in await store.list_open_server_games(server_id):
            game, match = stored.game, load_match(stored)
            assert (await store.get_profile(game.creator.id)).preferences.zone == "Asia/Tokyo"
            payloads = decode_payloads(match.rules, await store.get_payloads_json(game.id, EVERYTHING))
            assert len(payloads) == len(await store.list_event_texts(game.id, EVERYTHING))
            turn = match.get_status(EVERYTHING).turn
            while match.get_status(EVERYTHING).turn == turn:
                seat = match.awaited_seats[0]
                match.submit_order(
                    seat, match.rules.choose_default_order(match.get_view(seat), match.create_seat_stream(seat))
                )
            match.roll_back_to_turn(
                1, Match.decode_state(match.rules, game.rng, (await store.get_turn_snapshot(game.id, 1))[1]).state
            )
            assert match.get_status(EVERYTHING).turn == 1
    finally:
        await store.close()
