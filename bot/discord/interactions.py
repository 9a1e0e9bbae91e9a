"""Running request handlers for interactions, and the suggestions that several commands share."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.app.application import Application
from bot.app.inbox import RequestHandler
from bot.discord.requests import Responder, build_interaction_request
from bot.models.snapshot import StoredGame
from engine.core.errors import OrderSyntaxError
from engine.registry import RULESETS

type Suggestions = list[app_commands.Choice[str]]


async def handle_interaction(
    application: Application, interaction: discord.Interaction, handler: RequestHandler, **request_fields: Any
) -> None:
    await application.run_handler(
        replace(build_interaction_request(interaction), reply=Responder(interaction), **request_fields), handler
    )


def parse_game_id(text: str) -> int:
    """`text` is arbitrary, because Discord does not enforce autocomplete suggestions."""
    if regex_match := re.match(r"\s*(?:game)?\s*#?\s*(\d{1,9})\b", text, re.IGNORECASE):
        return int(regex_match[1])
    raise OrderSyntaxError("Name a game by its number, such as `12`. `/game list` shows them.")


def build_suggestions(options: Iterable[str], query: str) -> Suggestions:
    normalized_query = query.strip().lower().replace(" ", "_")
    matches = [option for option in options if normalized_query in option.lower().replace(" ", "_")]
    return [app_commands.Choice(name=option, value=option) for option in matches[:25]]


def build_game_suggestions(games: Iterable[StoredGame], query: str) -> Suggestions:
    names = (
        f"#{game.id} {RULESETS[game.rules].title}: {', '.join(user.name for user in game.players.values())}"[:100]
        for game, _ in games
    )
    return [
        app_commands.Choice(name=choice.name, value=str(parse_game_id(choice.name)))
        for choice in build_suggestions(names, query)
    ]
