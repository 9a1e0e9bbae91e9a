"""Logging in, and staying connected until cancelled."""

import asyncio
import re
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from itertools import count

import discord

from bot.app.application import Application
from bot.app.errors import PortUnavailableError
from bot.discord.client import FlagpostClient
from bot.runtime.tasks import get_retry_delay, log
from bot.store.database import UnusableDatabaseError
from bot.store.queries import Store

_AUTHENTICATION_FAILED = 4004


class TokenRejectedError(Exception):
    pass


async def run_client(
    store: Store,
    token: str,
    show_invite: Callable[[str], None],
    serve_board: Callable[[Application], AbstractAsyncContextManager[object]] = nullcontext,
) -> None:
    """`serve_board` is entered after each login, once the application has started and so has detected a restore."""
    if not re.fullmatch(r"[!-~]+", token):
        raise TokenRejectedError
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    for failure_count in count(1):
        async with FlagpostClient(store) as client:
            try:
                await client.login(token)
                async with serve_board(client.app):
                    show_invite(client.invite_url)
                    await client.maintain_connection()
            except UnusableDatabaseError, PortUnavailableError:
                raise
            except Exception as error:
                if isinstance(error, discord.LoginFailure) or (
                    isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED
                ):
                    raise TokenRejectedError from error
                log.warning(
                    "Cannot reach Discord (%s); trying again in %d s",
                    type(error).__name__,
                    get_retry_delay(failure_count),
                )
                log.debug("The connection failed", exc_info=error)
            finally:
                await client.app.close()
        # Exiting would cause a supervisor's crash loop, and too many logins in a day reset the token.
        await asyncio.sleep(get_retry_delay(failure_count))
