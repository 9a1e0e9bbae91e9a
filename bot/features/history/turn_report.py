"""Every event that a seat received in one finished turn, in pages of one message."""

from itertools import pairwise

from bot.messaging import markup
from bot.messaging.messages import Message, Response
from bot.presenters.event_history import format_events
from bot.services.seat_context import SeatContext
from engine.core.errors import OrderSyntaxError, RequestError
from engine.core.menus import Choice, build_button_rows

_MAX_PAGE_LENGTH = markup.MAX_MESSAGE_LENGTH - 100


async def show_turn_report(context: SeatContext, arguments: list[str]) -> Response:
    """`arguments` may hold a turn, by default the last finished one, and then a page number."""
    if len(arguments) > 2 or not all(argument.isdecimal() for argument in arguments):
        raise OrderSyntaxError("`report` tells the last turn in full, and `report 5` tells turn 5.")
    event_ranges = await _get_event_ranges(context)
    if not (turns := list(event_ranges)):
        raise RequestError("No turn has finished yet.")
    turn = int(arguments[0]) if arguments else turns[-1]
    if turn not in event_ranges:
        raise RequestError(f"There is no report of turn {turn}. The latest is `report {turns[-1]}`.")
    rows = await context.store.list_event_texts_between(context.transaction.game.id, context.seat, *event_ranges[turn])
    texts = format_events(context.transaction.rules, rows) or ["You heard nothing."]
    pages = markup.chunk_lines(markup.quote_lines(texts), _MAX_PAGE_LENGTH)
    page_number = int(arguments[1]) if arguments[1:] else 1
    if not 1 <= page_number <= len(pages):
        raise RequestError(f"There is no page {page_number} in the report of turn {turn}.")
    choices = [
        *(Choice("◀ Earlier", f"report {earlier_turn}") for earlier_turn in turns[: turns.index(turn)][-1:]),
        *[Choice("Read on", f"report {turn} {page_number + 1}", style="lead")] * (page_number < len(pages)),
        *(Choice("Later ▶", f"report {later_turn}") for later_turn in turns[turns.index(turn) + 1 :][:1]),
    ]
    footer = f"-# Page {page_number} of {len(pages)}" * (len(pages) > 1)
    return Response(Message(markup.join_lines(*pages[page_number - 1], footer), build_button_rows(*choices)))


async def _get_event_ranges(context: SeatContext) -> dict[int, tuple[int, int]]:
    """Return the game's event count at the start and the end of each finished turn after the setup."""
    game = context.transaction.game
    start_counts = await context.store.get_turn_event_counts(game.id)
    boundaries = [*start_counts.values(), *[game.event_count] * bool(context.match.outcome)]
    return {turn: counts for turn, counts in zip(start_counts, pairwise(boundaries), strict=False) if turn}
