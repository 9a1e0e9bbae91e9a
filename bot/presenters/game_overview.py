"""One user's open games, most urgent first. An entry shows only public data and the user's own status."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from bot.messaging import markup
from bot.messaging.messages import ComponentContext, Message
from bot.models import deadlines
from bot.models.records import GameRecord
from bot.models.snapshot import GameSnapshot, StoredGame
from bot.presenters import channel_messages
from engine.core.events import PUBLIC, Seat
from engine.core.formatting import format_count
from engine.core.menus import Choice, MenuRow, build_button_rows

_MAX_LIST_LENGTH = 1500


class GameEntry(NamedTuple):
    game_id: int
    is_waiting: bool
    """Whether the game needs an order from the user."""
    deadline: float | None
    title: str
    status: str


def list_entries(games: Iterable[StoredGame], user_id: int, now: float) -> list[GameEntry]:
    return sort_entries(build_entry(GameSnapshot(stored, {}, now), user_id) for stored in games)


def sort_entries(entries: Iterable[GameEntry]) -> list[GameEntry]:
    return sorted(entries, key=lambda entry: (not entry.is_waiting, entry.deadline or inf, entry.game_id))


def build_entry(snapshot: GameSnapshot, user_id: int) -> GameEntry:
    game, seat = snapshot.game, snapshot.game.get_seat(user_id)
    title = f"**#{game.id}** {snapshot.rules.title}"
    if not snapshot.started_match:
        closing_time = markup.format_relative_time(deadlines.get_lobby_expiry(game))
        return GameEntry(game.id, False, None, title, f"Lobby in <#{game.channel_id}> · closes {closing_time}")
    clock, is_waiting = game.seats[seat].clock, game.is_waiting_for(seat)
    deadline = clock.deadline if clock and is_waiting else None
    if is_waiting:
        status = f"due {markup.format_relative_time(deadline)}" if deadline else "no deadline"
    else:
        status = "paused" if game.paused else "nothing to do"
    stage = snapshot.match.get_status(PUBLIC).heading.partition(" · ")[0]
    opponents = _format_opponents(game, snapshot.match.state.teams, seat)
    return GameEntry(game.id, is_waiting, deadline, f"{title} v {opponents}", f"{stage} · {status}")


def _format_opponents(game: GameRecord, teams: dict[Seat, str], seat: Seat) -> str:
    opponents = [other for other in teams if teams[other] != teams[seat]]
    named_seat = next((other for other in opponents if other in game.players), opponents[0])
    return channel_messages.format_occupant(game, named_seat) + f" +{len(opponents) - 1}" * (len(opponents) > 1)


def format_entries(entries: Sequence[GameEntry]) -> list[str]:
    """Return two lines for each entry. Those that exceed `_MAX_LIST_LENGTH` are listed by id only."""
    lines = [f"{'🔔' if entry.is_waiting else '▫️'} {entry.title}\n-# {entry.status}" for entry in entries]
    shown_lines = markup.take_last_lines(lines[::-1], _MAX_LIST_LENGTH)[::-1]
    omitted_ids = ", ".join(f"#{entry.game_id}" for entry in entries[len(shown_lines) :])
    return [*shown_lines, *([f"Also {omitted_ids}."] if omitted_ids else [])]


def build_game_rows(entries: Sequence[GameEntry], text: str) -> tuple[MenuRow, ...]:
    """Return a button for each entry, which sends `text` to its game."""
    return build_button_rows(
        *(
            Choice(f"Game #{entry.game_id}", f"#{entry.game_id} {text}", style="lead" if entry.is_waiting else "plain")
            for entry in entries
        )
    )


def build_overview_message(entries: Sequence[GameEntry]) -> Message:
    if not entries:
        return Message("**Your games**\nNone are open. `/game new` in a server starts one.")
    waiting_count = sum(entry.is_waiting for entry in entries)
    title = f"**Your games** · {waiting_count or 'none'} waiting for you"
    return Message(markup.join_lines(title, *format_entries(entries)), build_game_rows(entries, "board"))


def build_reminder_message(entries: Sequence[GameEntry], sender_game_id: int) -> Message:
    waiting_entries = [entry for entry in entries if entry.is_waiting]
    title = (
        f"⏳ A reminder: your time is running out in {format_count(len(waiting_entries), 'game')}."
        if waiting_entries
        else "⏳ These games are still waiting for others."
    )
    shown_entries = waiting_entries or entries
    return Message(
        markup.join_lines(title, *format_entries(shown_entries)),
        build_game_rows(shown_entries, "board"),
        ComponentContext(sender_game_id),
        silent=not waiting_entries,
    )
