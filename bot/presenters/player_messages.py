"""A player's live message, built only from their view, their `SeatRecord` and public data."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.messaging import markup
from bot.messaging.messages import ComponentContext, Message
from bot.messaging.render_requests import build_render_request
from bot.models.records import SeatRecord, UnconfirmedOrders
from bot.models.snapshot import GameSnapshot
from bot.presenters import channel_messages
from engine.core.events import PUBLIC, Seat
from engine.core.formatting import format_list
from engine.core.menus import CONFIRM_LABEL, Buttons, Choice, Form, Menu, MenuRow, Picker, build_button_rows
from engine.core.tokenizer import tokenize_order

NOT_AN_ORDER_NOTE = (
    "👋 I only understand orders, so nothing has changed. Tap a choice below, or say `help` to type one."
)
_MAX_BODY_LENGTH = markup.MAX_MESSAGE_LENGTH - 50
_MAX_EXTRAS = 5
BACK_CHOICE = Choice("Back", "board")
_RULES_CHOICE = Choice("How to play", "rules", emoji="📖")
_REPLAY_CHOICE = Choice("Replay their turn", "replay", emoji="▶️")
NOTES_CHOICE = Choice("Notes", "notes", emoji="📝")
_NEXT_GAME_CHOICE = Choice("Next game", "next", emoji="⏭️")
_STANDING_ORDERS_CHOICE = Choice("Standing orders", "standing")


class BoardFrame(NamedTuple):
    """A board without its event texts, which go between `header` and the text of `message`."""

    header: str
    message: Message
    result_text: str
    """Omitted from the event texts, because the result replaces the prompt."""

    def can_fit(self, event_texts: Sequence[str]) -> bool:
        lines, shown_lines = self._select_lines(event_texts)
        return lines == shown_lines

    def build_message(self, event_texts: Sequence[str]) -> Message:
        lines, shown_lines = self._select_lines(event_texts)
        truncation_note = "-# Earlier events are in `log`." * (len(shown_lines) < len(lines))
        text = markup.join_lines(self.header, truncation_note, *shown_lines) + "\n" * (1 + bool(shown_lines))
        return replace(self.message, text=text + self.message.text)

    def _select_lines(self, event_texts: Sequence[str]) -> tuple[list[str], list[str]]:
        lines = markup.quote_lines([text for text in event_texts if text != self.result_text])
        return lines, markup.take_last_lines(
            lines, _MAX_BODY_LENGTH - markup.measure_length(self.header + self.message.text)
        )


def build_event_messages(game_id: int, event_texts: Sequence[str]) -> list[Message]:
    """Group `event_texts` that are too long for a board into messages that precede it."""
    chunks = markup.chunk_lines(event_texts, _MAX_BODY_LENGTH)
    return [
        Message(markup.join_lines(f"-# Game #{game_id}", *chunk), context=ComponentContext(game_id), silent=True)
        for chunk in chunks
    ]


def build_board_frame(snapshot: GameSnapshot, seat: Seat, page: str, notes: Sequence[str]) -> BoardFrame:
    game, match = snapshot.game, snapshot.match
    menu, extra_choices = _build_menu(snapshot, seat, page, offers_rules=NOT_AN_ORDER_NOTE in notes)
    team = match.state.teams[seat]
    seat_label = (
        f"{snapshot.rules.team_emojis[team]} {seat.title()} ·" if seat != team else snapshot.rules.team_emojis[team]
    )
    header = f"### {seat_label} Game #{game.id} · {match.get_status(seat).heading}"
    if _RULES_CHOICE in extra_choices:
        header = markup.join_lines(header, channel_messages.format_objective(game))
    header = markup.join_lines(header, *channel_messages.format_limit_lines(snapshot, seat))
    proposal_lines = [
        f"🙋 {channel_messages.format_proposal(game.proposals[key])} Say `agree` or `refuse`."
        for key in game.list_open_proposals(seat)[:1]
    ]
    message = Message(
        markup.join_lines(*notes, *proposal_lines, menu.text, _format_footer(snapshot, seat)),
        (
            *map(_convert_page_links, menu.rows),
            *([Buttons(tuple(extra_choices), inline=True)] if extra_choices else []),
        ),
        build_component_context(snapshot, seat),
        build_render_request(match, seat, page),
        form=_restore_refused_values(game.seats[seat], menu.form),
    )
    return BoardFrame(header, message, f"🏁 {match.outcome}")


def _restore_refused_values(seat_record: SeatRecord, form: Form | None) -> Form | None:
    if not form or len(values := seat_record.refused_forms.get(form.verb, ())) != len(form.fields):
        return form
    fields = (replace(field, default=value) for field, value in zip(form.fields, values, strict=True))
    return replace(form, fields=tuple(fields))


def build_component_context(snapshot: GameSnapshot, seat: Seat) -> ComponentContext:
    return ComponentContext(snapshot.game.id, seat, snapshot.match.state.prompt_numbers[seat])


def build_info_message(snapshot: GameSnapshot, seat: Seat, message: Message) -> Message:
    """Wrap `message` for display instead of the board, with a Back button."""
    text = markup.join_lines(f"-# Game #{snapshot.game.id}", message.text)
    return replace(
        message,
        text=text,
        rows=(*message.rows, *build_button_rows(BACK_CHOICE)),
        context=build_component_context(snapshot, seat),
    )


def _build_menu(snapshot: GameSnapshot, seat: Seat, page: str, *, offers_rules: bool) -> tuple[Menu, list[Choice]]:
    """Return the menu, and the bot's own buttons to show below it."""
    game, match = snapshot.game, snapshot.match
    unconfirmed = game.seats[seat].unconfirmed
    if unconfirmed and unconfirmed.prompt == match.state.prompt_numbers[seat]:
        confirm_choice = Choice(CONFIRM_LABEL, " ".join(["yes", *get_confirmation_tokens(unconfirmed)]), style="danger")
        return Menu(f"⚠️ {unconfirmed.warning} Are you sure?", build_button_rows(confirm_choice, Choice("No", "no"))), []
    if page == "standing" and snapshot.rules.standing_order_options and not match.outcome:
        return _build_standing_orders_menu(snapshot, seat), [BACK_CHOICE]
    if page == "more":
        return Menu(
            "What else?",
            build_button_rows(*_build_primary_choices(snapshot, seat), *_build_secondary_choices(snapshot, seat)),
        ), [BACK_CHOICE]
    extra_choices = [*list(_build_primary_choices(snapshot, seat))[: _MAX_EXTRAS - 1], Choice("More…", "more")]
    if game.paused:
        return Menu(channel_messages.format_pause(game)), extra_choices
    menu = snapshot.rules.build_menu(match.get_view(seat), page)
    if menu.is_subpage:
        return menu, [BACK_CHOICE]
    if match.outcome:
        report_line = game.final_report_link and f"🎬 The reveal: {game.final_report_link}"
        result = replace(menu, text=markup.join_lines(f"🏁 **{match.outcome}**", report_line))
        return result, [Choice("Reveal the secrets", "history now", style="lead"), *extra_choices]
    prompt = match.get_status(seat).prompt
    has_given_order = game.seats[seat].is_echo_only or match.get_undoable_order(seat)
    if prompt and not prompt.is_optional and snapshot.turn > 1 and not has_given_order:
        extra_choices = _insert_before_more(extra_choices, _REPLAY_CHOICE)
    if prompt and any(option.topic == prompt.topic for option in snapshot.rules.standing_order_options):
        menu = replace(menu, text=f"{menu.text}\n-# A standing order can answer this for you, with no waiting.")
        return menu, _insert_before_more(extra_choices, _STANDING_ORDERS_CHOICE)
    if offers_rules or match.get_status(seat).round <= 1:
        return menu, _insert_before_more(extra_choices, _RULES_CHOICE)
    return menu, extra_choices


def _insert_before_more(extra_choices: list[Choice], choice: Choice) -> list[Choice]:
    return [*extra_choices[:-1][: _MAX_EXTRAS - 2], choice, extra_choices[-1]]


def get_confirmation_tokens(unconfirmed: UnconfirmedOrders) -> list[str]:
    """Return a prefix of the order, so that a stale Yes button cannot confirm a newer order."""
    return [token[:10] for token in tokenize_order(unconfirmed.orders[0])[:5]]


def _build_primary_choices(snapshot: GameSnapshot, seat: Seat) -> Iterator[Choice]:
    game, match = snapshot.game, snapshot.match
    if set(snapshot.get_profile(seat).waiting_game_ids) - {game.id}:
        if not game.is_waiting_for(seat):
            yield replace(_NEXT_GAME_CHOICE, style="lead")
        # The last player to choose is at once awaited in the next round.
        elif match.get_status(PUBLIC).is_simultaneous and snapshot.turn:
            yield _NEXT_GAME_CHOICE
    for name in map(channel_messages.format_proposal_key, game.list_open_proposals(seat)[:1]):
        yield from (Choice("Agree", f"agree {name}", style="lead"), Choice("Refuse", f"refuse {name}"))
    if match.is_draw_offered_to(seat):
        yield from (Choice("Accept draw", "draw accept", emoji="🤝"), Choice("Decline draw", "draw decline"))
    if game.paused and game.paused.by != "moderator":
        yield Choice("Resume", "resume", style="lead")
    if match.get_undoable_order(seat) and not game.paused:
        yield Choice("Undo", "undo", emoji="↩️")
    if snapshot.rules.summarise_events and match.get_status(seat).round > (0 if match.outcome else 1):
        yield Choice("Whole round", "report", emoji="📜")


def _build_secondary_choices(snapshot: GameSnapshot, seat: Seat) -> Iterator[Choice]:
    yield from (Choice("Log", "log"), Choice("History", "history"), Choice("Board as text", "board text"))
    yield from (Choice("Legend", "legend"), Choice("Orders to type", "help"), _RULES_CHOICE, NOTES_CHOICE)
    if snapshot.match.outcome:
        yield Choice("Record", "record")
    else:
        if snapshot.rules.standing_order_options:
            yield _STANDING_ORDERS_CHOICE
        if len(snapshot.game.players) > 1:
            muted = snapshot.game.seats[seat].muted or snapshot.game.seats[seat].mutes_opponents
            yield Choice("Unmute chat", "unmute") if muted else Choice("Mute chat", "mute")
        if snapshot.get_teammates(seat):
            yield Choice("Ask to concede", "concede", style="danger")
        if not snapshot.game.paused:
            yield Choice("Ask to pause", "pause")
        if not snapshot.match.state.draw_offer:
            yield Choice("Offer a draw", "draw offer")
        yield Choice("Resign", "resign", style="danger")


def _build_standing_orders_menu(snapshot: GameSnapshot, seat: Seat) -> Menu:
    standing_orders = snapshot.game.seats[seat].standing_orders
    rows = tuple(
        Picker(
            f"{option.question}: {option.answers[option.get_answer(standing_orders)]}",
            tuple(Choice(label, f"standing {option.name} {token}") for token, label in option.answers.items()),
        )
        for option in snapshot.rules.standing_order_options
    )
    summary_lines = (f"- {row.title}" for row in rows)
    return Menu(
        markup.join_lines("**Standing orders** answer for you at once. Only you can see them.", *summary_lines), rows
    )


def _format_footer(snapshot: GameSnapshot, seat: Seat) -> str:
    game, clock = snapshot.game, snapshot.game.seats[seat].clock
    teammates = [
        f"{teammate.title()} {markup.format_name(user)}" for teammate, user in snapshot.get_teammates(seat).items()
    ]
    players_text = (
        channel_messages.format_lineup(game)
        if len(game.seats) == 2
        else f"`say …` reaches {format_list(teammates)}" * bool(teammates)
    )
    deadline_text = channel_messages.format_deadlines(snapshot)
    if clock and clock.deadline and not game.paused:
        deadline_text = f"Due {markup.format_relative_time(clock.deadline)}"
    away_texts = [
        f"{other.title()} is away until {markup.format_date_time(seat_record.away_until)}"
        for other, seat_record in game.seats.items()
        if game.is_open and seat_record.away_until > snapshot.now
    ]
    help_hint = None if snapshot.match.outcome else "`help` lists orders"
    footer = " · ".join(filter(None, (deadline_text, *away_texts, players_text, help_hint)))
    return footer and f"-# {footer}"


def _convert_page_links(row: MenuRow) -> MenuRow:
    choices = tuple(
        replace(choice, text=f"show {choice.text}", opens=False) if choice.opens else choice for choice in row.choices
    )
    return replace(row, choices=choices)
