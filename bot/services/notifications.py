"""Builds the response and the outbox entries for a transaction's commit."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from bot.messaging import markup
from bot.messaging.messages import ComponentContext, Message, Response
from bot.messaging.outbox_entries import Address, OutboxEntry, compute_nonce
from bot.models.records import GameRecord, UserProfile, Verbosity
from bot.models.time_control import ActiveHours
from bot.presenters import channel_messages, player_messages, spectator_messages
from bot.services import recent_events
from bot.services.transaction import GameTransaction
from engine.core.events import PUBLIC, Seat

_SEALED_COUNT_LIVE_KEY = -1
"""The status card has the channel's own key."""


def build_notifications(
    transaction: GameTransaction, response: Response | None
) -> tuple[Message | None, list[OutboxEntry]]:
    """Return the response message, if any, and the other outbox entries."""
    message, responding_seat = None, None
    if response and transaction.request:
        seat = transaction.game.find_seat(transaction.request.user.id) if transaction.started_match else None
        if response.message or not seat:
            message = response.message or channel_messages.build_status_message(transaction)
        elif message := _build_response_board(transaction, seat, response, is_dm=not transaction.request.server_id):
            responding_seat = seat
        else:
            transaction.notify_seat(seat)
            message = Message(f"-# Game #{transaction.game.id}\n✅ There is a lot to tell: read on.")
    return message, [*_build_entries(transaction, responding_seat), *_build_thread_entries(transaction)]


def _build_response_board(
    transaction: GameTransaction, seat: Seat, response: Response, *, is_dm: bool
) -> Message | None:
    """Return None if the unread event texts need messages of their own."""
    seat_record, frame = transaction.game.seats[seat], _open_page(transaction, seat, response.page)
    if (
        seat in transaction.seats_with_events
        and is_dm
        and not frame.can_fit(seat_record.recent_events[seat_record.read_count :])
    ):
        return None
    return frame.build_message(
        ()
        if response.hides_events and seat not in transaction.seats_with_events | transaction.notified_seats
        else seat_record.recent_events
    )


def _open_page(transaction: GameTransaction, seat: Seat, page: str) -> player_messages.BoardFrame:
    transaction.game.seats[seat].page = page
    return player_messages.build_board_frame(transaction, seat, page, transaction.notes[seat])


def _build_thread_entries(transaction: GameTransaction) -> Iterator[OutboxEntry]:
    """Queue these after the posts: an archived thread accepts no member or name until a post reopens it."""
    game = transaction.game
    if game.channel_id != game.thread_id or game.stage != "running":
        return
    for seat, user in game.players.items():
        if user.id not in transaction.initial_participant_ids:
            message = Message("", context=ComponentContext(game.id))
            member_nonce = compute_nonce("member", game.id, game.event_count, seat)
            yield OutboxEntry(Address("channel", game.channel_id), message, member_nonce, member_seat=seat)
    # Only once: Discord delays a thread's third rename in ten minutes, and the posts would queue behind it.
    if transaction.is_starting and transaction.initial_record_json:
        message = Message(spectator_messages.format_thread_name(game), context=ComponentContext(game.id))
        yield replace(_build_channel_entry(transaction, message), renames_thread=True)


def _build_entries(transaction: GameTransaction, responding_seat: Seat | None) -> Iterator[OutboxEntry]:
    for user_id, message in transaction.direct_messages:
        yield _build_dm_entry(transaction, user_id, message, mention=True)
    for user_id, message in transaction.chat_messages:
        # Nothing in the channel may show that players are talking.
        yield _build_dm_entry(transaction, user_id, message, mention=False)
    if transaction.started_match:
        yield from _build_board_entries(transaction, responding_seat)
    yield from _build_channel_entries(transaction)
    yield from _build_follower_entries(transaction)
    if transaction.needs_channel_update:
        transaction.game.recent_events, transaction.game.recent_event_verbosities = (), {}


def _select_event_texts(game: GameRecord, verbosity: Verbosity) -> list[str]:
    levels = get_args(Verbosity)
    included_levels = levels[levels.index(verbosity) :]
    return [
        text
        for index, text in enumerate(game.recent_events)
        if game.recent_event_verbosities.get(index, "turns") in included_levels
    ]


def _build_channel_entries(transaction: GameTransaction) -> Iterator[OutboxEntry]:
    """A lower verbosity only omits from what `turns` posts, at the same moments, so it reveals nothing more."""
    game, is_verbose = transaction.game, transaction.game.verbosity == "turns"
    if transaction.needs_channel_update and ((texts := _select_event_texts(game, game.verbosity)) or is_verbose):
        for message in channel_messages.build_update_messages(transaction, texts):
            yield _build_channel_entry(transaction, message)
    previous_count = game.posted_sealed_count
    if transaction.started_match and (text := channel_messages.format_sealed_count(transaction)):
        game.posted_sealed_count = transaction.turn, channel_messages.count_sealed_orders(transaction)[0]
        if is_verbose and game.posted_sealed_count != previous_count:
            message = Message(f"-# Game #{game.id} · {text}", context=ComponentContext(game.id), silent=True)
            yield replace(
                _build_channel_entry(transaction, message),
                live_mode="edits" if previous_count[0] == transaction.turn else "becomes",
                live_key=_SEALED_COUNT_LIVE_KEY if game.has_status_card else None,
            )
    for message in transaction.channel_messages:
        yield _build_channel_entry(transaction, message)
    has_status_changed = transaction.needs_channel_update or game.posted_sealed_count != previous_count
    yield from _build_card_entries(transaction, has_status_changed=has_status_changed)


def _build_card_entries(transaction: GameTransaction, *, has_status_changed: bool) -> Iterator[OutboxEntry]:
    game, live_mode = transaction.game, transaction.lobby_live_mode
    # The response that starts a game is its first card.
    if game.has_status_card and has_status_changed and not transaction.is_starting:
        live_mode = live_mode or "edits"
        if game.channel_id not in (transaction.initial_channel_id, game.lobby_channel_id):
            text = markup.join_lines(channel_messages.format_title(game), f"Moved to <#{game.channel_id}>.")
            old_address = Address("channel", game.lobby_channel_id or transaction.initial_channel_id)
            old_card = Message(text, context=ComponentContext(game.id))
            yield replace(_build_entry(transaction, old_address, old_card), live_mode="edits")
            game.lobby_channel_id, live_mode = None, "becomes"
    if live_mode:
        address = Address("channel", game.lobby_channel_id or game.channel_id)
        card = spectator_messages.build_status_card(transaction)
        yield replace(_build_entry(transaction, address, card), live_mode=live_mode)


def _build_follower_entries(transaction: GameTransaction) -> Iterator[OutboxEntry]:
    game, messages = transaction.game, [*transaction.follower_messages]
    game.follower_ids = tuple(user_id for user_id in game.follower_ids if not game.find_seat(user_id))
    if transaction.needs_channel_update and (texts := _select_event_texts(game, "highlights")):
        highlights = spectator_messages.build_follower_message(transaction, texts)
        messages += [(user_id, highlights) for user_id in game.follower_ids]
    for user_id, message in messages:
        game.follower_message_count += 1
        preferences = transaction.profiles.get(user_id, UserProfile()).preferences
        yield OutboxEntry(
            Address("user", user_id),
            replace(message, silent=ActiveHours(game.time_control, preferences).is_quiet(transaction.now)),
            compute_nonce(game.rng.seed, game.id, "follower", game.follower_message_count),
        )
    if not game.is_open:
        game.follower_ids = ()


def _build_board_entries(transaction: GameTransaction, responding_seat: Seat | None) -> Iterator[OutboxEntry]:
    prompt_keys, awaited = transaction.match.get_prompt_keys(), transaction.match.awaited_seats
    for seat, user in transaction.game.players.items():
        recipient, old_key, new_key = Address("user", user.id), transaction.initial_prompts.get(seat), prompt_keys[seat]
        has_changed, is_responding = new_key != old_key, seat == responding_seat
        # Within a turn, a player may send ahead the answer to a prompt that their own order causes.
        if has_changed and new_key and not (is_responding and old_key and old_key[0] == new_key[0]):
            transaction.game.seats[seat].prompted_at = transaction.now
        if is_responding:
            continue
        seat_record = transaction.game.seats[seat]
        is_newly_awaited = seat in awaited and (has_changed or seat not in transaction.initial_awaited)
        should_notify = (
            is_newly_awaited
            or seat in transaction.notified_seats
            or bool(transaction.match.outcome and seat in transaction.seats_with_events)
        )
        # A mention of only some seats would show which have chosen.
        should_mention = should_notify or (
            transaction.needs_channel_update and transaction.match.get_status(PUBLIC).is_simultaneous
        )
        is_new_message = should_mention or seat in transaction.privately_notified_seats
        if not is_new_message and seat not in transaction.seats_with_events:
            continue
        frame = _open_page(transaction, seat, "" if is_new_message or has_changed else seat_record.page)
        unread_texts = seat_record.recent_events[seat_record.read_count :]
        if not frame.can_fit(unread_texts) and not transaction.get_profile(seat).dm_closed_at:
            is_new_message = True
            recent_events.clear_texts(seat_record)
            for part in player_messages.build_event_messages(transaction.game.id, unread_texts):
                yield _build_entry(transaction, recipient, part)
        message = frame.build_message(seat_record.recent_events)
        if is_new_message:
            is_audible = should_notify or seat in transaction.privately_notified_seats
            message = replace(message, silent=not is_audible or _needs_no_action(transaction, seat))
            yield replace(_build_dm_entry(transaction, user.id, message, mention=should_mention), live_mode="becomes")
        else:
            yield replace(_build_entry(transaction, recipient, message), live_mode="edits")


def _needs_no_action(transaction: GameTransaction, seat: Seat) -> bool:
    clock = transaction.game.seats[seat].clock
    has_prepared_order = bool(clock and clock.prepared_order_at and seat not in transaction.notified_seats)
    return has_prepared_order or seat in transaction.silent_seats


def _build_dm_entry(transaction: GameTransaction, user_id: int, message: Message, *, mention: bool) -> OutboxEntry:
    """With `mention`, a DM that fails is replaced by a mention in the channel."""
    game, seat = transaction.game, transaction.game.find_seat(user_id)
    is_quiet = bool(seat and transaction.get_active_hours(seat).is_quiet(transaction.now))
    entry = _build_entry(transaction, Address("user", user_id), replace(message, silent=message.silent or is_quiet))
    if not seat or not mention:
        return entry
    game.seats[seat].mention_count += 1
    mention_message = replace(channel_messages.build_fallback_mention(game, user_id), silent=is_quiet)
    mention_nonce = compute_nonce(game.rng.seed, game.id, "mention", user_id, game.seats[seat].mention_count)
    return replace(entry, fallback=OutboxEntry(Address("channel", game.channel_id), mention_message, mention_nonce))


def _build_channel_entry(transaction: GameTransaction, message: Message) -> OutboxEntry:
    return _build_entry(transaction, Address("channel", transaction.game.channel_id), message)


def _build_entry(transaction: GameTransaction, recipient: Address, message: Message) -> OutboxEntry:
    sent_counts = transaction.game.sent_counts
    sent_counts[recipient.id] = sent_counts.get(recipient.id, 0) + 1
    return OutboxEntry(
        recipient,
        message,
        compute_nonce(transaction.game.rng.seed, transaction.game.id, recipient.id, sent_counts[recipient.id]),
    )
