"""Infers hidden enemy state from the events visible to one side."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from engine.core.events import EventPayload
from engine.core.hexes import Hex
from engine.core.sides import Side
from engine.games.camp.events import BrokeCover, Duelled, Hid, TagAttempted
from engine.games.camp.view import View
from engine.summer.campers import Role
from engine.summer.events import Jailbreak, Moved, ShellGamePlayed, Spotted, TurnBegan, WallOpened

_TRACKED_PAYLOAD_TYPES = frozenset({BrokeCover, Hid, Jailbreak, Moved, Spotted, WallOpened, ShellGamePlayed})

type _RoleProbabilities = dict[Role | None, float]
"""Probability by role, with None for a decoy. The remainder to 1 is the probability of a never-seen block."""


class CamperBelief(NamedTuple):
    """The estimated location of one enemy camper."""

    role: Role | None
    """None if the camper has never been seen."""
    location_probabilities: dict[Hex, float]


def compute_beliefs(view: View, payloads: Sequence[EventPayload]) -> list[CamperBelief]:
    enemy = view.side.enemy
    blocks, side_summary = view.list_pieces(enemy), view.side_summaries[enemy]
    beliefs = [CamperBelief(piece.role, {piece.at: 1}) for piece in blocks if piece.up]
    accounted = {
        *side_summary.jailed,
        *(piece.role for piece in blocks),
        *(piece.prisoner for piece in view.list_pieces(view.side)),
    }
    hidden = {piece.at: piece for piece in blocks if not piece.up and not piece.decoy}
    distributions = _track_hidden_blocks(enemy, payloads)
    unseen_weights = {location: 1 - sum(distributions.get(location, {}).values()) for location in hidden}
    for role in [*(role for role in side_summary.roster if role not in accounted), *[None] * side_summary.unknown]:
        tracked_weights = {location: distributions.get(location, {}).get(role, 0) for location in hidden if role}
        weights = tracked_weights if any(tracked_weights.values()) else unseen_weights
        # A block that Sniff Out found to be real gets most of the probability.
        weights = {
            location: weight * (8 if hidden[location].decoy is False else 1)
            for location, weight in weights.items()
            if weight > 1e-6
        }
        if total := sum(weights.values()):
            beliefs.append(CamperBelief(role, {location: weight / total for location, weight in weights.items()}))
    return beliefs


def _track_hidden_blocks(side: Side, payloads: Sequence[EventPayload]) -> dict[Hex, _RoleProbabilities]:
    distributions: dict[Hex, _RoleProbabilities] = {}
    for payload in payloads:
        if type(payload) not in _TRACKED_PAYLOAD_TYPES or getattr(payload, "side", None) is not side:
            continue
        match payload:
            case Moved(path=path) | WallOpened(path=path):
                if path[0] in distributions:
                    distributions[path[-1]] = distributions.pop(path[0])
            case BrokeCover(role=role, at=location) | Spotted(role=role, at=location):
                distributions.pop(location, None)
                for probabilities in distributions.values():
                    if role and role in probabilities:
                        probabilities[None] = probabilities.get(None, 0) + probabilities.pop(role)
            case Hid(role=role, at=location, split=split):
                distributions[location] = {role: 1}
                if split:
                    distributions[split] = {None: 1}
                    _average_probabilities(distributions, location, split)
            case ShellGamePlayed(first_hex=first, second_hex=second):
                _average_probabilities(distributions, first, second)
            case Jailbreak(rescuer=rescuer, freed=freed, landed=landed):
                distributions |= {location: dict.fromkeys((rescuer, *freed), 1 / len(landed)) for location in landed}
    return distributions


def _average_probabilities(distributions: dict[Hex, _RoleProbabilities], first: Hex, second: Hex) -> None:
    first_distribution, second_distribution = distributions.get(first, {}), distributions.get(second, {})
    distributions[first] = {
        role: (first_distribution.get(role, 0) + second_distribution.get(role, 0)) / 2
        for role in first_distribution | second_distribution
    }
    distributions[second] = dict(distributions[first])


def get_used_tag_attempts(payloads: Sequence[EventPayload]) -> set[tuple[Side, Role]]:
    """Return the defenders that have attempted a tag this turn."""
    this_turn = takewhile(lambda payload: not isinstance(payload, TurnBegan), reversed(payloads))
    return {(payload.side, payload.defender) for payload in this_turn if isinstance(payload, TagAttempted)}


def count_quiet_turns(payloads: Sequence[EventPayload]) -> int:
    """Return the number of turns begun since the last duel or jailbreak."""
    quiet_payloads = takewhile(lambda payload: not isinstance(payload, Duelled | Jailbreak), reversed(payloads))
    return sum(isinstance(payload, TurnBegan) for payload in quiet_payloads)
