"""Time private boards in positions not drawn before, in turn with python-chess through CairoSVG.

uv run --with chess --with cairosvg python -m benchmarks.pictures
"""

import random
import tomllib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from statistics import median, quantiles
from time import process_time
from typing import Any, NamedTuple

import cairosvg
import chess
import chess.svg

from benchmarks.tables import print_heading, print_row
from engine.ai.simulation import SimulatedGame, SimulationConfig
from engine.core.events import PUBLIC
from engine.core.maps import MAX_MAP_DIMENSION
from engine.core.ruleset import Scenario
from engine.games.camp.presentation import menus as camp_menus
from engine.games.jungle.arena import SAMPLE_ARENA
from engine.games.scramble.presentation import menus as scramble_menus
from engine.registry import RULESETS
from renders.registry import render_board

PICTURE_COUNT = 120
PICTURES_PER_BASELINE = 15
ROUNDS = 30
EARLY, LATE, ALL = range(1, 3), range(4, ROUNDS + 1), range(ROUNDS + 1)
HIGHLIGHT_GETTERS = {"camp": camp_menus.get_highlight, "scramble": scramble_menus.get_highlight}
COLUMNS = ("Game", "Picture", "First ms", "Median ms", "p95 ms", "Median KB", "Most KB", "Peer ms", "Times faster")

type Job = Callable[[], bytes]


class Case(NamedTuple):
    rules: str
    name: str
    scenario: Scenario
    rounds: range = ALL
    has_selection: bool = False


def build_resized_scenario(rules: str, columns: int, rows: int) -> Scenario:
    """The default map, cropped or tiled to `columns` by `rows`, so that terrain density is unchanged."""
    default_rows = SimulatedGame(SimulationConfig(rules, ("easy", "easy"), "", {}, 0), 0).match.get_view(PUBLIC).rows
    plain = str.maketrans("*bjx", "....") if rules == "mission" else {}
    lines = ["".join(islice(cycle(line.translate(plain)), columns)) for line in islice(cycle(default_rows), rows)]
    if rules == "mission":
        for index, landmarks in ((1, ".jj."), (rows // 2, ".*.."), (rows - 2, ".b..")):
            lines[index] = landmarks + lines[index][4:-4] + landmarks[::-1]
    else:
        lines[-1] = lines[0]
    return {"map": {"rows": "\n".join(lines)}}


def build_arena_scenario(zones: int, team_size: int) -> Scenario:
    sample = tomllib.loads(SAMPLE_ARENA)
    layout = {
        "zones": [zone | {"name": f"Clearing {index}"} for index, zone in zip(range(zones), cycle(sample["zones"]))],
        "links": [[index, index + 1] for index in range(1, zones)],
        "bases": {"blue": 1, "red": zones},
    }
    return {"arena": sample | layout, "options": {"team_size": team_size}}


def iterate_cases() -> Iterator[Case]:
    for rules in RULESETS:
        yield Case(rules, "early", {}, EARLY)
        yield Case(rules, "late", {}, LATE)
        if rules in HIGHLIGHT_GETTERS:
            yield Case(rules, "a block picked", {}, has_selection=True)
        if rules == "jungle":
            yield Case(rules, "2 zones, 2 players", build_arena_scenario(2, 1))
            yield Case(rules, "8 zones, 12 players", build_arena_scenario(8, 6))
        else:
            for columns, rows in ((11, 12), (MAX_MAP_DIMENSION, MAX_MAP_DIMENSION)):
                yield Case(rules, f"{columns} by {rows} map", build_resized_scenario(rules, columns, rows))


def iterate_views(case: Case) -> Iterator[Any]:
    """Yield the awaited seat's view at each position of consecutive games. Mission's includes the close-up."""
    for number in range(PICTURE_COUNT):
        simulation = SimulatedGame(
            SimulationConfig(case.rules, ("easy", "random"), case.name, case.scenario, ROUNDS), number
        )
        match = simulation.match
        while not match.outcome and (round_number := match.get_status(PUBLIC).round) < case.rounds.stop:
            seat = match.awaited_seats[0]
            if round_number in case.rounds:
                yield match.get_view(seat)
            simulation.submit_order(seat, simulation.choose_order(seat))


def iterate_render_jobs(case: Case) -> Iterator[Job]:
    """Yield a render job for every third position, skipping duplicates."""
    seen, rng = set(), random.Random(0)
    for view in islice(iterate_views(case), 0, None, 3):
        pages = (
            [location for location in view.pieces if HIGHLIGHT_GETTERS[case.rules](view, location)]
            if case.has_selection
            else [""]
        )
        if pages and repr(view) not in seen:
            seen.add(repr(view))
            yield partial(render_png, case.rules, view, rng.choice(pages))


def render_png(rules: str, view: Any, page: str) -> bytes:
    return render_board(rules, view, page).png


def render_chess_png(board: chess.Board) -> bytes:
    return cairosvg.svg2png(chess.svg.board(board, lastmove=board.peek(), size=1200).encode())


def iterate_chess_jobs() -> Iterator[Job]:
    rng = random.Random(0)
    while True:
        board = chess.Board()
        for _ in range(40):
            if moves := list(board.legal_moves):
                board.push(rng.choice(moves))
                yield partial(render_chess_png, board.copy())


def measure_job(job: Job) -> tuple[float, float]:
    """Return the CPU time of `job` in ms (all threads) and its output size in KB."""
    start = process_time()
    png = job()
    return 1000 * (process_time() - start), len(png) / 1000


def time_case(case: Case, baseline_jobs: Iterator[Job]) -> None:
    samples, baseline_times = [], []
    for index, job in enumerate(list(islice(iterate_render_jobs(case), PICTURE_COUNT))):
        samples.append(measure_job(job))
        if index % PICTURES_PER_BASELINE == 0:
            baseline_times.append(measure_job(next(baseline_jobs))[0])
    (first, *times), sizes = zip(*samples, strict=True)
    median_ms, baseline_ms = median(times), median(baseline_times)
    measurements = (
        first,
        median_ms,
        quantiles(times, n=20)[-1],
        median(sizes),
        max(sizes),
        baseline_ms,
        baseline_ms / median_ms,
    )
    print_row(RULESETS[case.rules].title, case.name, *measurements)


def main() -> None:
    print_heading("Pictures", *COLUMNS)
    baseline_jobs = iterate_chess_jobs()
    for case in iterate_cases():
        time_case(case, baseline_jobs)


if __name__ == "__main__":
    main()
