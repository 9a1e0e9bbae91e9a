"""The privacy policy, data export and erasure commands."""

from datetime import UTC, datetime
from typing import Any

import msgspec

from bot.features.accounts import erasure
from bot.messaging import markup
from bot.messaging.messages import Attachment, Message, Request
from bot.models.records import GameRecord, User
from bot.presenters import channel_messages
from bot.services.game_service import GameService
from bot.services.retention import SERVER_RETENTION_DAYS
from bot.store import absences, followers, notepad, web_boards, web_sessions
from engine.core.formatting import format_list
from engine.core.menus import Choice, build_button_rows

_POLICY_TEXT = f"""### 🔒 Your data
I keep:
- your Discord id, your display name in each game, and the id of our DM
- your seats, orders, results and missed deadlines
- your `/settings`, and a character if you made one
- your private notes, and when you were `away`
- what you did as a moderator
- which games you follow, until they end
- when your sign-ins to the web board expire, if you use it

Chat is passed on, and is in no game's record. A server's games are deleted {SERVER_RETENTION_DAYS} days after \
I am removed from it. Whoever runs me can read my database."""
_EXPORT_CHOICE = Choice("Send me a copy", "privacy export", style="lead")
_ERASE_CHOICE = Choice("Erase it…", "privacy erase", style="danger")


async def show_policy(service: GameService, request: Request, arguments: list[str]) -> None:
    await service.send_response(request, Message(_POLICY_TEXT, build_button_rows(_EXPORT_CHOICE, _ERASE_CHOICE)))


async def send_export(service: GameService, request: Request, arguments: list[str]) -> None:
    export = Attachment("flagpost-data.json", await _export_user(service, request.user))
    text = "Here is what I keep about you. A game's orders are included once it is over."
    await service.send_response(request, Message(text, attachments=(export,)))


async def confirm_erasure(service: GameService, request: Request, arguments: list[str]) -> None:
    await erasure.erase_user(service, request.user)
    await service.send_response(request, Message("✅ Your data is erased. If you play again, you start afresh."))


async def _export_user(service: GameService, user: User) -> bytes:
    store = service.store
    profile = await store.get_profile(user.id)
    settings = profile.preferences
    data = {
        "id": str(user.id),
        "dm_channel": profile.dm_channel_id and str(profile.dm_channel_id),
        "settings": {"zone": settings.zone, "quiet": settings.quiet, "reminders": settings.reminders},
        "characters": await store.get_reusable_setup_orders(user.id),
        "orders_waiting_for_a_game": [order.text for order in await store.list_pending_orders(user.id) if order.text],
        "games": [
            await _export_game(service, game, user)
            for game in await store.list_games_naming_user(user.id)
            if user.id in game.participants or game.find_seat(user.id)
        ],
        "notes": [
            {"game": game_id, "turn": turn, "text": text}
            for game_id, turn, text in await notepad.list_user_notes(store, user.id)
        ],
        "absences": [
            {
                "server": str(server_id),
                "from": datetime.fromtimestamp(starts_at, UTC),
                "until": datetime.fromtimestamp(ends_at, UTC),
            }
            for server_id, starts_at, ends_at in await absences.list_absences(store, user.id)
        ],
        "followed_games": await followers.list_followed_game_ids(store, user.id),
        "web_sign_ins": [
            {"kind": "unused link" if is_link else "browser", "expires": datetime.fromtimestamp(expires_at, UTC)}
            for is_link, expires_at in await web_sessions.list_expiry_times(store, user.id)
        ],
        "web_board_notes": await web_boards.list_user_notes(store, user.id),
        "as_moderator": await store.list_user_log_entries(user.id),
    }
    return msgspec.json.format(msgspec.json.encode(data))


async def _export_game(service: GameService, game: GameRecord, user: User) -> dict[str, Any]:
    seat = game.find_seat(user.id)
    summary = {"number": game.id, "server": str(game.server_id), "rules": game.rules, "stage": game.stage, "seat": seat}
    if participant := game.participants.get(user.id):
        summary |= {"name": participant.user.name, "team": participant.team, "missed_deadlines": participant.miss_count}
    if game.stage != "finished":
        return summary
    orders = await service.store.list_user_orders(game.id, user.id)
    return {**summary, "result": await service.store.get_result(game.id), "orders": orders}


async def request_erasure(service: GameService, request: Request, arguments: list[str]) -> None:
    game_labels = [f"#{game.id}" for game, _ in await service.store.list_open_user_games(request.user.id)]
    text = markup.join_lines(
        "### ⚠️ Erase your data?",
        f"Your settings, notes and ratings go, and your games show “{channel_messages.FORMER_PLAYER_NAME}” in your "
        "seat. Your orders stay, "
        "without your characters' names or role-play lines, so that the others' games are whole. Messages that I have "
        "posted stay in Discord. This cannot be undone.",
        f"**You give up your seat in {format_list(game_labels)}.**" * bool(game_labels),
        "-# Until a game ends it remembers whose secrets you have seen, so that you cannot join the other side.",
    )
    choices = Choice("Yes, erase my data", "privacy erase confirmed", style="danger"), Choice("No", "privacy")
    await service.send_response(request, Message(text, build_button_rows(*choices)))
