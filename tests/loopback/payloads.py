"""Builders for Discord's JSON payloads. A user's DM channel id is the user id plus 1."""

import json
from dataclasses import dataclass, field
from datetime import UTC, datetime

import discord

BOT = 1
EPHEMERAL = 64
DM, GROUP_DM, TEXT, THREAD = 1, 3, 0, 11
SERVER_CONTEXT, BOT_DM_CONTEXT, PRIVATE_CONTEXT = 0, 1, 2
ENTRY_POINT = 4
_PERMISSIONS = str(discord.Permissions.text().value | discord.Permissions(view_channel=True).value)


@dataclass(frozen=True)
class Channel:
    id: int
    server: int | None = None
    parent: int | None = None
    """The parent channel's id, for a thread."""
    private_type: int | None = None
    """DM or GROUP_DM, for a conversation between people that the bot is not part of."""

    @classmethod
    def for_user(cls, user):
        return cls(user + 1)

    @property
    def owner(self):
        """The recipient's user id for a DM with the bot, otherwise None."""
        return None if self.server or self.private_type else self.id - 1


@dataclass
class Post:
    id: int
    channel: Channel
    author: int = BOT
    text: str = ""
    components: list = field(default_factory=list)
    ephemeral_user_id: int | None = None


def build_user(entity_id):
    return {
        "id": str(entity_id),
        "username": f"user{entity_id}",
        "discriminator": "0",
        "avatar": None,
        "bot": entity_id == BOT,
    }


def build_application():
    names = {"name": "Flagpost", "description": "", "icon": None, "verify_key": ""}
    return {"id": str(BOT), "owner": build_user(2), "bot_public": True, "bot_require_code_grant": False, **names}


def build_member(entity_id):
    return {"user": build_user(entity_id), "roles": [], "joined_at": None, "flags": 0, "permissions": _PERMISSIONS}


def build_channel(source):
    if source.private_type:
        return {"id": str(source.id), "type": source.private_type, "recipients": []}
    if source.owner:
        return {"id": str(source.id), "type": DM, "recipients": [build_user(source.owner)]}
    common = {"id": str(source.id), "guild_id": str(source.server), "name": "games"}
    if not source.parent:
        return {**common, "type": TEXT, "position": 0, "permission_overwrites": []}
    metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": datetime.now(UTC).isoformat()}
    counts = {"message_count": 0, "member_count": 0, "thread_metadata": metadata}
    return {**common, **counts, "type": THREAD, "parent_id": str(source.parent), "owner_id": str(BOT)}


def build_guild(entity_id, channels):
    return {
        "id": str(entity_id),
        "name": "A club",
        "unavailable": False,
        "member_count": 2,
        "members": [build_member(BOT)],
        "roles": [{"id": str(entity_id), "name": "@everyone", "permissions": _PERMISSIONS, "colors": {}}],
        "channels": [build_channel(child) for child in channels if not child.parent],
    }


def build_message(post):
    return {
        "id": str(post.id),
        "channel_id": str(post.channel.id),
        "type": 0,
        "author": build_user(post.author),
        "content": post.text,
        "components": post.components,
        "flags": EPHEMERAL if post.ephemeral_user_id else 0,
        "edited_timestamp": None,
        **{key: [] for key in ("attachments", "embeds", "mentions", "mention_roles")},
    }


def build_interaction(source, data, *, is_user_installation):
    context = SERVER_CONTEXT if source.channel.server else BOT_DM_CONTEXT if source.channel.owner else PRIVATE_CONTEXT
    owners = {"1": str(source.user)} if is_user_installation else {"0": str(source.channel.server or 0)}
    guild_fields = {"guild_id": str(source.channel.server), "member": build_member(source.user)}
    return {
        "id": str(source.id),
        "application_id": str(BOT),
        "type": 3 if source.source_post else 2,
        "token": f"token{source.id}",
        "version": 1,
        "context": context,
        "authorizing_integration_owners": owners,
        "attachment_size_limit": 10 * 2**20,
        "channel": build_channel(source.channel),
        "data": data,
        **(guild_fields if source.channel.server else {"user": build_user(source.user)}),
        **({"message": build_message(source.source_post)} if source.source_post else {}),
    }


def build_command(name, options):
    option_payloads = [
        {"name": key, "type": 4 if isinstance(source, int) else 3, "value": source} for key, source in options.items()
    ]
    command_name, _, subcommand_name = name.partition(" ")
    option_payloads = (
        [{"name": subcommand_name, "type": 1, "options": option_payloads}] if subcommand_name else option_payloads
    )
    return {"id": "1", "type": 1, "name": command_name, "options": option_payloads}


def read_body(content_type, content):
    """Return a request's decoded JSON and its attached files."""
    _, multipart, boundary = content_type.partition("boundary=")
    if not multipart:
        return json.loads(content or "null"), []
    parts = content.split(b"--" + boundary.strip('"').encode())[1:-1]
    body, *files = (part.partition(b"\r\n\r\n")[2][:-2] for part in parts)
    return json.loads(body), files
