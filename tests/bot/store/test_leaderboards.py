"""Stored ratings, and the cost of reports."""

import asyncio
import sqlite3
import threading
from contextlib import asynccontextmanager, closing
from pathlib import Path

import msgspec
import pytest
from msgspec.json import decode, encode
from msgspec.structs import replace

from bot.features.history import game_list
from bot.features.ratings import leaderboard
from bot.features.ratings.calculation import PlayerStats, apply_result
from bot.features.ratings.updater import BATCH_SIZE, apply_batch, update_ratings
from bot.models.records import GameResult, User
from bot.store import erasure, leaderboards, writes
from bot.store.cooperative import map_cooperatively
from bot.store.database import Write, load_migrations
from bot.store.queries import Store
from tests.bot.store.finished_games import RULES, SERVER, generate_results, insert_results, make_user, run_command

PLAYER_COUNT = 20
RESULTS = list(generate_results(3 * BATCH_SIZE, PLAYER_COUNT))
USER = RESULTS[0].participants[0].user


@asynccontextmanager
async def open_store(path, results=()):
    store = await Store.open(path)
    try:
        insert_results(path, results)
        yield store
    finally:
        await store.close()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "flagpost.db"


async def get_player_stats(store, server=SERVER):
    return [decode(data, type=PlayerStats) for data in await leaderboards.list_top_ratings(store, server, RULES, 100)]


def compute_player_stats(results):
    player_stats = {}
    for result in results:
        apply_result(player_stats, result)
    return sorted(player_stats.values(), key=lambda form: (-form.rating, -form.rated_count))


def rewrite_result(game_id, result):
    return Write("UPDATE results SET data = ? WHERE game_id = ?", (encode(result).decode(), game_id))


async def apply_one_batch(store):
    [pending] = await leaderboards.list_pending_leaderboards(store)
    await apply_batch(store, pending)


async def test_an_upgrade_gives_the_ratings_and_ranks_that_the_released_version_computed(path):
    released = decode((Path(__file__).parent / "released" / "ratings-2.json").read_bytes())
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("".join(load_migrations()[:2]) + "PRAGMA user_version = 2")
    insert_results(path, msgspec.convert(released["results"], list[GameResult]))
    async with open_store(path) as store:
        text = await run_command(store, leaderboard.show_leaderboard, USER, None)
        assert "recalculating" in text
        assert "No rated games" not in text
        await update_ratings(store)
        assert [
            [form.user.id, form.rating, form.wins, form.draws, form.losses, form.unrated, form.abandoned, form.misses]
            for form in await get_player_stats(store)
        ] == released["ranking"]
        ranks = [(await leaderboards.get_standing(store, SERVER, RULES, row[0])).rank for row in released["ranking"]]
        assert ranks == list(range(1, await leaderboards.count_ranked(store, SERVER, RULES) + 1))


async def test_leaderboard_shows_requester_below_top_ranks(path):
    async with open_store(path, RESULTS) as store:
        await update_ratings(store)
        last_user = compute_player_stats(RESULTS)[-1].user
        lines = (await run_command(store, leaderboard.show_leaderboard, last_user, None)).splitlines()
    assert lines[-3].startswith(f"`{leaderboard.MAX_RANKS}` ")
    assert lines[-2].startswith(f"`{PLAYER_COUNT}` {last_user.name} ")


async def test_a_recalculation_resumes_after_a_restart_and_is_published_only_when_complete(path):
    async with open_store(path, RESULTS) as store:
        await update_ratings(store)
        await store.commit_writes([rewrite_result(1, replace(RESULTS[0], result="void"))])
        await apply_one_batch(store)
    async with open_store(path) as store:
        assert await get_player_stats(store) == compute_player_stats(RESULTS)
        assert "recalculating" in await run_command(store, leaderboard.show_stats, USER, USER, None)
        await apply_one_batch(store)
        await apply_one_batch(store)
        assert await get_player_stats(store) == compute_player_stats(RESULTS[1:]) != compute_player_stats(RESULTS)
        assert "recalculating" not in await run_command(store, leaderboard.show_stats, USER, USER, None)
        assert await store.fetch_value("SELECT count(*) FROM ratings") == PLAYER_COUNT


@pytest.mark.parametrize("is_recalculating", [False, True])
async def test_erasure_removes_a_player_at_once_and_discards_a_concurrent_batch(path, monkeypatch, is_recalculating):
    stand_in = User(-1, "a former player")
    erasures = [
        rewrite_result(
            game_id,
            replace(
                result,
                participants=tuple(replace(e, user=stand_in) if e.user == USER else e for e in result.participants),
            ),
        )
        for game_id, result in enumerate(RESULTS, 1)
    ]
    async with open_store(path, RESULTS) as store:
        if is_recalculating:
            await update_ratings(store)
            await store.commit_writes([rewrite_result(1, RESULTS[1]), rewrite_result(1, RESULTS[0])])
        await apply_one_batch(store)
        commit = store.commit_writes
        with monkeypatch.context() as patch:
            patch.setattr(store, "commit_writes", lambda batch: commit([*erasures, *batch]))
            await apply_one_batch(store)
        stored_text = repr(await store.fetch_rows("SELECT * FROM ratings"))
        assert str(USER.id) not in stored_text
        assert USER.name not in stored_text
        await update_ratings(store)
        assert await get_player_stats(store) == [form for form in compute_player_stats(RESULTS) if form.user != USER]


async def test_a_departed_servers_ratings_are_deleted_with_its_games(path):
    async with open_store(path, RESULTS) as store:
        insert_results(path, RESULTS[:1], server=10)
        await update_ratings(store)
        await store.commit_writes([writes.insert_departure(SERVER, 0), *erasure.delete_departed_servers(1)])
        assert await store.fetch_rows("SELECT server_id FROM leaderboards") == [(10,)]
        assert await store.fetch_value("SELECT count(*) FROM ratings") == len(await get_player_stats(store, 10)) == 2


async def test_an_unreadable_result_does_not_block_another_leaderboard(path, caplog):
    async with open_store(path, RESULTS[:1]) as store:
        insert_results(path, RESULTS, server=10)
        await store.commit_writes([Write("UPDATE results SET data = '{}' WHERE game_id = 1", ())])
        await update_ratings(store)
        assert await get_player_stats(store, 10) == compute_player_stats(RESULTS)
    assert f"Cannot update the camp ratings of server {SERVER}" in caplog.text


async def count_steps(connections, coroutine):
    """Count the SQLite virtual machine steps that `coroutine` runs on `connections`."""
    steps = []
    for connection in connections:
        await connection.set_progress_handler(lambda: steps.append(None), 1)
    await coroutine
    for connection in connections:
        await connection.set_progress_handler(None, 1)
    return len(steps)


async def measure_costs(path, game_count):
    async with open_store(path, generate_results(game_count, PLAYER_COUNT)) as store:
        await update_ratings(store)
        last_user, both = (await get_player_stats(store))[-1].user, (store._reader, store._writer)
        await store.fetch_report_rows("SELECT 1 FROM games LIMIT 1")
        costs = {
            "stats": await count_steps(both, run_command(store, leaderboard.show_stats, last_user, last_user, None)),
            "leaderboard": await count_steps(both, run_command(store, leaderboard.show_leaderboard, last_user, None)),
            "recent games": await count_steps(both, store.list_recent_server_games(SERVER, 10)),
            "open games": await count_steps(both, store.list_open_server_games(SERVER)),
        }
        insert_results(path, RESULTS[:1])
        return costs | {"game end": await count_steps(both, update_ratings(store))}


async def test_costs_do_not_grow_with_the_number_of_games(tmp_path):
    expected_costs = await measure_costs(tmp_path / "small.db", 100)
    assert all(expected_costs.values())
    assert await measure_costs(tmp_path / "large.db", 3000) == pytest.approx(expected_costs, rel=0.05)


REPORTS = {
    "games_naming": lambda store: store.list_games_naming_user(USER.id),
    "log": lambda store: store.list_log_entries(SERVER, None),
    "deeds_of": lambda store: store.list_user_log_entries(USER.id),
    "orders_given": lambda store: store.list_user_orders(1, USER.id),
    "servers": lambda store: store.list_server_ids(),
    "recent_games_on": lambda store: store.list_recent_server_games(SERVER, 100),
    "list_open_games_of": lambda store: store.report_open_user_games(USER.id),
    "list_games": lambda store: run_command(store, game_list.list_games, USER),
    "stats": lambda store: run_command(store, leaderboard.show_stats, USER, USER, None),
    "leaderboard": lambda store: run_command(store, leaderboard.show_leaderboard, USER, None),
}


@pytest.mark.parametrize("report_name", REPORTS)
async def test_a_game_is_read_and_written_while_a_report_is_blocked(path, report_name):
    is_blocked, is_released = threading.Event(), threading.Event()

    def block_query():
        is_blocked.set()
        is_released.wait()

    async with open_store(path, RESULTS[:5]) as store:
        await store._reader.set_progress_handler(block_query, 1)
        report = asyncio.create_task(REPORTS[report_name](store))
        try:
            assert await asyncio.to_thread(is_blocked.wait, 30)
            scrub = asyncio.create_task(store.truncate_wal())
            async with asyncio.timeout(30):
                await store.commit_writes([writes.set_dm_channel(make_user(0).id, 8)])
                assert (await store.get_game(1)).game.creator == USER
            assert not report.done()
            assert not scrub.done()
        finally:
            is_released.set()
        await asyncio.gather(report, scrub)


async def test_the_scan_for_a_user_covers_every_batch(path):
    results = list(generate_results(2001, 2))
    async with open_store(path, results) as store:
        assert [game.id for game in await store.list_games_naming_user(make_user(0).id)] == list(range(1, 2002))
        assert await store.list_games_naming_user(make_user(2).id) == []


async def test_a_cooperative_map_lets_other_tasks_run_between_items():
    calls = []
    await asyncio.gather(map_cooperatively(calls.append, "abc"), map_cooperatively(calls.append, "xyz"))
    assert "".join(calls) == "axbycz"
