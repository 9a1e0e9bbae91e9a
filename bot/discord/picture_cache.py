"""The picture on each recent message, so that an edit does not upload it again."""

import hashlib
from collections.abc import Awaitable, Callable
from functools import lru_cache
from typing import NamedTuple

import discord
import msgspec
from cachetools import LRUCache

from bot.discord.components import build_payload
from bot.messaging.messages import Message
from renders.registry import Picture

MAX_CACHED_MESSAGES = 4096

type ApiResult = discord.Message | discord.InteractionCallbackResponse | None


class _UploadedPicture(NamedTuple):
    digest: bytes
    attachment: discord.Attachment
    is_only_attachment: bool


class PictureCache:
    """Filled from Discord's responses. `Interaction.message` is not used, because an edit may have followed the tap."""

    def __init__(self) -> None:
        self._pictures: LRUCache[int, _UploadedPicture] = LRUCache(MAX_CACHED_MESSAGES)

    def record_upload(self, result: ApiResult, picture: Picture | None) -> None:
        if picture:
            self._store_picture(result, _compute_digest(picture))

    async def edit_message(
        self, edit: Callable[..., Awaitable[ApiResult]], message_id: int, message: Message, picture: Picture | None
    ) -> None:
        """Call `edit` with the payload for `message`, keeping the picture on `message_id` if it is still correct."""
        # Removed first: after a failed request, the message's attachments are unknown.
        current = self._pictures.pop(message_id, None)
        if not current or not (current.digest == _compute_digest(picture) if picture else _is_text_page(message)):
            self.record_upload(await edit(**build_payload(message, picture, editing=True)), picture)
            return
        payload = build_payload(message, None, editing=True)
        files = payload.pop("attachments")
        if files or not current.is_only_attachment:
            payload["attachments"] = [current.attachment, *files]
        self._store_picture(await edit(**payload), current.digest)

    def _store_picture(self, result: ApiResult, digest: bytes) -> None:
        message = result.resource if isinstance(result, discord.InteractionCallbackResponse) else result
        if isinstance(message, discord.Message) and (
            attachment := discord.utils.get(message.attachments, filename="board.png")
        ):
            self._pictures[message.id] = _UploadedPicture(digest, attachment, len(message.attachments) == 1)


@lru_cache(maxsize=1)
def get_picture_cache(client: discord.Client) -> PictureCache:
    return PictureCache()


def _compute_digest(picture: Picture) -> bytes:
    return hashlib.sha256(msgspec.msgpack.encode(picture)).digest()


def _is_text_page(message: Message) -> bool:
    """Whether `message` is a page with no image, such as the log, from which Back returns to the seat's board."""
    return (
        bool(message.context.seat) and not message.render_request and not any(file.alt for file in message.attachments)
    )
