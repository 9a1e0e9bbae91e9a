"""The state that a server's request handlers share."""

import asyncio
from dataclasses import dataclass, field

from aiohttp import web

from bot.app.application import Application
from bot.services.game_service import GameService
from bot.web.pictures import PictureCache


@dataclass
class Site:
    application: Application
    public_url: str | None
    """The origin at which players reach Discord games. None for the practice table, whose user has every seat."""
    pictures: PictureCache = field(default_factory=PictureCache)
    poll_timeouts: set[asyncio.Timeout] = field(default_factory=set)

    @property
    def service(self) -> GameService:
        return self.application.service

    @property
    def is_practice(self) -> bool:
        return self.public_url is None

    @property
    def is_https(self) -> bool:
        return bool(self.public_url and self.public_url.startswith("https:"))

    def release_polls(self) -> None:
        for timeout in self.poll_timeouts:
            if not timeout.expired():
                timeout.reschedule(0)


SITE_KEY = web.AppKey("site", Site)
