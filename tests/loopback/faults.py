"""Fault injectors. Each applies its fault to a running trial for `round_count` rounds, and removes it on return."""

import asyncio
import shutil
import signal
import sqlite3
import time
from contextlib import closing, contextmanager
from itertools import cycle, islice

from tests.loopback.database_reader import DatabaseReader
from tests.loopback.payloads import Channel
from tests.loopback.player_simulator import DOUBLE_TAP, INPUT_METHODS, PlayerGroup
from tests.loopback.server import CLOSED_DM, DELETED, FAILURES, LOCKED, RateLimits

_CALLBACK_ENDPOINT, _MESSAGE_ENDPOINT, _HISTORY_ENDPOINT = (
    ("POST", "/callback"),
    ("POST", "/messages"),
    ("GET", "/messages"),
)
_KILL_POINTS = (
    ("just after an interaction's answer", _CALLBACK_ENDPOINT, "lost reply"),
    ("during the catch-up", _HISTORY_ENDPOINT, "lost reply"),
    ("between an interaction's commit and its answer", _CALLBACK_ENDPOINT, "reset"),
    ("just after a message", _MESSAGE_ENDPOINT, "lost reply"),
    ("just before a message", _MESSAGE_ENDPOINT, "reset"),
    *[("at a random moment", None, None)] * 5,
)


async def inject_request_failure(trial, endpoint, failure, callback=lambda: None):
    """Call `callback` and inject `failure` on the next request that matches `endpoint` (method, path suffix)."""
    callback_results = []

    def select_failure(request):
        if callback_results or request.method != endpoint[0] or not request.path.endswith(endpoint[1]):
            return None
        callback_results.append(callback())
        return failure

    trial.discord.select_failure = select_failure
    await trial.wait_until(lambda: callback_results, f"stalled: no {endpoint} request came")


async def inject_kills(trial, round_count):
    """Send SIGKILL at each of _KILL_POINTS in rotation. Users keep sending DMs while the bot is down."""
    for kill_point, endpoint, failure in islice(cycle(_KILL_POINTS), round_count):
        if endpoint != _HISTORY_ENDPOINT:
            await trial.wait_for_total_orders(trial.rng.randrange(25 if round_count > len(_KILL_POINTS) else 2))
        if endpoint:
            await inject_request_failure(trial, endpoint, failure, trial.bot.process.kill)
        else:
            await asyncio.sleep(trial.rng.uniform(0, 0.3))
        await trial.bot.kill_process()
        trial.counts[f"kills {kill_point}"] += 1
        await trial.bot.start_process()
    await trial.wait_for_orders(1, during="after the kills")


async def inject_http_failures(trial, round_count):
    """429s, 5xx, resets and lost replies, to messages and to the answers of interactions."""
    for _ in range(round_count):
        for endpoint in (_CALLBACK_ENDPOINT, _MESSAGE_ENDPOINT):
            for failure in trial.rng.sample(FAILURES, len(FAILURES)):
                await inject_request_failure(trial, endpoint, failure)
                trial.counts[failure] += 1
    await trial.wait_for_orders(1, during="after bad requests")


async def inject_rate_limits(trial, round_count):
    original, trial.discord.rates = trial.discord.rates, RateLimits() if round_count > 1 else RateLimits(1, 0.2)
    await trial.wait_for_orders(2 * round_count, during="under rate limits")
    trial.discord.rates = original


async def inject_gateway_drops(trial, round_count):
    gateway = trial.discord.gateway
    for resumable in [True, False] * round_count:
        await trial.wait_for_total_orders(trial.rng.randrange(1, 5))
        gateway.drop_connection(resumable=resumable)
        trial.players.send_dm(trial.rng.choice(trial.groups).users[0], "games")
        await trial.wait_until(gateway.connected.is_set, "stalled: the bot did not reconnect")
        trial.counts["resumed" if resumable else "sessions lost"] += 1
    await trial.wait_for_orders(1, during="after gateway drops")


@contextmanager
def _reject_requests(trial, channels, error):
    trial.discord.channel_errors |= {channel.id: error for channel in channels}
    yield
    trial.discord.channel_errors.clear()


async def inject_closed_dms(trial, round_count):
    """One player in each group can be reached only through the channel."""
    users, initial_rejection_count = [group.users[0] for group in trial.groups], trial.discord.response_counts[403]
    trial.players.input_methods = [input_method for input_method in INPUT_METHODS if input_method != "DM"]
    await trial.wait_until(trial.players.are_dms_answered, "stalled: a DM has no answer")
    with _reject_requests(trial, map(Channel.for_user, users), CLOSED_DM):
        await trial.wait_for_orders(2 * round_count, during="with DMs closed")
        await trial.wait_until(lambda: trial.find_post_ids("have a look"), "no player was mentioned in the channel")
    trial.players.input_methods = INPUT_METHODS
    for user in users:
        await trial.players.wait_for_response(trial.players.send_dm(user, "board"))
    trial.counts["refused DMs"] = trial.discord.response_counts[403] - initial_rejection_count
    trial.check_condition(
        trial.counts["refused DMs"] <= 2 * len(users) + trial.game_count, "a closed DM was retried too often"
    )


async def inject_lost_channels(trial, round_count):
    """One game's channel is deleted, and another's thread is locked and then unlocked."""
    in_channel, in_thread = trial.groups[:2]

    def find_warnings(group):
        return trial.find_post_ids(f"Game #{group.game_id} has lost its channel", Channel.for_user(group.users[0]))

    with _reject_requests(trial, [in_channel.channel], DELETED), _reject_requests(trial, [in_thread.channel], LOCKED):
        await trial.wait_until(
            lambda: find_warnings(in_channel) and find_warnings(in_thread), "no warning about the lost channel was sent"
        )
        await trial.wait_for_orders(round_count, during="with channels lost")
        trial.check_condition(
            max(len(find_warnings(in_channel)), len(find_warnings(in_thread))) <= 1, "players were warned again"
        )
    posts = trial.find_post_ids("", in_thread.channel)
    await trial.wait_until(
        lambda: trial.find_post_ids("", in_thread.channel) > posts, "stalled: the unlocked thread has no posts"
    )


async def inject_hung_requests(trial, round_count):
    """Requests for two players' DM channels hang, including during the catch-up on missed DMs."""
    (stuck, *others), gateway = trial.groups, trial.discord.gateway
    unblocked = asyncio.Event()
    trial.discord.blocked_channels = {Channel.for_user(user).id: unblocked for user in stuck.users}
    await trial.players.stop_playing(*others)
    gateway.drop_connection(resumable=False)
    missed_dms = [trial.players.send_dm(group.users[-1], "games") for group in others]
    await trial.wait_until(
        lambda: all(request.responses for request in missed_dms), "stalled: a stuck recipient held up the catch-up"
    )
    trial.players.start_playing(*others)
    await trial.wait_for_orders(round_count, others, "beside a stuck recipient")
    unblocked.set()
    await trial.wait_for_orders(1, [stuck], "after its requests were unblocked")


async def inject_corrupt_game(trial, round_count):
    """A game cannot be loaded. Its timer is due, and it has a post queued for a channel that another game shares."""
    broken, *others = trial.groups
    neighbour = next(group for group in others if group.channel == broken.channel)
    queued_post_sql = (
        "SELECT 1 FROM outbox WHERE letter ->> '$.to.kind' = 'channel' AND letter ->> '$.message.stamp.game' = ?"
    )
    with _reject_requests(trial, [broken.channel], LOCKED):
        await trial.wait_until(
            lambda: trial.database.fetch_rows(queued_post_sql, broken.game_id), "stalled: no post was kept"
        )
        await trial.players.stop_playing(broken)
        await trial.players.wait_for_response(trial.players.send_dm(broken.users[0], "games"))
        await trial.players.wait_for_response(trial.players.send_dm(broken.users[1], "games"))
        _execute_sql(trial, "UPDATE games SET progress = '!' || progress WHERE id = ?", broken.game_id)
        _execute_sql(trial, "UPDATE timers SET due = 0 WHERE game_id = ?", broken.game_id)
    posts = trial.find_post_ids(f"Game #{neighbour.game_id} ", neighbour.channel)
    response = await trial.players.wait_for_response(trial.players.send_dm(broken.users[0], "board"))
    trial.check_condition("nothing has changed" in response.text, "the broken game's player received no error message")
    await trial.wait_for_orders(round_count, others, "beside a broken game")
    await trial.wait_until(
        lambda: (
            trial.find_post_ids(f"Game #{neighbour.game_id} ", neighbour.channel) > posts
            and not trial.database.fetch_rows(queued_post_sql, broken.game_id)
        ),
        "stalled: a broken game held up its neighbour's posts",
    )
    _execute_sql(trial, "UPDATE games SET progress = substr(progress, 2) WHERE id = ?", broken.game_id)
    trial.players.start_playing(broken)
    await trial.wait_for_orders(1, [broken], "after its state was repaired")


def _execute_sql(trial, sql, *values):
    with closing(sqlite3.connect(trial.bot.database, timeout=30)) as connection, connection:
        connection.execute(sql, values)


async def inject_full_disk(trial, round_count):
    """No file can be written. Afterwards the bot is left to recover, or is first killed."""
    for killed in islice(cycle([False, True]), round_count):
        # Slow down the users' retries of rejected orders.
        trial.players.max_think_time, original = 0.5, trial.players.max_think_time
        trial.bot.process.send_signal(signal.SIGUSR1)
        await asyncio.sleep(0.1)
        for group in trial.groups:
            trial.players.send_dm(group.users[0], "games")
        await asyncio.sleep(1)
        trial.players.max_think_time = original
        if killed:
            await trial.bot.kill_process()
            await trial.bot.start_process()
        trial.bot.process.send_signal(signal.SIGUSR2)
        await trial.wait_for_orders(1, during="after a full disk")
        trial.counts["full disks"] += 1


async def inject_database_lock(trial, round_count):
    """Another connection holds the write lock, alternately for less and more than the busy timeout."""
    for seconds in islice(cycle([1, 7]), round_count):
        with closing(sqlite3.connect(trial.bot.database, timeout=30)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            await asyncio.sleep(seconds)
        await trial.wait_for_orders(1, during="after a busy database")
        trial.counts[f"locks of {seconds} s"] += 1


async def inject_simultaneous_taps(trial, round_count):
    trial.players.input_methods, before = [DOUBLE_TAP], len(trial.players.requests)
    await trial.wait_for_orders(2 * round_count, during="with two taps at once")
    trial.players.input_methods = INPUT_METHODS
    trial.counts["taps refused"] = sum(request.is_refused for request in trial.players.requests[before:])
    trial.check_condition(trial.counts["taps refused"], "no tap lost its race")


async def inject_deadline_races(trial, round_count):
    """Each order is sent within 30 ms of its deadline."""
    players, users = trial.players, [trial.discord.create_user(), trial.discord.create_user()]
    group = PlayerGroup(trial.groups[0].channel, users, {"rules": "camp", "pace": "live"})
    await players.stop_playing()
    while trial.counts["in time"] + trial.counts["too late"] < 2 * round_count:
        if not trial.database.find_open_game_id(users[0]):
            await players.start_game(group)
        game, match = trial.database.load_game(group.game_id)
        for seat in match.awaited_seats[:1]:
            user, deadline = game.players[seat].id, game.seats[seat].clock.deadline
            await asyncio.sleep(deadline - time.time() + trial.rng.uniform(-0.03, 0.01))
            for request in await players.submit_order(group, user, game, match, trial.rng.choice(INPUT_METHODS)):
                trial.counts["too late" if request.is_refused else "in time"] += 1
    while trial.database.find_open_game_id(users[0]):
        for text in ("resign", "yes"):
            await players.wait_for_response(players.send_dm(users[0], text))
    players.start_playing(*trial.groups)


async def inject_flood(trial, round_count):
    """One player sends 100 DMs and 5 taps per round at once. If `round_count` > 1, the bot is also killed."""
    (group, *others), players = trial.groups, trial.players
    user = group.users[0]
    await players.stop_playing(group)
    dm_requests = [players.send_dm(user, "games") for _ in range(100 * round_count)]
    taps = [players.send_tap(user, players.boards[user], "board text") for _ in range(5 * round_count)]
    await trial.wait_for_orders(1, others, "beside a flood")
    if round_count == 1:
        await players.stop_playing(*others)
    trial.check_condition(all([await players.wait_for_response(tap) for tap in taps]), "a tap in a flood failed")
    for request in dm_requests:
        if round_count > 1 and request is dm_requests[-50]:
            await trial.bot.kill_process()
            await trial.bot.start_process()
        await trial.wait_until(lambda request=request: request.responses, "stalled: the flood")
    times = [request.responses[0].timestamp for request in dm_requests]
    trial.check_condition(times == sorted(times), "a flood was answered out of order")
    trial.check_condition(
        len(trial.find_post_ids("I will read every message")) == 1, "a flood did not get exactly one notice"
    )
    trial.counts.update(
        {"DMs": len(dm_requests), "taps": len(taps), "taps rejected": sum(tap.is_refused for tap in taps)}
    )
    await players.wait_for_response(players.send_dm(user, "board"))
    players.start_playing(*trial.groups)


async def inject_database_loss(trial, round_count):
    """Take backups during play, then delete the database and continue from the last backup."""
    copy = trial.bot.database.with_name("copy.db")
    for _ in range(round_count):
        before = trial.database.list_orders()
        process = await trial.bot.start_subcommand("backup", copy)
        _, stderr = await process.communicate()
        trial.check_condition(process.returncode == 0, f"flagpost backup failed: {stderr}")
        trial.check_condition(DatabaseReader(copy).list_orders()[: len(before)] == before, "a backup lacks an order")
        trial.counts["backups"] += 1
    await trial.finish_and_verify()
    for file in copy.parent.glob(f"{trial.bot.database.name}*"):
        file.unlink()
    shutil.copy(copy, trial.bot.database)
    trial.clear_history()
    await trial.bot.start_process()
    for group in trial.groups:
        group.game_id = trial.database.find_open_game_id(group.users[0])
        for user in group.users:
            await trial.players.wait_for_response(trial.players.send_dm(user, "board"))
    trial.players.start_playing(*trial.groups)
    await trial.wait_for_orders(round_count, during="after a restore")
