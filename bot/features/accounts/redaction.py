"""Removing what one user wrote, and their name, from a game's stored history and undelivered messages."""

import re

from msgspec.structs import replace

from bot.messaging import markup
from bot.messaging.outbox_entries import OutboxEntry
from bot.models.records import User
from bot.services.game_service import GameService
from bot.services.transaction import GameTransaction
from bot.store import erasure, writes
from bot.store.queries import Store
from engine.core.events import Notice, Seat
from engine.core.match import Match, decode_payloads
from engine.core.ruleset import AnyRedaction


async def redact_game(service: GameService, transaction: GameTransaction, user: User) -> None:
    """Call while the game still names `user`."""
    _delete_chat(transaction, user)
    redaction = await _build_redaction(service.store, transaction, user)
    if redaction:
        await _redact_history(service.store, transaction, redaction)
    _withdraw_messages(service, transaction, user, redaction)


def _list_possible_seats(transaction: GameTransaction, user: User) -> list[Seat]:
    """Return the seats that `user` holds or may have held. A game does not store which seat a player has left."""
    game = transaction.game
    if not (participant := game.participants.get(user.id)):
        return []
    return [
        seat
        for seat, team in transaction.match.state.teams.items()
        if team == participant.team
        if not (holder := game.seats[seat].user) or holder.id == user.id or game.participants[holder.id].substitute
    ]


def _delete_chat(transaction: GameTransaction, user: User) -> None:
    """Chat for a player whose DMs are closed is stored among their event texts, under the sender's seat."""
    prefixes = tuple(f"💬 **{seat.title()}{end}" for seat in _list_possible_seats(transaction, user) for end in "* ")
    for seat_record in transaction.game.seats.values():
        texts = seat_record.recent_events
        seat_record.read_count -= sum(text.startswith(prefixes) for text in texts[: seat_record.read_count])
        seat_record.recent_events = tuple(text for text in texts if not text.startswith(prefixes))


async def _build_redaction(store: Store, transaction: GameTransaction, user: User) -> AnyRedaction | None:
    game = transaction.game
    if not transaction.rules.build_redaction or not (participant := game.participants.get(user.id)):
        return None
    # A character reused from an earlier game is ordered on behalf of whoever started in the seat.
    possible_starting_seats = [] if participant.substitute else _list_possible_seats(transaction, user)
    orders = [
        (row.seat, row.text)
        for row in await erasure.list_orders(store, game.id)
        if row.seat
        if (row.source, row.user_id) == ("player", user.id)
        or (row.source == "standing" and row.seat in possible_starting_seats)
    ]
    return transaction.rules.build_redaction(orders)


async def _redact_history(store: Store, transaction: GameTransaction, redaction: AnyRedaction) -> None:
    game, rules = transaction.game, transaction.rules

    def redact_match(match: Match) -> bytes:
        match.state = replace(match.state, game_state=redaction.redact_state(match.state.game_state))
        return match.encode_state()

    redact_match(transaction.match)
    game.recent_events = tuple(map(redaction.redact_text, game.recent_events))
    for seat_record in game.seats.values():
        seat_record.recent_events = tuple(map(redaction.redact_text, seat_record.recent_events))
    for turn, event_count in (await store.get_turn_event_counts(game.id)).items():
        _, match_json = await store.get_turn_snapshot(game.id, turn)
        redacted_json = redact_match(Match.decode_state(rules, game.rng, match_json))
        transaction.pending_writes.append(writes.save_turn_snapshot(game.id, turn, event_count, redacted_json))
    for row in await erasure.list_orders(store, game.id):
        if (text := redaction.redact_order(row.seat, row.text)) != row.text:
            transaction.pending_writes.append(erasure.update_order(row.id, text))
    for event_number, old_text, payload_json in await erasure.list_events(store, game.id):
        if (text := redaction.redact_text(old_text)) != old_text:
            [payload] = decode_payloads(rules, f"[{payload_json}]".encode())
            payload = Notice(text) if isinstance(payload, Notice) else redaction.redact_payload(payload)
            transaction.pending_writes.append(erasure.update_event(game.id, event_number, text, payload))
    for entry_id, description in await erasure.list_log_descriptions(store, game.id):
        transaction.pending_writes.append(erasure.update_log_description(entry_id, redaction.redact_text(description)))


def _withdraw_messages(
    service: GameService, transaction: GameTransaction, user: User, redaction: AnyRedaction | None
) -> None:
    """Replace the queued messages that name `user` with the current game state.

    They are not edited, because a display name can be any word, such as "Red".
    """
    game = transaction.game
    known_users = (
        user,
        game.creator,
        *game.players.values(),
        *game.reserved_seats.values(),
        *(participant.user for participant in game.participants.values()),
    )
    names = {
        markup.format_mention(user),
        *(markup.format_name(known_user) for known_user in known_users if known_user.id == user.id),
    }
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")

    def is_affected(entry: OutboxEntry) -> bool:
        message = entry.message
        has_user_content = redaction and (
            message.render_request or message.attachments or redaction.redact_text(message.text) != message.text
        )
        if message.context.game_id == game.id and has_user_content:
            return True
        # A list of games has the context of one of them at most.
        is_about_game = message.context.game_id == game.id or f"**#{game.id}**" in message.text
        return is_about_game and bool(pattern.search(message.text))

    for entry in service.outbox.cancel_entries(is_affected):
        transaction.pending_writes.append(writes.delete_outbox_entry(entry.nonce or ""))
        if entry.recipient.kind == "user":
            if transaction.started_match and (seat := game.find_seat(entry.recipient.id)):
                transaction.notify_seat(seat, private=True)
        elif entry.message.attachments:
            game.final_report_at = transaction.now
        elif transaction.started_match:
            transaction.needs_channel_update = True
        elif entry.live_mode == "becomes":
            transaction.lobby_live_mode = "becomes"
