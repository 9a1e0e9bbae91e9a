"""Handlers of `say`, `mute` and `unmute`. Chat is never in the channel or the game record."""

import re

from bot.messaging import markup
from bot.messaging.messages import ComponentContext, Message, Response
from bot.models.records import SeatRecord
from bot.services import recent_events
from bot.services.seat_context import SeatContext
from engine.core.errors import RequestError
from engine.core.events import Seat
from engine.core.formatting import escape_markdown, format_list

MAX_CHAT_LENGTH = 800
MAX_CHATS_PER_MINUTE = 8

# The colon is required, so that "say all of you go left" is not sent to the opponents.
_SAY_PATTERN = re.compile(r"\W*(?:say\b:?)?\s*(?P<to_all>all:)?(?P<text>.*)", re.IGNORECASE | re.DOTALL)
_TO_ALL_HINT = "`say all: …` reaches the other side too."


async def send_chat(context: SeatContext, arguments: list[str]) -> Response:
    context.seat_record.unconfirmed = context.confirmation
    transaction, say_match = context.transaction, _SAY_PATTERN.match(context.text)
    assert say_match
    text, is_table_talk = say_match["text"].strip(), bool(say_match["to_all"]) or len(transaction.game.seats) == 2
    other_seats = [seat for seat in transaction.game.players if seat != context.seat]
    recipients = other_seats if is_table_talk else [*transaction.get_teammates(context.seat)]
    if not other_seats:
        raise RequestError("You are the only person in this game, and the computer does not chat.")
    if not recipients:
        raise RequestError(f"`say` talks to the other people on your team, and there are none. {_TO_ALL_HINT}")
    if not 0 < len(text) <= MAX_CHAT_LENGTH:
        raise RequestError(f"Follow `say` with up to {MAX_CHAT_LENGTH} characters.")
    _enforce_rate_limit(context.seat_record, transaction.now)
    for recipient in recipients:
        _relay_chat(context, recipient, text, is_table_talk=is_table_talk)
    acknowledgement = f"💬 Passed on to {format_list([seat.title() for seat in recipients])}."
    has_other_listeners = recipients != other_seats
    return Response(Message(markup.join_lines(acknowledgement, f"-# {_TO_ALL_HINT}" * has_other_listeners)))


def _enforce_rate_limit(seat_record: SeatRecord, now: float) -> None:
    recent_times = tuple(sent_at for sent_at in seat_record.chat_times if sent_at > now - 60)
    if len(recent_times) >= MAX_CHATS_PER_MINUTE:
        retry_time = markup.format_relative_time(recent_times[0] + 60)
        raise RequestError(f"That is {MAX_CHATS_PER_MINUTE} lines in a minute. Send it again {retry_time}.")
    seat_record.chat_times = (*recent_times, now)


def _relay_chat(context: SeatContext, recipient: Seat, text: str, *, is_table_talk: bool) -> None:
    transaction, game = context.transaction, context.transaction.game
    recipient_record, is_opponent = game.seats[recipient], recipient not in transaction.get_teammates(context.seat)
    if recipient_record.muted or (is_opponent and recipient_record.mutes_opponents):
        return
    is_to_all = is_table_talk and len(game.seats) > 2
    speaker, body = f"💬 **{context.seat.title()}{' to all' * is_to_all}**", f": {escape_markdown(text)}"
    if transaction.get_profile(recipient).dm_closed_at:
        recent_events.append_text(recipient_record, speaker + body)
        return
    topic = "table talk" if is_table_talk else "team chat"
    hints = "`say all: …` answers, `mute opponents` silences" if is_to_all else "`say …` answers, `mute` silences"
    chat_text = (
        f"-# Game #{game.id} · {topic} · {hints}\n{speaker} {markup.format_name(game.players[context.seat])}{body}"
    )
    transaction.chat_messages.append(
        (game.players[recipient].id, Message(chat_text, context=ComponentContext(game.id)))
    )


async def mute_chat(context: SeatContext, arguments: list[str]) -> None:
    context.seat_record.muted = True
    context.notes.append("💬 This game's chat is muted; `unmute` brings it back.")


async def mute_opponents(context: SeatContext, arguments: list[str]) -> None:
    context.seat_record.muted, context.seat_record.mutes_opponents = False, True
    context.notes.append("💬 The other side's chat is muted; `unmute` brings it back.")


async def unmute_chat(context: SeatContext, arguments: list[str]) -> None:
    context.seat_record.muted = context.seat_record.mutes_opponents = False
    context.notes.append("💬 Chat is on.")
