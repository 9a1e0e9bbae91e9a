"""Count taps, waits and uploads in games played through the bot's Discord controls, on a simulated Discord.

uv run python -m benchmarks.taps [RULES ...]

A button is one tap and a list is two. A wait is one answer from the bot. A turn includes the opponent's answers
during it, and its uploads are the files in those answers. In simultaneous rounds, each seat has its own turn.

No choice gives some of `hard`'s orders. A compound order, such as a move followed by `end`, is then given in parts. A
move is `rerouted` to the offered path with the same destination. Any other order is `typed`: no taps and one wait.
"""

import asyncio
import re
import sys
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from benchmarks.tables import print_heading, print_row
from bot.services import seats
from engine.ai import levels
from engine.core.errors import UserError
from engine.core.events import PUBLIC, Seat
from engine.core.hexes import HEX_PATTERN
from engine.core.match import Match, decode_payloads
from engine.core.menus import CONFIRM_LABEL
from engine.core.ruleset import AnyRuleset
from engine.registry import RULESETS
from tests.support.discord_harness import open_harness
from tests.support.tap_paths import TapPath, iterate_tap_paths

PLAIN_TURN_COUNT = 2
MAX_TURN_COUNT = 120
MULTI_PIECE_RULES = ("camp", "scramble")
"""Rule sets whose moves start with the hex of the piece."""
METRICS = ("Taps", "Waits", "Uploads", "KB")
TOTAL_METRICS = ("Orders", "Rerouted", "Typed", "Taps")


class TapGame:
    """One game between simulated users, with counters for each turn. The setup is turn 0."""

    def __init__(self, harness: Any, users: dict[Seat, Any]) -> None:
        self.harness, self.users = harness, users
        self.counters: dict[tuple[int, Seat | int], Counter[str]] = defaultdict(Counter)
        self.end_count = 0
        """Separates Scramble's head start from the first turn, which has the same number."""

    async def submit_order(self, match: Match, seat: Seat, order: TapPath | str) -> Counter[str]:
        """Tap `order`, or type it if it is text, and confirm it if asked. Return the turn's counter."""
        user, status = self.users[seat], match.get_status(PUBLIC)
        counter = self.counters[status.turn, seat if status.is_simultaneous else self.end_count]
        previous_upload_count = len(self.harness.list_upload_sizes(user.user.dm_channel))
        user.tap_count = 0
        if isinstance(order, str):
            response = await user.send_dm(order)
            counter.update(Typed=1, Waits=1)
        else:
            response = await user.tap_path(order)
            counter.update(Waits=len(order.pages) + 1)
        if CONFIRM_LABEL in response.labels:
            response = await user.tap_label(CONFIRM_LABEL, response)
            counter.update(Waits=1)
        if "❌" in response:
            raise RuntimeError(f"{order!r} was rejected: {response.text}")
        self.end_count += (order if isinstance(order, str) else order.text).endswith("end")
        sizes = self.harness.list_upload_sizes(user.user.dm_channel)[previous_upload_count:]
        counter.update(Orders=1, Taps=user.tap_count, Uploads=len(sizes), KB=round(sum(sizes) / 1000))
        return counter

    def list_turn_values(self, metric: str) -> list[int]:
        return [counter[metric] for (turn, _), counter in self.counters.items() if turn]


async def call_inline[T](function: Callable[..., T], *args: Any, **kwargs: Any) -> T:
    return function(*args, **kwargs)


@asynccontextmanager
async def open_game(rules: AnyRuleset) -> AsyncIterator[TapGame]:
    with (
        TemporaryDirectory() as directory,
        # Request ids depend on the time, so they are not mixed into the seed.
        patch.object(seats, "replace", lambda rng, **_: rng),
        # The simulator polls while a thread runs, which costs more CPU than the rendering.
        patch.object(asyncio, "to_thread", call_inline),
    ):
        async with open_harness(Path(directory) / "flagpost.db") as harness:
            users = [harness.create_user(f"player{index}") for index in range(len(rules.get_seats({})))]
            await harness.start_game(*users, rules=rules.name)
            game = await harness.load_game()
            yield TapGame(harness, {game.find_seat(user.id): user for user in users})


def list_hexes(text: str) -> list[str]:
    return re.findall(rf"\b{HEX_PATTERN}\b", text)


def list_keywords(text: str) -> list[str]:
    return re.sub(rf"\b{HEX_PATTERN}\b", "", text).split()


def is_related(text: str, hexes: list[str]) -> bool:
    """Whether `text` names one of `hexes`, or no hex."""
    return not (text_hexes := list_hexes(text)) or not set(text_hexes).isdisjoint(hexes)


def resolve_order(rules: AnyRuleset, view: Any, text: str) -> str | None:
    """Return the canonical form of `text`, or None if it is not a legal order."""
    try:
        return rules.format_order(rules.validate_order(view, rules.parse_order(text)))
    except UserError:
        return None


def find_tap_path(rules: AnyRuleset, view: Any, order: str) -> tuple[TapPath, bool] | None:
    """Return the shortest path to the canonical `order` or else to a reroute of it, and whether it is a reroute."""
    hexes, reroute = list_hexes(order), None
    compared_indexes = (0, -1) if rules.name in MULTI_PIECE_RULES else (-1,)
    for path in iterate_tap_paths(rules, view, lambda page: is_related(page, hexes)):
        # Validation is slow, and only a one-tap shortcut may name a hex that is not in `order`.
        if path.tap_count > 1 and not is_related(path.text, hexes):
            continue
        candidate = resolve_order(rules, view, path.text) or ""
        if candidate == order:
            return path, False
        if not reroute and hexes and list_hexes(candidate) and list_keywords(candidate) == list_keywords(order):
            is_same_move = all(list_hexes(candidate)[index] == hexes[index] for index in compared_indexes)
            reroute = path if is_same_move else None
    return (reroute, True) if reroute else None


def iterate_splits(order: str) -> Iterator[tuple[str, str]]:
    """Yield `order` whole, then split before each of its later keywords, last first."""
    yield order, ""
    for regex_match in reversed(list(re.finditer(r" (?=[a-z]+\b)", order))):
        yield order[: regex_match.start()], order[regex_match.end() :]


async def submit_by_taps(game: TapGame, match: Match, seat: Seat, order: str) -> None:
    rules, view = match.rules, match.get_view(seat)
    for head, tail in iterate_splits(order):
        if (resolved := resolve_order(rules, view, head)) and (result := find_tap_path(rules, view, resolved)):
            path, is_rerouted = result
            counter = await game.submit_order(match, seat, path)
            counter.update(Rerouted=is_rerouted)
            turn = match.get_status(PUBLIC).turn
            has_revealed = match.submit_order(seat, path.text).has_revealed
            if tail and not has_revealed and match.get_status(PUBLIC).turn == turn and seat in match.awaited_seats:
                await submit_by_taps(game, match, seat, tail)
            return
    await game.submit_order(match, seat, order)


async def play_hard_game(game: TapGame) -> Match:
    match: Match = await game.harness.load_match()
    while not match.outcome and match.get_status(PUBLIC).turn <= MAX_TURN_COUNT:
        seat = match.awaited_seats[0]
        payloads = decode_payloads(match.rules, await game.harness.env.bot.store.get_payloads_json(1, seat))
        order = levels.choose_order(match.rules, "hard", match.get_view(seat), payloads, match.create_seat_stream(seat))
        await submit_by_taps(game, match, seat, order)
        match = await game.harness.load_match()
    return match


def find_plain_move(rules: AnyRuleset, view: Any, *, is_worst_case: bool) -> TapPath | None:
    """Return the move with the fewest taps. With `is_worst_case`, return that piece's with the most, longest first."""

    def iterate_moves(paths: Iterator[TapPath]) -> Iterator[TapPath]:
        return (path for path in paths if path.text.split()[0] in ("move", "go"))

    first_move = next(iterate_moves(iterate_tap_paths(rules, view)), None)
    if not first_move or not is_worst_case:
        return first_move
    piece_hexes = list_hexes(first_move.text)[:1] if rules.name in MULTI_PIECE_RULES else []
    moves = iterate_moves(iterate_tap_paths(rules, view, lambda page: is_related(page, piece_hexes)))
    paths_by_destination: dict[str, TapPath] = {}
    for path in moves:
        if list_hexes(path.text)[: len(piece_hexes)] == piece_hexes:
            paths_by_destination.setdefault(re.findall(r"\w*\d", path.text)[-1], path)
    return max(paths_by_destination.values(), key=lambda path: (path.tap_count, len(path.text.split())))


async def play_plain_turns(game: TapGame, *, is_worst_case: bool) -> None:
    """Make every move of each turn, and answer any other prompt with the default order."""
    moved_seats: set[tuple[int, Seat]] = set()
    while (status := (match := await game.harness.load_match()).get_status(PUBLIC)).turn <= PLAIN_TURN_COUNT:
        seat = match.awaited_seats[0]
        rules, view = match.rules, match.get_view(seat)
        if status.is_simultaneous and (status.turn, seat) in moved_seats:
            await submit_by_taps(game, match, seat, "lock")
        elif status.turn and (path := find_plain_move(rules, view, is_worst_case=is_worst_case)):
            moved_seats.add((status.turn, seat))
            await game.submit_order(match, seat, path)
        else:
            await submit_by_taps(game, match, seat, rules.choose_default_order(view, match.create_seat_stream(seat)))


async def measure_plain_turns(rules: AnyRuleset, *, is_worst_case: bool) -> list[object]:
    async with open_game(rules) as game:
        await play_plain_turns(game, is_worst_case=is_worst_case)
        label = "most taps" if is_worst_case else "fewest taps"
        return [rules.title, label, *(max(game.list_turn_values(metric)) for metric in METRICS)]


async def measure_hard_game(rules: AnyRuleset) -> list[object]:
    async with open_game(rules) as game:
        match = await play_hard_game(game)
        sizes = game.harness.list_upload_sizes()
        return [
            rules.title,
            f"{len(game.list_turn_values('Taps'))}{'' if match.outcome else ', unfinished'}",
            *(f"{median(values):g} ({max(values)})" for values in map(game.list_turn_values, METRICS)),
            *(sum(counter[metric] for counter in game.counters.values()) for metric in TOTAL_METRICS),
            len(sizes),
            sum(sizes) / 10**6,
        ]


async def measure_ruleset(name: str) -> tuple[list[list[object]], list[object]]:
    """Return the rows for plain turns, and the row for a whole game."""
    rules = RULESETS[name]
    plain_rows = [await measure_plain_turns(rules, is_worst_case=is_worst_case) for is_worst_case in (False, True)]
    return plain_rows, await measure_hard_game(rules)


def run_measurement(name: str) -> tuple[list[list[object]], list[object]]:
    return asyncio.run(measure_ruleset(name))


def run_benchmark(names: list[str]) -> None:
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(run_measurement, names))
    print_heading(f"A plain turn: the most in the first {PLAIN_TURN_COUNT} turns", "Game", "Destinations", *METRICS)
    for row in (row for plain_rows, _ in results for row in plain_rows):
        print_row(*row)
    print_heading(
        "A whole game of `hard`'s orders: median (most) for a turn, then totals with the setup and every recipient",
        *("Game", "Turns", *METRICS, *TOTAL_METRICS, "Uploads", "MB"),
    )
    for _, row in results:
        print_row(*row)


if __name__ == "__main__":
    run_benchmark(sys.argv[1:] or list(RULESETS))
