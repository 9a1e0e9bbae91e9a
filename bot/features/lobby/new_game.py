"""Creating a lobby or a rematch."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.messaging.messages import ComponentContext, Message, Request, Response
from bot.models import time_control
from bot.models.formatting import format_code
from bot.models.records import User
from bot.presenters import channel_messages
from bot.services import permissions, seats
from bot.services.game_creation import GameConfig, create_game
from bot.services.game_service import GameService
from bot.services.transaction import GameTransaction
from engine.core.errors import InvalidScenarioError, RequestError
from engine.core.formatting import capitalise_first, escape_markdown, format_list
from engine.core.randomness import KeyedRandom
from engine.core.ruleset import AnyRuleset, Scenario
from engine.core.tokenizer import tokenize_order
from engine.registry import RULESETS


async def create_lobby(
    service: GameService,
    request: Request,
    rules: str,
    scenario: Scenario,
    *,
    time_control_text: str | None = None,
    challenged_user: User | None = None,
    ai_level: str | None = None,
    parent_channel_id: int | None = None,
    open_thread: Callable[[str], Awaitable[int | None]] | None = None,
) -> None:
    """Post a lobby with its creator seated."""
    if not request.server_id or not request.channel_id:
        raise RequestError("A game needs a channel to follow it, so use `/game new` in a server that has added me.")
    settings = await service.store.get_server_settings(request.server_id)
    permissions.require_game_channel(settings, request, parent_channel_id)
    if rules not in RULESETS:
        raise RequestError(f"The rule sets are {format_list(list(RULESETS))}.")
    if challenged_user and (ai_level or challenged_user.id == request.user.id):
        raise RequestError("Challenge one other person, or play the computer.")
    ruleset = RULESETS[rules]
    scenario = {**scenario, "options": ruleset.validate_team_size(scenario.get("options", {}))}
    try:
        ruleset.start_game(scenario, KeyedRandom("a trial"))
    except InvalidScenarioError as error:
        raise RequestError(escape_markdown(capitalise_first(f"{str(error)[:600].rstrip('.')}."))) from error
    selected_time_control = (
        time_control.parse_time_control(time_control_text)
        if time_control_text
        else settings.pace or time_control.DEFAULT_TIME_CONTROL
    )
    permissions.require_starter_role(settings, request)
    _, *other_seats = ruleset.get_seats(scenario)
    config = GameConfig(
        rules=ruleset,
        scenario=scenario,
        time_control=selected_time_control,
        server_id=request.server_id,
        channel_id=request.channel_id,
        creator=request.user,
        players=[request.user],
        entropy=request.id,
        reserved_seats={other_seats[-1]: challenged_user} if challenged_user else {},
        ai_seats=dict.fromkeys(other_seats, ai_level) if ai_level else {},
        open_thread=open_thread if settings.threads else None,
    )
    await create_game(service, config, request)


async def request_rematch(
    service: GameService, previous: GameTransaction, request: Request, arguments: list[str]
) -> Response:
    """Open the same game with the sides swapped, or join it. The lock on `previous` prevents duplicate lobbies."""
    previous_game, user = previous.game, request.user
    if request.server_id != previous_game.server_id or previous_game.stage != "finished":
        raise RequestError("Once a game is over, its channel gets a **Rematch** button.")
    if not previous_game.find_seat(user.id):
        raise RequestError("A rematch is for those who finished that game. `/game new` makes your own.")
    stored = await service.store.get_game(previous_game.rematch_id or 0)
    if not stored or stored.game.stage == "cancelled":
        permissions.require_starter_role(await service.store.get_server_settings(previous_game.server_id), request)
        previous_game.rematch_id = await create_game(service, _build_rematch_config(previous, request))
    else:
        async with service.open_transaction(stored.game.id) as transaction:
            if transaction.game.stage == "lobby" and not transaction.game.find_seat(user.id):
                transaction.lobby_live_mode = "edits"
                await seats.seat_player(service.store, transaction, user, request.id)
                await seats.start_if_full(service.store, transaction, user)
    return Response(
        Message(
            f"🔁 The rematch is game #{previous_game.rematch_id}.",
            channel_messages.MY_BOARD_ROWS,
            ComponentContext(previous_game.rematch_id or 0),
        )
    )


def _build_rematch_config(previous: GameTransaction, request: Request) -> GameConfig:
    previous_game, teams = previous.game, previous.match.state.teams
    first, second = ([seat for seat in teams if teams[seat] == team] for team in previous.rules.team_emojis)
    swapped_seats = dict(zip(second + first, (previous_game.seats[seat] for seat in first + second), strict=True))
    return GameConfig(
        rules=previous.rules,
        scenario=previous_game.scenario,
        time_control=previous_game.time_control,
        server_id=previous_game.server_id,
        channel_id=request.channel_id or previous_game.channel_id,
        creator=request.user,
        players=[request.user],
        entropy=request.id,
        reserved_seats={seat: seat_record.user for seat, seat_record in swapped_seats.items() if seat_record.user},
        ai_seats={seat: seat_record.ai_level for seat, seat_record in swapped_seats.items() if seat_record.ai_level},
    )


def parse_variant_options(rules: AnyRuleset, text: str) -> dict[str, Any]:
    """Return the options set by `text`, a comma-separated list of variant names."""
    options: dict[str, Any] = {}
    for name in filter(None, (" ".join(tokenize_order(part)) for part in text.split(","))):
        if name not in rules.variants:
            variant_names = format_list([f"`{variant}`" for variant in rules.variants]) or "none"
            raise RequestError(f"{format_code(name)} is not a variant of {rules.title}, which has {variant_names}.")
        options |= rules.variants[name]
    return options
