"""The types exchanged between the application and a platform adapter.

Text is Discord's flavour of Markdown, with `<@user>`, `<#channel>`, `<@&role>` and `<t:seconds:style>`.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal, Protocol

from msgspec import Struct, field

from bot.messaging.render_requests import RenderRequest
from bot.models.records import User
from engine.core.events import Seat
from engine.core.menus import Form, MenuRow
from renders.registry import Picture


class ComponentContext(Struct, frozen=True):
    """Identifies the game, seat and prompt of a message's components. Each interaction returns it."""

    game_id: int = field(name="game", default=0)
    seat: Seat = ""
    prompt: int = 0


class Attachment(Struct, frozen=True):
    name: str
    content: bytes
    alt: str | None = None
    """Alt text, for an image."""


class Message(Struct, frozen=True, omit_defaults=True):
    text: str
    rows: tuple[MenuRow, ...] = ()
    """A tap sends the text of its choice, as if typed."""
    context: ComponentContext = field(name="stamp", default=ComponentContext())
    render_request: RenderRequest | None = field(name="scene", default=None)
    attachments: tuple[Attachment, ...] = field(name="documents", default=())
    form: Form | None = None
    """Opened instead of the message where the platform allows. Submitting it sends its order, like a tap."""
    mention_ids: tuple[int, ...] = field(name="pings", default=())
    silent: bool = False
    public: bool = False
    """Whether a response is visible to the whole channel rather than only to the requester."""
    is_final_report: bool = False


@dataclass(frozen=True)
class Response:
    """A game handler's result. Without a `message`, a player gets their board and others the public one."""

    message: Message | None = None
    page: str = ""
    hides_events: bool = False
    """The board need not repeat its event texts, which the previous message still shows."""


Reply = Callable[[Message, Picture | None], Awaitable[int | None]]
"""Responds to an interaction. Returns the message id if the response is a DM or a public post."""


@dataclass(frozen=True, kw_only=True)
class Request:
    id: int
    user: User
    sent_at: float
    text: str = ""
    game_id: int | None = None
    """The game that it replies to or names."""
    component_context: ComponentContext | None = None
    """Set for a component interaction."""
    reply: Reply | None = None
    """None for a typed DM, whose response is another DM."""
    is_web: bool = False
    """From the web board, which reads the stored game. Its `reply` is called directly, and only for an error."""
    server_id: int | None = None
    channel_id: int | None = None
    can_manage_server: bool = False
    role_ids: frozenset[int] = frozenset()


DeliveryErrorCause = Literal["closed", "gone", "rejected", "blocked", "quarantined", "uploads_limited"]
"""
- `closed`: not allowed to write there.
- `gone`: no such channel, or the user may have left.
- `rejected`: only this message is at fault.
- `blocked`: the platform is refusing the bot's requests for now, whoever the recipient is.
- `quarantined`: the platform has flagged the bot as spam, and opens no new DM for it.
- `uploads_limited`: the message would be accepted without its files.
"""


class PermanentDeliveryError(Exception):
    """A delivery failure that an immediate retry cannot fix."""

    def __init__(self, cause: DeliveryErrorCause, detail: str, *, is_unknown_channel: bool = False) -> None:
        super().__init__(detail)
        self.cause = cause
        self.is_unknown_channel = is_unknown_channel
        """The channel id is invalid for this bot. For a DM, opening it again returns a valid one."""


class Platform(Protocol):
    """Each method raises `PermanentDeliveryError`, or any other exception for a transient failure."""

    async def open_dm(self, user_id: int) -> int: ...

    async def send_message(self, channel_id: int, message: Message, picture: Picture | None, nonce: str) -> int: ...

    async def edit_message(
        self, channel_id: int, message_id: int, message: Message, picture: Picture | None
    ) -> None: ...

    async def add_thread_member(self, thread_id: int, user_id: int) -> None: ...

    async def rename_thread(self, thread_id: int, name: str) -> None: ...

    async def has_left_server(self, server_id: int, user_id: int) -> bool:
        """True only when that is certain."""

    async def fetch_dm_history(self, channel_id: int, since: float) -> list[Request]: ...
