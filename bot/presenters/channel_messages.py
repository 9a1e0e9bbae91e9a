"""Public messages about a game."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.messaging import markup
from bot.messaging.messages import ComponentContext, Message
from bot.messaging.render_requests import build_preview_request, build_render_request
from bot.models import deadlines, time_control
from bot.models.formatting import format_code, format_duration
from bot.models.records import (
    Adjust,
    Concede,
    End,
    Extend,
    GameAction,
    GameRecord,
    Pause,
    Proposal,
    Relocate,
    Replace,
    Resume,
    Rollback,
    Skip,
)
from bot.models.snapshot import GameSnapshot, StoredGame, load_match
from engine.core.events import PUBLIC, Seat, Viewer
from engine.core.formatting import escape_markdown, format_count, format_list
from engine.core.menus import Choice, MenuRow, build_button_rows
from engine.registry import RULESETS

_MY_BOARD_CHOICE = Choice("My board", "board", emoji="🗺️")
MY_BOARD_ROWS = build_button_rows(_MY_BOARD_CHOICE)
FORMER_PLAYER_NAME = "a former player"


def format_occupant(game: GameRecord, seat: Seat) -> str:
    seat_record = game.seats[seat]
    if seat_record.user:
        return markup.format_name(seat_record.user)
    if seat_record.ai_level:
        return f"the computer ({seat_record.ai_level})"
    if seat in game.reserved_seats:
        return f"*kept for {markup.format_name(game.reserved_seats[seat])}*"
    return "*open*" if game.stage == "lobby" else FORMER_PLAYER_NAME


def format_lineup(game: GameRecord) -> str:
    rules = RULESETS[game.rules]
    teams = rules.get_seats(game.scenario)

    def format_seat(seat: Seat) -> str:
        return format_occupant(game, seat) if seat == teams[seat] else f"{seat.title()} {format_occupant(game, seat)}"

    return " · ".join(
        f"{rules.team_emojis[team]} {', '.join(format_seat(seat) for seat in teams if teams[seat] == team)}"
        for team in rules.team_emojis
    )


def format_objective(game: GameRecord) -> str:
    return f"🎯 {RULESETS[game.rules].objective}"


def format_title(game: GameRecord) -> str:
    return f"### 🚩 Game #{game.id} · {RULESETS[game.rules].title}"


def list_settings(game: GameRecord) -> list[str]:
    return [time_control.describe_time_control(game.time_control), *_describe_scenario(game)]


def build_public_rows(game: GameRecord) -> tuple[MenuRow, ...]:
    follow_choices = [Choice("Follow", "follow", emoji="🔔")] if game.is_open else []
    return build_button_rows(_MY_BOARD_CHOICE, *follow_choices)


def build_lobby_message(game: GameRecord) -> Message:
    """`game` must not have started."""
    rules, header, details = RULESETS[game.rules], format_title(game), list_settings(game)
    if game.stage == "cancelled":
        return Message(
            markup.join_lines(header, "This lobby has closed."), context=ComponentContext(game.id), public=True
        )
    choices = [Choice("Join", "join", style="lead")]
    if len(game.seats) > len(rules.team_emojis):
        choices += [
            Choice(f"Join {team.title()}", f"join {team}", emoji=emoji) for team, emoji in rules.team_emojis.items()
        ]
    rows = build_button_rows(*choices, Choice("Leave", "leave"), Choice("Cancel", "cancel"))
    invitation = "Who will play? You get your own secret board by DM, and this channel follows the action."
    if game.reserved_seats:
        mentions = format_list([*map(markup.format_mention, game.reserved_seats.values())])
        invitation = f"{mentions}, {markup.format_name(game.creator)} challenges you!"
    if not game.reserved_seats or len(game.seats) > 2:
        rows += build_button_rows(
            Choice("Add computer", "computer hard", emoji="🤖"), Choice("Add easy computer", "computer easy")
        )
    details.append(f"closes {markup.format_relative_time(deadlines.get_lobby_expiry(game))}")
    text = markup.join_lines(
        header,
        format_objective(game),
        invitation,
        format_lineup(game),
        f"-# {' · '.join(details)}",
        format_seed_hash(game),
    )
    mention_ids = tuple(user.id for user in game.reserved_seats.values())
    map_preview = build_preview_request(rules, game.scenario, PUBLIC) if game.scenario.keys() - {"options"} else None
    return Message(text, rows, ComponentContext(game.id), map_preview, mention_ids=mention_ids, public=True)


def format_seed_hash(game: GameRecord) -> str:
    return f"-# 🎲 The hash of this game's seed is `{game.rng.seed_hash}`."


def _describe_scenario(game: GameRecord) -> Iterator[str]:
    for key, value in game.scenario.items():
        if key == "options":
            yield from (
                name.replace("_", " ") + f" {setting}" * (setting is not True) for name, setting in value.items()
            )
        else:
            yield (
                f"{key} {escape_markdown(value)}"
                if isinstance(value, str) and len(value) < 40
                else f"the host's own {key}"
            )


def build_update_messages(snapshot: GameSnapshot, event_texts: Sequence[str] = ()) -> list[Message]:
    """Return one message, or several if `event_texts` is too long. The last has the picture."""
    game, outcome = snapshot.game, snapshot.match.outcome
    header = f"### Game #{game.id} · {snapshot.match.get_status(PUBLIC).heading}"
    footer = "-# " + " · ".join(filter(None, (format_lineup(game), format_deadlines(snapshot))))
    event_texts = event_texts or [
        format_pause(game) if game.paused else str(outcome or format_sealed_count(snapshot) or "")
    ]
    *earlier_chunks, last_chunk = markup.chunk_lines(
        [header, *event_texts, *format_limit_lines(snapshot, PUBLIC), footer], markup.MAX_MESSAGE_LENGTH
    )
    last_message = Message(
        markup.join_lines(*last_chunk),
        build_public_rows(game),
        ComponentContext(game.id),
        build_render_request(snapshot.match, PUBLIC),
    )
    return [
        *(Message(markup.join_lines(*chunk), context=ComponentContext(game.id)) for chunk in earlier_chunks),
        last_message,
    ]


def format_limit_lines(snapshot: GameSnapshot, viewer: Viewer) -> list[str]:
    return [f"⏳ {notice}"] if (notice := snapshot.match.get_status(viewer).limit_notice) else []


def count_sealed_orders(snapshot: GameSnapshot) -> tuple[int, int]:
    """Return the counts of submitted and prompted seats in a simultaneous turn, or (0, 0), as during setup."""
    match, status = snapshot.match, snapshot.match.get_status(PUBLIC)
    prompted_seats = [seat for seat, prompt_key in match.get_prompt_keys().items() if prompt_key]
    return (
        (len(prompted_seats) - len(match.awaited_seats), len(prompted_seats))
        if status.is_simultaneous and status.turn
        else (0, 0)
    )


def format_sealed_count(snapshot: GameSnapshot) -> str | None:
    submitted_count, prompted_count = count_sealed_orders(snapshot)
    return f"📨 {submitted_count} of {prompted_count} orders are locked in." if submitted_count else None


def build_status_message(snapshot: GameSnapshot) -> Message:
    """Return the public board or lobby as a private response."""
    return (
        build_update_messages(snapshot)[-1]
        if snapshot.started_match
        else replace(build_lobby_message(snapshot.game), public=False, mention_ids=())
    )


def format_deadlines(snapshot: GameSnapshot) -> str | None:
    game = snapshot.game
    if game.paused:
        return None
    if game.shared_deadline:
        return f"Orders are due {markup.format_relative_time(game.shared_deadline)}" if snapshot.turn else None
    seat_deadlines = {
        seat: clock.deadline for seat in game.players if (clock := game.seats[seat].clock) and clock.deadline
    }
    return format_list(
        [f"{seat.title()} is due {markup.format_relative_time(deadline)}" for seat, deadline in seat_deadlines.items()]
    )


def format_pause(game: GameRecord) -> str:
    if expiry := deadlines.get_pause_expiry(game):
        return f"⏸️ The game is paused until a player says `resume`, or until {markup.format_date_time(expiry)}."
    if game.paused and game.paused.by == "removal" and game.paused.previous != "moderator":
        return "⏸️ The game is paused until I am invited back to its server, or every player says `resume`."
    return "⏸️ A moderator has paused the game. `/mod resume` restarts it."


def build_fallback_mention(game: GameRecord, user_id: int) -> Message:
    """Mention a player whose DMs are closed. The text does not depend on the undelivered message."""
    text = markup.join_lines(
        f"<@{user_id}>, have a look at game #{game.id}.",
        "-# I cannot DM you. **My board** lets you play here, privately. "
        "To play by DM, allow direct messages from this server and send me `board`.",
    )
    return Message(text, MY_BOARD_ROWS, ComponentContext(game.id), mention_ids=(user_id,))


def build_vacancy_message(game: GameRecord, seat: Seat, reason: str, invited_user_id: int | None = None) -> Message:
    choices = [Choice("Take the seat", f"take {seat}", style="lead")]
    if not invited_user_id and not game.seats[seat].ai_level:
        choices.append(Choice("Let the computer play it", f"take {seat} computer", emoji="🤖"))
    invitation = f"<@{invited_user_id}>, will you" if invited_user_id else "Will someone"
    text = f"🪑 {reason} {invitation} take over as {seat.title()} in game #{game.id}?"
    return Message(
        text,
        build_button_rows(*choices),
        ComponentContext(game.id),
        mention_ids=(invited_user_id,) if invited_user_id else (),
    )


def format_game_summary(stored: StoredGame, *, for_moderator: bool = False) -> str:
    game, match = stored.game, load_match(stored)
    parts = [f"**#{game.id}** {RULESETS[game.rules].title}", format_lineup(game), f"<#{game.channel_id}>"]
    if not match:
        parts.append("lobby open")
    elif game.paused:
        parts.append(f"paused {markup.format_relative_time(game.paused.since)}")
    elif not match.get_status(PUBLIC).turn and not for_moderator:
        parts.append("setting up")
    elif awaited := match.awaited_seats:
        status = match.get_status(PUBLIC)
        awaited_text = (
            format_count(len(awaited), "player")
            if status.is_simultaneous
            else format_list([seat.title() for seat in awaited])
        )
        stage = f"turn {status.turn}" if status.turn else "setup"
        parts.append(f"{stage}, began waiting for {awaited_text} {markup.format_relative_time(get_wait_start(game))}")
    if game.channel_fault:
        parts.append("⚠️ cannot post there")
    return " · ".join(parts)


def get_wait_start(game: GameRecord) -> float:
    if game.paused:
        return game.paused.since
    return min(
        (seat_record.clock.since for seat_record in game.seats.values() if seat_record.clock), default=game.created_at
    )


def describe_action(action: GameAction) -> str:
    """Return an infinitive phrase without its "to", such as `pause the game`."""
    match action:
        case Pause():
            return "pause the game"
        case Resume():
            return "resume the game"
        case Extend(seconds, seat):
            return f"give {seat.title() if seat else 'everyone'} {format_duration(seconds)} more"
        case Skip():
            return "play the default order now"
        case Replace(seat, substitute):
            return (
                f"offer {seat.title()}'s seat to {markup.format_mention(substitute) if substitute else 'the computer'}"
            )
        case Rollback(turn):
            return f"roll the game back to the start of {f'turn {turn}' if turn else 'the setup'}"
        case End(result):
            return {"draw": "end the game as a draw", "void": "void the game"}.get(
                result, f"award the game to {result.title()}"
            )
        case Relocate(channel_id):
            return f"move the game to <#{channel_id}>"
        case Adjust(text):
            return f"adjust {format_code(text)}"
        case Concede():
            return "concede the game"


def format_reason(reason: str) -> str:
    return f" Reason: {escape_markdown(reason)}" if reason else ""


def format_proposal_key(key: int) -> str:
    """Return the word that follows `agree` or `refuse`."""
    return str(key) if key > 0 else "concede"


def format_proposal(proposal: Proposal) -> str:
    proposer = markup.format_name(proposal.proposer) + ", as a moderator," * proposal.as_moderator
    return f"{proposer} asks to {describe_action(proposal.action)}.{format_reason(proposal.reason)}"
