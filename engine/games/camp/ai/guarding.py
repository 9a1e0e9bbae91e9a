"""Scores a camper as a defender."""

from collections import defaultdict
from functools import cached_property
from math import prod

from engine.core.hexes import Hex, get_distance, get_hexes_within
from engine.games.camp.ai import weights
from engine.games.camp.ai.position_summary import PositionSummary, discount_by_distance
from engine.games.camp.ai.threats import get_catch_probability
from engine.games.camp.campers import CAMPERS
from engine.games.camp.view import Piece
from engine.summer.campers import MAX_CARRIER_HEXES, Role
from engine.summer.distances import compute_costs_to, compute_costs_to_home


class DefenceEvaluator:
    def __init__(self, summary: PositionSummary) -> None:
        self.summary, self.view, self.board, self.side = summary, summary.view, summary.board, summary.side
        self._enemy_carrier = next((piece for piece in self.view.list_pieces(self.side.enemy) if piece.carrying), None)
        self._cost_maps = [compute_costs_to(self.board, guarded_hex) for guarded_hex in self._list_guarded_hexes()]
        self._coverage_cache: dict[Hex, float] = {}
        self.defence_weights = {piece.at: self._compute_defence_weight(piece) for piece in summary.campers}
        """The weight of each camper's camp coverage, keyed by its hex, given the other campers' locations."""

    def score_position(self, piece: Piece, location: Hex) -> float:
        """Score `piece` guarding the camp and the jail from `location`."""
        return self.defence_weights[piece.at] * self.get_coverage(
            location
        ) + weights.JAIL_GUARD / self.summary.aggression * self.is_blocking_jail(location)

    def score_immediate_action(self, piece: Piece, location: Hex) -> float:
        """Score the flag recovery or tag enabled by ending a move on `location`, in the piece's own half."""
        assert piece.role
        marker = self.view.markers.get(location)
        if marker and marker.dropped and marker.side is self.side and location != piece.at:
            return weights.FLAG_RECOVERY
        return (
            0
            if (self.side, piece.role) in self.summary.used_tag_attempts
            else self._tag_scores_by_reach[CAMPERS[piece.role].reach].get(location, 0)
        )

    def score_tag(self, role: Role | None, location: Hex) -> float:
        """Return the expected value of a tag attempt on the raider on `location`."""
        return get_catch_probability(role) * (
            self.summary.get_capture_cost(self.side.enemy, role) + weights.WIN * self.view.pieces[location].carrying
        )

    def is_blocking_jail(self, location: Hex) -> bool:
        """Return whether a face-up defender on `location` blocks the direct route to an occupied jail."""
        jail = self.view.side_summaries[self.side].jail
        return (
            jail is not None
            and bool(self.view.side_summaries[self.side.enemy].jailed)
            and get_distance(location, jail) == 1
            and self.board.get_depth(location) < self.board.get_depth(jail)
        )

    def _list_guarded_hexes(self) -> list[Hex]:
        """Return the hexes to defend. Unexposed tents are included, or the defenders would reveal the flag's hex."""
        if self._enemy_carrier:
            home_costs = compute_costs_to_home(self.board, self.side.enemy)
            ahead = (
                location
                for location in get_hexes_within(self._enemy_carrier.at, MAX_CARRIER_HEXES)
                if location in self.board.passable_hexes
            )
            return [min(ahead, key=home_costs.__getitem__, default=self._enemy_carrier.at)]
        own = [
            marker.at
            for marker in self.view.markers.values()
            if marker.side is self.side and (marker.holds == "flag" or not marker.exposed)
        ]
        home = self.view.side_summaries[self.side].flag_home
        assert home
        return own or [home]

    def get_coverage(self, location: Hex) -> float:
        """Return a value from 1 (adjacent to every guarded hex) towards 0 (far from all of them)."""
        if location not in self._coverage_cache:
            self._coverage_cache[location] = sum(
                discount_by_distance(1, cost_map[location] - 1) for cost_map in self._cost_maps
            ) / len(self._cost_maps)
        return self._coverage_cache[location]

    def _compute_defence_weight(self, piece: Piece) -> float:
        if self._enemy_carrier:
            return weights.WIN / 2
        threat = sum(
            probability * self.get_coverage(location) for _, location, probability in self.summary.enemy_locations
        )
        others = (other for other in self.summary.campers if other is not piece and not other.carrying)
        uncovered = prod(1 - get_catch_probability(None) * self.get_coverage(other.at) for other in others)
        return (weights.FLAG_GUARD + weights.FLAG_THREAT * threat) * uncovered / self.summary.aggression

    @cached_property
    def _tag_scores_by_reach(self) -> dict[int, dict[Hex, float]]:
        """The best tag score available from each hex, keyed by tag reach."""
        tag_scores: dict[Hex, float] = defaultdict(float)
        for role, location, probability in self.summary.enemy_locations:
            if self.board.get_owner(location) is self.side and not self.view.pieces[location].leaf:
                tag_scores[location] += probability * self.score_tag(role, location)
        ascending_scores = sorted(tag_scores.items(), key=lambda item: item[1])
        return {
            reach: {
                location: tag_score
                for raider, tag_score in ascending_scores
                for location in get_hexes_within(raider, reach)
            }
            for reach in {CAMPERS[role].reach for role in Role}
        }
