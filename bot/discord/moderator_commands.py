"""`/mod`. It is visible to everyone, because a server's moderator role need not have Manage Server."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Literal

import discord
from discord import ChannelType, Interaction, app_commands
from msgspec.structs import replace

from bot.app.application import Application
from bot.discord import permission_check
from bot.discord.commands import suggest_time_controls
from bot.discord.interactions import (
    Suggestions,
    build_game_suggestions,
    build_suggestions,
    handle_interaction,
    parse_game_id,
)
from bot.discord.requests import build_interaction_request, convert_user
from bot.features.moderation import handlers
from bot.messaging.messages import Request
from bot.models import time_control
from bot.models.records import (
    Adjust,
    End,
    Extend,
    GameAction,
    Pause,
    Relocate,
    Replace,
    Resume,
    Rollback,
    ServerSettings,
    Skip,
    Verbosity,
)
from bot.services import permissions
from bot.services.game_service import GameService
from engine.core.errors import RequestError, UserError
from engine.core.events import Seat, Team
from engine.registry import RULESETS

Reason = app_commands.Range[str, None, 200]

_GAME_DESCRIPTION = "The game's number"
_GAME_OR_ALL_DESCRIPTION = "The game's number, or all"
_REASON_DESCRIPTION = "Why; the channel and the log are told"
_VERBOSITY_CHOICES = [
    app_commands.Choice(name=label, value=value) for value, label in handlers.VERBOSITY_LABELS.items()
]


def _normalize_seat(text: str | None) -> str | None:
    return text and text.strip().lower()


class _GameChannelTransformer(app_commands.Transformer):
    """An option for any channel in which, or in whose threads, a game can be made."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        # `discord.ForumChannel` would add the media type, which Discord's API description does not allow here.
        return [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.stage_voice, ChannelType.forum]

    async def transform(self, _: Interaction, value: app_commands.AppCommandChannel, /) -> int:
        return value.id


GameChannelId = app_commands.Transform[int, _GameChannelTransformer]


# `guild_only` would inherit the DM context from the command tree.
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class ModeratorCommands(app_commands.Group, name="mod", description="Moderate this server's games"):
    def __init__(self, application: Application) -> None:
        super().__init__()
        self._application = application

    async def _suggest_games(self, interaction: Interaction, query: str) -> Suggestions:
        store = self._application.service.store
        if not interaction.guild_id or not await permissions.is_moderator(
            store, build_interaction_request(interaction)
        ):
            return []
        return build_game_suggestions(await store.list_open_server_games(interaction.guild_id), query)

    async def _suggest_games_or_all(self, interaction: Interaction, query: str) -> Suggestions:
        games = await self._suggest_games(interaction, query)
        return [*build_suggestions(["all"], query), *games][:25]

    async def _fetch_teams(self, interaction: Interaction) -> Mapping[Seat, Team]:
        """Return the seats of the game in the interaction's `game` option."""
        with suppress(UserError):
            stored = await self._application.service.store.get_game(parse_game_id(interaction.namespace.game or ""))
            if stored and stored.game.server_id == interaction.guild_id:
                return RULESETS[stored.game.rules].get_seats(stored.game.scenario)
        return {}

    async def _suggest_seats(self, interaction: Interaction, query: str) -> Suggestions:
        return build_suggestions(await self._fetch_teams(interaction), query)

    async def _suggest_results(self, interaction: Interaction, query: str) -> Suggestions:
        return build_suggestions(
            [*dict.fromkeys((await self._fetch_teams(interaction)).values()), "draw", "void"], query
        )

    async def _run_action(
        self,
        interaction: Interaction,
        game: str,
        build_action: Callable[[], GameAction],
        reason: str,
        *,
        allows_all: bool = False,
    ) -> None:
        """`build_action` is called inside the handler, so that an invalid option gets an error response."""

        async def handle_request(service: GameService, request: Request) -> None:
            if allows_all and game.strip().lower() == "all":
                await handlers.run_action_on_all(service, request, build_action(), reason)
            else:
                await handlers.run_action(service, request, parse_game_id(game), build_action(), reason)

        await handle_interaction(self._application, interaction, handle_request)

    @app_commands.command(name="list", description="Open games, the longest stalled first")
    async def list_games(self, interaction: Interaction) -> None:
        await handle_interaction(self._application, interaction, handlers.list_games)

    @app_commands.command(name="pause", description="Stop a game's clocks and orders")
    @app_commands.describe(game=_GAME_OR_ALL_DESCRIPTION, reason=_REASON_DESCRIPTION)
    @app_commands.autocomplete(game=_suggest_games_or_all)
    async def pause(self, interaction: Interaction, game: str, reason: Reason = "") -> None:
        await self._run_action(interaction, game, Pause, reason, allows_all=True)

    @app_commands.command(name="resume", description="Restart a paused game")
    @app_commands.describe(game=_GAME_OR_ALL_DESCRIPTION, reason=_REASON_DESCRIPTION)
    @app_commands.autocomplete(game=_suggest_games_or_all)
    async def resume(self, interaction: Interaction, game: str, reason: Reason = "") -> None:
        await self._run_action(interaction, game, Resume, reason, allows_all=True)

    @app_commands.command(name="extend", description="Give more time")
    @app_commands.describe(
        game=_GAME_OR_ALL_DESCRIPTION, by="Such as 12h or 2d", seat="Only to this seat", reason=_REASON_DESCRIPTION
    )
    @app_commands.autocomplete(game=_suggest_games_or_all, seat=_suggest_seats)
    async def extend(
        self, interaction: Interaction, game: str, by: str, seat: str | None = None, reason: Reason = ""
    ) -> None:
        await self._run_action(
            interaction,
            game,
            lambda: Extend(time_control.parse_duration(by), _normalize_seat(seat)),
            reason,
            allows_all=True,
        )

    @app_commands.command(name="nudge", description="Remind whoever a game is waiting for")
    @app_commands.describe(game=_GAME_DESCRIPTION)
    @app_commands.autocomplete(game=_suggest_games)
    async def nudge(self, interaction: Interaction, game: str) -> None:
        await handle_interaction(
            self._application,
            interaction,
            lambda service, request: handlers.remind_players(service, request, parse_game_id(game)),
        )

    @app_commands.command(name="skip", description="Play the default order now for whoever is awaited")
    @app_commands.describe(game=_GAME_DESCRIPTION, reason=_REASON_DESCRIPTION)
    @app_commands.autocomplete(game=_suggest_games)
    async def skip(self, interaction: Interaction, game: str, reason: Reason = "") -> None:
        await self._run_action(interaction, game, Skip, reason)

    @app_commands.command(name="replace", description="Offer a seat to someone else")
    @app_commands.describe(
        game=_GAME_DESCRIPTION, seat="Whose seat", member="Left out, the computer takes it", reason=_REASON_DESCRIPTION
    )
    @app_commands.autocomplete(game=_suggest_games, seat=_suggest_seats)
    async def replace_player(
        self, interaction: Interaction, game: str, seat: str, member: discord.Member | None = None, reason: Reason = ""
    ) -> None:
        def build_action() -> GameAction:
            if member and member.bot:
                raise RequestError("A bot cannot take a seat. Leave `member` out to seat the computer.")
            return Replace(_normalize_seat(seat) or "", convert_user(member) if member else None)

        await self._run_action(interaction, game, build_action, reason)

    @app_commands.command(name="rollback", description="Take a game back to the start of an earlier turn")
    @app_commands.describe(game=_GAME_DESCRIPTION, turn="0 is the setup", reason=_REASON_DESCRIPTION)
    @app_commands.autocomplete(game=_suggest_games)
    async def rollback(self, interaction: Interaction, game: str, turn: int, reason: Reason = "") -> None:
        await self._run_action(interaction, game, lambda: Rollback(turn), reason)

    @app_commands.command(name="end", description="Award, draw or void a game")
    @app_commands.describe(game=_GAME_DESCRIPTION, result="The winning side, draw or void", reason=_REASON_DESCRIPTION)
    @app_commands.autocomplete(game=_suggest_games, result=_suggest_results)
    async def end(self, interaction: Interaction, game: str, result: str = "void", reason: Reason = "") -> None:
        await self._run_action(interaction, game, lambda: End(result.strip().lower()), reason)

    @app_commands.command(name="adjust", description="Make a ruling, in a game that allows them")
    @app_commands.describe(
        game=_GAME_DESCRIPTION, change="What to change; a wrong one lists the forms", reason=_REASON_DESCRIPTION
    )
    @app_commands.autocomplete(game=_suggest_games)
    async def adjust(
        self, interaction: Interaction, game: str, change: app_commands.Range[str, 1, 60], reason: Reason = ""
    ) -> None:
        await self._run_action(interaction, game, lambda: Adjust(change), reason)

    @app_commands.command(name="move", description="Have a game post in this channel from now on")
    @app_commands.describe(game=_GAME_DESCRIPTION, reason=_REASON_DESCRIPTION)
    @app_commands.autocomplete(game=_suggest_games)
    async def move(self, interaction: Interaction, game: str, reason: Reason = "") -> None:
        await self._run_action(interaction, game, lambda: Relocate(interaction.channel_id or 0), reason)

    @app_commands.command(name="peek", description="See a game's secrets; its channel is told that you did")
    @app_commands.describe(game=_GAME_DESCRIPTION, seat="Whose view; left out, everything")
    @app_commands.autocomplete(game=_suggest_games, seat=_suggest_seats)
    async def peek(self, interaction: Interaction, game: str, seat: str | None = None) -> None:
        await handle_interaction(
            self._application,
            interaction,
            lambda service, request: handlers.show_secret_view(
                service, request, parse_game_id(game), _normalize_seat(seat)
            ),
        )

    @app_commands.command(name="say", description="Narrate in a game's channel")
    @app_commands.describe(game=_GAME_DESCRIPTION, text="What to say")
    @app_commands.autocomplete(game=_suggest_games)
    async def say(self, interaction: Interaction, game: str, text: app_commands.Range[str, 1, 900]) -> None:
        await handle_interaction(
            self._application,
            interaction,
            lambda service, request: handlers.post_narration(service, request, parse_game_id(game), text),
        )

    @app_commands.command(name="log", description="Who did what, when and why")
    @app_commands.describe(game="Only this game")
    @app_commands.autocomplete(game=_suggest_games)
    async def log(self, interaction: Interaction, game: str | None = None) -> None:
        await handle_interaction(
            self._application,
            interaction,
            lambda service, request: handlers.show_log(service, request, parse_game_id(game) if game else None),
        )

    @app_commands.command(name="check", description="Find missing permissions and unreachable players")
    async def check(self, interaction: Interaction) -> None:
        await handle_interaction(
            self._application,
            interaction,
            lambda service, request: permission_check.check_permissions(service, request, interaction.guild),
        )

    @app_commands.command(name="settings", description="Show or change this server's settings")
    @app_commands.describe(
        moderator_role="A role that may use /mod",
        starter_role="Only this role may start games",
        allow_channel="Add a channel to those where games may be made",
        remove_channel="Take a channel off that list",
        threads="Open a thread for each game",
        posts="How much of a new game its channel hears",
        computer_posts="How much of a new game against the computer its channel hears",
        default_pace="The pace of games that name none",
        away_days=f"Days for which a player may stop their clocks, in any {time_control.ABSENCE_WINDOW_DAYS}",
        reset="Put one setting back as it came",
    )
    @app_commands.choices(posts=_VERBOSITY_CHOICES, computer_posts=_VERBOSITY_CHOICES)
    @app_commands.autocomplete(default_pace=suggest_time_controls)
    async def settings(
        self,
        interaction: Interaction,
        moderator_role: discord.Role | None = None,
        starter_role: discord.Role | None = None,
        allow_channel: GameChannelId | None = None,
        remove_channel: GameChannelId | None = None,
        threads: bool | None = None,
        posts: Verbosity | None = None,
        computer_posts: Verbosity | None = None,
        default_pace: str | None = None,
        away_days: app_commands.Range[int, 0, time_control.ABSENCE_WINDOW_DAYS] | None = None,
        reset: Literal["moderator_role", "starter_role", "channels"] | None = None,
    ) -> None:
        def update_settings(settings: ServerSettings) -> ServerSettings:
            match reset:
                case "moderator_role":
                    settings = replace(settings, moderator_role=None)
                case "starter_role":
                    settings = replace(settings, starter_role=None)
                case "channels":
                    settings = replace(settings, channels=())
            channels = dict.fromkeys([*settings.channels, *([allow_channel] if allow_channel else [])])
            return replace(
                settings,
                moderator_role=moderator_role.id if moderator_role else settings.moderator_role,
                starter_role=starter_role.id if starter_role else settings.starter_role,
                channels=tuple(channel_id for channel_id in channels if channel_id != remove_channel),
                threads=settings.threads if threads is None else threads,
                verbosity=posts or settings.verbosity,
                ai_game_verbosity=computer_posts or settings.ai_game_verbosity,
                pace=time_control.parse_time_control(default_pace) if default_pace else settings.pace,
                away_days=settings.away_days if away_days is None else away_days,
            )

        await handle_interaction(
            self._application,
            interaction,
            lambda service, request: handlers.update_server_settings(service, request, update_settings),
        )
