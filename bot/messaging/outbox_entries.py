"""The stored form of a message that awaits delivery."""

import hashlib
from typing import Literal

import msgspec
from msgspec import Struct

from bot.messaging.messages import Message
from engine.core.events import Seat


class Address(Struct, frozen=True):
    kind: Literal["user", "channel"]
    id: int


class OutboxEntry(Struct, frozen=True, omit_defaults=True):
    recipient: Address = msgspec.field(name="to")
    message: Message
    nonce: str | None = None
    """If None, the entry is a transient response: it is not stored, and is sent only through its `Reply`."""
    live_mode: Literal["becomes", "edits"] | None = msgspec.field(name="live", default=None)
    """`becomes` makes it the recipient's live message. `edits` edits that message, if there is one."""
    fallback: OutboxEntry | None = msgspec.field(name="otherwise", default=None)
    """Posted if delivery fails: a neutral mention for a DM, or the same message for a public response."""
    reply_token: str | None = msgspec.field(name="receipt", default=None)
    """See `RetryableReply`."""
    member_seat: Seat | None = None
    """If set, `message` is not sent: the player in this seat is added to the thread `recipient`."""
    renames_thread: bool = False
    """If set, `message` is not sent: its text becomes the name of the thread `recipient`."""
    live_key: int | None = None
    """Replaces `recipient.id` as the key of the live message, so that a channel can have two."""

    @property
    def live_message_key(self) -> tuple[int, int]:
        return self.message.context.game_id, self.live_key or self.recipient.id

    @property
    def is_optional(self) -> bool:
        """Whether a failure discards it. Each kind fails in an archived thread, which the next post reopens."""
        return self.live_mode == "edits" or self.member_seat is not None or self.renames_thread


def compute_nonce(*identity: str | int) -> str:
    """Clients can read a nonce, so it must count only what its own recipient has been sent."""
    return hashlib.blake2b(repr(identity).encode(), digest_size=12).hexdigest()
