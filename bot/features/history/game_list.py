"""Game lists and public game status."""

from msgspec.structs import replace

from bot.messaging import markup
from bot.messaging.messages import Request, Response
from bot.models.snapshot import StoredGame
from bot.presenters import channel_messages, game_overview, player_messages
from bot.services.game_service import GameService
from bot.services.transaction import GameTransaction
from bot.store import writes
from bot.store.cooperative import map_cooperatively


async def list_visible_games(service: GameService, request: Request) -> list[StoredGame]:
    """Return the server's open games or, in a DM, the sender's."""
    if request.server_id:
        return await service.store.list_open_server_games(request.server_id)
    return await service.store.report_open_user_games(request.user.id)


async def list_games(service: GameService, request: Request) -> None:
    if not request.server_id:
        return await list_own_games(service, request, [])
    games = await list_visible_games(service, request)
    lines = await map_cooperatively(channel_messages.format_game_summary, games) or [
        "None are open. `/game new` in a server starts one."
    ]
    return await service.send_response(request, markup.build_list_message("**Games**", lines))


async def list_own_games(service: GameService, request: Request, arguments: list[str]) -> None:
    await service.send_response(request, game_overview.build_overview_message(await _list_entries(service, request)))


async def open_next_game(service: GameService, request: Request, arguments: list[str]) -> None:
    """A silent response to a tap is a new message: the tapped board is another game's live message, and must stay."""
    entries, is_silent = await _list_entries(service, request), bool(request.component_context)
    current_game_id = request.component_context and request.component_context.game_id
    if not (
        next_entry := next((entry for entry in entries if entry.is_waiting and entry.game_id != current_game_id), None)
    ):
        overview = game_overview.build_overview_message(entries)
        return await service.send_response(request, replace(overview, silent=is_silent))

    async def show_board(transaction: GameTransaction) -> Response:
        if not (seat := transaction.game.find_seat(request.user.id)):
            return Response()
        seat_record = transaction.game.seats[seat]
        seat_record.page = ""
        if not request.reply:
            transaction.pending_writes.append(writes.clear_pending_orders(request.user.id))
        board = player_messages.build_board_frame(transaction, seat, "", ()).build_message(seat_record.recent_events)
        return Response(replace(board, silent=is_silent))

    return await service.run_handler(next_entry.game_id, request, show_board)


async def _list_entries(service: GameService, request: Request) -> list[game_overview.GameEntry]:
    games = await service.store.list_open_user_games(request.user.id)
    return game_overview.list_entries(games, request.user.id, service.now())


async def show_status(service: GameService, request: Request) -> None:
    """Show the public state of `request.game_id`, or of the only visible game; otherwise list the games."""
    game_id = request.game_id
    if not game_id:
        games = await list_visible_games(service, request)
        games = [stored for stored in games if stored.game.channel_id == request.channel_id] or games
        if len(games) != 1:
            return await list_games(service, request)
        game_id = games[0].game.id

    async def show_public_state(transaction: GameTransaction) -> Response:
        return Response(channel_messages.build_status_message(transaction))

    return await service.run_handler(game_id, request, show_public_state)
