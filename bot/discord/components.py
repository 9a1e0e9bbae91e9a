"""Converting messages to Discord payloads, and parsing component data. Components are stateless."""

import re
from io import BytesIO
from typing import Any

import discord

from bot.discord.layout import Placeholder, build_rows
from bot.messaging.markup import MAX_MESSAGE_LENGTH, append_footer, measure_length
from bot.messaging.messages import Attachment, ComponentContext, Message
from engine.core.menus import Buttons, Choice, Form, build_button_rows, format_form_order
from renders.registry import Picture

_BUTTON_STYLES = frozendict(
    {
        "plain": discord.ButtonStyle.secondary,
        "lead": discord.ButtonStyle.primary,
        "danger": discord.ButtonStyle.danger,
    }
)
_CUSTOM_ID_PATTERN = re.compile(r"fp:(\d{1,9}):(\w*):(\d{1,9}):\d:(.*)")


def parse_component_data(data: dict[str, Any]) -> tuple[ComponentContext, str] | None:
    """Return the context and text of a button, select menu or modal submission, or None for an unknown id."""
    regex_match = _CUSTOM_ID_PATTERN.fullmatch(data.get("custom_id", ""))
    if not regex_match:
        return None
    context = ComponentContext(int(regex_match[1]), regex_match[2], int(regex_match[3]))
    if "components" in data:
        return context, format_form_order(regex_match[4], [field["component"]["value"] for field in data["components"]])
    return context, " ".join([regex_match[4], *data.get("values", ())]).strip()


def build_modal(form: Form, context: ComponentContext) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=form.title[:45], custom_id=_format_custom_id_prefix(context, 0) + form.verb)
    for index, field in enumerate(form.fields):
        text_input: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=f"field{index}", default=field.default or None, max_length=field.max_length, required=False
        )
        modal.add_item(discord.ui.Label(text=field.label[:45], component=text_input))
    modal.stop()
    return modal


def _format_custom_id_prefix(context: ComponentContext, row_index: int) -> str:
    return f"fp:{context.game_id}:{context.seat}:{context.prompt}:{row_index}:"


def build_payload(message: Message, picture: Picture | None, *, editing: bool = False) -> dict[str, Any]:
    """Keyword arguments for any of discord.py's ways to send or edit."""
    text, attachments = message.text, message.attachments
    if measure_length(text) > MAX_MESSAGE_LENGTH:
        attachments = (*attachments, Attachment("message.txt", text.encode()))
        text = append_footer(text, "The rest is in the file.")
    files = [discord.File(BytesIO(picture.png), "board.png", description=picture.alt_text)] if picture else []
    files += [
        discord.File(BytesIO(attachment.content), attachment.name, description=attachment.alt)
        for attachment in attachments
    ]
    mentions = discord.AllowedMentions.none()
    if message.mention_ids and not editing:
        mentions.users = [discord.Object(user_id) for user_id in message.mention_ids]
    common_arguments = {"content": text, "view": _build_view(message), "allowed_mentions": mentions}
    return common_arguments | ({"attachments": files} if editing else {"files": files, "silent": message.silent})


def _build_view(message: Message) -> discord.ui.View:
    view, context = discord.ui.View(timeout=None), message.context
    # A modal cannot answer a modal submission or a deferred interaction, so a button reopens it.
    reopen_rows = (
        build_button_rows(Choice("Open the form", f"show {message.form.verb}", style="lead")) if message.form else ()
    )
    for index, row in enumerate(build_rows((*reopen_rows, *message.rows))):
        prefix = _format_custom_id_prefix(context, index)
        if isinstance(row, Buttons):
            for choice in row.choices:
                view.add_item(
                    discord.ui.Button(
                        label=choice.label,
                        emoji=choice.emoji,
                        style=_BUTTON_STYLES[choice.style],
                        disabled=isinstance(choice, Placeholder),
                        custom_id=prefix + choice.text,
                        row=index,
                    )
                )
        else:
            options = [
                discord.SelectOption(label=choice.label, value=choice.text, description=choice.note, emoji=choice.emoji)
                for choice in row.choices
            ]
            view.add_item(
                discord.ui.Select(
                    custom_id=prefix + row.verb,
                    placeholder=row.title,
                    options=options,
                    min_values=row.picks,
                    max_values=row.picks,
                    row=index,
                )
            )
    # discord.py keeps every unfinished view in memory; taps are read from the raw interaction instead.
    view.stop()
    return view
