"""The slash commands available to all users."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any, Literal

import discord
from discord import Interaction, app_commands

from bot.app import router
from bot.app.application import Application
from bot.app.inbox import RequestHandler
from bot.discord.interactions import (
    Suggestions,
    build_game_suggestions,
    build_suggestions,
    handle_interaction,
    parse_game_id,
)
from bot.discord.requests import build_interaction_request, convert_user
from bot.features.accounts import preferences
from bot.features.history import game_list
from bot.features.lobby import new_game, uploads
from bot.features.ratings import leaderboard
from bot.messaging.messages import Request
from bot.models import time_control, time_zones
from bot.presenters import help_pages
from bot.runtime.tasks import log
from bot.services.game_service import GameService
from engine.core.errors import RequestError
from engine.core.maps import QUICK_MAP
from engine.registry import RULESETS

_RULESET_CHOICES = [app_commands.Choice(name=name, value=name) for name in RULESETS]
_GAME_DESCRIPTION = "Which game, if there are several"


def _bind_game(handler: RequestHandler, game: str | None) -> RequestHandler:
    return lambda service, request: handler(service, replace(request, game_id=parse_game_id(game) if game else None))


async def suggest_time_controls(_: Interaction, query: str) -> Suggestions:
    return build_suggestions([*time_control.TIME_CONTROLS, "36h", "20:00 Europe/London"], query)


async def suggest_maps(interaction: Interaction, query: str) -> Suggestions:
    map_names = RULESETS[_get_ruleset_name(interaction)].map_names
    return build_suggestions(sorted(map_names, key=lambda name: name != QUICK_MAP), query)


def build_commands(application: Application) -> list[app_commands.Command[Any, ..., None] | app_commands.Group]:
    async def suggest_visible_games(interaction: Interaction, query: str) -> Suggestions:
        return build_game_suggestions(
            await game_list.list_visible_games(application.service, build_interaction_request(interaction)), query
        )

    async def suggest_own_games(interaction: Interaction, query: str) -> Suggestions:
        return build_game_suggestions(await application.service.store.list_open_user_games(interaction.user.id), query)

    async def suggest_recent_games(interaction: Interaction, query: str) -> Suggestions:
        if not interaction.guild_id:
            return await suggest_own_games(interaction, query)
        return build_game_suggestions(
            await application.service.store.list_recent_server_games(interaction.guild_id, 100), query
        )

    async def suggest_variants(interaction: Interaction, query: str) -> Suggestions:
        prefix = query[: query.rfind(",") + 1][:60]
        names = build_suggestions(RULESETS[_get_ruleset_name(interaction)].variants, query[len(prefix) :])
        return build_suggestions((f"{prefix} {name.value}".strip() for name in names), "")

    async def suggest_topics(interaction: Interaction, query: str) -> Suggestions:
        assert interaction.command
        return build_suggestions(help_pages.get_topics(interaction.command.name, _get_ruleset_name(interaction)), query)

    async def suggest_time_zones(_: Interaction, query: str) -> Suggestions:
        return build_suggestions(time_zones.suggest_zones(query), "")

    game = app_commands.Group(name="game", description="Start and follow games")

    @game.command(name="new", description="Post a lobby for a new game")
    @app_commands.describe(
        rules="Which game to play",
        pace="live, daily, relaxed, untimed, a time for each turn (36h) or of day (20:00 Europe/London)",
        challenge="Keep the other seat for this person",
        opponent="Play the computer",
        level="How well the computer plays",
        map_name=f"Which map to play on; pick {QUICK_MAP} for a shorter game",
        turn_limit="End it after this many turns each",
        team_size="Players on each side, in a team game",
        variants="Optional rules, with commas between them",
        file="Your own map or other game file; /game files has starting points",
        second_file="Another game file",
    )
    @app_commands.rename(map_name="map")
    @app_commands.choices(rules=_RULESET_CHOICES)
    @app_commands.autocomplete(pace=suggest_time_controls, map_name=suggest_maps, variants=suggest_variants)
    async def new(
        interaction: Interaction,
        rules: str = help_pages.DEFAULT_RULES,
        pace: str | None = None,
        challenge: discord.User | None = None,
        opponent: Literal["computer"] | None = None,
        level: Literal["easy", "hard"] | None = None,
        map_name: str | None = None,
        turn_limit: app_commands.Range[int, 1, 1000] | None = None,
        team_size: int | None = None,
        variants: str = "",
        file: discord.Attachment | None = None,
        second_file: discord.Attachment | None = None,
    ) -> None:
        async def handle_request(service: GameService, request: Request) -> None:
            if challenge and challenge.bot:
                raise RequestError("Bots cannot be challenged. `opponent:computer` plays against me.")
            options = {"turn_limit": turn_limit, "team_size": team_size} | new_game.parse_variant_options(
                RULESETS[rules], variants
            )
            scenario: dict[str, Any] = {"options": {key: value for key, value in options.items() if value is not None}}
            if map_name:
                scenario["map"] = map_name.strip().lower()
            attachments = [await _download_attachment(attachment) for attachment in (file, second_file) if attachment]
            scenario |= await asyncio.to_thread(uploads.parse_uploads, RULESETS[rules], attachments)
            await new_game.create_lobby(
                service,
                request,
                rules,
                scenario,
                time_control_text=pace,
                challenged_user=convert_user(challenge) if challenge else None,
                ai_level=level or ("hard" if opponent else None),
                open_thread=partial(_open_thread, interaction),
                parent_channel_id=getattr(interaction.channel, "parent_id", None),
            )

        await handle_interaction(application, interaction, handle_request)

    @game.command(name="files", description="Download a game's maps or other files, to edit")
    @app_commands.describe(rules="Which game")
    @app_commands.choices(rules=_RULESET_CHOICES)
    async def files(interaction: Interaction, rules: str = help_pages.DEFAULT_RULES) -> None:
        await handle_interaction(application, interaction, partial(uploads.send_samples, rules=RULESETS[rules]))

    @game.command(name="list", description="The games being played here")
    async def list_games(interaction: Interaction) -> None:
        await handle_interaction(application, interaction, game_list.list_games)

    @game.command(name="status", description="How a game stands, as everyone may see it")
    @app_commands.describe(game=_GAME_DESCRIPTION)
    @app_commands.autocomplete(game=suggest_visible_games)
    async def status(interaction: Interaction, game: str | None = None) -> None:
        await handle_interaction(application, interaction, _bind_game(game_list.show_status, game))

    @game.command(name="history", description="Step back through a game; once it is over, with every secret")
    @app_commands.describe(game="Which game; left out, your own")
    @app_commands.autocomplete(game=suggest_recent_games)
    async def history(interaction: Interaction, game: str | None = None) -> None:
        await handle_interaction(application, interaction, _bind_game(router.route_request, game), text="history")

    @app_commands.command(name="board", description="Your own board, privately")
    @app_commands.describe(game=_GAME_DESCRIPTION, text="In words, for a screen reader")
    @app_commands.autocomplete(game=suggest_own_games)
    async def board(interaction: Interaction, game: str | None = None, text: bool = False) -> None:
        await handle_interaction(
            application, interaction, _bind_game(router.route_request, game), text="board text" if text else "board"
        )

    @app_commands.command(name="order", description="Give an order, privately")
    @app_commands.describe(text="The order, as you would type it in a DM", game=_GAME_DESCRIPTION)
    @app_commands.autocomplete(game=suggest_own_games)
    async def order(interaction: Interaction, text: str, game: str | None = None) -> None:
        await handle_interaction(application, interaction, _bind_game(router.route_request, game), text=text)

    @app_commands.command(name="rules", description="The rules of a game, by topic")
    @app_commands.describe(topic="What to read about", rules="Which game")
    @app_commands.choices(rules=_RULESET_CHOICES)
    @app_commands.autocomplete(topic=suggest_topics)
    async def show_rules(interaction: Interaction, topic: str = "", rules: str = "") -> None:
        await handle_interaction(application, interaction, router.route_request, text=f"rules {rules} {topic}")

    @app_commands.command(name="help", description="How to use Flagpost")
    @app_commands.describe(topic="What to read about")
    @app_commands.autocomplete(topic=suggest_topics)
    async def show_help(interaction: Interaction, topic: str = "") -> None:
        await handle_interaction(application, interaction, router.route_request, text=f"help {topic}")

    @app_commands.command(name="settings", description="Your time zone, quiet hours and reminders")
    @app_commands.describe(
        timezone="Such as Europe/Berlin",
        quiet_hours="Such as 23:00-07:00, or off",
        reminders="Whether to remind you before a deadline",
    )
    @app_commands.autocomplete(timezone=suggest_time_zones)
    async def settings(
        interaction: Interaction,
        timezone: str | None = None,
        quiet_hours: str | None = None,
        reminders: bool | None = None,
    ) -> None:
        await handle_interaction(
            application,
            interaction,
            lambda service, request: preferences.update_settings(service, request, timezone, quiet_hours, reminders),
        )

    @app_commands.command(name="stats", description="A player's ratings and record on this server")
    @app_commands.describe(player="Left out, your own", rules="Only this game")
    @app_commands.choices(rules=_RULESET_CHOICES)
    async def stats(interaction: Interaction, player: discord.User | None = None, rules: str | None = None) -> None:
        user = convert_user(player or interaction.user)
        await handle_interaction(application, interaction, partial(leaderboard.show_stats, player=user, rules=rules))

    @app_commands.command(name="leaderboard", description="This server's best players")
    @app_commands.describe(rules="Only this game")
    @app_commands.choices(rules=_RULESET_CHOICES)
    async def show_leaderboard(interaction: Interaction, rules: str | None = None) -> None:
        await handle_interaction(application, interaction, partial(leaderboard.show_leaderboard, rules=rules))

    @app_commands.command(name="privacy", description="What is kept about you: get a copy, or erase it")
    async def privacy(interaction: Interaction) -> None:
        await handle_interaction(application, interaction, router.route_request, text="privacy")

    return [game, board, order, show_rules, show_help, settings, stats, show_leaderboard, privacy]


def _get_ruleset_name(interaction: Interaction) -> str:
    name: str | None = interaction.namespace.rules
    return name if name in RULESETS else help_pages.DEFAULT_RULES


async def _open_thread(interaction: Interaction, name: str) -> int | None:
    """A game that cannot have a thread stays in its channel, and `/mod check` says why."""
    if isinstance(channel := interaction.channel, discord.TextChannel):
        thread_type = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
        try:
            return (await channel.create_thread(name=name, type=thread_type)).id
        except discord.HTTPException as error:
            log.warning("Could not open a thread in channel %d: %s", channel.id, error)
    return None


async def _download_attachment(attachment: discord.Attachment) -> tuple[str, bytes]:
    uploads.validate_size(attachment.filename, attachment.size)
    return attachment.filename, await attachment.read()
