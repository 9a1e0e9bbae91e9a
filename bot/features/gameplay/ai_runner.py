"""Running AI players in a worker process, with no lock held, on their own seat's view and events."""

import asyncio
from concurrent.futures import BrokenExecutor

import msgspec

from bot.runtime.tasks import log_error
from bot.runtime.workers import WorkerPool
from bot.services import standing_orders
from bot.services.game_service import GameService
from engine.ai.levels import choose_order
from engine.core.errors import UserError
from engine.core.events import Seat
from engine.core.match import Match, decode_payloads
from engine.core.randomness import RandomStream
from engine.registry import RULESETS

WORKER_COUNT = 2


def _compute_order(rules: str, level: str, view: bytes, payloads: bytes, stream: RandomStream) -> str:
    ruleset = RULESETS[rules]
    return choose_order(
        ruleset, level, msgspec.json.decode(view, type=ruleset.view_type), decode_payloads(ruleset, payloads), stream
    )


class AiRunner:
    def __init__(self, service: GameService) -> None:
        self._service = service
        self._worker_pool = WorkerPool(WORKER_COUNT)
        self._semaphore = asyncio.Semaphore(WORKER_COUNT + 1)

    async def play_order(self, game_id: int, seat: Seat, level: str, match: Match) -> None:
        """Submit one order for `seat`, unless its prompt changed while the order was computed."""
        prompt_number = match.state.prompt_numbers[seat]
        async with self._semaphore:
            order = await self._choose_order(game_id, seat, level, match)
        async with self._service.open_transaction(game_id) as transaction:
            self._service.require_in_order(transaction.game)
            if (
                transaction.game.paused
                or not transaction.game.seats[seat].ai_level
                or transaction.match.state.prompt_numbers[seat] != prompt_number
            ):
                return
            try:
                transaction.submit_order(seat, order, "computer")
            except UserError as error:
                log_error(f"The computer's order in game {game_id} was refused", error)
                standing_orders.play_default_orders(transaction, [seat], "computer")
            standing_orders.apply_standing_orders(transaction)

    async def _choose_order(self, game_id: int, seat: Seat, level: str, match: Match) -> str:
        view, stream = match.get_view(seat), match.create_seat_stream(seat)
        encoded_inputs = (msgspec.json.encode(view), await self._service.store.get_payloads_json(game_id, seat))
        try:
            return await self._worker_pool.run_function(
                _compute_order, match.rules.name, level, *encoded_inputs, stream
            )
        except BrokenExecutor:
            raise
        except Exception as error:
            log_error(f"The computer in game {game_id} could not decide", error)
            return match.rules.choose_default_order(view, stream)

    def stop_workers(self) -> None:
        self._worker_pool.stop()
