"""Time ratings, reports and the integrity check at 100 and 100,000 finished games on one server.

uv run python -m benchmarks.ratings [--players N]
"""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from benchmarks.tables import print_heading, print_row
from bot.features.ratings import leaderboard
from bot.features.ratings.updater import update_ratings
from bot.store import writes
from bot.store.queries import Store
from tests.bot.store.finished_games import generate_results, insert_results, make_user, run_command

GAME_COUNTS = (100, 100_000)
USER = make_user(0)


async def measure_ms(coroutine):
    start = time.perf_counter()
    await coroutine
    return 1000 * (time.perf_counter() - start)


async def measure_median_ms(create_coroutine):
    return median([await measure_ms(create_coroutine()) for _ in range(200)])


async def load_and_commit(store):
    game = (await store.get_game(1)).game
    await store.get_profiles([USER.id])
    await store.commit_writes(writes.save_game(game, b"{}", time.time()))


async def measure_with_bystander(store, coroutine):
    """Return the duration of `coroutine`, and the p95 of another game's load and commit meanwhile."""
    task, latencies = asyncio.create_task(measure_ms(coroutine)), []
    while not task.done() or len(latencies) < 2:
        latencies.append(await measure_ms(load_and_commit(store)))
        await asyncio.sleep(0.01)
    return task.result(), quantiles(latencies, n=20, method="inclusive")[-1]


async def measure_database(path, game_count, player_count):
    store = await Store.open(path)
    insert_results(path, generate_results(game_count, player_count))
    figures = {}
    for name, coroutine in {
        "idle second": asyncio.sleep(1),
        "recalculation": update_ratings(store),
        "scan for one person's games": store.list_games_naming_user(USER.id),
        "integrity check": store.check_integrity(),
    }.items():
        figures[name], figures[f"bystander's p95 during the {name}"] = await measure_with_bystander(store, coroutine)
    del figures["idle second"]
    figures["/stats"] = await measure_median_ms(lambda: run_command(store, leaderboard.show_stats, USER, USER, None))
    figures["/leaderboard"] = await measure_median_ms(
        lambda: run_command(store, leaderboard.show_leaderboard, USER, None)
    )
    await store.close()
    return figures | {"file size, MB": path.stat().st_size / 1e6}


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000, help="how many players the games are drawn from")
    player_count = parser.parse_args().players
    with tempfile.TemporaryDirectory() as directory:
        columns = [await measure_database(Path(directory, f"{n}.db"), n, player_count) for n in GAME_COUNTS]
    print_heading("Milliseconds", "Measure", *(f"{game_count:,} games" for game_count in GAME_COUNTS))
    for name in columns[0]:
        print_row(name, *(f"{column[name]:,.2f}" for column in columns))


if __name__ == "__main__":
    asyncio.run(main())
