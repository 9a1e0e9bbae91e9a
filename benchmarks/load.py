"""Time the real `flagpost` process, against a loopback Discord, beside python-chess through CairoSVG.

uv run --with chess --with cairosvg --with psutil python -m benchmarks.load [SECTION ...] [--seed N]
"""

import argparse
import asyncio
import random
import re
import time
from collections import defaultdict
from functools import cache
from itertools import count, cycle, islice
from statistics import mean, median, quantiles

import tomli_w
from aiohttp import ClientSession

from benchmarks.environment import build_game_at_turn, open_environment
from benchmarks.pictures import build_resized_scenario, iterate_chess_jobs
from benchmarks.tables import print_heading, print_row
from bot.models import time_control
from bot.models.records import SeatRecord
from engine.core.maps import MAX_MAP_DIMENSION
from engine.registry import RULESETS
from tests.bot.web.page_client import PageClient
from tests.loopback.database_reader import DatabaseReader
from tests.loopback.player_simulator import INPUT_METHODS
from tests.loopback.server import RateLimits
from tests.support.random_games import play_random_game

ORDER_COUNT = 100
"""The sample size of each measurement."""
LATE_TURNS = {"camp": 200, "scramble": 200, "mission": 200, "jungle": 80}
"""A jungle event has at most 99 rounds."""
TURN_LIMITS = {"camp": 1000, "scramble": 1000, "mission": 1000, "jungle": 99}


def build_default_scenario(rules):
    """The default map, with two a side in a team game."""
    sizes = RULESETS[rules].team_sizes
    return {"options": {"team_size": 2}} if len(sizes) > 1 else {}


def build_largest_scenario(rules):
    """The largest map and teams that are allowed."""
    ruleset = RULESETS[rules]
    scenario = {"options": {"team_size": max(ruleset.team_sizes)}} if len(ruleset.team_sizes) > 1 else {}
    return scenario | (build_resized_scenario(rules, MAX_MAP_DIMENSION, MAX_MAP_DIMENSION) if ruleset.map_names else {})


def measure_baseline_ms(picture_count=10):
    times = []
    for job in islice(iterate_chess_jobs(), picture_count + 1):
        start = time.perf_counter()
        job()
        times.append(1000 * (time.perf_counter() - start))
    return median(times[1:])


def get_latency_ms(request):
    return 1000 * (request.responses[0].timestamp - request.timestamp)


def compute_p99(times):
    return quantiles(times, n=100, method="inclusive")[-1]


def print_latency_row(*names, times):
    """Callers clear the baseline's cache for each group of rows, because machine speed drifts."""
    print_row(
        *names,
        len(times),
        median(times),
        compute_p99(times),
        get_baseline_ms(),
        f"{median(times) / get_baseline_ms():.2f}",
        f"{compute_p99(times) / get_baseline_ms():.2f}",
    )


get_baseline_ms = cache(measure_baseline_ms)
LATENCY_COLUMNS = ("Orders", "Median ms", "p99 ms", "Peer ms", "Median ÷ peer (goal 0.25)", "p99 ÷ peer (goal 1)")


async def measure_latency(seed):
    """Measure from the gateway event to the complete response, one order at a time."""
    print_heading("Order to answer", "Rule set", "Size", "Way in", *LATENCY_COLUMNS)
    costs = {}
    for rules in RULESETS:
        for size, scenario, orders in (
            ("default", build_default_scenario(rules), ORDER_COUNT),
            ("largest", build_largest_scenario(rules), ORDER_COUNT // 2),
        ):
            async with open_environment(seed) as environment:
                groups = [
                    environment.add_game(build_game_at_turn(1, rules, scenario, environment.rng)) for _ in range(8)
                ]
                await environment.start_bot()
                await environment.request_boards(*groups)
                times, samples = defaultdict(list), costs.setdefault(rules, [])
                for input_method in islice(cycle(INPUT_METHODS), orders * len(INPUT_METHODS)):
                    request_count, snapshot_count = (
                        len(environment.discord.requests),
                        len(environment.discord.snapshots),
                    )
                    request = await environment.submit_random_order(groups, input_method)
                    times[input_method].append(get_latency_ms(request))
                    recipients = {
                        item.post.ephemeral_user_id or item.post.channel.owner
                        for item in environment.discord.snapshots[snapshot_count:]
                    }
                    samples.append(
                        (len(recipients - {request.user}), len(environment.discord.requests) - request_count)
                    )
            get_baseline_ms.cache_clear()
            for input_method in INPUT_METHODS:
                print_latency_row(rules, size, input_method, times=times[input_method])

    columns = ("Orders that tell nobody else", "Their mean requests", "Other orders", "Mean extra for each recipient")
    print_heading("Requests to Discord", "Rule set", *columns, "Orders over the goal")
    for rules, samples in costs.items():
        single_recipient_counts = [requests for others, requests in samples if not others]
        extra = [(requests - 1) / others for others, requests in samples if others]
        excess_count = sum(requests > 1 + others for others, requests in samples)
        print_row(
            rules,
            len(single_recipient_counts),
            f"{mean(single_recipient_counts):.2f}" if single_recipient_counts else "",
            len(extra),
            f"{mean(extra):.2f}",
            excess_count,
        )


async def measure_practice(seed):
    """Measure from submitting a typed order to receiving the response and its picture."""
    print_heading("The practice page", "Rule set", *LATENCY_COLUMNS)
    async with open_environment(seed) as environment:
        process = await environment.bot.start_subcommand("practice", "--port", 0, "--no-browser")
        try:
            address = re.search(r"http://\S+", (await process.stdout.readline()).decode())[0]
            database = DatabaseReader(environment.bot.database.with_name("flagpost-practice.db"))
            async with ClientSession(address) as http:
                for rules in RULESETS:
                    times = []
                    while len(times) < ORDER_COUNT:
                        page = await PageClient.create_game(
                            http, rules, **build_default_scenario(rules).get("options", {})
                        )
                        times += [
                            item
                            async for item in _measure_page_orders(
                                page, database, environment, ORDER_COUNT - len(times)
                            )
                        ]
                    get_baseline_ms.cache_clear()
                    print_latency_row(rules, times=times)
        finally:
            process.terminate()
            await process.communicate()


async def _measure_page_orders(page, database, environment, order_count):
    for _ in range(order_count):
        game, match = database.load_game(page.game_id)
        if not match.awaited_seats:
            return
        seat = match.awaited_seats[0]
        order = environment.players.select_order(game, match, seat)
        start = time.perf_counter()
        board = await page.submit_text(seat, order)
        await page.fetch_file(board["picture"]["src"])
        yield 1000 * (time.perf_counter() - start)


async def measure_command_line(seed):
    """Measure `flagpost replay` of one record, from process start to exit."""
    print_heading("The command line", "Rule set", "Orders", "Story: median ms", "With `--image`: median ms", "Peer ms")
    async with open_environment(seed) as environment:
        file = environment.bot.database.with_name("record.toml")
        for name, rules in RULESETS.items():
            orders = [
                f"{seat}: {order}"
                for _, seat, order in play_random_game(rules, str(seed), environment.rng, ORDER_COUNT)
            ]
            file.write_text(tomli_w.dumps({"rules": name, "seed": str(seed), "orders": orders}), "utf-8")
            times = defaultdict(list)
            for options in [(), ("--image", "board.png")] * 3:
                start = time.perf_counter()
                process = await environment.bot.start_subcommand("replay", file, *options)
                _, stderr = await process.communicate()
                assert not process.returncode, stderr
                times[options].append(1000 * (time.perf_counter() - start))
            print_row(name, len(orders), *map(median, times.values()), get_baseline_ms())


async def measure_late_game(seed):
    print_heading(
        "Early and late in a game", "Rule set", "Late turn", "Turn 2: median ms", "Late: median ms", "Late ÷ early"
    )
    for rules, turn in LATE_TURNS.items():
        scenario = {"options": build_default_scenario(rules).get("options", {}) | {"turn_limit": TURN_LIMITS[rules]}}
        async with open_environment(seed) as environment:
            games = {
                start_turn: [build_game_at_turn(start_turn, rules, scenario, environment.rng) for _ in range(2)]
                for start_turn in (2, turn)
            }
            groups = {
                start_turn: [environment.add_game(game) for game in turn_items * 5]
                for start_turn, turn_items in games.items()
            }
            await environment.start_bot()
            await environment.request_boards(*groups[2], *groups[turn])
            times = defaultdict(list)
            for input_method in islice(cycle(INPUT_METHODS), ORDER_COUNT // 2):
                for start_turn, turn_items in groups.items():
                    times[start_turn].append(
                        get_latency_ms(await environment.submit_random_order(turn_items, input_method))
                    )
        early, late = map(median, times.values())
        print_row(rules, turn, early, late, f"{late / early:.2f}")


async def measure_throughput(seed, seconds=5):
    """The simulated users and mock server share the CPU with the bot. The time includes all notifications."""
    columns = ("Orders a second (goal 100)", "Messages for each order", "Bot's CPU ms for each order", "Bot's cores")
    print_heading("Sustained orders, rate limits off", "Rule set", *columns, "Peer ms")
    for rules in RULESETS:
        async with open_environment(seed) as environment:
            groups = [
                environment.add_game(build_game_at_turn(1, rules, build_default_scenario(rules), environment.rng))
                for _ in range(12)
            ]
            await environment.start_bot()
            await environment.request_boards(*groups)
            environment.players.max_think_time = 0
            start, cpu, snapshot_count = (
                time.perf_counter(),
                sum(environment.process.cpu_times()[:2]),
                len(environment.discord.snapshots),
            )
            environment.players.start_playing(*groups)
            await asyncio.sleep(seconds)
            await environment.players.stop_playing()
            await environment.wait_for_delivery()
            elapsed, cpu = time.perf_counter() - start, sum(environment.process.cpu_times()[:2]) - cpu
            orders = sum(request.is_accepted for request in environment.players.requests)
            messages = (len(environment.discord.snapshots) - snapshot_count) / orders
        print_row(rules, orders / elapsed, messages, 1000 * cpu / orders, cpu / elapsed, measure_baseline_ms(5))


def _build_openings(rng, games_per_ruleset=2):
    return [
        build_game_at_turn(2, rules, build_default_scenario(rules), rng)
        for _ in range(games_per_ruleset)
        for rules in RULESETS
    ]


async def measure_many_games(seed):
    """Orders are timed while the bot is still catching up on the other users' DM histories."""
    columns = (
        "Connected, s",
        "First board, s (goal 3)",
        "MB (goal 200)",
        "Median ms",
        "p99 ms",
        "Median ÷ that of 100",
    )
    print_heading("Many running games", "Games", *columns)
    openings, medians = _build_openings(random.Random(seed)), []
    for games in (100, 10_000):
        async with open_environment(seed, patches=()) as environment:
            groups = [environment.add_game(game, with_history=False) for game in islice(cycle(openings), games)][
                -len(openings) :
            ]
            await environment.populate_database()
            start = time.perf_counter()
            await environment.bot.start_process()
            connected = time.perf_counter() - start
            await environment.players.wait_for_response(environment.players.send_dm(groups[0].users[0], "board"))
            ready = time.perf_counter() - start
            await environment.request_boards(*groups)
            times = []
            for input_method in islice(cycle(INPUT_METHODS), ORDER_COUNT):
                await asyncio.sleep(0.05)
                times.append(get_latency_ms(await environment.submit_random_order(groups, input_method)))
            medians.append(median(times))
            print_row(
                games,
                connected,
                ready,
                environment.megabytes,
                medians[-1],
                compute_p99(times),
                f"{medians[-1] / medians[0]:.2f}",
            )


async def measure_burst(seed, seconds=20):
    """Ten interactions a second, half from players in the affected games, under Discord's rate limits."""
    columns = ("Interactions", "Slowest acknowledgement, ms (goal 1,000)", "Median answer, ms", "Last deadline met, s")
    print_heading("A rush", "Of", *columns, "Messages a second", "429s", "MB")

    def set_deadlines(game):
        game.shared_deadline = game.shared_deadline and deadline
        for seat_record in game.seats.values():
            if seat_record.clock:
                seat_record.clock.deadline, seat_record.clock.remind_at = deadline, None

    def assign_ai_seats(game):
        game.time_control = time_control.TIME_CONTROLS["untimed"]
        for seat, seat_record in list(game.seats.items())[1:]:
            game.seats[seat] = SeatRecord(ai_level="hard", clock=seat_record.clock)

    for name, deadlines, ai_game_count in (
        ("1,000 deadlines", 1000, 0),
        ("100 games of computers, 10 deadlines", 10, 100),
    ):
        async with open_environment(seed, RateLimits(), patches=()) as environment:
            openings, deadline = _build_openings(environment.rng), time.time() + 10
            idle_groups = [environment.add_game(game) for game in openings * 3]
            due_groups = [
                environment.add_game(game, with_history=False, modify_game=set_deadlines)
                for game in islice(cycle(openings), deadlines)
            ]
            ai_groups = [
                environment.add_game(game, modify_game=assign_ai_seats)
                for game in islice(cycle(openings), ai_game_count)
            ]
            await environment.start_bot()
            await environment.request_boards(*idle_groups[:4])
            await asyncio.sleep(deadline - time.time())
            snapshot_count, requests = len(environment.discord.snapshots), []
            for index in count():
                if time.time() > deadline + seconds:
                    break
                group = environment.rng.choice(idle_groups if index % 2 else ai_groups or due_groups)
                requests.append(
                    environment.players.send_slash_command(environment.rng.choice(group.users), group.channel, "board")
                )
                await asyncio.sleep(0.1)
            sent = sum(not item.interaction for item in environment.discord.snapshots[snapshot_count:])
            assert all([await environment.players.wait_for_response(request) for request in requests]), (
                "an interaction failed"
            )
            timeout_sql = "SELECT count(DISTINCT game_id), max(at) FROM orders WHERE source = 'timeout'"
            while environment.database.fetch_rows(timeout_sql)[0][0] < deadlines:  # noqa: ASYNC110
                await asyncio.sleep(0.5)
            slowest = max(1000 * (request.interaction.acknowledged_at - request.timestamp) for request in requests)
            lateness = environment.database.fetch_rows(timeout_sql)[0][1] - deadline
            measurements = (
                median(map(get_latency_ms, requests)),
                lateness,
                sent / seconds,
                environment.discord.response_counts[429],
                environment.megabytes,
            )
            print_row(name, len(requests), slowest, *measurements)


SECTIONS = {
    "latency": measure_latency,
    "practice": measure_practice,
    "command_line": measure_command_line,
    "late_game": measure_late_game,
    "sustained": measure_throughput,
    "many_games": measure_many_games,
    "rush": measure_burst,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", choices=SECTIONS, help="default: all")
    parser.add_argument("--seed", type=int, default=0, help="the seed for the random positions")
    arguments = parser.parse_args()
    for name in arguments.sections or SECTIONS:
        asyncio.run(SECTIONS[name](arguments.seed))


if __name__ == "__main__":
    main()
