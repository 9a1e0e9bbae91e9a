"""Automatic deletion of expired data."""

from bot.models.time_control import DAY
from bot.services.game_service import GameService
from bot.store import erasure

SERVER_RETENTION_DAYS = 30
INBOX_RETENTION_DAYS = 7


async def delete_expired_data(service: GameService) -> None:
    now = service.now()
    expired = erasure.delete_departed_servers(now - SERVER_RETENTION_DAYS * DAY)
    await service.store.commit_writes([*expired, *erasure.delete_expired_rows(now, INBOX_RETENTION_DAYS * DAY)])
