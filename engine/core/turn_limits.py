"""The default turn limit, and the tie-break that decides a game at its limit."""

from collections.abc import Mapping
from math import ceil
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from engine.core.maps import MapRows
from engine.core.ruleset import Outcome, Termination
from engine.core.sides import Side

_LIMIT_STEP = 5
_MIN_DEFAULT_LIMIT = 20
_MIN_NOTICE_ROUNDS = 5


class TieBreakScore(Struct, frozen=True):
    grab_count: int = 0
    """How many times the side has picked up the enemy's flag."""
    raid_points: int | None = 0
    """None in a view whose viewer may not know it."""


TieBreakScores = dict[Side, TieBreakScore]


class LimitOptions(Struct, forbid_unknown_fields=True):
    turn_limit: Annotated[int, Meta(ge=1)] | None = None
    """In rounds."""
    tie_break: bool = False
    """If false, a game that reaches `turn_limit` is drawn."""

    def __post_init__(self) -> None:
        if self.tie_break and not self.turn_limit:
            raise ValueError("`tie_break` requires `turn_limit`")

    def create_scores(self) -> TieBreakScores | None:
        return dict.fromkeys(Side, TieBreakScore()) if self.tie_break else None


class _Lead(NamedTuple):
    side: Side
    description: str


def build_default_options(rows: MapRows, hexes_per_round: float) -> dict[str, Any]:
    """Return the `LimitOptions` of a new game, with `turn_limit` proportional to the area of `rows`."""
    step_count = ceil(len(rows) * len(rows[0]) / hexes_per_round / _LIMIT_STEP)
    return {"turn_limit": max(_MIN_DEFAULT_LIMIT, _LIMIT_STEP * step_count), "tie_break": True}


def add_score(
    scores: TieBreakScores | None, side: Side, *, grab_count: int = 0, raid_points: int = 0
) -> TieBreakScores | None:
    """Return `scores` with the counts added for `side`, or None in a game without a tie-break."""
    if not scores:
        return None
    score = scores[side]
    assert score.raid_points is not None
    return scores | {side: TieBreakScore(score.grab_count + grab_count, score.raid_points + raid_points)}


def is_limit_near(round_number: int, round_limit: int | None) -> bool:
    """Return whether `round_number` is in the last quarter of `round_limit`, or its last `_MIN_NOTICE_ROUNDS`."""
    if not (round_number and round_limit):
        return False
    return round_limit - round_number < max(_MIN_NOTICE_ROUNDS, round_limit // 4)


def find_leader(scores: TieBreakScores | None) -> Side | None:
    """Return the side that `scores` prove to be ahead, or None."""
    return lead.side if scores and (lead := _find_lead(scores)) else None


def decide_outcome(scores: TieBreakScores | None, draw: Outcome) -> Outcome:
    """Return the outcome at the limit: the leader's win, or `draw` if there is no leader."""
    if scores and (lead := _find_lead(scores)):
        return Outcome(lead.side.value, f"ahead at the limit {lead.description}", Termination.TIE_BREAK)
    return draw


def describe_standing(scores: TieBreakScores) -> str:
    """Return a phrase short enough for an image header."""
    if lead := _find_lead(scores):
        return f"{lead.side.title()} leads {lead.description}"
    return "level on flag grabs" if _has_secret_points(scores) else "the tie-break is level"


def describe_limit(last_turn_label: str, scores: TieBreakScores) -> str:
    """Return the limit and every count in `scores`. `last_turn_label` is, for example, "round 30"."""
    leader = find_leader(scores)
    standing = f", and {leader.title()} leads the tie-break" if leader else " with a tie-break"
    grabs = ", ".join(f"{side.title()} {scores[side].grab_count}" for side in Side)
    points = ", ".join(
        f"{side.title()} {'secret' if scores[side].raid_points is None else scores[side].raid_points}" for side in Side
    )
    return f"The game ends after {last_turn_label}{standing}. Flag grabs: {grabs}. Then raid points: {points}."


def _has_secret_points(scores: TieBreakScores) -> bool:
    return any(score.raid_points is None for score in scores.values())


def _find_lead(scores: TieBreakScores) -> _Lead | None:
    criteria: dict[str, Mapping[Side, int]] = {"flag grabs": {side: scores[side].grab_count for side in Side}}
    if not _has_secret_points(scores):
        criteria["raid points"] = {side: scores[side].raid_points or 0 for side in Side}
    for name, counts in criteria.items():
        for side in Side:
            if counts[side] > counts[side.enemy]:
                return _Lead(side, f"on {name}, {counts[side]} to {counts[side.enemy]}")
    return None
