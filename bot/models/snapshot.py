"""A loaded game, with the read-only interface that presenters use."""

from typing import NamedTuple

from bot.models.records import GameRecord, User, UserProfile
from bot.models.time_control import ActiveHours
from engine.core.errors import RequestError
from engine.core.events import PUBLIC, Seat
from engine.core.match import Match
from engine.registry import RULESETS


class StoredGame(NamedTuple):
    game: GameRecord
    match_json: bytes | None


def load_match(stored: StoredGame) -> Match | None:
    game, match_json = stored
    return Match.decode_state(RULESETS[game.rules], game.rng, match_json) if match_json else None


class GameSnapshot:
    def __init__(self, stored: StoredGame, profiles: dict[int, UserProfile], now: float) -> None:
        self.game: GameRecord = stored.game
        self.rules = RULESETS[self.game.rules]
        self.profiles, self.now = profiles, now
        self.started_match = load_match(stored)
        """None in the lobby."""

    @property
    def match(self) -> Match:
        if not self.started_match:
            raise RequestError(f"Game #{self.game.id} {'has not started' if self.game.is_open else 'was cancelled'}.")
        return self.started_match

    @property
    def turn(self) -> int:
        return self.match.get_status(PUBLIC).turn

    def get_profile(self, seat: Seat) -> UserProfile:
        user = self.game.seats[seat].user
        return self.profiles.get(user.id, UserProfile()) if user else UserProfile()

    def get_active_hours(self, seat: Seat) -> ActiveHours:
        return ActiveHours(self.game.time_control, self.get_profile(seat).preferences)

    def get_teammates(self, seat: Seat) -> dict[Seat, User]:
        """Return the other human players on the team of `seat`."""
        teams = self.match.state.teams
        return {
            other: user for other, user in self.game.players.items() if other != seat and teams[other] == teams[seat]
        }
