"""Resuming games from a backup. Their players have seen later states, and possibly the seeds."""

import secrets

from msgspec.structs import replace

from bot.messaging.messages import ComponentContext, Message
from bot.models.records import PauseState
from bot.runtime.tasks import log, log_error
from bot.services import clocks, game_creation
from bot.services.game_service import GameService
from bot.services.transaction import GameTransaction
from bot.store import restore
from bot.store.database import TransientWriteError

MIN_GAME_ID_GAP = 1_000
MIN_PROMPT_GAP = 100_000

_RESTORED_TEXT = "♻️ I have been restored from a backup, and this game is back to where it stood then."


def choose_gap(minimum: int) -> int:
    """Return a counter offset past the values in posted buttons. Random, as a backup may be restored twice."""
    return minimum + secrets.randbelow(8 * minimum)


async def reset_open_games(service: GameService) -> None:
    log.warning("The database is a backup: open games get new seeds, and DMs sent since it was taken are ignored")
    for game_id in await restore.list_open_game_ids(service.store):
        try:
            async with service.open_transaction(game_id) as transaction:
                if transaction.started_match:
                    _reset_running_game(transaction)
                else:
                    _reset_lobby(transaction)
        except TransientWriteError:
            raise
        except Exception as error:
            log_error(f"Game {game_id} could not be restored", error)


def _reset_lobby(transaction: GameTransaction) -> None:
    game = transaction.game
    game.rng, game.created_at = replace(game.rng, seed=game_creation.generate_seed()), transaction.now
    transaction.lobby_live_mode = "becomes"
    text = f"### 🚩 Game #{game.id} · {transaction.rules.title}\n{_RESTORED_TEXT} You have a seat in its lobby."
    transaction.direct_messages += [
        (user.id, Message(text, context=ComponentContext(game.id))) for user in game.players.values()
    ]


def _reset_running_game(transaction: GameTransaction) -> None:
    game, match, gap = transaction.game, transaction.match, choose_gap(MIN_PROMPT_GAP)
    match.replace_seed(game_creation.generate_seed())
    game.rng = match.rng
    transaction.record_note(f"reseed {game.rng.seed}", "referee")
    prompts = {seat: prompt + gap for seat, prompt in match.state.prompt_numbers.items()}
    match.state = replace(match.state, prompt_numbers=prompts)
    game.proposals, game.last_proposal_key, game.posted_sealed_count = {}, game.last_proposal_key + gap, (0, 0)
    for seat_record in game.seats.values():
        seat_record.unconfirmed, seat_record.prompted_at = None, transaction.now
    if not game.paused:
        # As after a pause, everyone has at least a whole turn.
        clocks.resume_clocks(transaction, PauseState(transaction.now, "moderator"))
    transaction.lobby_live_mode = "becomes" if game.has_status_card else None
    transaction.announce_publicly(
        f"{_RESTORED_TEXT} Nothing sent since then counts. "
        f"The dice are fresh: their seed's hash is `{game.rng.seed_hash}`."
    )
