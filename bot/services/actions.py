"""Moderator and player actions outside the game rules, and the consent that they need."""

from bot.messaging import markup
from bot.models.formatting import format_duration
from bot.models.records import (
    Adjust,
    Concede,
    End,
    Extend,
    GameAction,
    LogEntry,
    Pause,
    PauseState,
    Proposal,
    Relocate,
    Replace,
    Resume,
    Rollback,
    Skip,
    User,
)
from bot.presenters import channel_messages
from bot.services import clocks, recent_events, standing_orders, substitutes
from bot.services.transaction import GameTransaction
from bot.store import writes
from bot.store.queries import Store
from engine.core.errors import RequestError
from engine.core.events import Seat
from engine.core.formatting import format_list
from engine.core.match import Match
from engine.records.replay import ModeratorVerb


def validate_action(transaction: GameTransaction, action: GameAction) -> None:
    game = transaction.game
    if transaction.match.outcome and action != End("void") and not isinstance(action, Relocate):
        raise RequestError(f"Game #{game.id} is over.")
    match action:
        case Pause() | Skip() if game.paused:
            raise RequestError(f"Game #{game.id} is paused.")
        case Resume() if not game.paused:
            raise RequestError(f"Game #{game.id} is not paused.")
        case Extend() if not game.time_control.turn_duration:
            raise RequestError(f"Game #{game.id} is untimed.")
        case Extend(seat=str(seat)) | Replace(seat) if seat not in game.seats:
            raise RequestError(f"The seats in game #{game.id} are {format_list(list(game.seats))}.")
        case Replace(seat, substitute):
            substitutes.require_eligible(transaction, seat, substitute)
        case Rollback(turn) if not 0 <= turn <= transaction.turn:
            raise RequestError(
                f"Game #{game.id} is on turn {transaction.turn}. Name that turn or an earlier one; 0 is the setup."
            )
        case Adjust(text):
            Match(transaction.rules, game.rng, transaction.match.state).apply_adjustment(text)
        case End(result):
            Match(transaction.rules, game.rng, transaction.match.state).declare_result(result)


def store_proposal(transaction: GameTransaction, proposal: Proposal) -> int:
    game = transaction.game
    if isinstance(proposal.action, Concede):
        key = -1 - list(transaction.rules.team_emojis).index(transaction.match.state.teams[proposal.action.seat])
    else:
        key = game.last_proposal_key = game.last_proposal_key + 1
    game.proposals[key] = proposal
    return key


async def submit_proposal(store: Store, transaction: GameTransaction, proposal: Proposal) -> bool:
    """Apply `proposal` and return True, or store it and request the consent that it needs."""
    validate_action(transaction, proposal.action)
    proposal.awaited_seats = _list_required_seats(transaction, proposal)
    if not proposal.awaited_seats:
        await _apply_action(store, transaction, proposal)
        return True
    is_private = isinstance(proposal.action, Concede)
    competing_proposals = (
        other for other in transaction.game.proposals.values() if isinstance(other.action, Concede) == is_private
    )
    if any(set(other.awaited_seats) & set(proposal.awaited_seats) for other in competing_proposals):
        raise RequestError("An earlier request is still waiting for its answer.")
    store_proposal(transaction, proposal)
    for seat in proposal.awaited_seats:
        transaction.notify_seat(seat, private=is_private)
    return False


def _list_required_seats(transaction: GameTransaction, proposal: Proposal) -> tuple[Seat, ...]:
    game, teams = transaction.game, transaction.match.state.teams
    if isinstance(proposal.action, Concede):
        return tuple(transaction.get_teammates(proposal.action.seat))
    if not proposal.as_moderator:
        return tuple(seat for seat, user in game.players.items() if user.id != proposal.proposer.id)
    team = game.find_team(proposal.proposer.id)
    match proposal.action:
        case Pause() | Extend(seat=None):
            return ()
        case Relocate() if not game.is_open:
            return ()
        case Resume() if game.paused and game.paused.by != "moderator":
            return ()
    return tuple(seat for seat in game.players if team and teams[seat] != team)


async def request_consent(store: Store, transaction: GameTransaction, by: User, action: GameAction) -> None:
    """Propose `action`. If one of that type already awaits this player's consent, agree to it instead."""
    seat = transaction.game.find_seat(by.id)
    assert seat
    for key, proposal in transaction.game.proposals.items():
        if type(proposal.action) is type(action) and seat in proposal.awaited_seats:
            return await answer_proposal(
                store, transaction, seat, [channel_messages.format_proposal_key(key)], agreed=True
            )
    if not await submit_proposal(store, transaction, Proposal(action, by, False, "", transaction.turn)):
        transaction.notes[seat].append(
            f"🙋 I have asked the others to agree to {channel_messages.describe_action(action)}."
        )
    return None


async def answer_proposal(
    store: Store, transaction: GameTransaction, seat: Seat, arguments: list[str], *, agreed: bool
) -> None:
    proposals = transaction.game.proposals
    keys = transaction.game.list_open_proposals(seat)
    key = next((key for key in keys if arguments in ([], [channel_messages.format_proposal_key(key)])), None)
    if not key:
        raise RequestError("Nothing is waiting for your consent.")
    proposal = proposals[key]
    proposal.awaited_seats = tuple(other for other in proposal.awaited_seats if other != seat)
    if not agreed:
        del proposals[key]
        for notified_seat in {seat, transaction.game.find_seat(proposal.proposer.id) or seat}:
            note = f"🙅 {seat.title()} does not agree to {channel_messages.describe_action(proposal.action)}."
            transaction.notify_seat(notified_seat, note, private=isinstance(proposal.action, Concede))
    elif not proposal.awaited_seats:
        del proposals[key]
        validate_action(transaction, proposal.action)
        await _apply_action(store, transaction, proposal)


async def resume_by_player(store: Store, transaction: GameTransaction, by: User) -> None:
    validate_action(transaction, Resume())
    paused = transaction.game.paused
    assert paused
    match "moderator" if paused.previous == "moderator" else paused.by:
        case "moderator":
            raise RequestError("A moderator paused this game, so only a moderator can resume it.")
        case "removal":
            # The other players may be unreachable, and would time out.
            await request_consent(store, transaction, by, Resume())
        case "players":
            resume_game(transaction, f"{markup.format_mention(by)} has resumed the game.")


def resume_game(transaction: GameTransaction, announcement: str | None = None) -> None:
    assert transaction.game.paused
    if announcement:
        transaction.announce_publicly(f"▶️ {announcement}")
    clocks.resume_clocks(transaction, transaction.game.paused)
    standing_orders.apply_standing_orders(transaction)


def log_action(transaction: GameTransaction, by: User, description: str, reason: str = "") -> None:
    game = transaction.game
    transaction.pending_writes.append(
        writes.insert_log_entry(game.server_id, LogEntry(transaction.now, by, game.id, description, reason))
    )


async def _apply_action(store: Store, transaction: GameTransaction, proposal: Proposal) -> None:
    game, action, description = transaction.game, proposal.action, channel_messages.describe_action(proposal.action)
    if isinstance(action, Rollback):
        await _roll_back(store, transaction, action.turn)
    if proposal.as_moderator:
        transaction.announce_publicly(
            f"🛡️ {markup.format_mention(proposal.proposer)} steps in to {description}.",
            channel_messages.format_reason(proposal.reason).strip(),
        )
        log_action(transaction, proposal.proposer, description, proposal.reason)
        if record_note := _format_record_note(action):
            transaction.record_note(record_note, "moderator")
    elif not isinstance(action, Concede):
        transaction.announce_publicly(f"🤝 The players agree to {description}.")
    match action:
        case Pause():
            # A moderator who is also a player must not be able to block the others from resuming.
            is_neutral = proposal.as_moderator and not game.find_team(proposal.proposer.id)
            game.paused = PauseState(transaction.now, "moderator" if is_neutral else "players")
        case Resume():
            resume_game(transaction)
        case Extend(seconds, only_seat):
            clocks.extend_deadlines(transaction, seconds, only_seat)
        case Skip():
            standing_orders.play_default_orders(transaction, transaction.match.awaited_seats, "moderator")
        case Replace(seat, None):
            substitutes.transfer_seat(transaction, seat, None)
        case Replace(seat, substitute):
            substitutes.offer_seat(transaction, seat, "A moderator is looking for a substitute.", substitute)
        case End(result):
            transaction.record_result(transaction.turn, None, transaction.match.declare_result(result), "moderator")
        case Relocate(channel_id):
            game.channel_id, game.channel_fault = channel_id, None
            if transaction.match.outcome:
                game.final_report_at = transaction.now
            for seat, seat_record in game.seats.items():
                if seat_record.vacancy and game.is_open:
                    transaction.channel_messages.append(
                        channel_messages.build_vacancy_message(
                            game, seat, "A seat is on offer.", seat_record.vacancy.invited_user_id
                        )
                    )
        case Adjust(text):
            transaction.record_result(transaction.turn, None, transaction.match.apply_adjustment(text), "moderator")
        case Concede(seat):
            transaction.record_result(transaction.turn, seat, transaction.match.concede_game(seat, "concede"), "player")


def _format_record_note(action: GameAction) -> str | None:
    """Return the game record's line for an action that logs no order of its own."""
    match action:
        case Pause():
            return ModeratorVerb.PAUSE
        case Resume():
            return ModeratorVerb.RESUME
        case Skip():
            return ModeratorVerb.SKIP
        case Extend(seconds, seat):
            return f"{ModeratorVerb.EXTEND} {seat or 'everyone'} by {format_duration(seconds)}"
        case Replace(seat):
            return f"{ModeratorVerb.REPLACE} {seat}"
    return None


async def _roll_back(store: Store, transaction: GameTransaction, turn: int) -> None:
    game, current_turn = transaction.game, transaction.turn
    event_count, match_json = await store.get_turn_snapshot(game.id, turn)
    result = transaction.match.roll_back_to_turn(
        turn, Match.decode_state(transaction.rules, game.rng, match_json).state
    )
    game.rng, game.recent_events, game.proposals, game.shared_deadline = transaction.match.rng, (), {}, None
    game.recent_event_verbosities = {}
    for seat_record in game.seats.values():
        seat_record.clock, seat_record.unconfirmed, seat_record.prompted_at = None, None, transaction.now
        recent_events.clear_texts(seat_record)
        if seat_record.miss_count:
            seat_record.miss_count, seat_record.vacancy = 0, None
    transaction.pending_writes += writes.roll_back_game(game.id, turn, event_count)
    transaction.record_result(current_turn, None, result, "moderator")
