"""The JSON of rule sets and games, for the home page."""

from typing import Any

from bot.models.records import GameRecord
from bot.web.access import list_own_seats
from bot.web.markdown import render_html
from engine.core.ruleset import AnyRuleset
from engine.registry import RULESETS

type Json = dict[str, Any]


def serialize_ruleset(rules: AnyRuleset) -> Json:
    summary = next(iter(rules.rule_pages.values())).partition("\n")[0]
    return {
        "name": rules.name,
        "title": rules.title,
        "blurb": render_html(summary, {}),
        "maps": rules.map_names,
        "teamSizes": rules.team_sizes,
        "uploads": [suffix for upload in rules.upload_types.values() for suffix in upload.suffixes],
    }


def serialize_game(game: GameRecord, user_id: int | None) -> Json:
    rules = RULESETS[game.rules]
    teams, map_name = rules.get_seats(game.scenario), game.scenario.get("map")
    return {
        "id": game.id,
        "title": rules.title,
        "map": map_name if map_name in rules.map_names else None,
        "began": game.created_at,
        "open": game.is_open,
        "computer": next((seat_record.ai_level for seat_record in game.seats.values() if seat_record.ai_level), None),
        "players": ", ".join(player.name for player in game.players.values()),
        "seats": [
            {"name": seat, "badge": rules.team_emojis[teams[seat]], "awaited": bool(game.seats[seat].clock)}
            for seat in list_own_seats(game, user_id)
        ],
    }
