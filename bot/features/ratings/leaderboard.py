"""`/stats` and `/leaderboard`, for one server."""

from msgspec.json import decode

from bot.features.ratings.calculation import PlayerStats
from bot.messaging import markup
from bot.messaging.messages import Message, Request
from bot.models.records import User
from bot.services.game_service import GameService
from bot.store import leaderboards
from engine.core.errors import RequestError
from engine.core.formatting import format_count
from engine.registry import RULESETS

MAX_RANKS, MAX_SUMMARY_RANKS = 15, 3
_MEDALS = frozendict({1: "🥇", 2: "🥈", 3: "🥉"})
_UNRATED_TEXT = (
    "-# Unrated: games begun with the computer, games over in the first round, and standing in as a substitute."
)
_LEGEND_TEXT = "-# Won–drawn–lost, and ⏰ missed deadlines."
_RECALCULATING_TEXT = "-# ⏳ I am recalculating the ratings. Ask again in a minute for the latest."


async def show_stats(service: GameService, request: Request, player: User, rules: str | None) -> None:
    server_id, ruleset_names, notice = await _load_scope(service, request, rules)
    lines = []
    for name in ruleset_names:
        if standing := await leaderboards.get_standing(service.store, server_id, name, player.id):
            stats, rank = decode(standing.data, type=PlayerStats), ""
            if stats.rated_count:
                ranked_count = await leaderboards.count_ranked(service.store, server_id, name)
                rank = f" · **{stats.rating}**, place {standing.rank} of {ranked_count}"
            lines += [f"**{RULESETS[name].title}**{rank}", f"> {_format_full_stats(stats)}"]
    if not lines and not notice:
        lines = ["No finished games here yet."]
    await service.send_response(
        request, Message(markup.join_lines(f"### 📊 {markup.format_name(player)}", *lines, _UNRATED_TEXT, notice))
    )


async def show_leaderboard(service: GameService, request: Request, rules: str | None) -> None:
    server_id, ruleset_names, notice = await _load_scope(service, request, rules)
    leaders = {
        name: top_rows
        for name in ruleset_names
        if (top_rows := await leaderboards.list_top_ratings(service.store, server_id, name, MAX_RANKS))
    }
    rank_limit = MAX_RANKS if len(leaders) == 1 else MAX_SUMMARY_RANKS
    lines = []
    for name, top_rows in leaders.items():
        stats_by_rank = {rank: decode(data, type=PlayerStats) for rank, data in enumerate(top_rows[:rank_limit], 1)}
        if all(stats.user.id != request.user.id for stats in stats_by_rank.values()):
            own_standing = await leaderboards.get_standing(service.store, server_id, name, request.user.id)
            if own_standing and (own_stats := decode(own_standing.data, type=PlayerStats)).rated_count:
                stats_by_rank[own_standing.rank] = own_stats
        lines += [f"**{RULESETS[name].title}**"] + [
            f"{_MEDALS.get(rank, f'`{rank}`')} {markup.format_name(stats.user)} **{stats.rating}** · "
            f"{_format_short_stats(stats)}"
            for rank, stats in stats_by_rank.items()
        ]
    if lines:
        lines.append(_LEGEND_TEXT + " Name the `rules` for more places." * (len(leaders) > 1))
    elif not notice:
        lines = ["No rated games here yet.", _UNRATED_TEXT]
    await service.send_response(request, Message(markup.join_lines("### 🏆 Leaderboard", *lines, notice), public=True))


async def _load_scope(service: GameService, request: Request, rules: str | None) -> tuple[int, list[str], str]:
    """Return the server id, the rule sets to show, and a notice if any of them is being recalculated."""
    if not request.server_id:
        raise RequestError("Each server has its own standings, so ask in one.")
    ruleset_names = [rules] if rules else list(RULESETS)
    is_recalculating = await leaderboards.get_recalculating_rules(service.store, request.server_id) & {*ruleset_names}
    return request.server_id, ruleset_names, _RECALCULATING_TEXT if is_recalculating else ""


def _format_short_stats(stats: PlayerStats) -> str:
    return f"{stats.wins}–{stats.draws}–{stats.losses}" + f" · ⏰ {stats.misses}" * bool(stats.misses)


def _format_full_stats(stats: PlayerStats) -> str:
    parts = (
        f"{stats.wins} won, {stats.draws} drawn, {stats.losses} lost" * bool(stats.rated_count),
        format_count(stats.unrated, "unrated game") * bool(stats.unrated),
        format_count(stats.misses, "missed deadline"),
        f"{format_count(stats.abandoned, 'seat')} abandoned" * bool(stats.abandoned),
    )
    return " · ".join(filter(None, parts))
