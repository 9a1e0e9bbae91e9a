"""Creating a game. Callers check permissions."""

import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass

from bot.messaging.messages import Request, Response
from bot.models.records import GameRecord, SeatRecord, TimeControl, User
from bot.presenters import spectator_messages
from bot.services import seats
from bot.services.game_service import GameService
from bot.services.transaction import GameTransaction
from engine.core.errors import RequestError
from engine.core.events import Seat
from engine.core.randomness import KeyedRandom
from engine.core.ruleset import AnyRuleset, Scenario

MAX_OPEN_GAMES_PER_SERVER = 1000


@dataclass(frozen=True, kw_only=True)
class GameConfig:
    rules: AnyRuleset
    scenario: Scenario
    time_control: TimeControl
    server_id: int
    channel_id: int
    creator: User
    players: Sequence[User]
    """Seated immediately, each in their reserved seat if they have one."""
    entropy: int
    """See `seats.seat_player`."""
    reserved_seats: Mapping[Seat, User] = frozendict()
    ai_seats: Mapping[Seat, str] = frozendict()
    """The AI level of each seat."""
    open_thread: Callable[[str], Awaitable[int | None]] | None = None
    """Takes the thread's name, and returns its id."""


def generate_seed() -> str:
    return secrets.token_hex(16)


async def create_game(service: GameService, config: GameConfig, request: Request | None = None) -> int:
    """Return the new game's id. Its lobby is the response to `request` or, without one, is posted in the channel."""
    if await service.store.count_open_server_games(config.server_id) >= MAX_OPEN_GAMES_PER_SERVER:
        raise RequestError(f"This server has {MAX_OPEN_GAMES_PER_SERVER:,} open games, which is the limit.")
    game = GameRecord(
        id=0,
        server_id=config.server_id,
        channel_id=config.channel_id,
        creator=config.creator,
        created_at=service.now(),
        rules=config.rules.name,
        rules_version=config.rules.version,
        scenario=config.rules.apply_default_options(config.scenario),
        time_control=config.time_control,
        rng=KeyedRandom(generate_seed()),
        seats={
            seat: SeatRecord(ai_level=config.ai_seats.get(seat)) for seat in config.rules.get_seats(config.scenario)
        },
        reserved_seats=dict(config.reserved_seats),
    )

    async def fill_lobby(transaction: GameTransaction) -> Response:
        for user in config.players:
            await seats.seat_player(service.store, transaction, user, config.entropy)
        if config.open_thread:
            game.thread_id = await config.open_thread(spectator_messages.format_thread_name(game))
            game.lobby_channel_id, game.channel_id = game.channel_id, game.thread_id or game.channel_id
        await seats.start_if_full(service.store, transaction, *config.players)
        transaction.lobby_live_mode = None if request else "becomes"
        return Response(spectator_messages.build_status_card(transaction))

    await service.insert_game(game, request, fill_lobby)
    return game.id
