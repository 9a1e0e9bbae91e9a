"""Adding and removing followers. `bot.services.notifications` builds their DMs."""

from bot.messaging.messages import ComponentContext, Message, PermanentDeliveryError, Request, Response
from bot.messaging.outbox_entries import OutboxEntry
from bot.presenters import spectator_messages
from bot.services.game_service import GameService
from bot.services.transaction import GameTransaction
from bot.store import followers, writes
from engine.core.errors import RequestError
from engine.core.formatting import format_list
from engine.core.menus import build_button_rows

MAX_FOLLOWERS_PER_GAME = 50
MAX_FOLLOWED_GAMES = 10


async def follow_game(
    service: GameService, transaction: GameTransaction, request: Request, arguments: list[str]
) -> Response:
    game, user_id = transaction.game, request.user.id
    if transaction.match.outcome:
        raise RequestError(f"Game #{game.id} is over. `/game history` steps through it.")
    if game.find_seat(user_id):
        raise RequestError(f"You are playing in game #{game.id}, so your board already tells you everything.")
    if user_id in game.follower_ids:
        text = f"🔔 You already follow game #{game.id}."
    else:
        await _add_follower(service, transaction, user_id)
        text = (
            f"🔔 You follow game #{game.id}, and I have sent you a DM.\n"
            "-# If none arrives, your DMs are closed and I have dropped you. "
            "Allow direct messages from this server, and tap **Follow** again."
        )
    rows = build_button_rows(spectator_messages.build_unfollow_choice(game.id))
    return Response(Message(text, rows, ComponentContext(game.id)))


async def _add_follower(service: GameService, transaction: GameTransaction, user_id: int) -> None:
    game = transaction.game
    if len(game.follower_ids) >= MAX_FOLLOWERS_PER_GAME:
        raise RequestError(f"Game #{game.id} has {MAX_FOLLOWERS_PER_GAME} followers, which is the limit.")
    if len(await followers.list_followed_game_ids(service.store, user_id)) >= MAX_FOLLOWED_GAMES:
        raise RequestError(f"You follow {MAX_FOLLOWED_GAMES} games, which is the limit. DM me `unfollow` to drop one.")
    game.follower_ids += (user_id,)
    transaction.pending_writes.append(writes.set_dm_closed_at(user_id, None))
    greeting = "I will send you this game's tags, flags, jailbreaks and result."
    transaction.follower_messages.append((user_id, spectator_messages.build_follower_message(transaction, [greeting])))


async def unfollow_game(service: GameService, request: Request, arguments: list[str]) -> None:
    """Without `arguments`, ask which game if the sender follows several."""
    game_ids = await followers.list_followed_game_ids(service.store, request.user.id)
    named_ids = {argument.removeprefix("#") for argument in arguments}
    if not arguments and len(game_ids) > 1:
        choices = (spectator_messages.build_unfollow_choice(game_id, f"#{game_id}") for game_id in game_ids)
        message = Message("Which game do you want to stop following?", build_button_rows(*choices))
    elif selected_ids := [game_id for game_id in game_ids if not arguments or str(game_id) in named_ids]:
        for game_id in selected_ids:
            await _remove_follower(service, game_id, request.user.id)
        # A silent response does not replace the message that was tapped.
        labels = format_list([f"#{game_id}" for game_id in selected_ids])
        message = Message(f"🔕 You no longer follow game {labels}.", silent=True)
    else:
        message = Message(f"🔕 You are not following {'that' if arguments else 'any'} game.", silent=True)
    await service.send_response(request, message)


async def drop_unreachable_follower(
    service: GameService, entry: OutboxEntry, error: PermanentDeliveryError | None
) -> None:
    """Discord counts each refused DM against the bot."""
    stored = await service.store.get_game(entry.message.context.game_id)
    if error and stored and entry.recipient.id in stored.game.follower_ids:
        await _remove_follower(service, stored.game.id, entry.recipient.id)


async def _remove_follower(service: GameService, game_id: int, user_id: int) -> None:
    async with service.open_transaction(game_id) as transaction:
        transaction.game.remove_follower(user_id)
