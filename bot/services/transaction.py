"""A game loaded for one request or timer, which accumulates its changes for a single commit."""

from collections.abc import Sequence
from typing import Literal

from msgspec.json import encode

from bot.messaging.messages import Message, Request
from bot.models.records import GameResult, OrderSource, Participant, UserProfile, Verbosity
from bot.models.snapshot import GameSnapshot, StoredGame
from bot.runtime.tasks import log
from bot.services import recent_events
from bot.store import writes
from bot.store.database import Write
from engine.core.events import EVERYTHING, PUBLIC, Event, EventPayload, Notice, Seat
from engine.core.match import Match, OrderResult


class GameTransaction(GameSnapshot):
    def __init__(
        self,
        stored: StoredGame,
        people: dict[int, UserProfile],
        now: float,
        request: Request | None,
        *,
        is_single_user: bool,
    ) -> None:
        super().__init__(stored, people, now)
        self.request = request
        self.initial_record_json = encode(self.game)
        self.initial_prompts = self.started_match.get_prompt_keys() if self.started_match else {}
        self.initial_channel_id = self.game.channel_id
        self.initial_participant_ids = set(self.game.participants)
        self.initial_awaited = self.started_match.awaited_seats if self.started_match else []
        self.pending_writes: list[Write] = []
        self._is_single_user = is_single_user

        self.notes: dict[Seat, list[str]] = {seat: [] for seat in self.game.seats}
        """Shown once, on each seat's next board."""
        self.seats_with_events: set[Seat] = set()
        self.notified_seats: set[Seat] = set()
        self.silent_seats: set[Seat] = set()
        self.privately_notified_seats: set[Seat] = set()
        """Notified of something that the other team must not learn of, so never mentioned in the channel."""
        self.needs_channel_update = False
        self.channel_messages: list[Message] = []
        self.lobby_live_mode: Literal["becomes", "edits"] | None = None
        """Whether to post or edit the lobby message or status card, if the response does not do so."""
        self.direct_messages: list[tuple[int, Message]] = []
        self.chat_messages: list[tuple[int, Message]] = []
        self.follower_messages: list[tuple[int, Message]] = []
        self._public_status = self.started_match.get_status(PUBLIC) if self.started_match else None

    @property
    def hides_timing(self) -> bool:
        """Whether a human opponent could infer secrets from the timing of automatic orders."""
        teams = self.match.state.teams
        return not self._is_single_user and len({teams[seat] for seat in self.game.players}) > 1

    @property
    def is_starting(self) -> bool:
        return bool(self.started_match and not self.initial_prompts)

    def start_game(self) -> None:
        self.started_match, start_result = Match.start_game(self.rules, self.game.scenario, self.game.rng)
        # The lobby may predate an upgrade.
        self.game.rules_version = self.match.rules_version
        self.game.stage, self.game.reserved_seats = "running", {}
        log.info("Game %d (%s) has begun on server %d", self.game.id, self.game.rules, self.game.server_id)
        self.game.rated = len(self.game.players) == len(self.game.seats)
        teams = self.match.state.teams
        self.game.participants = {user.id: Participant(user, teams[seat]) for seat, user in self.game.players.items()}
        self.record_result(self.turn, None, start_result, "referee")
        self._store_turn_snapshot()
        self.notified_seats.update(self.game.seats)

    def submit_order(self, seat: Seat, order: str, source: OrderSource) -> OrderResult:
        turn = self.turn
        if self.hides_timing and (deferral := self.match.defer_prepared_orders()):
            self.record_result(turn, None, deferral, "referee")
        result = self.match.submit_order(seat, order)
        if result.needs_channel_post:
            self.game.shared_deadline = None
        seat_record = self.game.seats[seat]
        is_echo = source == "player" and (seat not in self.seats_with_events or seat_record.is_echo_only)
        if source == "player" and seat not in self.seats_with_events:
            recent_events.mark_read(seat_record)
        self.record_result(turn, seat, result, source)
        if is_echo and not result.has_revealed and not result.needs_channel_post:
            seat_record.is_echo_only = True
        if (
            source == "player"
            and not turn
            and self.rules.get_reusable_setup_order
            and (setup_order := self.rules.get_reusable_setup_order(self.match.get_view(seat)))
        ):
            self.pending_writes.append(
                writes.save_reusable_setup_order(self.game.players[seat].id, self.game.rules, setup_order)
            )
        return result

    def record_note(self, text: str, source: OrderSource) -> None:
        """Add a line to the game record without changing the match state."""
        self.record_result(self.turn, None, OrderResult(text, ()), source)

    def record_result(self, turn: int, seat: Seat | None, result: OrderResult, source: OrderSource) -> None:
        request_id, user_id = (self.request.id, self.request.user.id) if self.request else (None, None)
        self.pending_writes.append(
            writes.insert_order(self.game.id, turn, seat, result, source, request_id, user_id, self.now)
        )
        self._record_events(result.events)
        self.needs_channel_update |= result.needs_channel_post
        if self.match.outcome:
            self._finish_game()
        elif self.turn > turn:
            self._store_turn_snapshot()
        self._drop_read_events()

    def _drop_read_events(self) -> None:
        """At a change of turn, except for a seat whose turn begins: it keeps the opponent's turn in view."""
        previous, self._public_status = self._public_status, self.match.get_status(PUBLIC)
        if previous and previous.turn != self.turn:
            for seat in (
                self.game.seats if previous.is_simultaneous else self.game.seats.keys() - self.match.awaited_seats
            ):
                recent_events.drop_read(self.game.seats[seat])

    def _finish_game(self) -> None:
        game = self.game
        if game.stage == "running":
            game.stage, game.paused, game.final_report_at = "finished", None, self.now
            game.final_report_link = None if self._is_single_user else f"<#{game.channel_id}>"
            game.proposals, game.peeked, game.erased = {}, {}, {}
            for seat_record in game.seats.values():
                seat_record.vacancy = None
            # The last public event states the result.
            self._mark_last_text("highlights")
            log.info("Game %d has ended", game.id)
        self.store_game_result()

    def store_game_result(self) -> None:
        game, status = self.game, self.match.get_status(PUBLIC)
        assert status.outcome
        game.rated &= status.round > 1 and not status.outcome.void
        self.pending_writes.append(
            writes.save_result(game, GameResult(status.outcome.result, game.rated, (*game.participants.values(),)))
        )

    def announce_publicly(self, text: str, comment: str = "", *, min_verbosity: Verbosity = "results") -> None:
        """Post `text` and notify every player. `comment` is user text, and is not stored as an event."""
        self._record_events([Event(Notice(text), (*self.game.seats, PUBLIC, EVERYTHING))])
        self._mark_last_text(min_verbosity)
        self.needs_channel_update = True
        if comment:
            self.append_channel_text(comment, min_verbosity)
            for notes in self.notes.values():
                notes.append(comment)

    def append_channel_text(self, text: str, min_verbosity: Verbosity) -> None:
        """Add `text` to the next channel update, without storing it as an event."""
        recent_events.merge_text(self.game, text)
        self._mark_last_text(min_verbosity)

    def _mark_last_text(self, min_verbosity: Verbosity) -> None:
        self.game.recent_event_verbosities[len(self.game.recent_events) - 1] = min_verbosity

    def announce_to_players(self, text: str) -> None:
        self._record_events([Event(Notice(text), (*self.game.seats, EVERYTHING))])

    def notify_seat(self, seat: Seat, note: str = "", *, private: bool = False) -> None:
        self.notes[seat] += filter(None, [note])
        (self.privately_notified_seats if private else self.notified_seats).add(seat)

    def remind_seat(self, seat: Seat, note: str) -> None:
        """A seat that has already chosen gets a silent board, whose failure causes the same mention as a reminder's."""
        if seat not in self.match.awaited_seats:
            note = "⏳ The game is still waiting for others. You have nothing left to do."
            self.silent_seats.add(seat)
        self.notify_seat(seat, note)

    def _store_turn_snapshot(self) -> None:
        self.pending_writes.append(
            writes.save_turn_snapshot(self.game.id, self.turn, self.game.event_count, self.match.encode_state())
        )

    def _record_events(self, events: Sequence[Event[EventPayload]]) -> None:
        for event in events:
            text = event.payload.get_text()
            self.game.event_count += 1
            self.pending_writes.append(writes.insert_event(self.game.id, self.game.event_count, event, text))
            if event.is_visible_to(PUBLIC):
                recent_events.merge_text(self.game, text, event.payload.get_journey())
                if event.payload.is_highlight():
                    self._mark_last_text("highlights")
            if isinstance(event.payload, Notice):
                for seat in filter(event.is_visible_to, self.game.seats):
                    self.notify_seat(seat, private=not all(map(event.is_visible_to, self.game.seats)))
        for seat in self.game.seats:
            if payloads := [event.payload for event in events if event.is_visible_to(seat)]:
                summary = self.rules.summarise_events(seat, payloads) if self.rules.summarise_events else None
                recent_events.append_payloads(self.game.seats[seat], payloads, summary)
                self.seats_with_events.add(seat)
