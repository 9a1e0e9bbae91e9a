"""Classifying Discord's HTTP errors: by code first, since the status of a code is not documented."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.messaging.messages import DeliveryErrorCause, PermanentDeliveryError

_FAULTS_BY_CODE: frozendict[int, tuple[DeliveryErrorCause, str]] = frozendict(
    {
        10003: ("gone", "it has been deleted"),
        10013: ("gone", "there is no such user"),
        20026: ("quarantined", "Discord has flagged me as spam (code 20026)"),
        30046: ("rejected", "it has been edited too often (code 30046)"),
        40004: ("blocked", "Discord has disabled sending for now (code 40004)"),
        40333: ("blocked", "Discord's firewall, Cloudflare, is blocking my requests (code 40333)"),
        50001: ("closed", "I cannot see it"),
        50007: ("closed", "their DMs are closed"),
        50013: ("closed", "I lack a permission there"),
        50083: ("closed", "the thread is archived"),
        50278: ("gone", "we share no server"),
        160005: ("closed", "the thread is locked"),
        200000: ("rejected", "AutoMod blocked it (code 200000)"),
        400001: ("uploads_limited", "Discord has limited this server's uploads (code 400001)"),
    }
)
_UNKNOWN_CHANNEL_CODES = (10003, 50001)
_DM_RATE_LIMIT_CODE = 40003


def classify_error(error: discord.HTTPException) -> PermanentDeliveryError | None:
    """None for a transient error."""
    if error.code in _FAULTS_BY_CODE:
        return PermanentDeliveryError(
            *_FAULTS_BY_CODE[error.code], is_unknown_channel=error.code in _UNKNOWN_CHANNEL_CODES
        )
    if error.status == 403 and not error.code:
        return PermanentDeliveryError("blocked", "Discord is refusing my requests and gives no reason (HTTP 403)")
    if error.status in (400, 403, 404, 413) and error.code != _DM_RATE_LIMIT_CODE:
        return PermanentDeliveryError("rejected", f"Discord refused it with code {error.code}")
    return None


@contextmanager
def translate_errors(*, transient_cause: DeliveryErrorCause | None = None) -> Iterator[None]:
    """Raise `PermanentDeliveryError` for every HTTP error that is neither transient nor of `transient_cause`."""
    try:
        yield
    except discord.HTTPException as error:
        if (fault := classify_error(error)) and fault.cause != transient_cause:
            raise fault from error
        raise
