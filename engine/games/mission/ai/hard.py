"""The hard AI: chooses a goal, searches the fog with spare moves, and ends on a hex with few vantage points."""

from collections.abc import Sequence

from engine.core.events import EventPayload, Seat
from engine.core.hexes import Hex, Path
from engine.core.randomness import RandomStream
from engine.games.mission.ai.reachability import compute_move_counts, compute_vantage_points
from engine.games.mission.notation import Order, format_order
from engine.games.mission.runners import MOVES_PER_TURN
from engine.games.mission.view import View

_GUARD_MOVES = 3


def choose_order(view: View, _: Sequence[EventPayload], stream: RandomStream) -> str:
    if not view.is_own_turn or not view.origin:
        return "plan end"
    return format_order(_TurnPlanner(view, view.origin, stream).choose_order())


class _TurnPlanner:
    def __init__(self, view: View, origin: Hex, stream: RandomStream) -> None:
        self.view, self.board, self.origin, self.stream = view, view.board, origin, stream
        self.own_flag, self.enemy_flag = view.board.get_flag_hex(view.side), view.board.get_flag_hex(view.side.enemy)
        self.routes = {
            location: route
            for location, route in view.compute_routes(origin).items()
            if len(route) <= view.available_moves
        }
        self.is_guarding = self._is_rearmost() and bool(stream.draw_below(2))
        self.searched_hexes = view.visible_hexes | view.board.compute_visible_hexes(view.own_runner.trail)

    def choose_order(self) -> Order:
        goals = self._choose_goals()
        if tag_route := self._choose_tag_route(goals):
            return Order("move", tag_route)
        watch_target = self._choose_watch_target()
        destination = self._choose_destination(goals, watch_target)
        return Order("move", self._choose_search_route(destination, watch_target), end=True)

    def _is_rearmost(self) -> bool:
        moves_to_own_flag = compute_move_counts(self.board, (self.own_flag,))
        teammate_move_counts = [moves_to_own_flag[location] for location in self.view.teammates]
        return bool(teammate_move_counts) and moves_to_own_flag[self.origin] <= min(
            *teammate_move_counts, MOVES_PER_TURN
        )

    def _choose_goals(self) -> tuple[Hex, ...]:
        """Return the hexes on which this runner should start its next turn."""
        view, board = self.view, self.board
        if view.own_runner.carrying:
            return (self.own_flag,)
        if view.list_prisoners(view.side) and not view.find_carrier(view.side.enemy):
            return tuple(board.list_rescue_hexes(view.side.enemy))
        if view.find_carrier(view.side):
            return board.reach[self.enemy_flag if view.find_carrier(view.side.enemy) else self.own_flag]
        if self.is_guarding and not view.find_carrier(view.side.enemy):
            guard_hexes = tuple(
                location
                for location, move_count in compute_move_counts(board, (self.own_flag,)).items()
                if move_count == _GUARD_MOVES
            )
            return guard_hexes or board.reach[self.own_flag]
        return board.reach[self.enemy_flag] if self.enemy_flag in view.teammates else (self.enemy_flag,)

    def _choose_tag_route(self, goals: tuple[Hex, ...]) -> Path:
        """Return the route to the best known enemy within the available moves, or an empty route."""
        view = self.view
        known_locations = {
            seat: sighting.at for seat, sighting in view.last_seen.items() if self._has_not_moved(seat, sighting.turn)
        } | view.get_known_locations(view.side.enemy)
        can_score = view.own_runner.carrying and self.own_flag in self.routes
        options = [
            (not view.runners[seat].carrying, len(route), route)
            for seat, location in known_locations.items()
            if (route := self.routes.get(location))
            and (not can_score or len(route) + compute_move_counts(self.board, goals)[location] <= view.available_moves)
        ]
        return min(options)[2] if options else ()

    def _has_not_moved(self, seat: Seat, turn: int) -> bool:
        seats = list(self.view.runners)
        turns_since_move = (self.view.turn - 1 - seats.index(seat)) % len(seats)
        return self.view.turn - turn < turns_since_move

    def _choose_watch_target(self) -> Hex | None:
        """Return the flag hex to bring into sight this turn because an enemy may be on it, or None."""
        view = self.view
        enemy_carrier = view.find_carrier(view.side.enemy)
        landmark = self.enemy_flag if enemy_carrier else self.own_flag
        # Check at random: a runner that checks every turn never gets far enough away to attack.
        if landmark in self.searched_hexes or not (
            enemy_carrier or (self._suspects_hidden_enemy() and (self.is_guarding or self.stream.draw_below(2)))
        ):
            return None
        return landmark if compute_move_counts(self.board, (landmark,))[self.origin] <= view.available_moves else None

    def _suspects_hidden_enemy(self) -> bool:
        view = self.view
        has_unseen_enemy = any(runner.is_free and not runner.at for runner in view.get_team(view.side.enemy).values())
        return has_unseen_enemy and view.round > 2 and not view.own_runner.carrying

    def _choose_destination(self, goals: tuple[Hex, ...], watch_target: Hex | None) -> Hex:
        """Return a reachable goal, or else a concealed hex close to one."""
        moves_to_goal = compute_move_counts(self.board, goals)
        candidates = [
            location
            for location in self.routes
            if self._can_reach(self.origin, self.view.available_moves, location, watch_target)
        ] or list(self.routes)
        vantage_points = compute_vantage_points(self.board)

        def compute_cost(location: Hex) -> int:
            turn_count = -(-moves_to_goal[location] // MOVES_PER_TURN)
            blocks_own_flag = location == self.own_flag and not self.view.own_runner.carrying
            risk = len(vantage_points[location]) + 15 * (self.board.zones[location] is self.view.side.enemy)
            return (
                100 * (turn_count + blocks_own_flag) + 6 * moves_to_goal[location] + risk + self.stream.draw_below(30)
            )

        return min(candidates, key=compute_cost)

    def _can_reach(self, origin: Hex, move_count: int, destination: Hex, watch_target: Hex | None) -> bool:
        """Return whether `move_count` moves reach `destination` through a hex that sees `watch_target`."""
        moves_to_destination = compute_move_counts(self.board, (destination,))
        if not watch_target:
            return moves_to_destination[origin] <= move_count
        return any(
            compute_move_counts(self.board, (location,))[origin] + moves_to_destination[location] <= move_count
            for location in compute_vantage_points(self.board)[watch_target]
        )

    def _choose_search_route(self, destination: Hex, watch_target: Hex | None) -> Path:
        """Return a route to `destination` that greedily maximises the number of newly visible hexes."""
        route: Path = ()
        origin, searched_hexes = self.origin, set(self.searched_hexes)
        for moves_left in reversed(range(self.view.available_moves)):
            watch_target = None if watch_target in searched_hexes else watch_target
            next_hexes = [
                location
                for location in self.view.list_destinations(origin)
                if self._can_reach(location, moves_left, destination, watch_target)
            ]
            if not next_hexes:
                break
            origin = max(
                next_hexes,
                key=lambda location: len(set(self.board.reach[location]) - searched_hexes) + self.stream.draw_below(4),
            )
            searched_hexes.update(self.board.reach[origin])
            route += (origin,)
        return route if origin == destination else self.routes[destination]
