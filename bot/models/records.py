"""Stored records. Times are Unix seconds; user, server and channel ids are the platform's."""

from datetime import time
from typing import Any, Literal

from msgspec import Struct, field

from engine.core.events import Journey, Seat, Team
from engine.core.randomness import KeyedRandom

OrderSource = Literal["player", "standing", "timeout", "computer", "moderator", "referee"]
Verbosity = Literal["turns", "highlights", "results"]
"""How much of a game is posted in its channel. Each level includes those after it."""


class User(Struct, frozen=True):
    id: int
    name: str


class Preferences(Struct, frozen=True, omit_defaults=True):
    zone: str = "UTC"
    quiet: tuple[time, time] | None = None
    reminders: bool = True


class UserProfile(Struct, frozen=True):
    preferences: Preferences = Preferences()
    dm_channel_id: int | None = field(name="dm_channel", default=None)
    dm_closed_at: float | None = None
    away_until: dict[int, int] = {}
    """The end of the user's latest absence, by server id."""
    waiting_game_ids: tuple[int, ...] = ()
    """The games that need an order from the user."""


class TimeControl(Struct, frozen=True, omit_defaults=True):
    turn_duration: int | None = field(name="turn")
    """Seconds. None is untimed."""
    time_of_day: time | None = field(name="at", default=None)
    """Deadlines fall at this time of day, in `zone`."""
    zone: str = "UTC"


class DeliveryFault(Struct, frozen=True):
    detail: str
    at: float
    channel_id: int | None = field(name="channel", default=None)
    """None for a DM."""


class ServerSettings(Struct, frozen=True, omit_defaults=True):
    moderator_role: int | None = None
    starter_role: int | None = None
    channels: tuple[int, ...] = ()
    """Ids of the channels in which games may be created. Empty allows all."""
    threads: bool = False
    pace: TimeControl | None = None
    away_days: int = 14
    """Each user's allowance of absence in any `ABSENCE_WINDOW_DAYS`."""
    verbosity: Verbosity = "turns"
    ai_game_verbosity: Verbosity = "results"
    """For a game in which only one team has human players."""
    delivery_faults: dict[str, DeliveryFault] = {}
    """The latest fault of each cause, for `/mod check`."""


class Clock(Struct, omit_defaults=True):
    """Runs while a seat is awaited."""

    turn: int
    since: float
    deadline: float | None = None
    remind_at: float | None = None
    prepared_order_at: float | None = None
    """When to submit the player's prepared order. Secret."""


class UnconfirmedOrders(Struct, frozen=True):
    """Orders held until the player confirms `orders[0]`."""

    orders: tuple[str, ...]
    warning: str
    prompt: int


class Vacancy(Struct, frozen=True):
    invited_user_id: int | None = field(name="for_user", default=None)
    """None if any user may take the seat."""
    until: float | None = None


class SeatRecord(Struct, omit_defaults=True):
    """A seat's occupant, clock and UI state."""

    user: User | None = None
    ai_level: str | None = field(name="computer", default=None)
    recent_events: tuple[str, ...] = field(name="news", default=())
    is_echo_only: bool = field(name="news_seen", default=False)
    """Whether the texts after the first `read_count` only echo the player's latest order."""
    last_journey: Journey | None = None
    """The move that the last text of `recent_events` describes."""
    read_count: int = 0
    """How many texts of `recent_events` precede the player's latest order."""
    prompted_at: float = field(name="asked_at", default=0)
    page: str = ""
    """The menu page that the board last showed."""
    refused_forms: dict[str, tuple[str, ...]] = {}
    """The values last refused, by `Form.verb`, until an order with that verb is accepted."""
    unconfirmed: UnconfirmedOrders | None = None
    standing_orders: dict[str, str] = field(name="standing", default={})
    clock: Clock | None = None
    time_bank: float = field(name="bank", default=0)
    away_until: float = 0
    """The end of the player's latest absence, which the deadlines already include. Public."""
    miss_count: int = field(name="misses", default=0)
    vacancy: Vacancy | None = None
    muted: bool = False
    mutes_opponents: bool = False
    chat_times: tuple[float, ...] = field(name="said_at", default=())
    mention_count: int = 0
    """The number of fallback mentions created. Unlike `GameRecord.sent_counts`, it counts nothing private."""


class _BaseAction(Struct, frozen=True, tag=True):
    pass


class Pause(_BaseAction, frozen=True, tag="Pause"):
    pass


class Resume(_BaseAction, frozen=True, tag="Resume"):
    pass


class Extend(_BaseAction, frozen=True, tag="Extend"):
    seconds: int
    seat: Seat | None = None


class Skip(_BaseAction, frozen=True, tag="Skip"):
    pass


class Replace(_BaseAction, frozen=True, tag="Replace"):
    seat: Seat
    substitute: User | None = field(name="newcomer")
    """None for an AI player."""


class Rollback(_BaseAction, frozen=True, tag="Rollback"):
    turn: int


class End(_BaseAction, frozen=True, tag="End"):
    result: str
    """A team, `draw` or `void`."""


class Relocate(_BaseAction, frozen=True, tag="Relocate"):
    channel_id: int = field(name="channel")


class Adjust(_BaseAction, frozen=True, tag="Adjust"):
    text: str


class Concede(_BaseAction, frozen=True, tag="Concede"):
    seat: Seat


GameAction = Pause | Resume | Extend | Skip | Replace | Rollback | End | Relocate | Adjust | Concede


class Proposal(Struct, omit_defaults=True):
    """An action that awaits the proposer's confirmation or the consent of `awaited_seats`."""

    action: GameAction = field(name="act")
    proposer: User = field(name="by")
    as_moderator: bool
    reason: str
    turn: int
    confirmed: bool = True
    awaited_seats: tuple[Seat, ...] = field(name="needs", default=())


class PauseState(Struct, frozen=True, omit_defaults=True):
    since: float
    by: Literal["players", "moderator", "removal"]
    previous: Literal["players", "moderator"] | None = None
    """The pause that the bot's removal interrupted, and that its return restores."""


class Participant(Struct, omit_defaults=True):
    """A current or former player."""

    user: User
    team: Team
    substitute: bool = False
    has_left: bool = field(name="left", default=False)
    miss_count: int = field(name="misses", default=0)


class GameResult(Struct, frozen=True):
    result: str
    """A team, `draw` or `void`."""
    rated: bool
    participants: tuple[Participant, ...] = field(name="entrants")


class GameRecord(Struct, omit_defaults=True):
    id: int
    server_id: int = field(name="server")
    channel_id: int = field(name="channel")
    creator: User
    created_at: float
    rules: str
    rules_version: int
    scenario: dict[str, Any]
    time_control: TimeControl = field(name="pace")
    rng: KeyedRandom = field(name="dice")
    seats: dict[Seat, SeatRecord] = field(name="chairs")
    stage: Literal["lobby", "running", "finished", "cancelled"] = "lobby"
    reserved_seats: dict[Seat, User] = field(name="kept", default={})
    """Lobby seats reserved for challenged users."""
    is_lobby_reminder_sent: bool = False
    paused: PauseState | None = None
    shared_deadline: float | None = None
    """Set in a simultaneous phase. It is public, so it must not depend on which seats have submitted."""
    shared_reminders: dict[Seat, float] = {}
    """When each seat is reminded of `shared_deadline`, whether or not it has chosen."""
    downtime: float = 0
    """The part of `GameService.downtime` already credited to the clocks."""
    event_count: int = field(name="events", default=0)
    recent_events: tuple[str, ...] = field(name="news", default=())
    """Public event texts not yet posted in the channel."""
    last_journey: Journey | None = None
    """The move that the last text of `recent_events` describes."""
    recent_event_verbosities: dict[int, Verbosity] = {}
    """The lowest verbosity that posts each text, by its index in `recent_events`. The default is `turns`."""
    verbosity: Verbosity = "turns"
    has_status_card: bool = False
    """Whether the lobby message is kept up to date. False in a game that started before there were cards."""
    follower_ids: tuple[int, ...] = ()
    """Cleared when the game ends."""
    follower_message_count: int = 0
    """For nonces. Unlike `sent_counts`, it retains no user id."""
    posted_sealed_count: tuple[int, int] = field(name="tally", default=(0, 0))
    """The turn and the count of sealed orders last posted in the channel."""
    sent_counts: dict[int, int] = field(name="letters", default={})
    """The number of outbox entries created, by recipient id."""
    participants: dict[int, Participant] = field(name="entrants", default={})
    rated: bool = False
    peeked: dict[int, tuple[Team, ...]] = {}
    """The teams whose secrets each spectator has seen. Cleared when the game ends."""
    erased: dict[int, Team] = {}
    """The team of each former player who erased their data. Cleared when the game ends."""
    proposals: dict[int, Proposal] = {}
    """A request to concede has a negative key, so that it uses none of the numbers that the other team sees."""
    last_proposal_key: int = field(name="proposed", default=0)
    channel_fault: str | None = None
    thread_id: int | None = field(name="thread", default=None)
    """Set if the bot created a thread for the game."""
    final_report_at: float | None = field(name="reveal_at", default=None)
    """When the final report is due. None once it is posted."""
    final_report_link: str | None = None
    """A mention of the channel until the report is posted, then its URL. None in a practice game."""
    rematch_id: int | None = field(name="rematch", default=None)
    lobby_channel_id: int | None = field(name="lobby_channel", default=None)
    """Where the lobby was posted, if that is not `channel_id`."""

    @property
    def is_open(self) -> bool:
        return self.stage in ("lobby", "running")

    @property
    def players(self) -> dict[Seat, User]:
        return {seat: seat_record.user for seat, seat_record in self.seats.items() if seat_record.user}

    def list_open_proposals(self, seat: Seat) -> list[int]:
        """Return the keys of the proposals that need the consent of `seat`, with a request to concede last."""
        return sorted((key for key, proposal in self.proposals.items() if seat in proposal.awaited_seats), reverse=True)

    def remove_follower(self, user_id: int) -> None:
        self.follower_ids = tuple(follower_id for follower_id in self.follower_ids if follower_id != user_id)

    def find_team(self, user_id: int) -> Team | None:
        return self.participants[user_id].team if user_id in self.participants else self.erased.get(user_id)

    def find_seat(self, user_id: int) -> Seat | None:
        return next((seat for seat, occupant in self.players.items() if occupant.id == user_id), None)

    def get_seat(self, user_id: int) -> Seat:
        return {user.id: seat for seat, user in self.players.items()}[user_id]

    def is_waiting_for(self, seat: Seat) -> bool:
        """Whether `seat` must give an order. Secret in a simultaneous phase."""
        clock, is_ai = self.seats[seat].clock, self.seats[seat].ai_level
        return bool(clock and (is_ai or not clock.prepared_order_at) and not self.paused)


class LogEntry(Struct, frozen=True):
    at: float
    actor: User = field(name="by")
    game_id: int | None = field(name="game")
    description: str = field(name="deed")
    reason: str
