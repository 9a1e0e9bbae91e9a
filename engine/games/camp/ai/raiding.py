"""Scores a camper as a raider, a rescuer or a carrier."""

from collections.abc import Mapping
from math import ceil, sqrt

from engine.core.hexes import Hex, get_distance
from engine.games.camp.ai import weights
from engine.games.camp.ai.position_summary import PositionSummary, discount_by_distance
from engine.games.camp.campers import CAMPERS, RALLY_RANGE, SNIFF_MARKER_RANGE
from engine.games.camp.view import Piece
from engine.summer.campers import MAX_CARRIER_HEXES, Role
from engine.summer.distances import compute_costs_to, compute_costs_to_home

NEXT_TURN_RALLY_RANGE = RALLY_RANGE + CAMPERS[Role.CAPTAIN].mp + 1
"""The maximum distance from the Captain at which a carrier is assumed to get a Rally next turn."""


class RaidEvaluator:
    def __init__(self, summary: PositionSummary) -> None:
        self.summary, self.board, self.side = summary, summary.board, summary.side
        view, campers = summary.view, summary.campers
        enemy_markers = [marker for marker in view.markers.values() if marker.side is not self.side]
        self.markers = [marker.at for marker in enemy_markers if marker.holds == "flag"] or [
            marker.at for marker in enemy_markers if not marker.holds
        ]
        """The hexes that may hold the enemy's flag."""
        self.rescue_score = weights.RESCUE * len(view.side_summaries[self.side].jailed)
        self.jail = view.side_summaries[self.side.enemy].jail if self.rescue_score else None
        self.discovery_score = weights.MARKER_DISCOVERY * summary.aggression

        self._camper_ratio = len(campers) / max(1, len(summary.beliefs))
        self._captain = next((piece for piece in campers if piece.role is Role.CAPTAIN), None)
        defender_count = sum(
            probability
            for _, location, probability in summary.enemy_locations
            if self.board.get_owner(location) is not self.side
        )
        self._turn_survival_probability: float = 0.8 * weights.CARRIER_SURVIVAL**defender_count
        self._face_up_enemy_hexes = frozenset(piece.at for piece in view.list_pieces(self.side.enemy) if piece.up)
        self._targets = {piece.at: self._list_targets(piece) for piece in campers}
        self._lead_raider = max(
            (piece for piece in campers if piece is not self._captain),
            key=lambda piece: (piece.carrying, self._score_best_target(piece, piece.at)),
            default=None,
        )

    def discount_by_risk(self, piece: Piece, score: float, survival: float) -> float:
        """Return the expected value of `score` when `piece` avoids capture with probability `survival`."""
        if survival == 1:
            return score
        survival = float(survival ** (1 / self.summary.risk_tolerance))
        loss = self.summary.get_capture_cost(self.side, piece.role) / sqrt(self._camper_ratio * self.summary.aggression)
        return survival * score - (1 - survival) * loss

    def score_position(self, piece: Piece, location: Hex) -> float:
        """Score `location` for reaching a target next turn, or for supporting the lead raider."""
        score = self._score_best_target(piece, location)
        if piece is self._captain and self._lead_raider:
            score += discount_by_distance(
                weights.CAPTAIN_SUPPORT, get_distance(location, self._lead_raider.at) - RALLY_RANGE
            )
        if piece.role is Role.TRACKER and len(self.markers) > 1:
            score += (
                weights.MARKER_DISCOVERY
                / 2
                * any(0 < get_distance(location, marker) <= SNIFF_MARKER_RANGE for marker in self.markers)
            )
        return score

    def score_carrier(self, piece: Piece, location: Hex) -> float:
        if self.board.get_owner(location) is self.side:
            return 10 * weights.WIN
        remaining_cost, captain = compute_costs_to_home(self.board, self.side)[location], self._captain
        can_be_rallied = bool(
            captain and captain.at != piece.at and get_distance(captain.at, location) <= NEXT_TURN_RALLY_RANGE
        )
        turn_count = ceil(remaining_cost / (MAX_CARRIER_HEXES * (1 + can_be_rallied)))
        score = weights.WIN * self._turn_survival_probability ** (turn_count - 1)
        # Progress is not discounted by risk: every defender is faster, so retreating would not avoid a tag.
        progress_score = weights.WIN / 4 + weights.FLAG_ADVANCE * self._camper_ratio * (len(self.summary.campers) > 1)
        return self.discount_by_risk(
            piece, score, self.summary.threats.get_turn_survival(piece, location)
        ) + discount_by_distance(progress_score, remaining_cost)

    def _list_targets(self, piece: Piece) -> list[tuple[Mapping[Hex, int], float]]:
        """Return (path cost from each hex, score for being within one move) for each target of `piece`."""
        target_scores = {
            location: max(weights.MIN_MARKER_SCORE, weights.PROXIMITY_FACTOR * self._score_raid(piece, location))
            for location in self.markers
        }
        target_scores |= {
            other.at: weights.CARRIER_SUPPORT for other in self.summary.campers if other.carrying and other is not piece
        }
        if self.jail:
            target_scores[self.jail] = weights.PROXIMITY_FACTOR * self.rescue_score
        return [
            (compute_costs_to(self.board, location, congested=self._face_up_enemy_hexes), target_score)
            for location, target_score in target_scores.items()
        ]

    def _score_raid(self, piece: Piece, marker: Hex) -> float:
        flag_probability = 1 / len(self.markers)
        tent_score = self.discount_by_risk(piece, 0, self.summary.threats.get_turn_survival(piece, marker))
        return (
            flag_probability * self.score_carrier(piece, marker)
            + (1 - flag_probability) * tent_score
            + self.discovery_score
        )

    def _score_best_target(self, piece: Piece, location: Hex) -> float:
        assert piece.role
        mp = CAMPERS[piece.role].mp
        return max(
            [
                discount_by_distance(target_score, cost_map[location] - mp)
                for cost_map, target_score in self._targets[piece.at]
            ],
            default=0,
        )
