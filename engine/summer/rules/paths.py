"""Path search and validation for one block."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import pairwise

from engine.core.errors import IllegalOrderError, raise_if_violated
from engine.core.hexes import Hex, Path, get_coordinates, get_neighbours
from engine.summer.campers import MAX_CARRIER_HEXES, Role
from engine.summer.view import AnyView, BasePiece

DECOY_BREAK_COVER_VIOLATION = "A decoy cannot break cover: there is nobody under the hoodie."


class BasePathfinder(ABC):
    """Finds paths for one of the viewer's blocks, before or during its move."""

    view: AnyView
    piece: BasePiece
    role: Role | None
    """None while hidden, so that every hidden block moves alike."""
    mp: int
    max_hexes: int
    """The number of hexes that the block may still enter, regardless of cost."""

    @abstractmethod
    def get_path_cost(self, path: Path) -> int: ...

    @abstractmethod
    def _format_cost_violation(self, path: Path) -> str: ...

    def _get_tie_break_key(self, path: Path) -> tuple[int, ...]:
        """Orders paths of equal cost. Coordinates break any remaining tie."""
        return ()

    def find_entry_violation(self, location: Hex) -> str | None:
        if violation := self.view.board.find_passability_violation(location):
            return violation
        if location in self.view.pieces and location != self.piece.at:
            return f"{location} already holds a block, and blocks never share a hex or pass through each other."
        if landmark := self.view.describe_landmark(location):
            if not self.role:
                return f"{location} is {landmark}, and only a face-up camper can step on a marker, flag or jail."
            if self.piece.carrying and self.view.board.get_owner(location) is not self.piece.side:
                return f"{location} is {landmark}, which a flag carrier cannot enter."
        return None

    def find_stop_reason(self, location: Hex) -> str | None:
        """Return the reason why entering `location` ends the move, or None."""
        landmark = self.view.describe_landmark(location)
        if landmark and self.view.get_landmark_owner(location) is not self.piece.side:
            return f"stepping onto {landmark} on {location} ends a move"
        return None

    def find_destination_violation(self, location: Hex) -> str | None:
        if self.view.get_landmark_owner(location) is self.piece.side and not self.piece.carrying:
            return f"You may cross your own markers and jail, but not end a move on one, as on {location}."
        return None

    def is_move_exhausted(self, path: Path) -> bool:
        """Whether `path` cannot be extended."""
        return len(path) > 1 and bool(
            self.get_path_cost(path) == self.mp or len(path) > self.max_hexes or self.find_stop_reason(path[-1])
        )

    def find_destinations(self) -> dict[Hex, Path]:
        """The cheapest path to each other hex where the move could end, in coordinate order."""
        paths = {path[-1]: path for path in self._search_paths(legal_only=True)}
        destinations = (
            location
            for location in paths
            if location != self.piece.at and not self.find_destination_violation(location)
        )
        return {location: paths[location] for location in sorted(destinations, key=get_coordinates)}

    def find_path(self, destination: Hex) -> Path:
        """Return the cheapest legal path, or else the cheapest illegal one, for `validate_path` to explain."""
        raise_if_violated(self.find_entry_violation(destination))
        for legal_only in (True, False):
            for path in self._search_paths(legal_only=legal_only):
                if path[-1] == destination:
                    return path
        raise IllegalOrderError(f"There is no way through from {self.piece.at} to {destination}.")

    def _search_paths(self, *, legal_only: bool) -> Iterator[Path]:
        """Yield the cheapest path to each hex, in order of cost (Dijkstra's algorithm)."""
        settled: set[Hex] = set()
        queue: list[tuple[int, tuple[int, ...], tuple[tuple[int, int], ...], Path]] = [(0, (), (), (self.piece.at,))]
        while queue:
            *_, tie_break, path = heappop(queue)
            if path[-1] in settled:
                continue
            settled.add(path[-1])
            yield path
            if legal_only and self.is_move_exhausted(path):
                continue
            for location in get_neighbours(path[-1]):
                if location not in settled and not self.find_entry_violation(location):
                    extended_path = (*path, location)
                    if (cost := self.get_path_cost(extended_path)) <= self.mp or not legal_only:
                        heappush(
                            queue,
                            (
                                cost,
                                self._get_tie_break_key(extended_path),
                                (*tie_break, get_coordinates(location)),
                                extended_path,
                            ),
                        )

    def validate_path(self, path: Path) -> None:
        for origin, destination in pairwise(path):
            raise_if_violated(self.find_entry_violation(destination))
            if destination not in get_neighbours(origin):
                raise IllegalOrderError(
                    f"{origin} and {destination} do not touch. Give every hex of the path, or only its two ends."
                )
        if self.piece.carrying and len(path) - 1 > self.max_hexes:
            raise IllegalOrderError(f"A flag carrier goes at most {MAX_CARRIER_HEXES} hexes a move.")
        if self.get_path_cost(path) > self.mp:
            raise IllegalOrderError(self._format_cost_violation(path))
        for location in path[1:-1]:
            if reason := self.find_stop_reason(location):
                raise IllegalOrderError(
                    f"That path stops short: {reason}.{self._format_reach_hint(path[: path.index(location, 1) + 1])}"
                )

    def _format_reach_hint(self, path: Path) -> str:
        destinations = self.find_destinations()
        return next(
            (f" It can get as far as {location}." for location in reversed(path) if location in destinations), ""
        )
