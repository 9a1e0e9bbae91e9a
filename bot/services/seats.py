"""Filling and freeing a lobby's seats, and starting the game when they are full."""

from collections import Counter
from contextlib import suppress

from msgspec.structs import replace

from bot.messaging.messages import ComponentContext, Message
from bot.models.records import GameRecord, SeatRecord, User
from bot.presenters import channel_messages
from bot.services.transaction import GameTransaction
from bot.store import writes
from bot.store.queries import Store
from engine.core.errors import RequestError, UserError
from engine.core.events import Seat

MAX_OPEN_GAMES = 20


def leave_lobby(game: GameRecord, user: User) -> None:
    vacate_seat(game, user)
    if not game.players:
        game.stage = "cancelled"


def vacate_seat(game: GameRecord, user: User) -> None:
    game.reserved_seats = {
        seat: invited_user for seat, invited_user in game.reserved_seats.items() if invited_user.id != user.id
    }
    if seat := game.find_seat(user.id):
        game.seats[seat] = SeatRecord()


async def require_below_game_limit(store: Store, user: User) -> None:
    if len(await store.list_open_user_games(user.id)) >= MAX_OPEN_GAMES:
        raise RequestError(f"You are in {MAX_OPEN_GAMES} games, which is the limit. Finish one first.")


def find_reserved_seat(game: GameRecord, user: User) -> Seat | None:
    return next((seat for seat, invited_user in game.reserved_seats.items() if invited_user.id == user.id), None)


def _list_empty_seats(game: GameRecord) -> list[Seat]:
    return [seat for seat, seat_record in game.seats.items() if not seat_record.user and not seat_record.ai_level]


async def seat_player(
    store: Store, transaction: GameTransaction, user: User, entropy: int, team: str | None = None
) -> None:
    """Seat `user` in their reserved seat, on `team`, or else on the team with most empty seats.

    `entropy` is mixed into the seed, and must be a value that the host cannot choose, such as a request's id.
    """
    game, teams = transaction.game, transaction.rules.get_seats(transaction.game.scenario)
    empty_seats = [seat for seat in _list_empty_seats(game) if team in (None, teams[seat])]
    reserved_seat = find_reserved_seat(game, user)
    available_seats = (
        [reserved_seat]
        if reserved_seat in empty_seats
        else [seat for seat in empty_seats if seat not in game.reserved_seats]
    )
    if not available_seats:
        reserved_text = "What is left is kept for whoever was challenged. `/game new` makes your own game."
        raise RequestError(reserved_text if empty_seats else "That team is full.")
    if not game.find_seat(user.id):
        await require_below_game_limit(store, user)
    vacate_seat(game, user)
    empty_counts = Counter(teams[seat] for seat in available_seats)
    game.seats[max(available_seats, key=lambda seat: empty_counts[teams[seat]])].user = user
    game.rng = replace(game.rng, mixed=(*game.rng.mixed, str(entropy)))
    transaction.pending_writes.append(writes.set_dm_closed_at(user.id, None))


def seat_ai_players(game: GameRecord, level: str) -> None:
    for seat in _list_empty_seats(game):
        game.seats[seat].ai_level = level


async def start_if_full(store: Store, transaction: GameTransaction, *new_players: User) -> None:
    """If the lobby is not full, tell `new_players` that they have a seat."""
    game = transaction.game
    if game.stage == "lobby" and not _list_empty_seats(game):
        return await _start_game(store, transaction)
    text = (
        f"{channel_messages.format_title(game)}\nYou have a seat. Your board will come here when the "
        f"lobby is full. Meanwhile, `rules {game.rules}` teaches the game.\n{channel_messages.format_seed_hash(game)}"
    )
    transaction.direct_messages += [(user.id, Message(text, context=ComponentContext(game.id))) for user in new_players]
    return None


async def _start_game(store: Store, transaction: GameTransaction) -> None:
    game = transaction.game
    transaction.append_channel_text(f"{transaction.rules.title} begins!", "results")
    transaction.start_game()
    settings = await store.get_server_settings(game.server_id)
    is_ai_game = len({participant.team for participant in game.participants.values()}) == 1
    game.verbosity, game.has_status_card = settings.ai_game_verbosity if is_ai_game else settings.verbosity, True
    hashes = f"Their seed's hash is `{game.rng.seed_hash}`, with mix `{game.rng.mix_hash}`."
    transaction.append_channel_text(f"-# 🎲 The dice are sealed. {hashes}", "results")
    for seat, user in game.players.items():
        if order := (await store.get_reusable_setup_orders(user.id)).get(game.rules):
            # This game's options may not allow it, and then the player chooses again.
            with suppress(UserError):
                transaction.submit_order(seat, order, "standing")
