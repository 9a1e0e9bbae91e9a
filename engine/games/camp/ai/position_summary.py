"""One side's estimate of the position."""

from collections.abc import Sequence

from engine.core.events import EventPayload
from engine.core.sides import Side
from engine.games.camp.ai import beliefs, weights
from engine.games.camp.ai.threats import Threats
from engine.games.camp.view import View
from engine.summer.campers import Role


class PositionSummary:
    def __init__(self, view: View, payloads: Sequence[EventPayload]) -> None:
        self.view, self.board, self.side = view, view.board, view.side
        self.campers = [piece for piece in view.list_pieces(self.side) if piece.role]
        self.beliefs = beliefs.compute_beliefs(view, payloads)
        self.enemy_locations = [
            (belief.role, location, probability)
            for belief in self.beliefs
            for location, probability in belief.location_probabilities.items()
        ]
        self.used_tag_attempts = beliefs.get_used_tag_attempts(payloads)
        self.threats = Threats(view, self.beliefs, self.used_tag_attempts)
        quiet_turn_count = beliefs.count_quiet_turns(payloads)
        self.aggression = (
            1 + (view.turn / weights.AGGRESSION_TURN_SCALE) ** 2 + quiet_turn_count / weights.AGGRESSION_QUIET_SCALE
        )
        """Multiplies raid scores and divides defence scores."""
        self.risk_tolerance = (
            1 + (quiet_turn_count / weights.RISK_QUIET_SCALE * view.turn / weights.AGGRESSION_TURN_SCALE) ** 2
        )
        """The number of tag attempts treated as one; it grows to break a stalemate."""

    def get_capture_cost(self, side: Side, role: Role | None) -> float:
        """Return the cost to `side` of losing the camper with `role`."""
        free_count = len(self.campers if side is self.side else self.beliefs)
        base_cost = {1: weights.LAST_CAPTURE_COST, 2: weights.SECOND_LAST_CAPTURE_COST}.get(
            free_count, weights.CAPTURE_COST
        )
        return base_cost + weights.CAPTAIN_CAPTURE_COST * (role is Role.CAPTAIN)


def discount_by_distance(score: float, mp: int) -> float:
    """Discount `score` exponentially for each of `mp` excess movement points."""
    return score * weights.DISTANCE_DISCOUNT**mp if mp > 0 else score
