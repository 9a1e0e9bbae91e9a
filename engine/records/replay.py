"""Replay of a game record, and verification of its seed hash, rolls and result."""

from enum import StrEnum
from typing import Any

from engine.core.errors import IllegalOrderError, OrderSyntaxError, UserError
from engine.core.events import PUBLIC, Event, EventPayload, Notice, Viewer
from engine.core.formatting import format_list
from engine.core.match import CONCESSION_REASONS, RESET_SECRETS_SUFFIX, Match, OrderResult
from engine.core.randomness import KeyedRandom
from engine.core.tokenizer import split_orders, tokenize_order
from engine.records.toml_format import MODERATOR, REFEREE, Record
from engine.records.turns import Turn, split_turns
from engine.registry import RULESETS


class ModeratorVerb(StrEnum):
    """The first word of a recorded moderator action that does not change the game state."""

    PAUSE = "pause"
    RESUME = "resume"
    EXTEND = "extend"
    SKIP = "skip"
    REPLACE = "replace"
    PEEK = "peek"


class Replay:
    def __init__(self, record: Record) -> None:
        self._record = record
        rng = KeyedRandom(str(record.seed), record.mixed)
        self.match, start_result = Match.start_game(
            RULESETS[record.rules], record.scenario, rng, record.rules_version or 1
        )
        self.events: list[Event[EventPayload]] = list(start_result.events)
        self.roll_logs = [start_result.roll_log]
        """Index 0 is the start of the game, and index n is line n."""
        self._turn_snapshots = {self._turn: self.match.state}
        self._turn_event_counts = {self._turn: len(self.events)}
        self._undone_numbers: set[int] = set()
        """The numbers, counting from 1, of the events that a rollback undid."""

    @property
    def _turn(self) -> int:
        return self.match.get_status(PUBLIC).turn

    def apply_line(self, line: str) -> None:
        """Apply one `SEAT: order` line, or raise `UserError`."""
        author, colon, orders = line.partition(":")
        author = author.strip().lower()
        self.roll_logs.append(())
        if author == MODERATOR:
            self._apply_moderator_action(orders.strip())
        elif author == REFEREE:
            self._apply_referee_action(orders.split())
        elif colon and author in self.match.seats:
            for order in split_orders(orders) or [orders]:
                self._submit_order(author, order)
        else:
            raise OrderSyntaxError(
                f"Start each order with its seat: {format_list([f'`{seat}:`' for seat in self.match.seats], 'or')}."
            )

    def _submit_order(self, seat: str, order_text: str) -> None:
        if (keyword := " ".join(tokenize_order(order_text))) in CONCESSION_REASONS:
            return self._record_results(self.match.concede_game(seat, keyword))
        previous_state = self.match.state
        try:
            return self._record_results(self.match.submit_order(seat, order_text))
        except UserError as error:
            # In a record of an over-the-board game, an opponent may respond to an unpublished draft.
            try:
                return self._record_results(self.match.publish_draft(), self.match.submit_order(seat, order_text))
            except UserError:
                self.match.state = previous_state
                raise error from None

    def _apply_referee_action(self, tokens: list[str]) -> None:
        match tokenize_order(" ".join(tokens)):
            case ["timeout", *seats]:
                self._append_notice(f"⏰ Time is up for {format_list([seat.title() for seat in seats])}.")
            case ["reseed", *_] if len(tokens) == 2:
                self.match.rng = self.match.rng.replace_seed(tokens[1])
                self._append_notice("♻️ The game is restored from a backup, with fresh dice.")
            case ["abandon"]:
                self._record_results(self.match.abandon_game())
            case ["cancel", "draw"]:
                self._record_results(self.match.cancel_draw_offer())
            case ["defer", "plans"]:
                self.match.defer_prepared_orders()
            case _:
                raise OrderSyntaxError(
                    "The referee's acts are `timeout SEAT`, `reseed SEED`, `abandon`, `cancel draw` and `defer plans`."
                )

    def _apply_moderator_action(self, action_text: str) -> None:
        results = []
        match tokens := tokenize_order(action_text):
            case ["adjust", *_]:
                return self._record_results(self.match.apply_adjustment(action_text.partition(" ")[2]))
            case ["end", result]:
                results = [self.match.declare_result(result)]
            case ["rollback", turn, *suffix] if suffix in ([], [RESET_SECRETS_SUFFIX]):
                results = self._roll_back_to_turn(turn, resets_secrets=bool(suffix) or self.match.rules_version >= 2)
            case [verb, *_] if verb in ModeratorVerb:
                pass
            case _:
                verbs = format_list(
                    [f"`{verb}`" for verb in ("adjust …", "end RESULT", "rollback TURN", *ModeratorVerb)]
                )
                raise OrderSyntaxError(f"A moderator's acts are {verbs}.")
        self._append_notice(f"🛡️ A moderator steps in: {' '.join(tokens)}.")
        return self._record_results(*results)

    def _roll_back_to_turn(self, turn_text: str, *, resets_secrets: bool) -> list[OrderResult]:
        turn = next((turn for turn in self._turn_snapshots if str(turn) == turn_text), None)
        if turn is None:
            raise IllegalOrderError(f"There is no turn {turn_text} to go back to.")
        self._turn_snapshots = {number: snapshot for number, snapshot in self._turn_snapshots.items() if number <= turn}
        self._undone_numbers.update(range(self._turn_event_counts[turn] + 1, len(self.events) + 1))
        if resets_secrets:
            return [self.match.roll_back_to_turn(turn, self._turn_snapshots[turn])]
        self.match.restore_snapshot(self._turn_snapshots[turn])
        return []

    def _append_notice(self, text: str) -> None:
        self.events.append(Event(Notice(text)))

    def _record_results(self, *results: OrderResult) -> None:
        for result in results:
            self.events += result.events
            self.roll_logs[-1] += result.roll_log
        if not self.match.outcome and self._turn not in self._turn_snapshots:
            self._turn_snapshots[self._turn], self._turn_event_counts[self._turn] = self.match.state, len(self.events)

    def list_event_texts(self, viewer: Viewer) -> list[str]:
        return [event.payload.get_text() for event in self.events if event.is_visible_to(viewer)]

    def list_turns(self, viewer: Viewer) -> list[Turn]:
        return split_turns(
            {number: self._turn_event_counts[number] for number in self._turn_snapshots},
            {
                number: event.payload
                for number, event in enumerate(self.events, 1)
                if event.is_visible_to(viewer) and number not in self._undone_numbers
            },
        )

    def build_turn_views(self, viewer: Viewer) -> dict[int, Any]:
        """Return the view at the start of each turn that has a snapshot."""
        return {
            number: Match(self.match.rules, self.match.rng, snapshot).get_view(viewer)
            for number, snapshot in self._turn_snapshots.items()
        }

    @property
    def result(self) -> str:
        return self.match.outcome.result if self.match.outcome else "in progress"

    def find_seed_mismatch(self) -> str | None:
        expected, actual = self._record.seed_hash, self.match.rng.seed_hashes[0]
        if expected is None or expected.strip().lower() == actual:
            return None
        return f"the seed does not match seed_hash; its hash is {actual}"

    def find_roll_mismatch(self) -> str | None:
        """Describe the first applied line whose rolls differ from `Record.rolls`, or return None."""
        expected = self._record.rolls
        for number, rolls in enumerate(self.roll_logs):
            if expected is not None and (expected_rolls := expected.get(number, "").split()) != list(rolls):
                expected_text = " ".join(expected_rolls) or "none"
                source = f"order {number}" if number else "the start"
                return f"the seed gives {' '.join(rolls) or 'no rolls'} for {source}, not {expected_text}"
        return None

    def find_result_mismatch(self) -> str | None:
        expected = self._record.result
        if expected is None or expected.strip().lower() == self.result:
            return None
        return f"the orders give the result {self.result!r}, not {expected!r}"
