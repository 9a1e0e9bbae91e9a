"""Scores a block on a hex by combining defence, raid and threat evaluations."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.events import EventPayload
from engine.core.hexes import Hex, get_distance
from engine.games.camp.ai import weights
from engine.games.camp.ai.guarding import DefenceEvaluator
from engine.games.camp.ai.position_summary import PositionSummary
from engine.games.camp.ai.raiding import RaidEvaluator
from engine.games.camp.ai.reachability import Reachability
from engine.games.camp.campers import SIGHT_RANGE
from engine.games.camp.terrain import Terrain
from engine.games.camp.view import Piece, View
from engine.summer.distances import compute_costs_to

DECOY_MARKER_DISTANCE = 4
"""The distance in MP from a marker at which a decoy resembles a raider."""
DECOY_MAX_COVERAGE = 0.8
"""The camp coverage at which a decoy resembles a defender."""
DECOY_VALUE = 20
"""The value of a decoy, in multiples of `weights.DECOY_ADVANCE`."""


class Evaluator:
    def __init__(self, view: View, payloads: Sequence[EventPayload]) -> None:
        self.view = view
        self.summary = PositionSummary(view, payloads)
        self.threats = self.summary.threats
        self.guarding, self.raiding = DefenceEvaluator(self.summary), RaidEvaluator(self.summary)
        decoys = [piece for piece in view.list_pieces(view.side) if piece.decoy]
        self._defensive_decoy = (
            max(decoys, key=lambda piece: self.guarding.get_coverage(piece.at)) if len(decoys) > 1 else None
        )
        """The decoy that imitates a defender. If all decoys advanced, the blocks left behind would be known campers."""

    def score_turn_end(self, piece: Piece, location: Hex) -> float:
        """Score `piece` being on `location` when the enemy's turn begins."""
        if piece.decoy:
            return self._score_decoy(piece, location)
        if piece.carrying:
            return self.raiding.score_carrier(piece, location)
        score = self.guarding.score_position(piece, location) + self.raiding.score_position(piece, location)
        survival = self.threats.get_turn_survival(piece, location, bush_risk_factor=weights.BUSH_RISK_FACTOR)
        return self.raiding.discount_by_risk(piece, score, survival)

    def score_staying(self, piece: Piece) -> float:
        """Score `piece` keeping its hex while other blocks move."""
        return self._discount_immediate_tags(piece, piece.at, self.score_turn_end(piece, piece.at))

    def score_arrival(self, piece: Piece, location: Hex, *, has_extra_move: bool = False) -> float:
        """Score ending a move on `location`. `has_extra_move` means that `piece` will move again this turn."""
        if piece.decoy:
            return self.score_turn_end(piece, location)
        if self.view.board.get_owner(location) is piece.side:
            return self.score_turn_end(piece, location) + self.guarding.score_immediate_action(piece, location)
        if location != piece.at and location == self.raiding.jail:
            return self.raiding.rescue_score + self.guarding.defence_weights[piece.at]
        if location == piece.at or location not in self.raiding.markers:
            return self._discount_immediate_tags(piece, location, self.score_turn_end(piece, location))
        flag_probability = 1 / len(self.raiding.markers)
        flag_score = self._score_continuation(replace(piece, carrying=True), location, has_extra_move=has_extra_move)
        tent_score = (
            self._score_continuation(piece, location, has_extra_move=has_extra_move) if flag_probability < 1 else 0
        )
        return (
            self._discount_immediate_tags(
                piece, location, flag_probability * flag_score + (1 - flag_probability) * tent_score
            )
            + self.raiding.discovery_score
        )

    def _score_continuation(self, piece: Piece, location: Hex, *, has_extra_move: bool) -> float:
        destinations = (
            Reachability(self.view, piece, run=True).compute_destinations([location]) if has_extra_move else {location}
        )
        return max(self.score_turn_end(piece, destination) for destination in destinations)

    def _discount_immediate_tags(self, piece: Piece, location: Hex, score: float) -> float:
        return (
            score
            if piece.decoy
            else self.raiding.discount_by_risk(piece, score, self.threats.get_immediate_survival(piece, location))
        )

    def _score_decoy(self, piece: Piece, location: Hex) -> float:
        """Score a decoy for imitating a camper or, in enemy sight, for the hidden blocks that it reveals."""
        view = self.view
        if location in view.enemy_visible_hexes:
            return weights.DECOY_TRADE * sum(
                not enemy.up and get_distance(enemy.at, location) <= SIGHT_RANGE
                for enemy in view.list_pieces(view.side.enemy)
            )
        if piece is self._defensive_decoy:
            return weights.DECOY_ADVANCE * DECOY_VALUE * min(self.guarding.get_coverage(location), DECOY_MAX_COVERAGE)
        distance_error = min(
            (
                abs(compute_costs_to(view.board, marker)[location] - DECOY_MARKER_DISTANCE)
                for marker in self.raiding.markers
            ),
            default=0,
        )
        return weights.DECOY_ADVANCE * (
            max(0, DECOY_VALUE - distance_error) + 2 * (view.board.terrain[location] is Terrain.BUSHES)
        )
