"""The part of the state that one viewer may know."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from engine.core.events import EVERYTHING, Seat, Viewer
from engine.core.hexes import Hex, Path
from engine.core.maps import MapRows
from engine.core.ruleset import Outcome
from engine.core.sides import Side, get_side
from engine.core.turn_limits import TieBreakScore, TieBreakScores, describe_limit, is_limit_near
from engine.games.mission.runners import MOVES_PER_TURN, Condition, Runner, Sighting
from engine.games.mission.state import State, get_active_seat, get_round_number
from engine.games.mission.terrain import Board, compute_routes, get_board


class View(Struct, frozen=True):
    viewer: Viewer
    rows: MapRows
    runners: dict[Seat, Runner]
    """An enemy has `at` only while visible or jailed, and never `cuffed`, `trail` or `plan`."""
    last_seen: dict[Seat, Sighting]
    """The last sighting of each enemy that is no longer visible."""
    turn: int
    round_limit: int | None
    outcome: Outcome | None
    tie_break: TieBreakScores | None = None
    """Until the game ends, only the viewer's team has `raid_points`, which would disclose locations."""

    @property
    def board(self) -> Board:
        return get_board(self.rows)

    @property
    def active_seat(self) -> Seat:
        return get_active_seat(self.runners, self.turn)

    @property
    def round(self) -> int:
        return get_round_number(self.runners, self.turn)

    @property
    def is_tie_break_near(self) -> bool:
        return bool(self.tie_break) and not self.outcome and is_limit_near(self.round, self.round_limit)

    @property
    def limit_text(self) -> str | None:
        return (
            describe_limit(f"round {self.round_limit}", self.tie_break) if self.tie_break and not self.outcome else None
        )

    @property
    def is_seated(self) -> bool:
        return self.viewer in self.runners

    @property
    def side(self) -> Side:
        return get_side(self.viewer)

    @property
    def own_runner(self) -> Runner:
        return self.runners[self.viewer]

    @property
    def is_own_turn(self) -> bool:
        return self.viewer == self.active_seat and not self.outcome

    @property
    def origin(self) -> Hex | None:
        """The hex from which the viewer's next move starts, or None if the viewer cannot move or plan."""
        if not self.is_seated or self.outcome:
            return None
        if self.own_runner.condition is Condition.SKULL and not self.own_runner.cuffed:
            return self.board.get_base_hex(self.side)
        return self.own_runner.at if self.own_runner.is_free else None

    @property
    def available_moves(self) -> int:
        """The maximum number of moves in a route, for this turn or for a plan."""
        return self.own_runner.moves_left if self.is_own_turn else MOVES_PER_TURN

    @property
    def visible_hexes(self) -> set[Hex]:
        if self.outcome or self.viewer == EVERYTHING:
            return set(self.board.terrain)
        return (
            self.board.compute_visible_hexes(self.get_known_locations(self.side).values()) if self.is_seated else set()
        )

    @property
    def teammates(self) -> dict[Hex, Seat]:
        return {location: seat for seat, location in self.get_known_locations(self.side).items() if seat != self.viewer}

    def get_team(self, side: Side) -> dict[Seat, Runner]:
        return {seat: runner for seat, runner in self.runners.items() if get_side(seat) is side}

    def get_known_locations(self, side: Side) -> dict[Seat, Hex]:
        """Return the location of each free runner of `side` whose location is known."""
        return {seat: runner.at for seat, runner in self.get_team(side).items() if runner.is_free and runner.at}

    def find_carrier(self, side: Side) -> Seat | None:
        return next((seat for seat, runner in self.get_team(side).items() if runner.carrying), None)

    def list_prisoners(self, side: Side) -> list[Seat]:
        return [seat for seat, runner in self.get_team(side).items() if runner.condition is Condition.JAILED]

    def compute_routes(self, origin: Hex) -> Mapping[Hex, Path]:
        return compute_routes(self.board, origin, frozenset(self.teammates))

    def list_destinations(self, origin: Hex) -> list[Hex]:
        """Return the legal destinations of one move from `origin`."""
        occupied_hexes = self.teammates
        return [location for location in self.board.reach[origin] if location not in occupied_hexes]


def build_view(state: State, viewer: Viewer) -> View:
    if state.outcome or viewer == EVERYTHING:
        runners = {
            seat: runner if viewer == EVERYTHING else replace(runner, plan=None)
            for seat, runner in state.runners.items()
        }
        return View(viewer, state.rows, runners, {}, state.turn, state.round_limit, state.outcome, state.tie_break)
    side = get_side(viewer) if viewer in state.runners else None
    visible_hexes = compute_team_visible_hexes(state.rows, state.runners, side) if side else set()
    runners, last_seen = {}, {}
    for seat, runner in state.runners.items():
        if get_side(seat) is side:
            runners[seat] = runner if seat == viewer else replace(runner, plan=None)
            continue
        is_visible = runner.at in visible_hexes or runner.condition is Condition.JAILED
        runners[seat] = Runner(runner.at if is_visible else None, runner.condition, runner.carrying)
        if side and not is_visible and seat in state.sightings:
            last_seen[seat] = state.sightings[seat]
    tie_break = state.tie_break and {
        team: score if team is side else TieBreakScore(score.grab_count, None)
        for team, score in state.tie_break.items()
    }
    return View(viewer, state.rows, runners, last_seen, state.turn, state.round_limit, None, tie_break)


def compute_team_visible_hexes(rows: MapRows, runners: dict[Seat, Runner], side: Side) -> set[Hex]:
    return get_board(rows).compute_visible_hexes(
        runner.at for seat, runner in runners.items() if get_side(seat) is side and runner.is_free and runner.at
    )
