"""Who sent a request, and which seats are theirs. Both are read from the database on every request."""

from dataclasses import dataclass

from aiohttp import web

from bot.models.records import GameRecord, User
from bot.models.snapshot import GameSnapshot
from bot.store import web_sessions
from bot.web.markdown import render_html
from bot.web.site import SITE_KEY, Site
from engine.core.events import Seat


@dataclass(frozen=True)
class SeatAccess:
    """A seat that the sender of a request has been shown to hold."""

    site: Site
    snapshot: GameSnapshot
    seat: Seat
    user_id: int | None
    """None at the practice table."""

    @property
    def player(self) -> User:
        return self.snapshot.game.players[self.seat]

    @property
    def path(self) -> str:
        return f"/api/games/{self.snapshot.game.id}/seats/{self.seat}"

    def render_html(self, text: str) -> str:
        participants = self.snapshot.game.participants
        return render_html(text, {user_id: participant.user.name for user_id, participant in participants.items()})


def get_cookie_name(site: Site) -> str:
    """The prefix stops a sibling subdomain from setting the cookie. Browsers accept it only over HTTPS."""
    return "__Host-flagpost" if site.is_https else "flagpost"


def get_session_token(request: web.Request) -> str:
    return request.cookies.get(get_cookie_name(request.app[SITE_KEY]), "")


async def find_user_id(request: web.Request) -> int | None:
    service, token = request.app[SITE_KEY].service, get_session_token(request)
    return await web_sessions.find_user_id(service.store, token, service.now()) if token else None


async def require_user_id(request: web.Request) -> int | None:
    """Return None at the practice table, which has no sessions."""
    if request.app[SITE_KEY].is_practice:
        return None
    if user_id := await find_user_id(request):
        return user_id
    raise web.HTTPUnauthorized(text="You are not signed in. Send `link` to the bot for a new address.")


def list_own_seats(game: GameRecord, user_id: int | None) -> list[Seat]:
    return [seat for seat, player in game.players.items() if user_id in (None, player.id)]


async def require_seat(request: web.Request) -> SeatAccess:
    """A game that does not exist and a seat that is not the sender's get the same response."""
    site, user_id = request.app[SITE_KEY], await require_user_id(request)
    game_id, seat = int(request.match_info["game"]), request.match_info["seat"]
    stored = await site.service.store.get_game(game_id)
    if not stored or not stored.match_json or seat not in list_own_seats(stored.game, user_id):
        raise web.HTTPNotFound(text=f"You have no such seat in game #{game_id}.")
    profiles = await site.service.store.get_profiles(player.id for player in stored.game.players.values())
    return SeatAccess(site, GameSnapshot(stored, profiles, site.service.now()), seat, user_id)
