"""The `note` and `notes` commands. Notes are stored outside the game, so no record, report or peek can include them."""

import re

from bot.messaging import markup
from bot.messaging.messages import Message, Response
from bot.services.seat_context import SeatContext
from bot.store import notepad
from engine.core.errors import RequestError
from engine.core.formatting import escape_markdown

MAX_NOTE_LENGTH = 500
MAX_NOTES = 100

_NOTE_PREFIX_PATTERN = re.compile(r"\W*note\b:?", re.IGNORECASE)


async def add_note(context: SeatContext, arguments: list[str]) -> Response:
    if not (text := " ".join(_NOTE_PREFIX_PATTERN.sub("", context.text, count=1).split())):
        return await show_notes(context, arguments)
    context.seat_record.unconfirmed, key = context.confirmation, _get_key(context)
    if len(text) > MAX_NOTE_LENGTH:
        raise RequestError(f"A note holds up to {MAX_NOTE_LENGTH} characters, and that has {len(text):,}.")
    if len(await notepad.list_notes(context.store, key)) >= MAX_NOTES:
        raise RequestError(f"You have {MAX_NOTES} notes on this game, which is the limit. `notes clear` deletes them.")
    context.transaction.pending_writes.append(notepad.insert_note(key, context.transaction.turn, text))
    return Response(Message("📝 Noted, for your eyes only. `notes` reads them back."))


async def show_notes(context: SeatContext, arguments: list[str]) -> Response:
    context.seat_record.unconfirmed = context.confirmation
    lines = [
        f"- **{f'Turn {turn}' if turn else 'Setup'}:** {escape_markdown(text)}"
        for turn, text in await notepad.list_notes(context.store, _get_key(context))
    ]
    if not lines:
        return Response(Message("📝 You have no notes on this game. Type `note` and your text; only you can read it."))
    return Response(markup.build_list_message("📝 **Your notes** · `note …` adds one", lines, newest_last=True))


async def clear_notes(context: SeatContext, arguments: list[str]) -> Response:
    context.transaction.pending_writes.append(notepad.delete_notes(_get_key(context)))
    return Response(Message("📝 Your notes on this game are deleted."))


def _get_key(context: SeatContext) -> notepad.NotepadKey:
    return notepad.NotepadKey(context.transaction.game.id, context.seat, context.request.user.id)
