"""The real bot, in a process of its own."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from tests.loopback.server import TOKEN

ROOT = Path(__file__).parents[2]
TIMEOUT_SECONDS = 90
"""Seconds. Generous for a loaded machine; only a failing test waits this long."""


class Bot:
    def __init__(self, discord, directory, patches=()):
        self._discord, self._directory = discord, directory
        self.patches = [f"{patch.__module__}:{patch.__name__}" for patch in patches]
        self.database = directory / "flagpost.db"
        self.process = self._output = None
        self.stdout = self.log = ""
        (directory / ".env").write_text(f"DISCORD_TOKEN={TOKEN}", encoding="utf-8")

    async def _start_python(self, *arguments):
        env = {key: value for key, value in os.environ.items() if not key.startswith(("DISCORD_", "FLAGPOST_"))}
        return await asyncio.create_subprocess_exec(
            sys.executable,
            *map(str, arguments),
            cwd=self._directory,
            env=env | {"FLAGPOST_DB": str(self.database), "PYTHONPATH": str(ROOT)},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            start_new_session=True,
        )

    async def start_subcommand(self, *arguments):
        """Start a `flagpost` subcommand other than `run` on the same database."""
        assert arguments[0] != "run"
        return await self._start_python("-c", "from bot.cli import app; app()", *arguments)

    async def launch_process(self):
        self.process = await self._start_python("-m", "tests.loopback.launcher", self._discord.port, *self.patches)
        self._output = asyncio.create_task(self.process.communicate())

    async def start_process(self):
        await self.launch_process()
        connected = asyncio.create_task(self._discord.gateway.connected.wait())
        await asyncio.wait([connected, self._output], timeout=TIMEOUT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        if connected.cancel():
            await self.kill_process()
            raise AssertionError(f"the bot did not connect:\n{self.log}")

    async def kill_process(self):
        if self._output:
            with suppress(ProcessLookupError):
                self.process.kill()
            await self.wait_for_exit(timeout_seconds=15)

    async def stop_process(self, signal_number=signal.SIGTERM):
        self.process.send_signal(signal_number)
        return await self.wait_for_exit()

    async def wait_for_exit(self, timeout_seconds=TIMEOUT_SECONDS):
        """Return the exit code. Worker processes inherit the pipes, so this also waits for them to exit."""
        output, self._output = self._output, None
        completed_tasks, _ = await asyncio.wait([output], timeout=timeout_seconds)
        if not completed_tasks:
            os.killpg(self.process.pid, signal.SIGKILL)
        stdout, log = await output
        self.stdout += stdout.decode()
        self.log += log.decode()
        self._discord.gateway.drop_connection(resumable=False)
        assert completed_tasks, f"the bot or one of its workers was still running after {timeout_seconds} s"
        return self.process.returncode
