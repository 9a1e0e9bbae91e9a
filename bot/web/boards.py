"""The JSON of one seat's board and dialogs, built only from the presenters and that seat's view and events."""

from base64 import b64encode
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.features.history.turn_replay import has_turn_replay
from bot.messaging.messages import Message
from bot.messaging.render_requests import RenderRequest, build_render_request
from bot.presenters import player_messages
from bot.presenters.event_history import format_events
from bot.store import web_boards
from bot.web.access import SeatAccess
from bot.web.commands import REVEAL_CHOICE
from bot.web.pictures import compute_digest, get_size
from bot.web.summaries import Json, serialize_game
from engine.core.menus import Buttons, MenuRow, build_button_rows
from renders.registry import get_hit_regions


async def build_board(access: SeatAccess, order_notes: Sequence[str] = ()) -> Json:
    """`version` is a digest of everything but `order_notes`, so it changes only with what the seat may know."""
    snapshot, seat, store = access.snapshot, access.seat, access.site.service.store
    game, view = snapshot.game, snapshot.match.get_view(seat)
    message = player_messages.build_board_frame(snapshot, seat, game.seats[seat].page, ()).message
    question, footer = _split_footer(message.text)
    has_replay = await has_turn_replay(store, snapshot, seat)
    is_finished_practice = access.site.is_practice and not game.is_open
    reveal_rows = build_button_rows(REVEAL_CHOICE) if is_finished_practice else ()
    notes_rows = (Buttons((player_messages.NOTES_CHOICE,), inline=True),)
    board: Json = {
        "game": serialize_game(game, access.user_id),
        "seat": seat,
        "prompt": message.context.prompt,
        "heading": f"Game #{game.id} · {snapshot.match.get_status(seat).heading}",
        "questionHtml": access.render_html(question),
        "notesHtml": [*map(access.render_html, await web_boards.list_notes(store, game.id, access.player.id))],
        "newsHtml": [*map(access.render_html, await _list_news(access))],
        "footerHtml": access.render_html(footer),
        "picture": await _describe_picture(access),
        "regions": get_hit_regions(game.rules, view),
        "actions": () if game.paused else snapshot.rules.list_board_actions(view),
        "rows": [*reveal_rows, *_remove_unavailable_choices(access, message.rows, "notes"), *notes_rows],
        "form": message.form,
        "replay": f"{access.path}/replay?turn={snapshot.turn}" if has_replay else None,
        "canRematch": is_finished_practice,
    }
    notes_html = [*board["notesHtml"], *map(access.render_html, order_notes)]
    return board | {"version": compute_digest(board), "notesHtml": notes_html}


def build_board_render_request(access: SeatAccess) -> RenderRequest:
    return build_render_request(access.snapshot.match, access.seat, access.snapshot.game.seats[access.seat].page)


async def build_dialog(access: SeatAccess, message: Message) -> Json:
    """A dialog is not stored, so its files are `data:` URLs."""
    picture = await access.site.pictures.render_picture(message.render_request) if message.render_request else None
    return {
        "html": access.render_html(message.text),
        "picture": picture and {"src": _format_data_url("image/png", picture.png), "alt": picture.alt_text},
        "rows": _remove_unavailable_choices(access, message.rows, player_messages.BACK_CHOICE.text),
        "documents": [
            {"name": file.name, "src": _format_data_url(_get_content_type(file.name), file.content), "alt": file.alt}
            for file in message.attachments
        ],
    }


async def _list_news(access: SeatAccess) -> Sequence[str]:
    """Return the event texts of the seat's DM or, if they were too long for it and cleared, the stored events."""
    snapshot, seat, store = access.snapshot, access.seat, access.site.service.store
    if texts := snapshot.game.seats[seat].recent_events:
        return texts
    start = await web_boards.get_news_start(store, snapshot.game.id, seat, snapshot.turn)
    rows = await store.list_event_texts_between(snapshot.game.id, seat, start, snapshot.game.event_count)
    return format_events(snapshot.rules, rows)


def _split_footer(text: str) -> tuple[str, str]:
    body, _, last_line = text.rpartition("\n")
    return (body, last_line) if last_line.startswith("-# ") else (text, "")


async def _describe_picture(access: SeatAccess) -> Json:
    render_request = build_board_render_request(access)
    picture = await access.site.pictures.get_picture(access.snapshot.game.id, access.seat, render_request)
    width, height = get_size(picture)
    src = f"{access.path}/picture?digest={compute_digest(render_request)}"
    return {"src": src, "alt": picture.alt_text, "width": width, "height": height}


def _remove_unavailable_choices(access: SeatAccess, rows: Iterable[MenuRow], *extra_texts: str) -> list[MenuRow]:
    # The page has its own controls for the replay and for other games.
    snapshot, unavailable_texts = access.snapshot, {"replay", "next", *extra_texts}
    if access.site.is_practice:
        unavailable_texts.add("pause")
    if len(snapshot.game.players) == len(snapshot.get_teammates(access.seat)) + 1:
        unavailable_texts.add("draw offer")
    return [
        replace(row, choices=choices)
        for row in rows
        if (choices := tuple(choice for choice in row.choices if choice.text not in unavailable_texts))
    ]


def _get_content_type(file_name: str) -> str:
    return "image/gif" if file_name.endswith(".gif") else "application/octet-stream"


def _format_data_url(content_type: str, content: bytes) -> str:
    return f"data:{content_type};base64,{b64encode(content).decode()}"
