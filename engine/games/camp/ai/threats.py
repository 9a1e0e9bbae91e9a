"""The probability that a raider survives the enemy's possible tag attempts."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from math import prod

from engine.core.hexes import Hex, get_distance, get_hexes_within
from engine.core.sides import Side
from engine.games.camp.ai.beliefs import CamperBelief
from engine.games.camp.ai.reachability import compute_tag_zone
from engine.games.camp.campers import CAMPERS, ESCORT_HEXES, RALLY_RANGE, Card
from engine.games.camp.terrain import Terrain
from engine.games.camp.view import Piece, View
from engine.summer.campers import Role
from engine.summer.distances import compute_costs_to

ASSUMED_ROLE = Role.SPRINTER
"""The role assumed for a camper that has never been seen."""
RALLY_PROBABILITY = 0.6
"""The probability that a defender in Rally range is rallied towards a raider."""


def get_catch_probability(raider: Role | None) -> float:
    return 1 - (CAMPERS[raider].guess_count if raider else 1) / len(Card)


class Threats:
    def __init__(
        self, view: View, beliefs: Sequence[CamperBelief], used_tag_attempts: Collection[tuple[Side, Role]]
    ) -> None:
        self.view = view
        self._enemy = view.side.enemy
        self._captain_locations = next(
            (belief.location_probabilities for belief in beliefs if belief.role is Role.CAPTAIN), {}
        )
        self._immediate_attempts: dict[Hex, list[float]] = defaultdict(list)
        self._next_turn_attempts: dict[Hex, list[float]] = defaultdict(list)
        for belief in beliefs:
            if (self._enemy, belief.role) not in used_tag_attempts:
                _add_tag_attempt(self._immediate_attempts, self._generate_immediate_zones(belief))
            _add_tag_attempt(self._next_turn_attempts, self._generate_next_turn_zones(belief))

    def get_immediate_survival(self, piece: Piece, location: Hex) -> float:
        """Return the probability of surviving the tags offered by ending a move on `location`."""
        return (
            self._compute_survival(piece, location, self._immediate_attempts)
            if location in self._immediate_attempts and not self._is_protected(piece, location)
            else 1
        )

    def get_turn_survival(self, piece: Piece, location: Hex, *, bush_risk_factor: float = 0) -> float:
        """Return the probability of surviving the enemy's next turn. In bushes, `bush_risk_factor` scales the risk."""
        survival = self._compute_survival(piece, location, self._next_turn_attempts)
        return (
            1 - bush_risk_factor * (1 - survival) if survival < 1 and self._is_protected(piece, location) else survival
        )

    def _compute_survival(self, piece: Piece, location: Hex, attempts: dict[Hex, list[float]]) -> float:
        if self.view.board.get_owner(location) is piece.side:
            return 1
        catch_probability = get_catch_probability(piece.role)
        return prod([1 - probability * catch_probability for probability in attempts.get(location, ())])

    def _is_protected(self, piece: Piece, location: Hex) -> bool:
        return piece.leaf if location == piece.at else self.view.board.terrain[location] is Terrain.BUSHES

    def _generate_immediate_zones(self, belief: CamperBelief) -> Iterator[tuple[Collection[Hex], float]]:
        for location, probability in belief.location_probabilities.items():
            piece = self.view.pieces[location]
            if self.view.board.get_owner(location) is self._enemy and not (piece.prisoner or piece.walking):
                yield get_hexes_within(location, CAMPERS[belief.role or ASSUMED_ROLE].reach), probability

    def _generate_next_turn_zones(self, belief: CamperBelief) -> Iterator[tuple[Collection[Hex], float]]:
        role, board = belief.role or ASSUMED_ROLE, self.view.board
        for location, probability in belief.location_probabilities.items():
            if origin := self._find_next_turn_origin(self.view.pieces[location]):
                mp, reach = CAMPERS[role].mp, CAMPERS[role].reach
                single_move_zone = compute_tag_zone(board, origin, mp, reach)
                captain_probability = sum(
                    location_probability
                    for other_location, location_probability in self._captain_locations.items()
                    if get_distance(location, other_location) <= 2 * RALLY_RANGE
                )
                if captain_probability and role is not Role.CAPTAIN:
                    yield (
                        compute_tag_zone(board, origin, 2 * mp, reach) - single_move_zone,
                        probability * captain_probability * RALLY_PROBABILITY,
                    )
                yield single_move_zone, probability

    def _find_next_turn_origin(self, piece: Piece) -> Hex | None:
        """Return the hex from which `piece` can move next turn, or None for a carrier or an unfinished escort."""
        side_summary = self.view.side_summaries[self._enemy]
        escort_target = side_summary.jail if piece.prisoner else side_summary.flag_home if piece.walking else None
        if not escort_target:
            return None if piece.carrying else piece.at
        return escort_target if compute_costs_to(self.view.board, escort_target)[piece.at] <= ESCORT_HEXES + 1 else None


def _add_tag_attempt(attempts: dict[Hex, list[float]], zones: Iterator[tuple[Collection[Hex], float]]) -> None:
    """Append one camper's tag probability to `attempts`, summed over `zones` because it has one attempt."""
    probabilities: dict[Hex, float] = defaultdict(float)
    for zone, probability in zones:
        for location in zone:
            probabilities[location] += probability
    for location, probability in probabilities.items():
        attempts[location].append(probability)
