"""One game under any rule set: publication, undo, prompt numbers, resignation and draws."""

from functools import cache
from typing import Any, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.core.errors import IllegalOrderError
from engine.core.events import EVERYTHING, PUBLIC, Event, EventPayload, Notice, Seat, Team, Viewer
from engine.core.formatting import format_list
from engine.core.randomness import KeyedRandom, RandomStream
from engine.core.ruleset import AnyRuleset, Outcome, Scenario, Status, Termination, Transition
from engine.core.tokenizer import tokenize_order

CONCESSION_REASONS = frozendict({"resign": "resigned", "concede": "conceded", "forfeit": "missed too many deadlines"})
RESET_SECRETS_SUFFIX = "fresh"
"""The suffix of a recorded version 1 rollback that reset secrets. Without it, version 1 restores the exact snapshot."""


class Checkpoint[S](Struct, frozen=True):
    state: S
    event_count: int = msgspec.field(name="held")
    order: str


class Draft[S, F: EventPayload](Struct, frozen=True):
    """An unpublished turn, visible only to `team`."""

    team: Team
    published: S
    pending_events: tuple[Event[F], ...] = msgspec.field(name="held", default=())
    undo: tuple[Checkpoint[S], ...] = ()


class DrawOffer(Struct, frozen=True):
    turn: int
    agreed: tuple[Seat, ...]


class MatchState[S, F: EventPayload](Struct, frozen=True):
    """The persistent state of a match."""

    teams: dict[Seat, Team]
    game_state: S = msgspec.field(name="state")
    prompt_numbers: dict[Seat, int] = msgspec.field(name="prompts")
    """Incremented by each of a seat's prompts and orders, and never by another seat's secret order."""
    draft: Draft[S, F] | None = None
    draw_offer: DrawOffer | None = msgspec.field(name="draw", default=None)


class OrderResult(Struct, frozen=True):
    order: str
    """The canonical text, as stored in the record."""
    events: tuple[Event[EventPayload], ...]
    """Each event's `audience` is narrowed to the viewers that receive it now."""
    has_revealed: bool = False
    needs_channel_post: bool = False
    roll_log: tuple[str, ...] = ()


@cache
def _get_state_decoder(rules: AnyRuleset) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(MatchState[rules.state_type, rules.payload_type])  # type: ignore[name-defined]


@cache
def _get_payload_decoder(rules: AnyRuleset) -> msgspec.json.Decoder[list[EventPayload]]:
    return msgspec.json.Decoder(list[rules.payload_type | Notice])  # type: ignore[name-defined]


def decode_payloads(rules: AnyRuleset, encoded: bytes) -> list[EventPayload]:
    return _get_payload_decoder(rules).decode(encoded)


class Match:
    def __init__(self, rules: AnyRuleset, rng: KeyedRandom, match_state: MatchState[Any, EventPayload]) -> None:
        self.rules = rules
        self.rng = rng
        self.state = match_state
        self._view_cache: dict[Viewer, tuple[Any, Any]] = {}

    @classmethod
    def start_game(
        cls, rules: AnyRuleset, scenario: Scenario, rng: KeyedRandom, rules_version: int | None = None
    ) -> tuple[Self, OrderResult]:
        """`rules_version` defaults to the latest."""
        teams = dict(rules.get_seats(scenario))
        logging_rng = rng.with_roll_log()
        transition = rules.start_game(scenario, logging_rng)
        state = replace(transition.state, rules_version=rules_version or rules.version)
        match = cls(rules, rng, MatchState(teams, state, dict.fromkeys(teams, 1)))
        return match, OrderResult(
            "start",
            match._publish_events(transition.events),
            needs_channel_post=True,
            roll_log=tuple(logging_rng.roll_log),
        )

    @classmethod
    def decode_state(cls, rules: AnyRuleset, rng: KeyedRandom, encoded: bytes | str) -> Self:
        return cls(rules, rng, _get_state_decoder(rules).decode(encoded))

    def encode_state(self) -> bytes:
        return msgspec.json.encode(self.state)

    @property
    def rules_version(self) -> int:
        return int(self.state.game_state.rules_version)

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(self.state.teams)

    @property
    def viewers(self) -> tuple[Viewer, ...]:
        return (*self.seats, PUBLIC, EVERYTHING)

    @property
    def outcome(self) -> Outcome | None:
        return self.get_status(PUBLIC).outcome

    @property
    def awaited_seats(self) -> list[Seat]:
        return [seat for seat in self.seats if (prompt := self.get_status(seat).prompt) and not prompt.is_optional]

    def get_view(self, viewer: Viewer) -> Any:
        draft = self.state.draft
        state = (
            draft.published if draft and viewer not in self._get_draft_viewers(draft.team) else self.state.game_state
        )
        cached_state, view = self._view_cache.get(viewer, (None, None))
        if cached_state is not state:
            view = self.rules.build_view(state, viewer)
            self._view_cache[viewer] = state, view
        return view

    def get_status(self, viewer: Viewer) -> Status:
        return self.rules.get_status(self.get_view(viewer))

    def create_seat_stream(self, seat: Seat) -> RandomStream:
        """Return the random stream for an automatic order of `seat` at its current prompt."""
        return self.rng.create_stream("on behalf", seat, self.state.prompt_numbers[seat])

    def get_undoable_order(self, seat: Seat) -> str | None:
        """Return the order that `undo` would revert, or None."""
        draft = self.state.draft
        return draft.undo[-1].order if draft and draft.undo and seat in self._get_draft_viewers(draft.team) else None

    def is_draw_offered_to(self, seat: Seat) -> bool:
        return self.state.draw_offer is not None and seat not in self.state.draw_offer.agreed

    def find_warning(self, seat: Seat, order_text: str) -> str | None:
        """Return the confirmation text for `order_text`, or None. Raise `UserError` if the order is invalid."""
        self._require_running()
        match tokenize_order(order_text):
            case ["resign"]:
                return "Resigning ends the game, and the other side wins."
            case ["undo"] | ["draw", *_]:
                return None
        view = self.get_view(seat)
        return self.rules.find_warning(view, self.rules.validate_order(view, self.rules.parse_order(order_text)))

    def submit_order(self, seat: Seat, order_text: str) -> OrderResult:
        """Apply one order, or raise `UserError` and change nothing."""
        self._require_running()
        match tokens := tokenize_order(order_text):
            case ["resign"]:
                return self.concede_game(seat, "resign")
            case ["draw", "accept" | "decline"] if not self.is_draw_offered_to(seat):
                raise IllegalOrderError("Nobody is offering you a draw.")
            case ["draw"] | ["draw", "accept" | "offer"]:
                return self._agree_to_draw(seat)
            case ["draw", "decline"]:
                self.state = replace(self.state, draw_offer=None)
                return self._notify_players("draw decline", f"🤝 {seat.title()} declines the draw.")
        previous_keys = self.get_prompt_keys()
        result = self._undo_order(seat) if tokens == ["undo"] else self._apply_order(seat, order_text)
        current_keys = self.get_prompt_keys()
        prompt_numbers = {
            other_seat: number + (other_seat == seat or previous_keys[other_seat] != current_keys[other_seat])
            for other_seat, number in self.state.prompt_numbers.items()
        }
        offer = self.state.draw_offer
        has_expired = offer and self.get_status(PUBLIC).turn >= offer.turn + len(self.seats)
        self.state = replace(self.state, prompt_numbers=prompt_numbers, draw_offer=None if has_expired else offer)
        return result

    def concede_game(self, seat: Seat, order_text: str) -> OrderResult:
        self._require_running()
        loser = self.state.teams[seat]
        winner = next(team for team in self.state.teams.values() if team != loser)
        termination = Termination.TIMEOUT if order_text == "forfeit" else Termination.RESIGNATION
        return self._end_game(
            Outcome(winner, f"{loser.title()} {CONCESSION_REASONS[order_text]}", termination), order_text
        )

    def declare_result(self, result: str) -> OrderResult:
        """End the game with a moderator's `result`. "void" is also accepted for a finished game."""
        if result != "void" or (self.outcome and self.outcome.void):
            self._require_running()
        teams = self.rules.team_emojis
        if result not in (results := [*teams, "draw", "void"]):
            raise IllegalOrderError(f"The result is {format_list(results, 'or')}.")
        winner = result if result in teams else None
        outcome = Outcome(winner, "a moderator's ruling", Termination.ADJUDICATION, void=result == "void")
        return self._end_game(outcome, f"end {result}")

    def abandon_game(self) -> OrderResult:
        self._require_running()
        outcome = Outcome(None, "both sides missed too many deadlines", Termination.TIMEOUT, void=True)
        return self._end_game(outcome, "abandon")

    def cancel_draw_offer(self) -> OrderResult:
        self.state = replace(self.state, draw_offer=None)
        return self._notify_players("cancel draw", "🤝 The offer of a draw lapses.")

    def defer_prepared_orders(self) -> OrderResult | None:
        """Return None if that changes nothing."""
        state = self.rules.defer_prepared_orders(self.state.game_state)
        if state is self.state.game_state:
            return None
        self.state = replace(self.state, game_state=state)
        return OrderResult("defer plans", ())

    def _end_game(self, outcome: Outcome, order_text: str) -> OrderResult:
        """End the game with an `outcome` that the rule set did not produce."""
        state = self.rules.end_game(self.state.game_state, outcome)
        self.state = replace(
            self.state, game_state=state, prompt_numbers=self._get_next_prompt_numbers(), draw_offer=None
        )
        return OrderResult(order_text, self._publish_events((Event(Notice(f"🏁 {outcome}")),)), needs_channel_post=True)

    def apply_adjustment(self, text: str) -> OrderResult:
        """Apply a moderator's adjustment, or raise `UserError` and change nothing."""
        self._require_running()
        if not self.rules.apply_adjustment:
            raise IllegalOrderError(f"{self.rules.title} has nothing that a moderator can adjust.")
        transition = self.rules.apply_adjustment(self.state.game_state, text)
        self.state = replace(self.state, game_state=transition.state)
        return OrderResult(f"adjust {text}", self._publish_events(transition.events), needs_channel_post=True)

    def roll_back_to_turn(self, turn: int, match_state: MatchState[Any, EventPayload]) -> OrderResult:
        """Restore `match_state`, the snapshot of `turn`, then discard pending orders and regenerate secrets."""
        self.restore_snapshot(match_state)
        logging_rng = self.rng.with_roll_log()
        transition = self.rules.reset_secrets(match_state.game_state, logging_rng)
        self.state = replace(self.state, game_state=transition.state)
        order = f"rollback {turn}" if self.rules_version >= 2 else f"rollback {turn} {RESET_SECRETS_SUFFIX}"
        return OrderResult(order, self._publish_events(transition.events), roll_log=tuple(logging_rng.roll_log))

    def restore_snapshot(self, match_state: MatchState[Any, EventPayload]) -> None:
        """Restore `match_state` with new random streams. Prompt numbers increase, so old buttons stay stale."""
        self.state = replace(match_state, prompt_numbers=self._get_next_prompt_numbers(), draw_offer=None)
        self.rng = replace(self.rng, rollbacks=self.rng.rollbacks + 1)

    def replace_seed(self, seed: str) -> None:
        """Make all future chance independent of the previous seed, which may have been revealed."""
        self.rng = self.rng.replace_seed(seed)
        if draft := self.state.draft:
            undo = tuple(replace(point, state=self.rules.reshuffle(point.state, self.rng)) for point in draft.undo)
            draft = replace(draft, undo=undo)
        self.state = replace(self.state, game_state=self.rules.reshuffle(self.state.game_state, self.rng), draft=draft)

    def publish_draft(self) -> OrderResult:
        return OrderResult("", self._publish_events(()))

    def _get_next_prompt_numbers(self) -> dict[Seat, int]:
        return {seat: number + 1 for seat, number in self.state.prompt_numbers.items()}

    def _require_running(self) -> None:
        if self.outcome:
            raise IllegalOrderError(f"The game is over. {self.outcome}")

    def get_prompt_keys(self) -> dict[Seat, tuple[int, str] | None]:
        """Return each seat's (turn, prompt topic), or None if it has no prompt."""
        statuses = {seat: self.get_status(seat) for seat in self.seats}
        return {
            seat: (status.turn, status.prompt.topic) if status.prompt else None for seat, status in statuses.items()
        }

    def _get_draft_viewers(self, team: Team) -> tuple[Viewer, ...]:
        return (*(seat for seat, seat_team in self.state.teams.items() if seat_team == team), EVERYTHING)

    def _apply_order(self, seat: Seat, order_text: str) -> OrderResult:
        order = self.rules.validate_order(self.get_view(seat), self.rules.parse_order(order_text))
        canonical_text = self.rules.format_order(order)
        logging_rng = self.rng.with_roll_log()
        transition = self.rules.apply_order(self.state.game_state, seat, order, logging_rng)
        # A prompted seat must see the current state, or its order would be validated against a stale view.
        draft_viewers = self._get_draft_viewers(self.state.teams[seat])
        is_private_draft = transition.is_draft and not any(
            self.get_status(other).prompt for other in self.seats if other not in draft_viewers
        )
        events = (
            self._append_to_draft(seat, canonical_text, transition)
            if is_private_draft
            else self._publish_events(transition.events)
        )
        self.state = replace(self.state, game_state=transition.state)
        return OrderResult(
            canonical_text, events, transition.has_revealed, transition.needs_channel_post, tuple(logging_rng.roll_log)
        )

    def _append_to_draft(
        self, seat: Seat, order_text: str, transition: Transition[Any]
    ) -> tuple[Event[EventPayload], ...]:
        """Append `transition` to the draft, and return its events narrowed to the draft's viewers."""
        previous_state = self.state.game_state
        draft = self.state.draft or Draft(self.state.teams[seat], previous_state)
        undo = draft.undo
        if transition.has_revealed or transition.prevents_undo:
            undo = ()
        elif transition.state != previous_state:
            undo = (*undo, Checkpoint(previous_state, len(draft.pending_events), order_text))
        self.state = replace(
            self.state, draft=replace(draft, pending_events=draft.pending_events + transition.events, undo=undo)
        )
        return _narrow_audiences(transition.events, self._get_draft_viewers(draft.team))

    def _publish_events(self, events: tuple[Event[EventPayload], ...]) -> tuple[Event[EventPayload], ...]:
        all_viewers = self.viewers
        if not (draft := self.state.draft):
            return _narrow_audiences(events, all_viewers)
        self.state = replace(self.state, draft=None)
        other_viewers = tuple(viewer for viewer in all_viewers if viewer not in self._get_draft_viewers(draft.team))
        return _narrow_audiences(draft.pending_events, other_viewers) + _narrow_audiences(events, all_viewers)

    def _undo_order(self, seat: Seat) -> OrderResult:
        draft = self.state.draft
        if not draft or not self.get_undoable_order(seat):
            raise IllegalOrderError(
                "There is nothing to undo. An order stands once anyone else has seen it, "
                "or it has revealed or rolled something."
            )
        checkpoint = draft.undo[-1]
        undone_count = sum(event.is_visible_to(seat) for event in draft.pending_events[checkpoint.event_count :])
        draft = replace(draft, pending_events=draft.pending_events[: checkpoint.event_count], undo=draft.undo[:-1])
        self.state = replace(self.state, game_state=checkpoint.state, draft=draft)
        notice = Notice(f"↩️ {seat.title()} takes back `{checkpoint.order}`.", undone_count)
        return OrderResult("undo", (Event(notice, self._get_draft_viewers(draft.team)),))

    def _agree_to_draw(self, seat: Seat) -> OrderResult:
        offer = self.state.draw_offer or DrawOffer(self.get_status(PUBLIC).turn, ())
        if seat in offer.agreed:
            raise IllegalOrderError("Your offer of a draw already stands.")
        offer = replace(offer, agreed=(*offer.agreed, seat))
        if len(offer.agreed) == len(self.seats):
            return self._end_game(Outcome(None, "the players agreed", Termination.AGREEMENT), "draw")
        self.state = replace(self.state, draw_offer=offer)
        return self._notify_players("draw", f"🤝 {seat.title()} offers a draw.")

    def _notify_players(self, order_text: str, text: str) -> OrderResult:
        return OrderResult(order_text, (Event(Notice(text), (*self.seats, EVERYTHING)),))


def _narrow_audiences(
    events: tuple[Event[EventPayload], ...], viewers: tuple[Viewer, ...]
) -> tuple[Event[EventPayload], ...]:
    """Intersect each event's audience with `viewers`, and drop the events that have none left."""
    narrowed = (
        Event(event.payload, tuple(viewer for viewer in viewers if viewer == EVERYTHING or event.is_visible_to(viewer)))
        for event in events
    )
    return tuple(event for event in narrowed if event.audience)
