"""A lobby's timer: one reminder shortly before it expires, then its closure.

A challenged user has not agreed to any DM, so they are mentioned in the channel.
"""

from collections.abc import Sequence

from bot.messaging import markup
from bot.messaging.messages import ComponentContext, Message
from bot.models import deadlines
from bot.models.records import GameRecord, User
from bot.services.transaction import GameTransaction
from bot.store.queries import Store
from engine.core.formatting import format_list


async def process_lobby_timer(store: Store, transaction: GameTransaction) -> None:
    game = transaction.game
    if transaction.now >= deadlines.get_lobby_expiry(game):
        _close_lobby(transaction)
    elif transaction.now >= deadlines.get_lobby_due_time(game):
        game.is_lobby_reminder_sent = True
        await _send_reminders(store, transaction)


async def _send_reminders(store: Store, transaction: GameTransaction) -> None:
    game = transaction.game
    closing_time = markup.format_relative_time(deadlines.get_lobby_expiry(game))
    channel_id = game.lobby_channel_id or game.channel_id
    message_id = await store.get_live_message_id(game.id, channel_id)
    lobby_link = (
        f"https://discord.com/channels/{game.server_id}/{channel_id}/{message_id}" if message_id else f"<#{channel_id}>"
    )
    challenged_users = [*game.reserved_seats.values()]
    profiles = transaction.profiles | await store.get_profiles(user.id for user in challenged_users)
    if reminded_users := [user for user in challenged_users if profiles[user.id].preferences.reminders]:
        text = f"{_format_challenge(game)} lapses {closing_time}. To accept, tap **Join**: {lobby_link}"
        transaction.channel_messages.append(_build_mention_message(game, "⏳", reminded_users, text))
    advice = (
        f"{_format_names(challenged_users)} has not answered the challenge"
        if len(challenged_users) == 1
        else "Invite someone, or add the computer"
    )
    message = _build_member_message(transaction, f"⏳ The lobby closes {closing_time}. {advice}: {lobby_link}")
    transaction.direct_messages += [
        (user.id, message) for user in game.players.values() if profiles[user.id].preferences.reminders
    ]


def _close_lobby(transaction: GameTransaction) -> None:
    game = transaction.game
    game.stage, transaction.lobby_live_mode = "cancelled", "edits"
    if challenged_users := [*game.reserved_seats.values()]:
        post = _build_mention_message(game, "⌛", challenged_users, f"{_format_challenge(game)} has lapsed.")
        reason = f"{_format_names(challenged_users)} did not answer the challenge, so the lobby has closed."
    else:
        post = Message(f"⌛ The lobby of game #{game.id} never filled, and has closed.")
        reason = "The lobby never filled, and has closed."
    transaction.channel_messages.append(post)
    message = _build_member_message(transaction, f"⌛ {reason} `/game new` makes another.")
    transaction.direct_messages += [(user.id, message) for user in game.players.values()]


def _format_challenge(game: GameRecord) -> str:
    return f"the challenge from {markup.format_name(game.creator)} (game #{game.id})"


def _format_names(users: Sequence[User]) -> str:
    return format_list([*map(markup.format_name, users)])


def _build_mention_message(game: GameRecord, emoji: str, users: Sequence[User], text: str) -> Message:
    return Message(
        f"{emoji} {format_list([*map(markup.format_mention, users)])}, {text}",
        context=ComponentContext(game.id),
        mention_ids=tuple(user.id for user in users),
    )


def _build_member_message(transaction: GameTransaction, text: str) -> Message:
    game_id = transaction.game.id
    return Message(f"-# Game #{game_id} · {transaction.rules.title}\n{text}", context=ComponentContext(game_id))
