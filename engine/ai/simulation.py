"""AI-versus-AI games and their statistics."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import mean, median

from msgspec import Struct

from engine.ai import levels
from engine.core.events import PUBLIC, EventPayload, Seat, Team
from engine.core.match import Match, OrderResult
from engine.core.randomness import KeyedRandom
from engine.core.ruleset import Outcome, Scenario, Termination
from engine.registry import RULESETS

Z_95 = 1.96
_ENDING_LABELS: Mapping[Termination | None, str] = frozendict(
    {
        Termination.FLAG_CAPTURED: "flag brought home",
        Termination.CAMPERS_CAUGHT: "every camper caught",
        Termination.TEAM_JAILED: "whole team jailed",
        Termination.TIE_BREAK: "tie-break at the limit",
        Termination.POINTS_LEAD: "ahead on points",
        Termination.POINTS_TIE: "level on points",
    }
)
"""For the terminations whose `Outcome.reason` varies between games."""


@dataclass(frozen=True)
class SimulationConfig:
    """A series between two AI players, who swap sides each game. The config and `game_index` determine a game."""

    rules: str
    players: tuple[str, str]
    seed: str
    scenario: Scenario
    max_turns: int | None
    """For each side. None requires a scenario that has a turn limit."""
    uses_standing_orders: bool = False


class GameResult(Struct, frozen=True):
    sides: tuple[Team, Team]
    """Which side each player took."""
    outcome: Outcome | None
    turn_count: int
    extra_waits: int
    """The number of changes of active seat, excluding the first of each turn."""
    lineups: dict[Team, tuple[str, ...]]
    max_turn_seconds: float
    """The longest total decision time of one seat in one turn, measured by `clock`."""


class SimulatedGame:
    """A match and the payloads that each seat has received."""

    def __init__(self, config: SimulationConfig, game_index: int) -> None:
        self.rules = RULESETS[config.rules]
        self.match, start_result = Match.start_game(
            self.rules, config.scenario, KeyedRandom(config.seed, (str(game_index),))
        )
        first, second = self.rules.team_emojis
        self.sides = (second, first) if game_index % 2 else (first, second)
        self.levels = {seat: config.players[self.sides.index(team)] for seat, team in self.match.state.teams.items()}
        answers = {
            option.name: next(answer for answer in option.answers if answer != "ask")
            for option in self.rules.standing_order_options
        }
        self.standing_orders = answers if config.uses_standing_orders else None
        self.payloads_by_seat: dict[Seat, list[EventPayload]] = {seat: [] for seat in self.match.seats}
        self._distribute_events(start_result)

    def choose_standing_order(self, seat: Seat) -> str | None:
        if self.standing_orders is None:
            return None
        return self.rules.choose_standing_order(
            self.match.get_view(seat), self.standing_orders, self.match.create_seat_stream(seat)
        )

    def choose_order(self, seat: Seat) -> str:
        stream = self.match.rng.create_stream("computer", seat, self.match.state.prompt_numbers[seat])
        return levels.choose_order(
            self.rules, self.levels[seat], self.match.get_view(seat), self.payloads_by_seat[seat], stream
        )

    def submit_order(self, seat: Seat, order_text: str) -> None:
        self._distribute_events(self.match.submit_order(seat, order_text))

    def _distribute_events(self, result: OrderResult) -> None:
        for seat, payloads in self.payloads_by_seat.items():
            payloads.extend(event.payload for event in result.events if event.is_visible_to(seat))


def simulate_game(config: SimulationConfig, game_index: int, clock: Callable[[], float] = lambda: 0.0) -> GameResult:
    game = SimulatedGame(config, game_index)
    match = game.match
    last_turn = sys.maxsize if config.max_turns is None else config.max_turns * len(game.sides)
    handover_counts: Counter[int] = Counter()
    decision_seconds: dict[tuple[Seat, int], float] = {}
    active_seat: Seat | None = None
    while not match.outcome and (turn := match.get_status(PUBLIC).turn) <= last_turn:
        awaited_seats = match.awaited_seats
        if standing_order := next(
            ((seat, order) for seat in awaited_seats if (order := game.choose_standing_order(seat))), None
        ):
            game.submit_order(*standing_order)
            continue
        # The seat that gave the last order is still online, so it also answers optional prompts.
        prompt = match.get_status(active_seat).prompt if active_seat else None
        seat = active_seat if active_seat and prompt and not prompt.is_repeatable else awaited_seats[0]
        if turn:
            handover_counts[turn] += seat != active_seat
            active_seat = seat
        start_time = clock()
        order = game.choose_order(seat)
        decision_seconds[seat, turn] = decision_seconds.get((seat, turn), 0) + clock() - start_time
        game.submit_order(seat, order)
    return GameResult(
        sides=game.sides,
        outcome=match.outcome,
        turn_count=min(match.get_status(PUBLIC).turn, last_turn),
        extra_waits=sum(max(0, count - 1) for count in handover_counts.values()),
        lineups={team: tuple(game.rules.get_lineup(match.get_view(seat))) for seat, team in match.state.teams.items()},
        max_turn_seconds=max(decision_seconds.values(), default=0),
    )


class WinRate(Struct, frozen=True):
    """Wins out of games, with a 95% interval for the true rate."""

    wins: int
    games: int
    low: float
    high: float

    @classmethod
    def from_counts(cls, wins: int, games: int) -> WinRate:
        """Use the Wilson score interval, which remains valid for rates near 0 and 1."""
        if not games:
            return cls(0, 0, 0, 1)
        centre = wins + Z_95**2 / 2
        margin = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
        low, high = (round(abs(bound) / (games + Z_95**2), 4) for bound in (centre - margin, centre + margin))
        return cls(wins, games, low, high)


class Summary(Struct, frozen=True):
    rules: str
    players: tuple[str, str]
    seed: str
    games: int
    wins: tuple[int, int]
    first_side_wins: int
    draws: int
    unfinished: int
    by_player: tuple[WinRate, WinRate]
    by_side: dict[Team, WinRate]
    """The denominator is the number of games with a winner."""
    by_pick: dict[str, WinRate]
    """The denominator is the number of decided games played with the pick in the line-up."""
    endings: dict[str, int]
    turns: dict[str, float]
    """Both sides' turns together."""
    extra_waits: int
    extra_waits_per_game: float


def summarise_games(config: SimulationConfig, games: Sequence[GameResult]) -> Summary:
    rules = RULESETS[config.rules]
    decided_games = [(game, game.outcome.winner) for game in games if game.outcome and game.outcome.winner]
    first_wins, second_wins = (sum(game.sides[player] == winner for game, winner in decided_games) for player in (0, 1))
    win_counts = Counter(winner for _, winner in decided_games)
    sides = list(dict.fromkeys(rules.get_seats(config.scenario).values()))
    unfinished_count = sum(not game.outcome for game in games)
    endings = Counter(_classify_ending(game.outcome) for game in games)
    turn_counts = [game.turn_count for game in games]
    extra_waits = sum(game.extra_waits for game in games)
    return Summary(
        rules=config.rules,
        players=config.players,
        seed=config.seed,
        games=len(games),
        wins=(first_wins, second_wins),
        first_side_wins=win_counts[sides[0]],
        draws=len(games) - len(decided_games) - unfinished_count,
        unfinished=unfinished_count,
        by_player=(WinRate.from_counts(first_wins, len(games)), WinRate.from_counts(second_wins, len(games))),
        by_side={side: WinRate.from_counts(win_counts[side], len(decided_games)) for side in sides},
        by_pick=_compute_pick_win_rates(decided_games),
        endings=dict(sorted(endings.items(), key=lambda item: (-item[1], item[0]))),
        turns={
            "shortest": min(turn_counts),
            "median": median(turn_counts),
            "mean": round(mean(turn_counts), 1),
            "longest": max(turn_counts),
        },
        extra_waits=extra_waits,
        extra_waits_per_game=round(extra_waits / len(games), 2),
    )


def _compute_pick_win_rates(decided_games: Iterable[tuple[GameResult, Team]]) -> dict[str, WinRate]:
    results = Counter(
        (pick, side == winner)
        for game, winner in decided_games
        for side, picks in game.lineups.items()
        for pick in picks
    )
    return {
        pick: WinRate.from_counts(results[pick, True], results[pick, True] + results[pick, False])
        for pick in sorted({pick for pick, _ in results})
    }


def _classify_ending(outcome: Outcome | None) -> str:
    return _ENDING_LABELS.get(outcome.termination, outcome.reason) if outcome else "unfinished"
