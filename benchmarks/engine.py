"""Random play in each engine, beside python-chess: `uv run --with chess python -m benchmarks.engine`."""

import random
from collections.abc import Iterator
from itertools import count
from time import process_time

import chess

from benchmarks.tables import print_heading, print_row
from engine.ai import levels
from engine.core.match import Match
from engine.core.randomness import KeyedRandom
from engine.core.ruleset import AnyRuleset
from engine.registry import RULESETS

DURATION_SECONDS = 3
MAX_ORDERS_PER_GAME = 400

Timings = Iterator[tuple[float, float]]
"""For each order, the CPU time to choose it and to play it."""


def time_flagpost_orders(rules: AnyRuleset) -> Timings:
    """Choosing traverses the menus. Applying parses, validates and applies the text, then reads `awaited_seats`."""
    for game in count():
        match, _ = Match.start_game(rules, {}, KeyedRandom(str(game)))
        awaited = match.awaited_seats
        for _ in range(MAX_ORDERS_PER_GAME):
            seat, start_time = awaited[0], process_time()
            order = levels.choose_order(rules, "random", match.get_view(seat), [], match.create_seat_stream(seat))
            choice_time = process_time()
            match.submit_order(seat, order)
            awaited = match.awaited_seats
            yield choice_time - start_time, process_time() - choice_time
            if not awaited:
                break


def time_chess_moves() -> Timings:
    """The equivalent work: list legal moves and format one; then parse it, apply it and test for game over."""
    rng = random.Random(0)
    while True:
        board = chess.Board()
        for _ in range(MAX_ORDERS_PER_GAME):
            start_time = process_time()
            move = board.san(rng.choice(list(board.legal_moves)))
            choice_time = process_time()
            board.push_san(move)
            is_game_over = board.is_game_over()
            yield choice_time - start_time, process_time() - choice_time
            if is_game_over:
                break


def time_engine(name: str, timings: Timings) -> None:
    order_count, total_choose_time, total_apply_time = 0, 0.0, 0.0
    while total_choose_time + total_apply_time < DURATION_SECONDS:
        choose_time, apply_time = next(timings)
        order_count, total_choose_time, total_apply_time = (
            order_count + 1,
            total_choose_time + choose_time,
            total_apply_time + apply_time,
        )
    rate = order_count / (total_choose_time + total_apply_time)
    print_row(
        name,
        *(
            f"{value:,.0f}"
            for value in (rate, total_choose_time / order_count * 1e6, total_apply_time / order_count * 1e6)
        ),
    )


def main() -> None:
    print_heading("Random play", "Rule set", "Orders a second", "To choose one, µs", "To play it, µs")
    for name, rules in RULESETS.items():
        time_engine(name, time_flagpost_orders(rules))
    time_engine(f"python-chess {chess.__version__}", time_chess_moves())


if __name__ == "__main__":
    main()
