"""Creating practice games. Each has its own users, so that no user reaches MAX_OPEN_GAMES."""

import asyncio
import secrets
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, field

from bot.features.lobby import uploads
from bot.messaging.messages import Message, Request
from bot.models.records import GameRecord, TimeControl, User
from bot.services.game_creation import GameConfig, create_game
from bot.services.game_service import GameService
from engine.core.errors import RequestError
from engine.core.events import Seat
from engine.core.formatting import format_list
from engine.core.ruleset import AnyRuleset, Scenario
from engine.registry import RULESETS
from renders.registry import Picture

SERVER_ID = CHANNEL_ID = 1


class UploadedFile(Struct, frozen=True):
    name: str
    content: bytes = field(name="base64")


class GameSetup(Struct, frozen=True):
    rules: str
    map: str | None = None
    team_size: int | None = None
    computer: Literal["easy", "hard"] | None = None
    """If None, the page takes every seat."""
    files: tuple[UploadedFile, ...] = ()

    def get_ruleset(self) -> AnyRuleset:
        if self.rules not in RULESETS:
            raise RequestError(f"The rule sets are {format_list(list(RULESETS))}.")
        return RULESETS[self.rules]

    async def build_scenario(self) -> Scenario:
        """An uploaded map replaces `map`."""
        rules = self.get_ruleset()
        for file in self.files:
            uploads.validate_size(file.name, len(file.content))
        files = [(file.name, file.content) for file in self.files]
        return {
            **({"map": self.map} if self.map else {}),
            **await asyncio.to_thread(uploads.parse_uploads, rules, files),
            "options": rules.validate_team_size({} if self.team_size is None else {"team_size": self.team_size}),
        }


class NullPlatform:
    """Discards messages: the practice table has no channels or DMs."""

    async def open_dm(self, user_id: int) -> int:
        return user_id

    async def send_message(self, channel_id: int, message: Message, picture: Picture | None, nonce: str) -> int:
        return 0

    async def edit_message(self, channel_id: int, message_id: int, message: Message, picture: Picture | None) -> None:
        pass

    async def rename_thread(self, thread_id: int, name: str) -> None:
        pass

    async def add_thread_member(self, thread_id: int, user_id: int) -> None:
        pass

    async def has_left_server(self, server_id: int, user_id: int) -> bool:
        return False

    async def fetch_dm_history(self, channel_id: int, since: float) -> list[Request]:
        return []


async def create_practice_game(service: GameService, setup: GameSetup) -> int:
    rules, scenario = setup.get_ruleset(), await setup.build_scenario()
    _, *other_seats = rules.get_seats(scenario)
    return await _start_game(
        service, rules, scenario, dict.fromkeys(other_seats, setup.computer) if setup.computer else {}
    )


async def create_rematch(service: GameService, game: GameRecord) -> int:
    """Start the same scenario with the sides swapped."""
    if game.is_open:
        raise RequestError(f"Game #{game.id} is not over yet.")
    rules = RULESETS[game.rules]
    teams = rules.get_seats(game.scenario)
    first, second = ([seat for seat in teams if teams[seat] == team] for team in rules.team_emojis)
    ai_seats = {
        new_seat: ai_level
        for new_seat, old_seat in zip(second + first, first + second, strict=True)
        if (ai_level := game.seats[old_seat].ai_level)
    }
    return await _start_game(service, rules, game.scenario, ai_seats)


async def _start_game(service: GameService, rules: AnyRuleset, scenario: Scenario, ai_seats: Mapping[Seat, str]) -> int:
    own_seats = [seat for seat in rules.get_seats(scenario) if seat not in ai_seats]
    players = {seat: User(secrets.randbits(62), f"Player {number}") for number, seat in enumerate(own_seats, 1)}
    config = GameConfig(
        rules=rules,
        scenario=scenario,
        time_control=TimeControl(None),
        server_id=SERVER_ID,
        channel_id=CHANNEL_ID,
        creator=players[own_seats[0]],
        players=list(players.values()),
        entropy=secrets.randbits(62),
        reserved_seats=players,
        ai_seats=ai_seats,
    )
    return await create_game(service, config)
