"""Formatting of names, timestamps and long lists for messages."""

from collections.abc import Sequence

from bot.messaging.messages import Attachment, Message
from bot.models.records import User
from engine.core.formatting import format_isolated

MAX_MESSAGE_LENGTH = 2000


def format_name(user: User) -> str:
    return format_isolated(user.name)


def format_mention(user: User) -> str:
    """Use this in stored text: unlike a name, a mention can be found and erased."""
    return f"<@{user.id}>"


def format_relative_time(timestamp: float) -> str:
    return f"<t:{round(timestamp)}:R>"


def format_date_time(timestamp: float) -> str:
    return f"<t:{round(timestamp)}:f>"


def join_lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def quote_lines(texts: Sequence[str]) -> list[str]:
    return [f"> {line}" for line in texts]


def measure_length(text: str) -> int:
    """Return the length in UTF-16 code units, which never undercounts against `MAX_MESSAGE_LENGTH`."""
    return len(text.encode("utf-16-le")) // 2


def take_last_lines(texts: Sequence[str], max_length: int) -> list[str]:
    """Return the longest suffix of `texts` that fits in `max_length`, newlines included."""
    start = len(texts)
    while start and (max_length := max_length - measure_length(texts[start - 1]) - 1) >= 0:
        start -= 1
    return list(texts[start:])


def build_list_message(title: str, items: Sequence[str], *, newest_last: bool = False) -> Message:
    """Show as many `items` as fit, and attach the full list if any are omitted."""
    max_length = MAX_MESSAGE_LENGTH - len(title) - 200
    shown_items = take_last_lines(items, max_length) if newest_last else take_last_lines(items[::-1], max_length)[::-1]
    if len(shown_items) == len(items):
        return Message(join_lines(title, *shown_items))
    attachment = Attachment("flagpost.txt", "\n".join(items).encode())
    return Message(
        join_lines(title, *shown_items, f"-# All {len(items)} lines are in the file."), attachments=(attachment,)
    )


def chunk_lines(texts: Sequence[str], max_length: int) -> list[list[str]]:
    """Split `texts` into consecutive chunks that fit in `max_length`. A longer line is a chunk by itself."""
    chunks = []
    while texts:
        chunks.append(take_last_lines(texts[::-1], max_length)[::-1] or [texts[0]])
        texts = texts[len(chunks[-1]) :]
    return chunks


def truncate_text(text: str, max_length: int) -> str:
    if measure_length(text) <= max_length:
        return text
    return text.encode("utf-16-le")[: 2 * (max_length - 1)].decode("utf-16-le", "ignore") + "…"


def append_footer(text: str, footer: str) -> str:
    """Truncate `text` as far as is needed for the result to fit one message."""
    suffix = f"\n-# {footer}"
    return truncate_text(text, MAX_MESSAGE_LENGTH - measure_length(suffix)) + suffix
