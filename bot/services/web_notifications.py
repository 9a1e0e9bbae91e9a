"""What the web board adds to a transaction's notifications, and removes from them."""

from msgspec.structs import replace

from bot.messaging.messages import Message, Response
from bot.messaging.outbox_entries import Address, OutboxEntry
from bot.models.time_control import DAY
from bot.services import notifications
from bot.services.transaction import GameTransaction
from bot.store import web_boards
from bot.store.database import Write
from engine.core.events import PUBLIC, Seat
from engine.core.menus import Buttons, Choice

NOTE_RETENTION_DAYS = 7
_OPEN_BOARD_CHOICE = Choice("Open board", "link", emoji="🌐")
_MAX_ROW_CHOICES = 5


def add_open_board_button(message: Message) -> Message:
    """Insert it before More…, which ends the first page of a player's board, if that row has room."""
    match message.rows:
        case [*rows, Buttons([*choices, Choice(text="more") as more]) as row] if len(row.choices) < _MAX_ROW_CHOICES:
            return replace(message, rows=(*rows, replace(row, choices=(*choices, _OPEN_BOARD_CHOICE, more))))
    return message


def build_entries(transaction: GameTransaction, response: Response) -> list[OutboxEntry]:
    """Return the outbox entries for a web request. Its sender's DM is not updated in the middle of their turn."""
    assert transaction.request
    user_id = transaction.request.user.id
    _, entries = notifications.build_notifications(transaction, None)
    if not (seat := transaction.game.find_seat(user_id)):
        return entries
    if not response.message:
        transaction.game.seats[seat].page = response.page
    if _is_mid_turn(transaction, seat):
        return [entry for entry in entries if entry.recipient != Address("user", user_id)]
    return entries


def _is_mid_turn(transaction: GameTransaction, seat: Seat) -> bool:
    match, initial_prompt = transaction.match, transaction.initial_prompts[seat]
    # Such an update goes to every seat: a fallback mention of only some would show which have chosen.
    if transaction.needs_channel_update and match.get_status(PUBLIC).is_simultaneous:
        return False
    return bool(seat in match.awaited_seats and initial_prompt and initial_prompt[0] == match.get_status(seat).turn)


def build_note_writes(transaction: GameTransaction, response: Response | None) -> list[Write]:
    """Store the other players' notes and chat. The sender's own are deleted once they have been sent a board."""
    game, sender_id = transaction.game, transaction.request and transaction.request.user.id
    expires_at = transaction.now + NOTE_RETENTION_DAYS * DAY
    notes = [(user.id, text) for seat, user in game.players.items() for text in transaction.notes[seat]]
    # The first line of a chat DM only names its game. With closed DMs, chat is among the seat's event texts instead.
    notes += [(user_id, message.text.partition("\n")[2]) for user_id, message in transaction.chat_messages]
    note_writes = [
        web_boards.insert_note(game.id, user_id, text, expires_at) for user_id, text in notes if user_id != sender_id
    ]
    if sender_id and response and not response.message:
        note_writes.append(web_boards.delete_notes(game.id, sender_id))
    return note_writes
