"""`flagpost simulate`: computer against computer, on every core."""

import os
import secrets
import time
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

import msgspec
import typer
lazy from rich import box
lazy from rich.console import Console
lazy from rich.progress import track
lazy from rich.table import Column, Table

lazy from bot.runtime.workers import create_pool
lazy from engine.ai.levels import AI_LEVELS
lazy from engine.ai.simulation import GameResult, SimulationConfig, Summary, WinRate, simulate_game, summarise_games
lazy from engine.core.errors import IllegalOrderError
lazy from engine.registry import RULESETS


def simulate(
    rules: Annotated[str, typer.Argument(metavar="rules", help="The rule set, such as camp.", show_default=False)],
    games: Annotated[
        int, typer.Option("--games", min=1, help="How many games. The players swap sides for each.")
    ] = 100,
    players: Annotated[
        str, typer.Option("--players", metavar="A,B", help="Two of easy, hard and random.")
    ] = "hard,hard",
    seed: Annotated[str | None, typer.Option("--seed", help="Any text: the same seed plays the same games.")] = None,
    map_name: Annotated[str | None, typer.Option("--map", help="A shipped map, instead of the default.")] = None,
    team_size: Annotated[int | None, typer.Option("--team-size", help="Players a side, in a team game.")] = None,
    max_turns: Annotated[
        int | None, typer.Option("--max-turns", min=1, help="Turns a side, after which a game is left unfinished.")
    ] = None,
    standing_orders: Annotated[
        bool, typer.Option("--standing-orders", help="Let standing orders answer whatever they can.")
    ] = False,
    jobs: Annotated[
        int | None, typer.Option("--jobs", min=1, help="Processes to use. Left out: one for each core.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object instead of tables.")] = False,
) -> None:
    """Play computer against computer, and report who won and how."""
    ruleset = RULESETS[_parse_choice(rules, list(RULESETS), "RULES")]
    if players.count(",") != 1:
        raise typer.BadParameter("name two players with a comma between, as in hard,easy", param_hint="--players")
    first_player, second_player = (_parse_choice(player, AI_LEVELS, "--players") for player in players.split(","))
    scenario: dict[str, object] = (
        {} if map_name is None else {"map": _parse_choice(map_name, ruleset.map_names, "--map")}
    )
    if team_size is not None:
        try:
            scenario["options"] = ruleset.validate_team_size({"team_size": team_size})
        except IllegalOrderError as error:
            raise typer.BadParameter(str(error), param_hint="--team-size") from error
    scenario = ruleset.apply_default_options(scenario)
    seed = secrets.token_hex(4) if seed is None else seed
    config = SimulationConfig(ruleset.name, (first_player, second_player), seed, scenario, max_turns, standing_orders)

    error_console = Console(stderr=True, highlight=False)
    result_iterator = _play_games(config, games, jobs or os.process_cpu_count() or 1)
    results = list(
        track(
            result_iterator,
            "Playing",
            games,
            console=error_console,
            transient=True,
            disable=not error_console.is_terminal,
        )
    )
    summary = summarise_games(config, results)
    if as_json:
        typer.echo(msgspec.json.encode(summary).decode())
    else:
        console = Console(highlight=False, markup=False, emoji=False)
        console.print(
            f"{ruleset.title}: {first_player} v {second_player}, {games} game{'s' * (games > 1)}, seed {seed}"
        )
        for table in _build_tables(summary):
            console.print(table)
    # Kept off standard output, which depends on nothing but the options.
    error_console.print(f"Slowest turn: {1000 * max(game.max_turn_seconds for game in results):.0f} ms of CPU.")


def _parse_choice(value: str, names: Sequence[str], option: str) -> str:
    if (name := value.strip().lower()) not in names:
        raise typer.BadParameter(f"{value!r} is not one of: {', '.join(names)}", param_hint=option)
    return name


def _play_games(config: SimulationConfig, game_count: int, job_count: int) -> Iterator[GameResult]:
    play_game = partial(simulate_game, config, clock=time.thread_time)
    if (worker_count := min(job_count, game_count)) == 1:
        yield from map(play_game, range(game_count))
        return
    pool = create_pool(worker_count)
    try:
        yield from pool.map(play_game, range(game_count))
    finally:
        pool.shutdown(cancel_futures=True)


def _build_tables(summary: Summary) -> Iterator[Table]:
    first_player, second_player = summary.players
    names = (
        (f"{first_player} (A)", f"{second_player} (B)")
        if first_player == second_player
        else (first_player, second_player)
    )
    yield _build_win_rate_table("Player", dict(zip(names, summary.by_player, strict=True)))
    yield _build_win_rate_table("Side", {side.title(): rate for side, rate in summary.by_side.items()})
    if summary.by_pick:
        yield _build_win_rate_table("Team with", summary.by_pick)
    endings = [
        (ending.capitalize(), str(count), f"{count / summary.games:.0%}") for ending, count in summary.endings.items()
    ]
    yield _build_table(("Ending", "Games", "Share"), endings)
    lengths = [f"{turns:g}" for turns in summary.turns.values()]
    yield _build_table(("Length", *map(str.title, summary.turns)), [("Turns, both sides", *lengths)])
    waits = ("Beyond one a turn", str(summary.extra_waits), f"{summary.extra_waits_per_game:g}")
    yield _build_table(("Waits", "In all", "A game"), [waits])


def _build_win_rate_table(heading: str, win_rates: dict[str, WinRate]) -> Table:
    rows = [
        (
            name,
            str(rate.wins),
            str(rate.games),
            f"{rate.wins / rate.games:.1%}" if rate.games else "-",
            f"{rate.low:.0%} to {rate.high:.0%}",
        )
        for name, rate in win_rates.items()
    ]
    return _build_table((heading, "Wins", "Of", "Rate", "95% interval"), rows)


def _build_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Table:
    first_heading, *numeric_headings = headings
    table = Table(
        Column(first_heading, min_width=20),
        *(Column(heading, justify="right") for heading in numeric_headings),
        box=box.ROUNDED,
    )
    for row in rows:
        table.add_row(*row)
    return table
