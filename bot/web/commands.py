"""The commands that the web adapter answers itself. The practice table has no channel, clocks or other people."""

from bot.app.commands import SEAT_COMMANDS, find_command
from bot.app.web_orders import WebResult
from bot.features.history import final_report, stored_turns
from bot.messaging import markup
from bot.messaging.messages import Attachment, Message
from bot.web.access import SeatAccess
from engine.core.events import PUBLIC
from engine.core.menus import Choice
from engine.core.tokenizer import MAX_ORDER_LENGTH, tokenize_order

REVEAL_CHOICE = Choice("Watch the game", "reveal", emoji="🎬")
_PRACTICE_HELP_TEXT = """### Any game
- `board text` gives the board in words, and `legend` explains the picture
- `undo` takes back your last order, unless it revealed something
- `log` lists what you have learned and the story so far
- `note` and your text saves a private note, and `notes` reads them
- `standing` lets me answer for you
- `rules` teaches the game, and `resign` gives up

Put several orders in one line with `;`."""


async def answer_command(access: SeatAccess, text: str) -> WebResult | None:
    """Return None for text that the application handles."""
    rules, is_practice, command_match = (
        access.snapshot.rules,
        access.site.is_practice,
        find_command(SEAT_COMMANDS, text),
    )
    match command_match[0].keyword if command_match else " ".join(tokenize_order(text[:MAX_ORDER_LENGTH])):
        case "replay":
            return await _build_replay(access)
        case "reveal" if is_practice and access.snapshot.match.outcome:
            return await _build_reveal(access)
        case "help" if is_practice:
            orders_text = f"### {rules.title} · Orders\n{rules.rule_pages['Orders']}"
            return WebResult((), Message(markup.join_lines(orders_text, _PRACTICE_HELP_TEXT)))
        case "pause" if is_practice:
            return WebResult(["Practice games have no clock, so there is nothing to pause. Come back when you like."])
    return None


async def _build_replay(access: SeatAccess) -> WebResult:
    if not (gif := await access.site.pictures.get_replay(access.site.service, access.snapshot, access.seat)):
        return WebResult(["There is no turn to replay yet."])
    attachment = Attachment("turn.gif", gif, "The last turn, move by move.")
    return WebResult((), Message("**Replay**, as you saw it", attachments=(attachment,)))


async def _build_reveal(access: SeatAccess) -> WebResult:
    """The turning points and the animation, which a Discord game's channel is sent."""
    game, application = access.snapshot.game, access.site.application
    key_events = final_report.list_key_events(await stored_turns.load_turns(application.service.store, game, PUBLIC))
    text = markup.join_lines(f"### 🎬 {access.snapshot.match.outcome}", *markup.quote_lines(key_events))
    return WebResult((), Message(text, attachments=(*await application.build_game_animation(game.id),)))
