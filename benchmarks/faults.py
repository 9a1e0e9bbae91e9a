"""The long fault trials, on the real `flagpost run` against a loopback Discord. Exits with 1 on any violation.

uv run python -m benchmarks.faults [TRIAL ...] [--seed N] [--rounds N]
"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from benchmarks.tables import print_heading, print_row
from tests.loopback import faults
from tests.loopback.trial import run_trial

ROUND_COUNTS = {
    faults.inject_kills: 200,
    faults.inject_http_failures: 15,
    faults.inject_rate_limits: 15,
    faults.inject_gateway_drops: 20,
    faults.inject_closed_dms: 20,
    faults.inject_lost_channels: 30,
    faults.inject_hung_requests: 30,
    faults.inject_corrupt_game: 30,
    faults.inject_full_disk: 10,
    faults.inject_database_lock: 6,
    faults.inject_simultaneous_taps: 20,
    faults.inject_deadline_races: 20,
    faults.inject_flood: 20,
    faults.inject_database_loss: 10,
}
FAULTS_BY_NAME = {fault.__name__.removeprefix("inject_"): fault for fault in ROUND_COUNTS}


async def run_fault_trial(name: str, round_count: int | None, seed: int) -> bool:
    fault = FAULTS_BY_NAME[name]
    with tempfile.TemporaryDirectory() as directory:
        trial = await run_trial(Path(directory), {fault: round_count or ROUND_COUNTS[fault]}, seed, timeout_seconds=30)
        counts = ", ".join(f"{count} {label}" for label, count in trial.counts.items())
        print_row(name, counts, trial.game_count, trial.players.accepted_counts.total(), len(trial.violations))
    if trial.violations:
        sys.stderr.write("\n".join([*trial.violations[:20], trial.bot.log[-3000:]]))
    return not trial.violations


async def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", choices=FAULTS_BY_NAME, help="default: all")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rounds", type=int)
    arguments = parser.parse_args()
    print_heading("Trials", "Trial", "Faults", "Games", "Orders", "Violations")
    results = [
        await run_fault_trial(name, arguments.rounds, arguments.seed) for name in arguments.trials or FAULTS_BY_NAME
    ]
    return all(results)


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
