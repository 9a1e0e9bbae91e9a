"""Erasing a user while keeping the other players' games intact."""

import secrets

from bot.features.accounts import redaction
from bot.messaging import markup
from bot.models.records import Proposal, Replace, User
from bot.presenters import channel_messages
from bot.services import seats, teams
from bot.services.game_service import GameService
from bot.services.transaction import GameTransaction
from bot.store import erasure


async def erase_user(service: GameService, user: User) -> None:
    """One transaction per game, so that a retry completes an interrupted erasure."""
    # One pseudonym across all games leaves the other players' ratings unchanged.
    anonymous_user = User(-1 - secrets.randbits(62), channel_messages.FORMER_PLAYER_NAME)
    for game in await service.store.list_games_naming_user(user.id):
        async with service.open_transaction(game.id) as transaction:
            await redaction.redact_game(service, transaction, user)
            _release_seat(transaction, user)
            _anonymize_game(transaction, user, anonymous_user)
    service.outbox.cancel_entries(lambda entry: entry.recipient.id == user.id)
    await service.store.commit_writes(erasure.delete_user_data(user.id, markup.format_mention(user), anonymous_user))
    await service.store.truncate_wal()


def _release_seat(transaction: GameTransaction, user: User) -> None:
    game = transaction.game
    if game.stage == "lobby":
        seats.leave_lobby(game, user)
        transaction.lobby_live_mode = transaction.lobby_live_mode or "edits"
    elif game.stage == "running" and (seat := game.find_seat(user.id)):
        if len(game.players) > 1:
            teams.leave_seat(transaction, seat, f"{seat.title()} has given up their seat.")
        else:
            transaction.submit_order(seat, "resign", "player")
    transaction.direct_messages = [
        (recipient_id, message) for recipient_id, message in transaction.direct_messages if recipient_id != user.id
    ]


def _anonymize_game(transaction: GameTransaction, user: User, anonymous_user: User) -> None:
    game, mention = transaction.game, markup.format_mention(user)
    if game.stage == "running" and (team := game.find_team(user.id)):
        game.erased[user.id] = team
    if participant := game.participants.pop(user.id, None):
        participant.user, game.participants[anonymous_user.id] = anonymous_user, participant
    seats.vacate_seat(game, user)
    if game.creator.id == user.id:
        game.creator = anonymous_user
    game.sent_counts.pop(user.id, None)
    game.remove_follower(user.id)
    game.proposals = {key: proposal for key, proposal in game.proposals.items() if not _is_user_named(proposal, user)}
    game.recent_events = tuple(line.replace(mention, anonymous_user.name) for line in game.recent_events)
    for seat_record in game.seats.values():
        seat_record.recent_events = tuple(
            line.replace(mention, anonymous_user.name) for line in seat_record.recent_events
        )
        if seat_record.vacancy and seat_record.vacancy.invited_user_id == user.id:
            seat_record.vacancy = None
    transaction.pending_writes += erasure.erase_from_game(game.id, user.id, mention, anonymous_user.name)
    if game.stage == "finished":
        transaction.store_game_result()


def _is_user_named(proposal: Proposal, user: User) -> bool:
    substitute = proposal.action.substitute if isinstance(proposal.action, Replace) else None
    return user.id in (proposal.proposer.id, substitute and substitute.id)
