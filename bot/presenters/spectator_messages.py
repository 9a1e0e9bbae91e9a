"""What spectators see of a game besides its updates: its status card, its thread's name and followers' DMs."""

from collections.abc import Sequence

from bot.messaging import markup
from bot.messaging.messages import ComponentContext, Message
from bot.messaging.render_requests import build_render_request
from bot.models.records import GameRecord
from bot.models.snapshot import GameSnapshot
from bot.presenters import channel_messages
from engine.core.events import PUBLIC, Seat
from engine.core.menus import Choice, build_button_rows
from engine.registry import RULESETS

MAX_THREAD_NAME_LENGTH = 100


def build_status_card(snapshot: GameSnapshot) -> Message:
    """Return the lobby message or, once the game has started, the card that replaces it."""
    game = snapshot.game
    if not snapshot.started_match:
        return channel_messages.build_lobby_message(game)
    text = markup.join_lines(
        channel_messages.format_title(game),
        channel_messages.format_lineup(game),
        *_list_status_lines(snapshot),
        f"-# {' · '.join(channel_messages.list_settings(game))}",
        channel_messages.format_seed_hash(game),
    )
    render_request = build_render_request(snapshot.match, PUBLIC) if game.verbosity == "highlights" else None
    rows = channel_messages.build_public_rows(game)
    return Message(text, rows, ComponentContext(game.id), render_request, public=True)


def _list_status_lines(snapshot: GameSnapshot) -> list[str | None]:
    game, status = snapshot.game, snapshot.match.get_status(PUBLIC)
    if status.outcome:
        return [f"🏁 **{status.outcome}**", game.final_report_link and f"🎬 See every secret: {game.final_report_link}"]
    return [
        f"**{status.heading}**",
        channel_messages.format_pause(game) if game.paused else channel_messages.format_sealed_count(snapshot),
        channel_messages.format_deadlines(snapshot),
        f"The game is on in <#{game.channel_id}>. Boards go out by DM.",
    ]


def format_thread_name(game: GameRecord) -> str:
    """A thread's name is plain text, so user names are not escaped."""
    rules = RULESETS[game.rules]
    teams = rules.get_seats(game.scenario)

    def get_occupant_name(seat: Seat) -> str:
        user = game.seats[seat].user or game.reserved_seats.get(seat)
        return user.name if user else "computer" if game.seats[seat].ai_level else "?"

    lineup = " v ".join(
        ", ".join(get_occupant_name(seat) for seat in teams if teams[seat] == team) for team in rules.team_emojis
    )
    suffix = f" · {rules.title} #{game.id}"
    return markup.truncate_text(lineup, MAX_THREAD_NAME_LENGTH - markup.measure_length(suffix)) + suffix


def build_unfollow_choice(game_id: int, label: str = "Stop following") -> Choice:
    return Choice(label, f"unfollow {game_id}", emoji="🔕")


def build_follower_message(snapshot: GameSnapshot, event_texts: Sequence[str]) -> Message:
    """Of `event_texts`, only the latest that fit in one message are shown."""
    game = snapshot.game
    header = f"### 🔔 Game #{game.id} · {snapshot.match.get_status(PUBLIC).heading}"
    footer = f"-# {channel_messages.format_lineup(game)} · <#{game.channel_id}>"
    max_length = markup.MAX_MESSAGE_LENGTH - markup.measure_length(f"{header}\n{footer}")
    text = markup.join_lines(header, *markup.take_last_lines(event_texts, max_length), footer)
    rows = build_button_rows(build_unfollow_choice(game.id)) if game.is_open else ()
    return Message(text, rows, ComponentContext(game.id))
