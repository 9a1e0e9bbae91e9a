"""Each player's record and rating, and how a result changes them."""

from msgspec import Struct
from openskill.models import PlackettLuce

from bot.models.records import GameResult, Participant, User

_MODEL = PlackettLuce()
_INITIAL_RATING, _POINTS_PER_MU = 1000, 20


class PlayerStats(Struct):
    """Stored as JSON in `ratings.data`."""

    user: User
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    wins: int = 0
    draws: int = 0
    losses: int = 0
    unrated: int = 0
    abandoned: int = 0
    misses: int = 0

    @property
    def rated_count(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def rating(self) -> int:
        return round(_INITIAL_RATING + _POINTS_PER_MU * (self.mu - _MODEL.mu))


def apply_result(stats_by_user: dict[int, PlayerStats], result: GameResult) -> None:
    """Update `stats_by_user`, which is keyed by user id, in place. A void game changes nothing."""
    if result.result == "void":
        return
    for participant in result.participants:
        stats = stats_by_user.setdefault(participant.user.id, PlayerStats(participant.user))
        stats.user = participant.user
        stats.misses += participant.miss_count
        stats.abandoned += participant.has_left
        stats.unrated += participant.substitute or not result.rated
    starters = [participant for participant in result.participants if result.rated and not participant.substitute]
    prior_ratings = {
        starter.user.id: _MODEL.rating(stats_by_user[starter.user.id].mu, stats_by_user[starter.user.id].sigma)
        for starter in starters
    }
    # Rated one at a time, because a participant who left gets a loss regardless of the team's result.
    for participant in starters:
        stats, score = stats_by_user[participant.user.id], _get_score(participant, result)
        teammates = [
            prior_ratings[other.user.id]
            for other in starters
            if other.team == participant.team and other is not participant
        ]
        opponents = [prior_ratings[other.user.id] for other in starters if other.team != participant.team]
        skill = _MODEL.rate([[prior_ratings[participant.user.id], *teammates], opponents], scores=[score, -score])[0][0]
        stats.mu, stats.sigma = skill.mu, skill.sigma
        stats.wins += score > 0
        stats.draws += score == 0
        stats.losses += score < 0


def _get_score(participant: Participant, result: GameResult) -> int:
    return -1 if participant.has_left else {participant.team: 1, "draw": 0}.get(result.result, -1)
