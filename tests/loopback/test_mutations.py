"""Each bug in `mutations` is detected by its invariant check, in a scripted scenario that passes without the bug."""

import asyncio
import sys

import pytest

from tests.loopback import invariants, mutations
from tests.loopback.faults import inject_request_failure
from tests.loopback.patches import stub_rendering
from tests.loopback.payloads import Channel
from tests.loopback.process import TIMEOUT_SECONDS
from tests.loopback.trial import open_trial

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The trials use POSIX signals")


async def start_game(trial):
    """Return one player's user id, once both players have their boards."""
    group = trial.groups[0]
    await trial.players.start_game(group)
    await trial.wait_until(lambda: len(trial.players.boards) == 2 and trial.database.is_idle(), "no boards arrived")
    return group.users[0]


async def submit_order(trial, user):
    await trial.players.wait_for_response(trial.players.send_dm(user, "reroll"))


async def kill_during_response(trial, user, failure):
    await trial.wait_until(trial.database.is_idle, "the bot did not become idle")
    trial.players.send_dm(user, "reroll")
    endpoint = ("POST", f"/channels/{Channel.for_user(user).id}/messages")
    await inject_request_failure(trial, endpoint, failure, trial.bot.process.kill)
    await trial.bot.kill_process()
    await trial.bot.start_process()
    # A user's requests and messages are ordered, so this response follows all recovery work for `user`.
    await trial.players.wait_for_response(trial.players.send_dm(user, "games"))


async def kill_before_delivery(trial, user):
    await kill_during_response(trial, user, "reset")


async def kill_after_delivery(trial, user):
    await kill_during_response(trial, user, "lost reply")


@pytest.mark.parametrize(
    ("mutation", "run_scenario", "find_violations"),
    [
        (mutations.skip_order_commits, submit_order, invariants.find_lost_orders),
        (mutations.derive_random_keys_from_pid, submit_order, invariants.find_replay_mismatches),
        (mutations.disable_request_deduplication, kill_after_delivery, invariants.find_duplicate_executions),
        (mutations.randomise_board_nonces, kill_after_delivery, invariants.find_duplicate_messages),
        (mutations.skip_outbox_recovery, kill_before_delivery, invariants.find_missing_prompts),
    ],
)
async def test_invariant_check_detects_mutation(tmp_path, mutation, run_scenario, find_violations):
    async with open_trial(tmp_path, patches=[stub_rendering, mutation]) as trial, asyncio.timeout(TIMEOUT_SECONDS):
        await run_scenario(trial, await start_game(trial))
    assert list(find_violations(trial)), trial.bot.log


async def test_scenarios_have_no_violations_without_a_mutation(tmp_path):
    async with open_trial(tmp_path, patches=[stub_rendering]) as trial, asyncio.timeout(TIMEOUT_SECONDS):
        user = await start_game(trial)
        for run_scenario in (submit_order, kill_after_delivery, kill_before_delivery):
            await run_scenario(trial, user)
            assert invariants.check_invariants(trial) == [], trial.bot.log
