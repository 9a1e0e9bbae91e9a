"""A game turn by turn, for the scrubber. Until the game ends, the only viewer is the requesting seat."""

import asyncio

from bot.features.history.handlers import CURRENT_TURN_KEYWORD
from bot.messaging.render_requests import RenderRequest, build_render_request
from bot.presenters.event_history import format_events
from bot.store import web_boards
from bot.web.access import SeatAccess
from bot.web.pictures import compute_digest
from bot.web.summaries import Json
from engine.core.errors import RequestError
from engine.core.events import EVERYTHING, Viewer
from engine.core.match import Match


def _list_viewers(access: SeatAccess) -> tuple[Viewer, ...]:
    match = access.snapshot.match
    return match.viewers if match.outcome else (access.seat,)


def select_viewer(access: SeatAccess, requested_viewer: str | None) -> Viewer:
    viewer = requested_viewer or (EVERYTHING if access.snapshot.match.outcome else access.seat)
    if viewer not in _list_viewers(access):
        raise RequestError(f"In this game you can look back only as {', '.join(_list_viewers(access))}.")
    return viewer


async def build_history(access: SeatAccess, viewer: Viewer) -> Json:
    snapshot, store = access.snapshot, access.site.service.store
    game = snapshot.game

    def describe_step(turn: int | str, match_json: str) -> Json:
        match = Match.decode_state(snapshot.rules, game.rng, match_json)
        heading, digest = match.get_status(viewer).heading, compute_digest(build_render_request(match, viewer))
        src = f"{access.path}/history/{turn}?viewer={viewer}&digest={digest}"
        return {"label": heading, "picture": {"src": src, "alt": f"The board: {heading}"}}

    turns: list[tuple[int | str, int, str]] = [*await web_boards.list_turn_snapshots(store, game.id)]
    turns.append((CURRENT_TURN_KEYWORD, game.event_count, snapshot.match.encode_state().decode()))
    steps, previous_count = [], 0
    for turn, event_count, match_json in turns:
        events = await store.list_event_texts_between(game.id, viewer, previous_count, event_count)
        step = await asyncio.to_thread(describe_step, turn, match_json)
        steps.append(step | {"eventsHtml": [*map(access.render_html, format_events(snapshot.rules, events))]})
        previous_count = event_count
    return {"viewers": _list_viewers(access), "viewer": viewer, "steps": steps}


async def build_step_render_request(access: SeatAccess, viewer: Viewer, turn: str) -> RenderRequest:
    """`turn` is a turn number or CURRENT_TURN_KEYWORD."""
    snapshot = access.snapshot
    if turn == CURRENT_TURN_KEYWORD:
        return build_render_request(snapshot.match, viewer)
    _, match_json = await access.site.service.store.get_turn_snapshot(snapshot.game.id, int(turn))
    return build_render_request(Match.decode_state(snapshot.rules, snapshot.game.rng, match_json), viewer)
