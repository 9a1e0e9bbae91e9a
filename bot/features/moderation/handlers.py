"""The moderator's commands. Each checks the moderator's rights, and none but `peek` shows a secret."""

from collections.abc import Awaitable, Callable
from typing import Concatenate

from msgspec.structs import replace

from bot.messaging import markup
from bot.messaging.messages import ComponentContext, Message, Request, Response
from bot.messaging.render_requests import build_render_request
from bot.models import time_control
from bot.models.records import End, GameAction, LogEntry, Proposal, Rollback, ServerSettings, Verbosity
from bot.presenters import channel_messages
from bot.presenters.event_history import format_events
from bot.services import actions, permissions
from bot.services.game_service import GameService
from bot.services.transaction import GameTransaction
from bot.store import writes
from bot.store.cooperative import map_cooperatively
from bot.store.queries import Store
from engine.core.errors import RequestError, UserError
from engine.core.events import EVERYTHING, PUBLIC
from engine.core.formatting import escape_markdown, format_list
from engine.core.menus import Choice, build_button_rows
from engine.records.replay import ModeratorVerb

VERBOSITY_LABELS: frozendict[Verbosity, str] = frozendict(
    {"turns": "every turn", "highlights": "highlights", "results": "results only"}
)


def _require_moderated_game[**P](
    handler: Callable[Concatenate[Store, GameTransaction, Request, P], Awaitable[Message]],
) -> Callable[Concatenate[GameService, Request, int, P], Awaitable[None]]:
    """Run `handler` in a transaction on the given game, once the user is known to moderate its server."""

    async def run_handler(
        service: GameService, request: Request, game_id: int, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        async def build_response(transaction: GameTransaction) -> Response:
            _require_same_server(transaction, request)
            return Response(await handler(service.store, transaction, request, *args, **kwargs))

        await permissions.require_moderator(service.store, request)
        await service.run_handler(game_id, request, build_response)

    return run_handler


def _require_same_server(transaction: GameTransaction, request: Request) -> None:
    if transaction.game.server_id != request.server_id:
        raise RequestError(f"Game #{transaction.game.id} belongs to another server.")


async def list_games(service: GameService, request: Request) -> None:
    games = await service.store.list_open_server_games(await permissions.require_moderator(service.store, request))
    games.sort(
        key=lambda stored: (
            not stored.game.channel_fault,
            stored.game.stage == "lobby",
            channel_messages.get_wait_start(stored.game),
        )
    )
    lines = await map_cooperatively(
        lambda stored: channel_messages.format_game_summary(stored, for_moderator=True), games
    )
    await service.send_response(
        request, markup.build_list_message("**Open games**, the longest stalled first", lines or ["No games are open."])
    )


@_require_moderated_game
async def run_action(
    store: Store, transaction: GameTransaction, request: Request, action: GameAction, reason: str
) -> Message:
    if isinstance(action, End) and transaction.game.stage == "lobby":
        transaction.game.stage, transaction.lobby_live_mode = "cancelled", "edits"
        announcement = (
            f"🛡️ {markup.format_name(request.user)} has closed the lobby of game #{transaction.game.id}."
            f"{channel_messages.format_reason(reason)}"
        )
        transaction.channel_messages.append(Message(announcement, context=ComponentContext(transaction.game.id)))
        actions.log_action(transaction, request.user, "close the lobby", reason)
        return Message(f"✅ Game #{transaction.game.id} is cancelled.")
    proposal = Proposal(action, request.user, True, reason, transaction.turn)
    if isinstance(action, Rollback):
        return await _request_confirmation(store, transaction, proposal, action.turn)
    return Message(await _submit_proposal(store, transaction, proposal))


async def run_action_on_all(service: GameService, request: Request, action: GameAction, reason: str) -> None:
    server_id = await permissions.require_moderator(service.store, request)
    results = []
    for game, _ in await service.store.list_open_server_games(server_id):
        try:
            async with service.open_transaction(game.id) as transaction:
                results.append(
                    await _submit_proposal(
                        service.store, transaction, Proposal(action, request.user, True, reason, transaction.turn)
                    )
                )
        except UserError as error:
            results.append(f"➖ {error}")
    await service.send_response(request, markup.build_list_message("**All games**", results or ["No games are open."]))


async def _submit_proposal(store: Store, transaction: GameTransaction, proposal: Proposal) -> str:
    game_id, description = transaction.game.id, channel_messages.describe_action(proposal.action)
    if await actions.submit_proposal(store, transaction, proposal):
        return f"✅ Game #{game_id}: done ({description})."
    actions.log_action(transaction, proposal.proposer, f"ask consent to {description}", proposal.reason)
    return f"🙋 You have played in game #{game_id}, so I have asked the other side to agree first."


async def _request_confirmation(store: Store, transaction: GameTransaction, proposal: Proposal, turn: int) -> Message:
    actions.validate_action(transaction, proposal.action)
    event_count, _ = await store.get_turn_snapshot(transaction.game.id, turn)
    event_texts = format_events(
        transaction.rules,
        await store.list_event_texts_between(transaction.game.id, PUBLIC, event_count, transaction.game.event_count),
    )
    proposal.confirmed = False
    proposal_key = actions.store_proposal(transaction, proposal)
    title = (
        f"⚠️ Do you want to {channel_messages.describe_action(proposal.action)}? "
        "Pending orders will be void and later dice fresh, but players cannot forget what they have seen. "
        "Public since then:"
    )
    rows = build_button_rows(
        Choice("Roll back", f"confirm {proposal_key}", style="danger"), Choice("Leave it", f"withdraw {proposal_key}")
    )
    message = markup.build_list_message(
        title, [f"> {line}" for line in event_texts] or ["> Nothing."], newest_last=True
    )
    return replace(message, rows=rows, context=ComponentContext(transaction.game.id))


async def answer_confirmation(
    service: GameService, transaction: GameTransaction, request: Request, arguments: list[str], *, is_confirmed: bool
) -> Response:
    await permissions.require_moderator(service.store, request)
    _require_same_server(transaction, request)
    proposals = transaction.game.proposals
    key = next((key for key in proposals if [str(key)] == arguments), None)
    if not key or proposals[key].proposer.id != request.user.id or proposals[key].confirmed:
        raise RequestError("That has been settled already, or the game has moved on. Nothing has changed.")
    proposal = proposals.pop(key)
    proposal.confirmed = True
    return Response(
        Message(
            await _submit_proposal(service.store, transaction, proposal) if is_confirmed else "Nothing has changed."
        )
    )


@_require_moderated_game
async def remind_players(store: Store, transaction: GameTransaction, request: Request) -> Message:
    if transaction.game.paused or not transaction.match.awaited_seats:
        raise RequestError(f"Game #{transaction.game.id} is not waiting for anyone.")
    for seat in (
        transaction.game.players
        if transaction.match.get_status(PUBLIC).is_simultaneous
        else transaction.match.awaited_seats
    ):
        transaction.remind_seat(seat, "👋 A moderator reminds you that the game is waiting for you.")
    actions.log_action(transaction, request.user, "remind whoever is awaited")
    return Message(f"✅ I have reminded whoever game #{transaction.game.id} is waiting for.")


@_require_moderated_game
async def post_narration(store: Store, transaction: GameTransaction, request: Request, text: str) -> Message:
    narration = (
        f"📜 {escape_markdown(text)}\n-# {markup.format_name(request.user)}, narrating game #{transaction.game.id}"
    )
    transaction.channel_messages.append(Message(narration, context=ComponentContext(transaction.game.id)))
    actions.log_action(transaction, request.user, "narrate", text)
    return Message(f"✅ Posted in <#{transaction.game.channel_id}>.")


@_require_moderated_game
async def show_secret_view(store: Store, transaction: GameTransaction, request: Request, seat: str | None) -> Message:
    teams, user, viewer = transaction.match.state.teams, request.user, seat or EVERYTHING
    if transaction.match.outcome:
        raise RequestError(f"Game #{transaction.game.id} is over, and `/game history` shows anyone its secrets.")
    if transaction.game.find_team(user.id):
        raise RequestError("You have had a seat in this game, so you can never peek at it.")
    if viewer not in (*teams, EVERYTHING):
        raise RequestError(f"You can peek at {format_list([*teams, EVERYTHING], 'or')}.")
    revealed_teams = {team for other_seat, team in teams.items() if viewer in (other_seat, EVERYTHING)}
    transaction.game.peeked[user.id] = tuple(sorted({*transaction.game.peeked.get(user.id, ()), *revealed_teams}))
    description = f"peek at {'every secret' if viewer == EVERYTHING else viewer.title() + '’s board'}"
    transaction.announce_publicly(f"🛡️ {markup.format_mention(user)} steps in to {description}.")
    transaction.record_note(f"{ModeratorVerb.PEEK} at {viewer}", "moderator")
    actions.log_action(transaction, user, description)
    text = (
        f"**Game #{transaction.game.id}**, for your eyes only\n"
        f"{transaction.rules.describe_view(transaction.match.get_view(viewer))}"
    )
    return Message(text, render_request=build_render_request(transaction.match, viewer))


async def show_log(service: GameService, request: Request, game_id: int | None) -> None:
    entries = await service.store.list_log_entries(await permissions.require_moderator(service.store, request), game_id)
    lines = await map_cooperatively(_format_log_entry, entries)
    await service.send_response(
        request, markup.build_list_message("**Moderators' log**", lines or ["Nothing yet."], newest_last=True)
    )


def _format_log_entry(entry: LogEntry) -> str:
    game_label = f"#{entry.game_id} " * bool(entry.game_id)
    return (
        f"{markup.format_date_time(entry.at)} {game_label}{markup.format_name(entry.actor)}: "
        f"{entry.description}.{channel_messages.format_reason(entry.reason)}"
    )


async def update_server_settings(
    service: GameService, request: Request, update: Callable[[ServerSettings], ServerSettings]
) -> None:
    server_id = await permissions.require_moderator(service.store, request)
    old_settings = await service.store.get_server_settings(server_id)
    new_settings = update(old_settings)
    if new_settings.moderator_role != old_settings.moderator_role and not request.can_manage_server:
        raise RequestError("Choosing the moderator role takes Manage Server.")
    change_summary = "; ".join(
        line for line in _describe_settings(new_settings) if line not in _describe_settings(old_settings)
    )
    entry = LogEntry(service.now(), request.user, None, f"change the settings ({change_summary})", "")
    pending_writes = (
        [writes.save_server_settings(server_id, new_settings), writes.insert_log_entry(server_id, entry)]
        if change_summary
        else []
    )
    text = markup.join_lines("**This server's settings**", *(f"- {line}" for line in _describe_settings(new_settings)))
    await service.send_response(request, Message(text), pending_writes)


def _describe_settings(settings: ServerSettings) -> list[str]:
    moderator_role_id, starter_role_id = settings.moderator_role, settings.starter_role
    return [
        f"Moderators: Manage Server{f', and <@&{moderator_role_id}>' * bool(moderator_role_id)}",
        f"Who may start games: {f'<@&{starter_role_id}>' if starter_role_id else 'everyone'}",
        f"Channels: {format_list([f'<#{channel_id}>' for channel_id in settings.channels]) or 'any'}",
        f"A thread for each game: {'yes' if settings.threads else 'no'}",
        f"New games post: {VERBOSITY_LABELS[settings.verbosity]}",
        f"New games against the computer post: {VERBOSITY_LABELS[settings.ai_game_verbosity]}",
        f"Default pace: {time_control.describe_time_control(settings.pace or time_control.DEFAULT_TIME_CONTROL)}",
        f"Days away for each player: {settings.away_days} in any {time_control.ABSENCE_WINDOW_DAYS}",
    ]
