"""Offering a seat and transferring it to a substitute."""

from bot.messaging import markup
from bot.messaging.messages import Message
from bot.models.records import Participant, SeatRecord, User, Vacancy
from bot.models.time_control import DAY
from bot.presenters import channel_messages
from bot.services import clocks
from bot.services.transaction import GameTransaction
from engine.core.errors import RequestError
from engine.core.events import Seat

SUBSTITUTE_LEVEL = "hard"
INVITATION_TIMEOUT = 2 * DAY


def offer_seat(transaction: GameTransaction, seat: Seat, reason: str, invited: User | None = None) -> None:
    invited_user_id = invited.id if invited else None
    transaction.game.seats[seat].vacancy = Vacancy(
        invited_user_id, transaction.now + INVITATION_TIMEOUT if invited else None
    )
    transaction.channel_messages.append(
        channel_messages.build_vacancy_message(transaction.game, seat, reason, invited_user_id)
    )


def require_eligible(transaction: GameTransaction, seat: Seat, user: User | None) -> None:
    """`user` is None for an AI player."""
    game, team = transaction.game, transaction.match.state.teams[seat]
    if not user:
        if set(game.players) <= {seat}:
            raise RequestError("That would leave the computer playing itself. End the game instead.")
    elif game.find_seat(user.id):
        raise RequestError(f"{markup.format_name(user)} already has a seat in this game.")
    elif {game.find_team(user.id) or team, *game.peeked.get(user.id, ())} != {team}:
        raise RequestError(
            f"{markup.format_name(user)} has seen the other side's secrets, and so can never take this seat."
        )


def transfer_seat(transaction: GameTransaction, seat: Seat, user: User | None) -> None:
    game = transaction.game
    require_eligible(transaction, seat, user)
    previous_user = game.seats[seat].user
    game.seats[seat] = SeatRecord(user, None if user else SUBSTITUTE_LEVEL, prompted_at=transaction.now)
    # Consent is personal: the new player is bound by nothing that the previous one asked for or agreed to.
    game.proposals = {key: proposal for key, proposal in game.proposals.items() if not proposal.confirmed}
    if transaction.match.state.draw_offer:
        transaction.record_result(transaction.turn, None, transaction.match.cancel_draw_offer(), "referee")
    occupant = channel_messages.format_occupant(game, seat)
    transaction.announce_publicly(
        f"🪑 {seat.title()} is now played by {markup.format_mention(user) if user else occupant}."
    )
    if previous_user:
        game.participants[previous_user.id].has_left = True
        message = Message(f"🪑 Your seat in game #{game.id} has gone to {occupant}.")
        transaction.direct_messages.append((previous_user.id, message))
    if user:
        clocks.extend_for_substitute(transaction, seat)
        participant = Participant(user, transaction.match.state.teams[seat], substitute=True)
        game.participants.setdefault(user.id, participant)
