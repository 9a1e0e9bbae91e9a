"""Formatting shared by error messages and presenters."""

from engine.core.formatting import format_count


def format_code(text: str, max_length: int = 60) -> str:
    """Return a user's `text` as inline code."""
    text = " ".join(text.replace("`", " ").split()).replace("@", "@\u200b")
    return f"`{text if len(text) <= max_length else text[:max_length] + '…'}`"


def format_duration(seconds: float) -> str:
    minutes = round(seconds / 60)
    parts = ((minutes // 1440, "day"), (minutes // 60 % 24, "hour"), (minutes % 60, "minute"))
    return " ".join(format_count(number, unit) for number, unit in parts if number) or "no time"
