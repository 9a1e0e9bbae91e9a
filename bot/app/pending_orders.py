"""Orders from a user who is in several games, stored until the user says which game they are for."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.commands import PREPARED_COMMANDS, SEAT_COMMANDS, Command, find_command
from bot.app.dispatcher import MAX_ORDERS, dispatch_message
from bot.app.typed_text import split_message
from bot.messaging import markup
from bot.messaging.messages import Message, Request, Response
from bot.models.formatting import format_code
from bot.models.snapshot import StoredGame
from bot.presenters import game_overview
from bot.services.game_service import GameService
from bot.services.seat_context import SeatContext
from bot.store import writes
from bot.store.queries import PendingOrder, Store
from engine.core.errors import UserError
from engine.core.formatting import format_list
from engine.core.ruleset import AnyRuleset
from engine.core.tokenizer import MAX_ORDER_LENGTH, tokenize_order
from engine.registry import RULESETS

_COMMANDS: tuple[Command[object], ...] = (*SEAT_COMMANDS, *PREPARED_COMMANDS)
_PROMPT_KEYWORDS = ("undo", "yes")
"""The commands that, like an order, are valid only for the prompt at which they were sent."""
PENDING_TIMEOUT = 3600


async def ask_for_game(service: GameService, request: Request, games: list[StoredGame]) -> None:
    """Store the request's text if it is valid in one of `games`, and list the orders that an answer will run."""
    rulesets, parts = {RULESETS[game.rules] for game, _ in games}, split_message(request.text)
    invalid_part = next((part for part in parts if not any(_is_valid_syntax(rules, part) for rules in rulesets)), None)
    entry = PendingOrder(request.id, request.sent_at, "" if invalid_part else request.text)
    if invalid_part:
        question = f"I could not read {format_code(invalid_part, 40)}, so I have kept none of that. Which game?"
    elif _is_query(entry):
        question = "Which game is that for?"
    else:
        entries = _select_entries([*await service.store.list_pending_orders(request.user.id), entry], entry)
        question = f"Which game is that for? I have kept {_format_parts(entries)}."
    game_entries = game_overview.list_entries(games, request.user.id, service.now())
    text = markup.join_lines(
        f"{question} Tap a game, or type its number.",
        *game_overview.format_entries(game_entries),
        f"Next time, reply to that game's message or start with its number: `#{game_entries[0].game_id} end`.",
    )
    rows = game_overview.build_game_rows(game_entries, f"kept {request.id}")
    await service.send_response(
        request, Message(text, rows), [writes.mark_request_processed(request.id, request.user.id, *entry[1:])]
    )


async def record_interaction(store: Store, request: Request) -> None:
    """Store the id of an interaction that follows a question, as that of every DM is stored, for `resolve_answer`."""
    if request.reply and await store.list_pending_orders(request.user.id):
        await store.commit_writes([writes.mark_request_processed(request.id, request.user.id, request.sent_at)])


async def resolve_answer(store: Store, request: Request, question_id: str) -> tuple[Request, list[PendingOrder]]:
    """Return `request` with the text that the question named, and the stored orders in that text.

    A typed number has no `question_id`, and answers only a question that was the response to the previous request.
    """
    entries = await store.list_pending_orders(request.user.id)
    if question_id:
        question = next((entry for entry in entries if str(entry.request_id) == question_id), None)
    else:
        question = next((entry for entry in entries[-1:] if entry.sent_at > request.sent_at - PENDING_TIMEOUT), None)
        if question and await store.has_request_between(request.user.id, question.request_id, request.id):
            question = None
    selected_entries = _select_entries(entries, question) if question else []
    request = replace(request, text="\n".join(_list_parts(selected_entries)) or "board", component_context=None)
    return request, [entry for entry in selected_entries if not _is_query(entry)]


async def dispatch_entries(context: SeatContext, entries: Sequence[PendingOrder]) -> Response:
    """Run `entries`, except those that are unparsable or stale in this game, which would block the later ones."""
    rules, runnable_entries = context.transaction.rules, []
    for entry in entries:
        parts = split_message(entry.text)
        if not all(_is_valid_syntax(rules, part) for part in parts):
            context.notes.append(f"⏭️ I skipped {_format_parts([entry])}: that is no order in {rules.title}.")
        elif entry.sent_at < context.seat_record.prompted_at and any(_answers_prompt(rules, part) for part in parts):
            context.notes.append(f"⏭️ I skipped {_format_parts([entry])}: you sent that before this question was asked.")
        else:
            runnable_entries.append(entry)
    return await dispatch_message(context, _list_parts(runnable_entries) or ["board"])


def _select_entries(entries: Sequence[PendingOrder], question: PendingOrder) -> list[PendingOrder]:
    if _is_query(question):
        return [question]
    earlier_entries = entries[: entries.index(question) + 1]
    return [
        entry
        for entry in earlier_entries
        if not _is_query(entry) and entry.sent_at > question.sent_at - PENDING_TIMEOUT
    ]


def _is_query(entry: PendingOrder) -> bool:
    commands = (find_command(_COMMANDS, part) for part in split_message(entry.text))
    return all(command_match and command_match[0].is_query for command_match in commands)


def _is_valid_syntax(rules: AnyRuleset, text: str) -> bool:
    try:
        if not find_command(_COMMANDS, text) and tokenize_order(text)[0] not in rules.query_keywords:
            rules.parse_order(text)
    except UserError:
        return False
    return True


def _answers_prompt(rules: AnyRuleset, text: str) -> bool:
    if command_match := find_command(_COMMANDS, text):
        return command_match[0].keyword in _PROMPT_KEYWORDS
    return tokenize_order(text[:MAX_ORDER_LENGTH])[0] not in rules.query_keywords


def _list_parts(entries: Sequence[PendingOrder]) -> list[str]:
    return [part for entry in entries for part in split_message(entry.text)]


def _format_parts(entries: Sequence[PendingOrder]) -> str:
    return format_list([format_code(part, 40) for part in _list_parts(entries)[:MAX_ORDERS]])
