"""The command table: every keyword that a DM or button can hold. Text that matches none is an order.

A command's scope is what its handler needs: a user, a game, or a seat in a game. A keyword that is listed in several
scopes runs in the narrowest that applies.
"""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from functools import partial

from bot.features.absence import handlers as absence_handlers
from bot.features.accounts import links, preferences, privacy
from bot.features.chat import handlers as chat_handlers
from bot.features.following import handlers as following_handlers
from bot.features.gameplay import handlers as gameplay_handlers
from bot.features.gameplay import orders
from bot.features.history import game_list, turn_replay, turn_report
from bot.features.history import handlers as history_handlers
from bot.features.lobby import handlers as lobby_handlers
from bot.features.lobby import new_game
from bot.features.moderation import handlers as moderation_handlers
from bot.features.notepad import handlers as notepad_handlers
from bot.messaging.messages import ComponentContext, Request, Response
from bot.services.game_service import GameService, TransactionHandler
from bot.services.seat_context import SeatContext
from bot.services.transaction import GameTransaction
from engine.core.errors import OrderSyntaxError
from engine.core.tokenizer import MAX_ORDER_LENGTH, is_typo, tokenize_order

type UserHandler = Callable[[GameService, Request, list[str]], Awaitable[None]]
type GameHandler = Callable[[GameService, GameTransaction, Request, list[str]], Awaitable[Response]]
type PreparingHandler = Callable[[GameService, Request, int], Awaitable[TransactionHandler]]
type SeatHandler = Callable[[SeatContext, list[str]], Awaitable[Response | None]]


@dataclass(frozen=True)
class Command[H]:
    keyword: str
    handler: H
    _: KW_ONLY
    aliases: tuple[str, ...] = ()
    """Whole phrases, without arguments."""
    takes_arguments: bool = False
    is_button_only: bool = False
    """Accepted only from a button that belongs to no seat."""
    is_query: bool = False
    """It changes nothing in the game."""
    suggests_on_typo: bool = False


_HELP_ALIASES = ("commands", "orders", "help me")
_RULES_ALIASES = ("how to play", "how do i play", "how do i win", "instructions")
_BOARD_ALIASES = ("back", "map", "menu", "look", "status", "show board", "show map")
_RESIGN_ALIASES = ("quit", "give up", "surrender", "i give up", "i resign")

USER_COMMANDS: tuple[Command[UserHandler], ...] = (
    Command("games", game_list.list_own_games, aliases=("my games",)),
    Command("next", game_list.open_next_game, aliases=("next game",)),
    Command("away", absence_handlers.start_absence, takes_arguments=True),
    Command("away off", absence_handlers.end_absence, aliases=("i am back", "i m back", "im back")),
    Command("link", links.send_link),
    Command("link revoke", links.revoke_sessions),
    Command("settings", preferences.show_settings, takes_arguments=True),
    Command("unfollow", following_handlers.unfollow_game, aliases=("stop following",), takes_arguments=True),
    Command("privacy", privacy.show_policy, takes_arguments=True),
    Command("privacy export", privacy.send_export),
    Command("privacy erase", privacy.request_erasure, takes_arguments=True),
    Command("privacy erase confirmed", privacy.confirm_erasure, is_button_only=True),
    Command(
        "help", partial(gameplay_handlers.show_help_outside_game, "help"), aliases=_HELP_ALIASES, takes_arguments=True
    ),
    Command(
        "rules",
        partial(gameplay_handlers.show_help_outside_game, "rules"),
        aliases=_RULES_ALIASES,
        takes_arguments=True,
    ),
)

GAME_COMMANDS: tuple[Command[GameHandler], ...] = (
    Command("join", lobby_handlers.join_game, takes_arguments=True, is_button_only=True),
    Command("leave", lobby_handlers.leave_game, is_button_only=True),
    Command("cancel", lobby_handlers.cancel_game, is_button_only=True),
    Command("computer", lobby_handlers.add_ai_players, takes_arguments=True, is_button_only=True),
    Command("take", lobby_handlers.take_vacant_seat, takes_arguments=True, is_button_only=True),
    Command(
        "confirm",
        partial(moderation_handlers.answer_confirmation, is_confirmed=True),
        takes_arguments=True,
        is_button_only=True,
    ),
    Command(
        "withdraw",
        partial(moderation_handlers.answer_confirmation, is_confirmed=False),
        takes_arguments=True,
        is_button_only=True,
    ),
    Command("follow", following_handlers.follow_game, is_button_only=True),
    Command("rematch", new_game.request_rematch),
    Command("history", history_handlers.show_public_history, takes_arguments=True),
)

PREPARED_COMMANDS: tuple[Command[PreparingHandler], ...] = (
    Command("replay", turn_replay.prepare_replay, aliases=("replay their turn",), is_query=True),
)
"""Commands that do slow work before the game is locked."""

SEAT_COMMANDS: tuple[Command[SeatHandler], ...] = (
    Command("board", gameplay_handlers.show_board, aliases=_BOARD_ALIASES, is_query=True, suggests_on_typo=True),
    Command("board text", gameplay_handlers.describe_board, is_query=True),
    Command("legend", gameplay_handlers.show_legend, aliases=("key",), is_query=True),
    Command("more", gameplay_handlers.show_more_choices, is_query=True),
    Command("show", gameplay_handlers.show_page, takes_arguments=True, is_query=True),
    Command("help", partial(gameplay_handlers.show_help, "help"), aliases=_HELP_ALIASES, takes_arguments=True),
    Command("rules", partial(gameplay_handlers.show_help, "rules"), aliases=_RULES_ALIASES, takes_arguments=True),
    Command("log", history_handlers.show_log, is_query=True, suggests_on_typo=True),
    Command("report", turn_report.show_turn_report, takes_arguments=True, is_query=True),
    Command("record", history_handlers.send_record, is_query=True, suggests_on_typo=True),
    Command("history", history_handlers.show_seat_history, takes_arguments=True, is_query=True),
    Command("note", notepad_handlers.add_note, takes_arguments=True),
    Command("notes", notepad_handlers.show_notes, is_query=True),
    Command("notes clear", notepad_handlers.clear_notes),
    Command("standing", gameplay_handlers.set_standing_order, takes_arguments=True),
    Command("pause", gameplay_handlers.request_pause, suggests_on_typo=True),
    Command("resume", gameplay_handlers.request_resumption, suggests_on_typo=True),
    Command("concede", gameplay_handlers.request_concession, suggests_on_typo=True),
    Command("agree", partial(gameplay_handlers.answer_proposal, agreed=True), takes_arguments=True),
    Command("refuse", partial(gameplay_handlers.answer_proposal, agreed=False), takes_arguments=True),
    Command("say", chat_handlers.send_chat, takes_arguments=True),
    Command("mute", chat_handlers.mute_chat, suggests_on_typo=True),
    Command("mute opponents", chat_handlers.mute_opponents, aliases=("mute opponent",)),
    Command("unmute", chat_handlers.unmute_chat, aliases=("unmute opponents",), suggests_on_typo=True),
    Command("yes", orders.confirm_order, aliases=("y",), takes_arguments=True),
    Command("no", gameplay_handlers.show_board, aliases=("n",)),
    # `Match` implements these three, because records replay them.
    Command("undo", orders.submit_command_as_order, aliases=("oops",), suggests_on_typo=True),
    Command("draw", orders.submit_command_as_order, takes_arguments=True),
    Command("resign", orders.submit_command_as_order, aliases=_RESIGN_ALIASES, suggests_on_typo=True),
)


def find_command[H](
    commands: Iterable[Command[H]], text: str, context: ComponentContext | None = None
) -> tuple[Command[H], list[str]] | None:
    """Return the command whose alias is `text`, or else whose keyword is its longest prefix, and the arguments."""
    tokens, matches = tokenize_order(text[:MAX_ORDER_LENGTH]), []
    for command in commands:
        keyword = command.keyword.split()
        if command.is_button_only and (not context or context.seat):
            continue
        if " ".join(tokens) in command.aliases:
            return command, []
        if tokens == keyword or (command.takes_arguments and tokens[: len(keyword)] == keyword):
            matches.append((command, tokens[len(keyword) :]))
    return min(matches, key=lambda match: len(match[1]), default=None)


def reject_mistyped_command(text: str) -> None:
    """Raise `OrderSyntaxError` for a misspelt command, which a rule set would match to one of its own orders."""
    first_token = next((token for token in tokenize_order(text) if token != "please"), "")
    for command in SEAT_COMMANDS:
        if command.suggests_on_typo and is_typo(first_token, command.keyword):
            raise OrderSyntaxError(f"I could not read that. Did you mean `{command.keyword}`?")
