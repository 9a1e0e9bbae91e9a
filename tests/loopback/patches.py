"""Patches applied in the bot's process at startup, to shorten trials and inject faults."""

import signal

from bot.discord import client
from bot.discord.client import FlagpostClient
from bot.messaging.render_requests import RenderRequest
from bot.models import time_control
from bot.models.records import TimeControl
from bot.runtime.rate_limits import NO_LIMITS, Rate
from renders.registry import Picture


def shorten_delays():
    """Set live turns to 1 s, raise the per-user rate limit 20-fold and remove the delay before IDENTIFY."""

    async def skip_delay(*_, **__):
        pass

    time_control.TIME_CONTROLS["live"] = TimeControl(1)
    client.RATE_LIMITS = client.RATE_LIMITS._replace(per_user=Rate(40, client.RATE_LIMITS.per_user.burst))
    FlagpostClient.before_identify_hook = skip_delay


def stub_rendering():
    """Replace each PNG with its render input, because rendering dominates a short trial's CPU time."""
    RenderRequest.render_picture = lambda request: Picture(bytes(request.view) + request.page.encode(), "A board")


def disable_rate_limits():
    client.RATE_LIMITS = NO_LIMITS


def install_full_disk_signals():
    """From SIGUSR1 until SIGUSR2, RLIMIT_FSIZE is 0, so every file write fails."""
    import resource

    original_limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    signal.signal(signal.SIGUSR1, lambda *_: resource.setrlimit(resource.RLIMIT_FSIZE, (0, original_limits[1])))
    signal.signal(signal.SIGUSR2, lambda *_: resource.setrlimit(resource.RLIMIT_FSIZE, original_limits))
