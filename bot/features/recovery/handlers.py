"""Handlers for an unreachable channel, a departed player and the bot's removal from a server."""

from bot.messaging.messages import ComponentContext, Message, PermanentDeliveryError, Platform
from bot.messaging.outbox_entries import OutboxEntry
from bot.models.records import PauseState
from bot.services import actions, retention, substitutes
from bot.services.game_service import GameService
from bot.store import writes


async def handle_delivery_result(
    service: GameService, platform: Platform, entry: OutboxEntry, error: PermanentDeliveryError | None
) -> None:
    game_id, recipient = entry.message.context.game_id, entry.recipient
    stored = await service.store.get_game(game_id)
    if stored and recipient.kind == "channel":
        await _update_channel_fault(service, game_id, recipient.id, error)
    # Someone who has only turned off a server's DMs can look the same, and their seat must not be given away.
    elif (
        stored
        and error
        and error.cause == "gone"
        and await platform.has_left_server(stored.game.server_id, recipient.id)
    ):
        await _handle_player_departure(service, game_id, recipient.id)


async def _update_channel_fault(
    service: GameService, game_id: int, channel_id: int, error: PermanentDeliveryError | None
) -> None:
    async with service.open_transaction(game_id) as transaction:
        game = transaction.game
        if channel_id != game.channel_id:
            return
        if error and not game.channel_fault and game.is_open:
            warning = (
                f"### ⚠️ Game #{game.id} has lost its channel\nI cannot post in <#{game.channel_id}>: {error}. "
                "The game is safe, and goes on here. Please ask a moderator to run `/mod check`, "
                "or `/mod move` in another channel."
            )
            transaction.direct_messages += [
                (user.id, Message(warning, context=ComponentContext(game.id))) for user in game.players.values()
            ]
        game.channel_fault = str(error) if error else None


async def _handle_player_departure(service: GameService, game_id: int, user_id: int) -> None:
    async with service.open_transaction(game_id) as transaction:
        game = transaction.game
        if (seat := game.find_seat(user_id)) and game.stage == "running" and not game.seats[seat].vacancy:
            substitutes.offer_seat(transaction, seat, f"{seat.title()}'s player has left the server.")


async def reconcile_servers(service: GameService, current_server_ids: set[int]) -> None:
    """Apply the server removals and joins that occurred while the bot was offline."""
    for server_id in current_server_ids.intersection(await service.store.list_departed_server_ids()):
        await handle_server_join(service, server_id)
    for server_id in set(await service.store.list_server_ids()) - current_server_ids:
        await handle_server_removal(service, server_id)
    await retention.delete_expired_data(service)


async def handle_server_removal(service: GameService, server_id: int) -> None:
    """Players who share no other server with the bot cannot be reached at all, so their clocks must stop."""
    await service.store.commit_writes([writes.insert_departure(server_id, service.now())])
    for game, _ in await service.store.list_open_server_games(server_id):
        async with service.open_transaction(game.id) as transaction:
            paused = transaction.game.paused
            if transaction.game.stage == "running" and not (paused and paused.by == "removal"):
                previous = paused.by if paused and paused.by != "removal" else None
                transaction.game.paused = PauseState(paused.since if paused else transaction.now, "removal", previous)
                transaction.announce_to_players(
                    "⏸️ I have been removed from this game's server. Unless its admins invite me back within "
                    f"{retention.SERVER_RETENTION_DAYS} days, its games are deleted."
                )


async def handle_server_join(service: GameService, server_id: int) -> None:
    for game, _ in await service.store.list_open_server_games(server_id):
        async with service.open_transaction(game.id) as transaction:
            paused = transaction.game.paused
            if paused and paused.previous:
                transaction.game.paused = PauseState(paused.since, paused.previous)
                transaction.announce_to_players(
                    "⏸️ I am back on the server. The game is still paused, as it was when I left."
                )
            elif paused and paused.by == "removal":
                actions.resume_game(transaction, "I am back on the server, and the game is on again.")
    await service.store.commit_writes([writes.delete_departure(server_id)])
