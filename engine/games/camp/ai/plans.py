"""Allocates the turn's remaining moves and Rally among the blocks to maximise the gain."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.core.hexes import Hex, get_distance
from engine.core.randomness import RandomStream
from engine.games.camp.ai import weights
from engine.games.camp.ai.evaluation import Evaluator
from engine.games.camp.ai.reachability import Reachability
from engine.games.camp.campers import RALLY_RANGE
from engine.games.camp.rules import moving
from engine.games.camp.view import Piece
from engine.summer.campers import Role

SHORTLIST_LENGTH = 5
"""The number of a block's best moves among which noise selects."""
MAX_DOUBLE_MOVES = 2
"""The number of a block's best double moves that are combined with the other blocks' moves."""


class Candidate(NamedTuple):
    gain: float
    piece: Piece
    destination: Hex
    """The end of the first move."""
    run: bool
    is_double: bool = False
    """True if it uses both an ordinary move and the Rally."""


class Plan(NamedTuple):
    """Holds only the first move: the rest is replanned, because that move can reveal information."""

    gain: float
    first_move: Candidate
    rally: bool = False


class Planner:
    def __init__(self, evaluator: Evaluator, stream: RandomStream) -> None:
        self.evaluator, self.view, self.stream = evaluator, evaluator.view, stream
        captains = (
            piece for piece in evaluator.summary.campers if piece.role is Role.CAPTAIN and not self.view.rallied
        )
        self.captain = next((piece for piece in captains if piece.up or self._has_move(piece)), None)
        """None when there can be no Rally this turn."""
        movable_pieces = [
            piece for piece in self.view.list_pieces(self.view.side) if not (piece.prisoner or piece.walking)
        ]
        self.blocks = [piece for piece in movable_pieces if self._has_move(piece) or self.captain not in (None, piece)]
        self._reachability = {piece.at: Reachability(self.view, piece, run=bool(piece.role)) for piece in self.blocks}
        self._candidates = {piece.at: self._list_single_moves(piece) for piece in self.blocks}
        self._chosen_candidates = {
            location: candidate
            for location, candidates in self._candidates.items()
            if (candidate := self._choose_candidate(candidates))
        }

    def choose_plan(self) -> Plan | None:
        candidates = self._choose_remaining_moves(0)
        plans = [Plan(_sum_gains(candidates), candidate) for candidate in candidates]
        if self.captain:
            plans += (
                plan
                for candidate in self._generate_rally_moves(self.captain)
                if (plan := self._build_rally_plan(candidate, self.captain))
            )
        # Any move triggers tag offers, so a raider within a defender's reach moves first.
        tag_risks = {
            piece.at: self.evaluator.score_turn_end(piece, piece.at) - self.evaluator.score_staying(piece)
            for piece in self.blocks
        }
        return max(plans, key=lambda plan: plan.gain + tag_risks[plan.first_move.piece.at], default=None)

    def _has_move(self, piece: Piece) -> bool:
        return not moving.find_move_violation(self.view, piece)

    def _choose_remaining_moves(self, used_move_count: int, *excluded_pieces: Piece) -> list[Candidate]:
        """Return the best candidates for the moves that remain after `used_move_count`, without `excluded_pieces`."""
        candidates = (
            candidate
            for candidate in self._chosen_candidates.values()
            if candidate.piece not in excluded_pieces and self._has_move(candidate.piece)
        )
        return _sort_by_gain(candidates)[: self.view.moves_left - used_move_count]

    def _build_rally_plan(self, candidate: Candidate, captain: Piece) -> Plan | None:
        """Return the best plan in which `candidate` uses the Rally, or None."""
        piece = candidate.piece
        stops = (piece.at, candidate.destination) if candidate.is_double else (piece.at,)

        def is_in_range(location: Hex) -> bool:
            return any(get_distance(location, stop) <= RALLY_RANGE for stop in stops)

        if captain.up and is_in_range(captain.at):
            is_rally_first = not moving.find_move_violation(self.view, piece, rally=True)
            return Plan(
                _sum_gains([candidate, *self._choose_remaining_moves(candidate.is_double, piece)]),
                candidate,
                is_rally_first,
            )
        if not self._has_move(captain) or self.view.moves_left <= candidate.is_double:
            return None
        captain_move = next((move for move in self._candidates[captain.at] if is_in_range(move.destination)), None)
        if captain_move and not (captain.up or captain_move.run):
            captain_move = captain_move._replace(gain=captain_move.gain - weights.REVEAL_COST, run=True)
        gain = (
            _sum_gains(
                [candidate, captain_move, *self._choose_remaining_moves(1 + candidate.is_double, piece, captain)]
            )
            if captain_move
            else 0
        )
        return Plan(gain, captain_move) if captain_move and gain > weights.MIN_GAIN else None

    def _list_single_moves(self, piece: Piece) -> list[Candidate]:
        evaluator = self.evaluator
        destinations = self._reachability[piece.at].compute_destinations([piece.at])
        is_hidden = bool(piece.role) and not piece.up
        hidden_destinations = (
            Reachability(self.view, piece, run=False).compute_destinations([piece.at]) if is_hidden else destinations
        )
        current_score = evaluator.score_staying(piece)
        candidates = []
        for location in sorted(destinations):
            run = is_hidden and (location not in hidden_destinations or evaluator.guarding.is_blocking_jail(location))
            is_revealed = run or (is_hidden and location in self.view.enemy_visible_hexes)
            candidates.append(
                Candidate(
                    evaluator.score_arrival(piece, location) - current_score - weights.REVEAL_COST * is_revealed,
                    piece,
                    location,
                    run,
                )
            )
        return _sort_by_gain(candidates)

    def _choose_candidate(self, candidates: list[Candidate]) -> Candidate | None:
        shortlist = (
            self._add_noise(candidate)
            for candidate in candidates[:SHORTLIST_LENGTH]
            if candidate.gain > weights.MIN_GAIN
        )
        return max(shortlist, key=lambda candidate: candidate.gain, default=None)

    def _add_noise(self, candidate: Candidate) -> Candidate:
        return candidate._replace(gain=candidate.gain + weights.MAX_NOISE * self.stream.draw_below(100) / 100)

    def _generate_rally_moves(self, captain: Piece) -> Iterator[Candidate]:
        for piece in self.blocks:
            if piece is not captain and piece.at in self._chosen_candidates:
                yield self._chosen_candidates[piece.at]
            if piece is not captain and piece.role and self._has_move(piece):
                doubles = self._generate_double_moves(piece, captain)
                yield from (
                    self._add_noise(candidate)
                    for candidate in doubles
                    if candidate.gain > weights.MIN_GAIN + weights.MAX_NOISE
                )

    def _generate_double_moves(self, piece: Piece, captain: Piece) -> Iterator[Candidate]:
        evaluator, reachability, run = self.evaluator, self._reachability[piece.at], not piece.up
        current_score = evaluator.score_staying(piece) + weights.REVEAL_COST * run
        single_move_hexes = reachability.compute_destinations([piece.at])
        for location in evaluator.raiding.markers:
            if location in single_move_hexes and location != piece.at:
                yield Candidate(
                    evaluator.score_arrival(piece, location, has_extra_move=True) - current_score,
                    piece,
                    location,
                    run,
                    is_double=True,
                )
        safe_hexes = (
            location
            for location in single_move_hexes
            if not self.view.describe_landmark(location)
            and evaluator.threats.get_immediate_survival(piece, location) == 1
        )
        waypoints = sorted(safe_hexes, key=lambda location: (get_distance(location, captain.at), location))
        ranked_destinations = sorted(
            (
                (evaluator.score_arrival(piece, location) - current_score, location)
                for location in reachability.compute_destinations(waypoints) - single_move_hexes
            ),
            reverse=True,
        )
        for gain, destination in ranked_destinations[:MAX_DOUBLE_MOVES]:
            waypoint = next(
                location
                for location in waypoints
                if get_distance(location, destination) <= reachability.pathfinder.max_hexes
                and destination in reachability.compute_destinations([location])
            )
            yield Candidate(gain, piece, waypoint, run, is_double=True)


def _sort_by_gain(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.gain)


def _sum_gains(candidates: Iterable[Candidate]) -> float:
    return sum(candidate.gain for candidate in candidates)
