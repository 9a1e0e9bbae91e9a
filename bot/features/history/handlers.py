"""The log, turn history and game record. Until the game ends, a viewer gets only their own events."""

from msgspec.structs import replace

from bot.messaging import markup
from bot.messaging.messages import Attachment, ComponentContext, Message, Request, Response
from bot.messaging.render_requests import build_render_request
from bot.models.records import GameRecord
from bot.presenters.event_history import format_events
from bot.services.game_service import GameService
from bot.services.seat_context import SeatContext
from bot.services.transaction import GameTransaction
from bot.store.queries import Store
from engine.core.errors import OrderSyntaxError, RequestError
from engine.core.events import EVERYTHING, PUBLIC, Viewer
from engine.core.match import Match, decode_payloads
from engine.core.menus import Choice, MenuRow, build_button_rows, build_picker_rows
from engine.records.toml_format import Record, format_record

CURRENT_TURN_KEYWORD = "now"
MAX_CLUES = 10


async def show_log(context: SeatContext, arguments: list[str]) -> Response:
    store, game_id, rules, seat = context.store, context.transaction.game.id, context.transaction.rules, context.seat
    if context.match.outcome:
        texts = format_events(rules, await store.list_event_texts(game_id, EVERYTHING))
        return Response(markup.build_list_message("**The whole story**, secrets and all", texts, newest_last=True))
    payloads = decode_payloads(rules, await store.get_payloads_json(game_id, seat))
    clues = [*dict.fromkeys(payload.get_text() for payload in payloads if payload.is_informative_to(seat))][-MAX_CLUES:]
    clue_lines = ["**What you have learned**", *markup.take_last_lines(clues, markup.MAX_MESSAGE_LENGTH // 2)] * bool(
        clues
    )
    texts = format_events(rules, await store.list_event_texts(game_id, seat)) or ["Nothing yet."]
    return Response(
        markup.build_list_message(markup.join_lines(*clue_lines, "**The story so far**"), texts, newest_last=True)
    )


async def show_seat_history(context: SeatContext, arguments: list[str]) -> Response:
    return Response(await _build_history_page(context.store, context.transaction, context.seat, arguments))


async def show_public_history(
    service: GameService, transaction: GameTransaction, request: Request, arguments: list[str]
) -> Response:
    return Response(await _build_history_page(service.store, transaction, PUBLIC, arguments))


async def _build_history_page(
    store: Store, transaction: GameTransaction, requester: Viewer, tokens: list[str]
) -> Message:
    """Return the board at the start of a turn and the preceding events. `tokens` may name a turn and a viewer."""
    game, match = transaction.game, transaction.match
    viewer = next((token for token in tokens if token in match.viewers), EVERYTHING if match.outcome else requester)
    if viewer != requester and not match.outcome:
        raise RequestError("Until the game is over, you can look back only at what you saw yourself.")
    event_counts = {
        str(turn): event_count for turn, event_count in (await store.get_turn_event_counts(game.id)).items()
    } | {CURRENT_TURN_KEYWORD: game.event_count}
    turn_keys = list(event_counts)
    match [token for token in tokens if token not in (viewer, "turn", "as")]:
        case []:
            index = max(0, len(turn_keys) - 3)
        case [token] if token == CURRENT_TURN_KEYWORD:
            index = len(turn_keys) - 1
        case [token] if token.isdecimal():
            index = sum(int(turn_key) <= int(token) for turn_key in turn_keys[1:-1])
        case _:
            raise OrderSyntaxError("`history` steps back through the game, and `history 5` goes to turn 5.")
    if turn_keys[index] != CURRENT_TURN_KEYWORD:
        _, match_json = await store.get_turn_snapshot(game.id, int(turn_keys[index]))
        match = Match.decode_state(transaction.rules, game.rng, match_json)
    texts = await store.list_event_texts_between(
        game.id, viewer, event_counts[turn_keys[index - 1]] if index else 0, event_counts[turn_keys[index]]
    )
    title = markup.join_lines(
        f"### 🔎 {match.get_status(viewer).heading}", f"-# History · {_format_viewer_label(viewer)}"
    )
    message = markup.build_list_message(
        title, markup.quote_lines(format_events(transaction.rules, texts)), newest_last=True
    )
    rows = _build_navigation_rows(turn_keys, index, viewer)
    if transaction.match.outcome:
        choices = [
            Choice(_format_viewer_label(other_viewer), f"history {turn_keys[index]} {other_viewer}")
            for other_viewer in match.viewers
            if other_viewer != viewer
        ]
        rows += build_picker_rows("Through other eyes", choices)
    return replace(
        message, rows=rows, context=ComponentContext(game.id), render_request=build_render_request(match, viewer)
    )


def _format_viewer_label(viewer: Viewer) -> str:
    if viewer == EVERYTHING:
        return "Every secret"
    return f"As {'the channel' if viewer == PUBLIC else viewer.title()} saw it"


def _build_navigation_rows(turn_keys: list[str], index: int, viewer: Viewer) -> tuple[MenuRow, ...]:
    last_index = len(turn_keys) - 1
    labels = {0: "⏮", last_index: "⏭"} | {index - 1: "◀ Earlier", index + 1: "Later ▶"}
    target_indexes = [
        target_index for target_index in sorted(labels) if 0 <= target_index <= last_index and target_index != index
    ]
    return build_button_rows(
        *(
            Choice(labels[target_index], f"history {turn_keys[target_index]} {viewer}")
            for target_index in target_indexes
        )
    )


def format_seed(game: GameRecord) -> str:
    seeds = "`, then `".join(game.rng.seeds)
    return f"🎲 The seed was `{seeds}`. With the record, `flagpost replay` checks it and every roll."


async def send_record(context: SeatContext, arguments: list[str]) -> Response:
    file = await build_record_file(context.store, context.transaction)
    return Response(Message(format_seed(context.transaction.game), attachments=(file,)))


async def build_record_file(store: Store, transaction: GameTransaction) -> Attachment:
    game, outcome = transaction.game, transaction.match.outcome
    if not outcome:
        raise RequestError("The record holds every secret, so it comes once the game is over.")
    order_log = await store.list_orders(game.id)
    record = Record(
        rules=game.rules,
        rules_version=game.rules_version,
        seed=game.rng.seeds[0],
        seed_hash=game.rng.seed_hashes[0],
        mixed=game.rng.mixed,
        result=outcome.result,
        orders=tuple(f"{entry.seat or entry.source}: {entry.text}" for entry in order_log[1:]),
        rolls={index: entry.rolls for index, entry in enumerate(order_log) if entry.rolls},
    )
    return Attachment(f"game-{game.id}.toml", format_record(record, game.scenario).encode())
