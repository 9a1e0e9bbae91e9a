"""Measure whether pure defence gains by the turn limit.

uv run python -m benchmarks.defence [--games N] [--seed S] [--rules NAME] [--map NAME] [--team-size N] [--no-tie-break]

`defender` never leaves its own half. `raider` defends likewise, but keeps one piece just inside the enemy's half.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from benchmarks.tables import print_heading, print_row
from engine.ai.simulation import SimulatedGame, SimulationConfig
from engine.core.events import EventPayload, Seat
from engine.core.hexes import Hex, Path, get_distance
from engine.core.randomness import RandomStream
from engine.core.ruleset import Scenario, Termination
from engine.games.camp.rules import moving as camp_moving
from engine.games.camp.rules.paths import Pathfinder as CampPathfinder
from engine.games.camp.view import View as CampView
from engine.games.mission.ai.reachability import compute_move_counts, compute_vantage_points
from engine.games.mission.view import View as MissionView
from engine.games.scramble.ai.task_assignment import find_priority_order
from engine.games.scramble.legal_orders import list_tags
from engine.games.scramble.notation import format_order
from engine.games.scramble.rules import activations
from engine.games.scramble.rules.paths import Pathfinder as ScramblePathfinder
from engine.games.scramble.view import View as ScrambleView
from engine.registry import RULESETS
from engine.summer.distances import compute_costs_to
from engine.summer.view import AnyView, BasePiece

SAFE_DISTANCE, SAFE_HIDDEN_DISTANCE = 6, 3
"""The distances that `raider` keeps on the enemy half from face-up and from hidden blocks."""

Payloads = Sequence[EventPayload]


def choose_camp_order(view: CampView, payloads: Payloads, stream: RandomStream, *, is_raiding: bool) -> str:
    if view.question != "turn" or view.move:
        return RULESETS["camp"].ai_players["hard"](view, payloads, stream)
    moves = (
        (piece, CampPathfinder(view, piece, run=_should_run(piece)).find_destinations())
        for piece in view.list_pieces(view.side)
        if not camp_moving.find_move_violation(view, piece)
    )
    return _choose_summer_move(view, moves, is_raiding=is_raiding)


def choose_scramble_order(view: ScrambleView, payloads: Payloads, stream: RandomStream, *, is_raiding: bool) -> str:
    if view.question != "turn":
        return RULESETS["scramble"].ai_players["hard"](view, payloads, stream)
    if order := find_priority_order(view):
        return format_order(order)
    pieces = view.list_pieces(view.side)
    if tags := [tag for piece in pieces for tag in list_tags(view, piece)]:
        return max(tags, key=lambda tag: (view.pieces[tag.path[-1]].carrying, tag.bonus)).order
    moves = (
        (piece, ScramblePathfinder(view, piece, run=_should_run(piece)).find_destinations())
        for piece in pieces
        if not activations.find_move_violation(view, piece)
    )
    return _choose_summer_move(view, moves, is_raiding=is_raiding)


def _should_run(piece: BasePiece) -> bool:
    return bool(piece.role) and not piece.up


def _choose_summer_move(
    view: AnyView, moves: Iterable[tuple[BasePiece, Mapping[Hex, Path]]], *, is_raiding: bool
) -> str:
    """Return the move that most reduces a camper's cost, or "end" if none does."""
    campers = [piece for piece in view.list_pieces(view.side) if piece.role]
    raider = max(campers, key=lambda piece: piece.label) if is_raiding and len(campers) > 1 else None
    candidates = []
    for piece, paths in moves:
        if not piece.role:
            continue
        compute_cost = partial(_compute_raid_cost if piece is raider else _compute_defence_cost, view)
        candidates += [
            (
                compute_cost(piece.at) - compute_cost(location),
                f"{'run' if _should_run(piece) else 'move'} {' '.join(path)}",
            )
            for location, path in paths.items()
            if piece is raider or view.board.get_owner(location) is view.side
        ]
    gain, order = max(candidates, default=(0, ""))
    return order if gain > 0 else "end"


def _compute_defence_cost(view: AnyView, location: Hex) -> int:
    """Return the MP to the enemy carrier, else the dropped flag, else the nearest intruder, else the flag."""
    flag_home = view.side_summaries[view.side].flag_home
    assert flag_home
    intruders = [piece for piece in view.list_pieces(view.side.enemy) if view.board.get_owner(piece.at) is view.side]
    targets = (
        [piece.at for piece in intruders if piece.carrying]
        or [marker.at for marker in view.markers.values() if marker.dropped and marker.side is view.side]
        or [piece.at for piece in intruders]
        or [flag_home]
    )
    return compute_costs_to(view.board, *targets)[location]


def _compute_raid_cost(view: AnyView, location: Hex) -> int:
    """Return a cost that is lowest on the enemy's first row, and highest near an enemy block on that half."""
    board = view.board
    depth = board.get_depth(location)
    if board.get_owner(location) is view.side:
        return depth
    is_threatened = any(
        get_distance(piece.at, location) < (SAFE_DISTANCE if piece.up else SAFE_HIDDEN_DISTANCE)
        for piece in view.list_pieces(view.side.enemy)
    )
    return depth - 1 + board.height * is_threatened


def choose_mission_order(view: MissionView, _: Payloads, stream: RandomStream, *, is_raiding: bool) -> str:
    """Tag any enemy in the own zone, and end the turn with the own flag in sight."""
    assert view.origin
    board, side = view.board, view.side
    is_raider = is_raiding and view.viewer == list(view.get_team(side))[-1]
    routes = {
        location: route
        for location, route in view.compute_routes(view.origin).items()
        if len(route) <= view.available_moves and (is_raider or board.zones[location] is side)
    }
    targets = [location for location in view.get_known_locations(side.enemy).values() if location in routes]
    if targets:
        return " ".join(min((routes[location] for location in targets), key=len))
    vantage_points = compute_vantage_points(board)
    if is_raider:
        moves_to_home = compute_move_counts(board, tuple(key for key, zone in board.zones.items() if zone is side))
        goals = [key for key, count in moves_to_home.items() if count <= 2 and board.zones[key] is side.enemy]
    else:
        goals = vantage_points[board.get_flag_hex(side)]
    moves_to_goal = compute_move_counts(board, tuple(sorted(goals)))
    destination = min(
        stream.shuffle_items(routes), key=lambda location: (moves_to_goal[location], len(vantage_points[location]))
    )
    return " ".join([*routes[destination], "end"])


SCRIPTS: Mapping[str, Callable[..., str]] = frozendict(
    {"camp": choose_camp_order, "scramble": choose_scramble_order, "mission": choose_mission_order}
)


class ScriptedGame(SimulatedGame):
    """Adds the players `defender` and `raider` to the AI levels."""

    def choose_order(self, seat: Seat) -> str:
        if self.levels[seat] not in ("defender", "raider"):
            return super().choose_order(seat)
        return SCRIPTS[self.rules.name](
            self.match.get_view(seat),
            self.payloads_by_seat[seat],
            self.match.create_seat_stream(seat),
            is_raiding=self.levels[seat] == "raider",
        )


def count_results(rules: str, opponent: str, scenario: Scenario, seed: str, game_count: int) -> Counter[str]:
    """Count the results of `defender` against `opponent`, by the names in `RESULT_NAMES`."""
    result_counts: Counter[str] = Counter()
    for game_index in range(game_count):
        game = ScriptedGame(SimulationConfig(rules, ("defender", opponent), seed, scenario, None), game_index)
        while not (outcome := game.match.outcome):
            seat = game.match.awaited_seats[0]
            game.submit_order(seat, game.choose_order(seat))
        result = "Draws" if not outcome.winner else "Wins" if outcome.winner == game.sides[0] else "Losses"
        result_counts[result + " by tie-break" * (outcome.termination is Termination.TIE_BREAK)] += 1
    return result_counts


RESULT_NAMES = ("Wins", "Wins by tie-break", "Draws", "Losses by tie-break", "Losses")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", default="docs")
    parser.add_argument("--rules", choices=SCRIPTS)
    parser.add_argument("--map")
    parser.add_argument("--team-size", type=int, default=2, help="in Mission")
    parser.add_argument("--tie-break", action=argparse.BooleanOptionalAction, default=True)
    arguments = parser.parse_args()
    print_heading("Results of `defender`", "Rules", "Opponent", *RESULT_NAMES)
    for rules in [arguments.rules] if arguments.rules else SCRIPTS:
        base_scenario: dict[str, Any] = {"map": arguments.map} if arguments.map else {}
        if rules == "mission":
            base_scenario["options"] = {"team_size": arguments.team_size}
        scenario = RULESETS[rules].apply_default_options(base_scenario)
        scenario["options"]["tie_break"] = arguments.tie_break
        for opponent in ("hard", "raider"):
            result_counts = count_results(rules, opponent, scenario, arguments.seed, arguments.games)
            print_row(rules, opponent, *(result_counts[name] for name in RESULT_NAMES))


if __name__ == "__main__":
    main()
