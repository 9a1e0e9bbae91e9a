"""The interface that every rule set implements.

Only the functions that take `S` can read the state. All output for a player, error messages included, is a
function of a view `V`, and so cannot depend on a secret.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from importlib.resources import files
from typing import Any, Protocol

from msgspec import Struct

from engine.core.board_actions import BoardAction
from engine.core.errors import IllegalOrderError
from engine.core.events import Event, EventPayload, Seat, Team, Viewer
from engine.core.formatting import format_list
from engine.core.menus import Menu
from engine.core.randomness import KeyedRandom, RandomStream

Scenario = Mapping[str, Any]
"""How a game begins: the `options`, `position` and uploads (`map`, for one) of a game record."""


class Termination(StrEnum):
    FLAG_CAPTURED = "flag_captured"
    CAMPERS_CAUGHT = "campers_caught"
    TEAM_JAILED = "team_jailed"
    POINTS_LEAD = "points_lead"
    POINTS_TIE = "points_tie"
    TURN_LIMIT = "turn_limit"
    ROUND_LIMIT = "round_limit"
    TIE_BREAK = "tie_break"
    RESIGNATION = "resignation"
    TIMEOUT = "timeout"
    AGREEMENT = "agreement"
    ADJUDICATION = "adjudication"


class Outcome(Struct, frozen=True):
    winner: Team | None
    """None is a draw."""
    reason: str
    termination: Termination | None = None
    """None in an outcome that release 0.1.0 stored."""
    void: bool = False
    """The game has no result: neither a win nor a draw."""

    @property
    def result(self) -> str:
        """A team, `draw` or `void`."""
        return self.winner or ("void" if self.void else "draw")

    @property
    def headline(self) -> str:
        return f"{self.winner.title()} wins" if self.winner else "No result" if self.void else "A draw"

    def __str__(self) -> str:
        return f"{self.headline}: {self.reason}."


class Prompt(Struct, frozen=True):
    """A request for an order from one seat."""

    topic: str
    is_optional: bool = False
    """The seat may answer early, but the game is not waiting for it."""
    is_timeout_exempt: bool = False
    """The only remaining order is to end the turn, so a timeout is not penalised."""
    is_repeatable: bool = False
    """An optional prompt that stays open after each answer, such as a plan for the next turn."""


class Status(Struct, frozen=True):
    turn: int
    round: int
    """Incremented once every seat has had a turn. The setup is turn 0 and round 0."""
    heading: str
    prompt: Prompt | None
    outcome: Outcome | None
    is_simultaneous: bool = False
    """Seats are choosing at once, and which of them has chosen is not public."""
    limit_notice: str | None = None
    """The turn limit and the tie-break's standing, once the limit is near."""


class Transition[S](Struct, frozen=True):
    state: S
    events: tuple[Event[EventPayload], ...] = ()
    is_draft: bool = False
    """Visible only to the mover's team until a later transition that is not a draft."""
    has_revealed: bool = False
    """The order disclosed information: it cannot be undone, and later orders of the same message are held."""
    needs_channel_post: bool = False
    """True at the end of a turn and at an interrupt."""
    prevents_undo: bool = False
    """The absence of an event disclosed information: the order cannot be undone, but later orders still run."""


@dataclass(frozen=True)
class StandingOrderOption:
    """A prompt that a standing order can answer in advance."""

    name: str
    question: str
    answers: Mapping[str, str]
    """Keyword to label. The first entry is the default."""
    topic: str
    """The `Prompt.topic` that it answers."""

    def get_answer(self, standing_orders: Mapping[str, str]) -> str:
        return standing_orders.get(self.name, next(iter(self.answers)))


@dataclass(frozen=True)
class UploadType:
    """A kind of file that a host may attach to a new game."""

    suffixes: tuple[str, ...]
    parse_file: Callable[[str], Any]
    """Converts text to a JSON value for the scenario. Raises `InvalidScenarioError` with the location and cause."""
    sample_files: Mapping[str, str]
    """Downloadable templates: file name to text."""


class Redaction[S](Protocol):
    """Replaces the free text in one player's orders. The redacted record must replay to the same result."""

    def redact_order(self, seat: Seat | None, order: str) -> str: ...

    def redact_text(self, text: str) -> str: ...

    def redact_payload(self, payload: EventPayload) -> EventPayload: ...

    def redact_state(self, state: S) -> S: ...


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset[S, V, O]:
    name: str
    title: str
    objective: str
    """How to win, in a line, for someone who has read no rules."""
    version: int
    """Incremented when a rule changes. `Match.start_game` copies it to the state's `rules_version`."""
    rule_pages: Mapping[str, str]
    """The rules, by topic. `help` shows the page "Orders"."""
    map_names: tuple[str, ...]
    """The built-in maps, the default first."""
    team_emojis: Mapping[Team, str]

    state_type: type[S]
    view_type: type[V]
    payload_type: Any
    """The union of this game's `EventPayload` classes."""

    get_seats: Callable[[Scenario], Mapping[Seat, Team]]
    start_game: Callable[[Scenario, KeyedRandom], Transition[S]]
    build_view: Callable[[S, Viewer], V]
    apply_order: Callable[[S, Seat, O, KeyedRandom], Transition[S]]
    """Applies an order that `validate_order` returned. Never raises `UserError`."""
    end_game: Callable[[S, Outcome], S]
    """Ends the game from outside the rules: by resignation, agreement or a moderator."""
    reset_secrets: Callable[[S, KeyedRandom], Transition[S]] = lambda state, _: Transition(state)
    """Prepares a snapshot for a rollback: discards pending orders, and regenerates random secrets."""
    reshuffle: Callable[[S, KeyedRandom], S] = lambda state, _: state
    """Redraws what the state holds of future chance, such as a draw pile's order, after its seed is replaced."""

    parse_order: Callable[[str], O]
    format_order: Callable[[O], str]
    validate_order: Callable[[V, O], O]
    """Raises `UserError`, or returns the order with its omitted arguments resolved."""
    find_warning: Callable[[V, O], str | None] = lambda *_: None
    """Returns the confirmation text for a validated order, or None."""
    expand_order: Callable[[V, str], tuple[str, str | None]] = lambda _, text: (text, None)
    """Rewrites a user's order text before submission, with an optional note. A replay never calls it."""
    get_status: Callable[[V], Status]
    build_menu: Callable[[V, str], Menu]
    """The choices on a page. "" is the first page, which is also the fallback for a page that the view lacks."""
    list_board_actions: Callable[[V], Sequence[BoardAction]] = lambda _: ()
    """The orders that the viewer can now give by tapping the picture."""
    describe_legend: Callable[[V], str] = lambda _: ""
    """The key to the picture's terrain and marks."""
    describe_view: Callable[[V], str]
    """A text description of the board, sufficient to play from."""
    summarise_events: Callable[[Seat, Sequence[EventPayload]], Sequence[str] | None] | None = None
    """The lines that replace, on a seat's board, the payloads that one order sent it. None shows them all."""

    choose_default_order: Callable[[V, RandomStream], str]
    """A low-risk order for a seat that has timed out."""
    standing_order_options: tuple[StandingOrderOption, ...] = ()
    choose_standing_order: Callable[[V, Mapping[str, str], RandomStream], str | None] = lambda *_: None

    ai_players: Mapping[str, Callable[[V, Sequence[EventPayload], RandomStream], str]]
    """AI players by level. Each returns one order from a seat's view and its visible payloads, oldest first."""
    get_lineup: Callable[[V], Sequence[str]] = lambda _: ()
    """The viewer's setup selections, for simulation statistics."""

    query_keywords: tuple[str, ...] = ()
    """Keywords of queries, which are not orders. Each opens the menu page of the same name, at any time."""
    variants: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Optional rules, by the name that a host types, and the `options` that each sets."""
    get_default_options: Callable[[Scenario], Mapping[str, Any]] = lambda _: {}
    """The `options` that a new game stores unless its host sets them. A replay never calls it."""
    team_sizes: tuple[int, ...] = (1,)
    """What `options.team_size` may be."""
    upload_types: Mapping[str, UploadType] = field(default_factory=dict)
    """By the scenario key that each fills."""
    apply_adjustment: Callable[[S, str], Transition[S]] | None = None
    """Applies a moderator's adjustment. A rejection may depend only on public information."""
    defer_prepared_orders: Callable[[S], S] = lambda state: state
    """Returns a state in which prepared orders wait to be submitted, rather than running automatically."""
    get_prepared_order: Callable[[V], str | None] = lambda _: None
    """The deferred order that the viewer's turn is waiting for."""
    build_redaction: Callable[[Sequence[tuple[Seat, str]]], Redaction[S]] | None = None
    """Required if orders hold free text. It takes the recorded orders of a player whose data is being erased."""
    get_reusable_setup_order: Callable[[V], str | None] | None = None
    """An order to repeat for this player at the start of their next game, such as a character."""

    def apply_default_options(self, scenario: Scenario) -> dict[str, Any]:
        options = {**self.get_default_options(scenario), **scenario.get("options", {})}
        return {**scenario, "options": options}

    def validate_team_size(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """Return `options`, without `team_size` if it is fixed. Raise `IllegalOrderError` for an unsupported size."""
        if options.get("team_size", self.team_sizes[0]) not in self.team_sizes:
            raise IllegalOrderError(
                f"In {self.title}, `team_size` is {format_list([str(size) for size in self.team_sizes], 'or')}."
            )
        return {key: value for key, value in options.items() if key != "team_size" or len(self.team_sizes) > 1}


AnyRedaction = Redaction[Any]
AnyRuleset = Ruleset[Any, Any, Any]


def load_pages(package: str, file_name: str = "rules.md") -> dict[str, str]:
    return split_pages(files(package).joinpath(file_name).read_text("utf-8"))


def split_pages(markdown: str) -> dict[str, str]:
    """Split a manual at its second-level headings."""
    sections = (section.partition("\n") for section in markdown.split("\n## ")[1:])
    return {title: body.strip() for title, _, body in sections}
