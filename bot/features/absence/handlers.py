"""The `away` command. It stores absences, which `clocks.update_clocks` applies to each game."""

import re
from collections.abc import Mapping, Sequence

from bot.messaging import markup
from bot.messaging.messages import Message, Request
from bot.models.formatting import format_duration
from bot.models.time_control import ABSENCE_WINDOW_DAYS, DAY, MINUTE, parse_duration
from bot.services.game_service import GameService
from bot.store import absences
from bot.store.absences import Absence
from bot.store.database import Write
from engine.core.errors import RequestError
from engine.core.formatting import format_list
from engine.core.menus import Choice, build_button_rows

_AWAY_PREFIX_PATTERN = re.compile(r"\W*away\b\W*(?:for\b)?", re.IGNORECASE)
_RETURN_ROWS = build_button_rows(Choice("I am back", "away off"))


async def start_absence(service: GameService, request: Request, arguments: list[str]) -> None:
    """Without `arguments`, show the current absence and the remaining allowance."""
    user_id, now = request.user.id, int(service.now())
    game_ids_by_server = await _group_game_ids(service, user_id)
    if not game_ids_by_server:
        raise RequestError("You are not in a game, so there is no clock to stop.")
    history = await absences.list_absences(service.store, user_id)
    allowances = {
        server_id: await _get_remaining_allowance(service, server_id, history, now) for server_id in game_ids_by_server
    }
    if not arguments:
        return await service.send_response(request, _build_status_message(game_ids_by_server, allowances, history, now))
    duration = parse_duration(_AWAY_PREFIX_PATTERN.sub("", request.text, count=1).strip("` "))
    if not any(allowances.values()):
        raise RequestError("You have no time away left, so your clocks keep running. `pause` asks the others to wait.")
    changes, lines = [absences.end_absences(user_id, now)], []
    for server_id, allowance in allowances.items():
        labels, granted = _format_game_ids(game_ids_by_server[server_id]), min(duration, allowance)
        if not granted:
            lines.append(f"⚠️ Your clocks keep running in {labels}: you have no time away left on that server.")
            continue
        changes.append(absences.insert_absence(user_id, Absence(server_id, now, now + granted)))
        lines += [
            f"🏖️ Your clocks are stopped until {markup.format_date_time(now + granted)} in {labels}.",
            f"⚠️ That is {format_duration(granted)}, which is all that you have left on that server."
            if granted < duration
            else f"-# That leaves you {format_duration(allowance - granted)} of time away on that server.",
        ]
    await _commit_absences(service, user_id, changes)
    text = markup.join_lines(*lines, "The other players have been told. You can still play, and `away off` ends it.")
    return await service.send_response(request, Message(text, _RETURN_ROWS))


async def end_absence(service: GameService, request: Request, arguments: list[str]) -> None:
    user_id, now = request.user.id, int(service.now())
    was_away = any(absence.ends_at > now for absence in await absences.list_absences(service.store, user_id))
    await _commit_absences(service, user_id, [absences.end_absences(user_id, now)])
    text = "👋 Welcome back. Your clocks run on from where they stopped." if was_away else "You are not away."
    await service.send_response(request, Message(text, build_button_rows(Choice("My games", "games", style="lead"))))


async def _commit_absences(service: GameService, user_id: int, changes: list[Write]) -> None:
    await service.store.commit_writes(changes)
    for game, _ in await service.store.list_open_user_games(user_id):
        # Every commit calls `update_clocks`.
        async with service.open_transaction(game.id):
            pass


async def _group_game_ids(service: GameService, user_id: int) -> dict[int, list[int]]:
    game_ids_by_server: dict[int, list[int]] = {}
    for game, _ in await service.store.list_open_user_games(user_id):
        game_ids_by_server.setdefault(game.server_id, []).append(game.id)
    return game_ids_by_server


async def _get_remaining_allowance(service: GameService, server_id: int, history: Sequence[Absence], now: int) -> int:
    """Return seconds. A current absence counts only up to `now`, because a new one replaces the rest of it."""
    window_start = now - ABSENCE_WINDOW_DAYS * DAY
    used_time = sum(
        max(0, min(absence.ends_at, now) - max(absence.starts_at, window_start))
        for absence in history
        if absence.server_id == server_id
    )
    remaining_time = (await service.store.get_server_settings(server_id)).away_days * DAY - used_time
    return remaining_time if remaining_time >= MINUTE else 0


def _build_status_message(
    game_ids_by_server: Mapping[int, list[int]], allowances: Mapping[int, int], history: Sequence[Absence], now: int
) -> Message:
    ends_at = max((absence.ends_at for absence in history), default=0)
    text = markup.join_lines(
        f"🏖️ You are away until {markup.format_date_time(ends_at)}."
        if ends_at > now
        else "🏖️ `away 3d` stops your clocks for three days, in all your games.",
        *(
            f"- {_format_game_ids(game_ids)}: {format_duration(allowances[server_id])} left"
            for server_id, game_ids in game_ids_by_server.items()
        ),
        f"-# Each server allows so many days in any {ABSENCE_WINDOW_DAYS}.",
    )
    return Message(text, _RETURN_ROWS if ends_at > now else ())


def _format_game_ids(game_ids: Sequence[int]) -> str:
    return format_list([f"#{game_id}" for game_id in game_ids])
