"""A short round of every trial. `python -m benchmarks.faults` runs the long ones."""

import sqlite3
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from tests.loopback import faults, invariants
from tests.loopback.patches import stub_rendering
from tests.loopback.trial import run_trial

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The trials use POSIX signals")


async def assert_no_violations(directory, round_counts):
    trial = await run_trial(directory, round_counts, patches=[stub_rendering], max_think_time=0.3)
    assert trial.violations == [], trial.bot.log
    return trial


async def test_invariants_hold_after_kills_and_restore(tmp_path):
    await assert_no_violations(tmp_path, {faults.inject_kills: 3, faults.inject_database_loss: 1})


async def test_invariants_hold_under_discord_failures(tmp_path):
    discord_faults = (
        faults.inject_http_failures,
        faults.inject_rate_limits,
        faults.inject_gateway_drops,
        faults.inject_hung_requests,
    )
    trial = await assert_no_violations(tmp_path, dict.fromkeys([*discord_faults, faults.inject_closed_dms], 1))
    assert "Traceback" not in trial.bot.log


async def test_invariants_hold_under_host_failures_and_races(tmp_path):
    host_faults = (
        faults.inject_lost_channels,
        faults.inject_corrupt_game,
        faults.inject_full_disk,
        faults.inject_database_lock,
    )
    races = (faults.inject_simultaneous_taps, faults.inject_flood, faults.inject_deadline_races)
    trial = await assert_no_violations(tmp_path, dict.fromkeys([*host_faults, *races], 1))
    assert_checks_detect_tampering(trial)


def assert_checks_detect_tampering(trial):
    def apply_sql(sql, *values):
        with closing(sqlite3.connect(trial.bot.database)) as connection, connection:
            connection.execute(sql, values)
        return trial

    order = next(request.id for request in trial.players.requests if request.is_accepted)
    duplicate_sql = "UPDATE orders SET request_id = ? WHERE id = (SELECT max(id) FROM orders WHERE source = 'player')"
    assert list(invariants.find_duplicate_executions(apply_sql(duplicate_sql, order)))
    assert list(invariants.find_lost_orders(apply_sql("UPDATE orders SET request_id = 0 WHERE request_id = ?", order)))
    assert list(
        invariants.find_replay_mismatches(apply_sql("UPDATE games SET data = json_set(data, '$.dice.seed', 'other')"))
    )

    board = next(
        snapshot
        for snapshot in trial.discord.snapshots
        if snapshot.is_new and snapshot.picture and snapshot.post.channel.owner
    )
    trial.discord.snapshots += [
        replace(board, timestamp=board.timestamp + 1),
        replace(board, timestamp=board.timestamp + 2),
    ]
    assert list(invariants.find_duplicate_messages(trial))
    trial.discord.nonce_window = 0
    assert not list(invariants.find_duplicate_messages(trial))

    trial.discord.snapshots.append(replace(board, post=replace(board.post, channel=trial.groups[0].channel)))
    assert list(invariants.find_public_boards(trial))

    trial.players.boards.clear()
    assert list(invariants.find_missing_prompts(trial))
