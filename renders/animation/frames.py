"""The description of one frame of an animation."""

from typing import Any

from msgspec import Struct


class Frame(Struct, frozen=True):
    """Locations are the targets of the view's hit regions."""

    view: Any
    caption: str = ""
    """Markdown that replaces the picture's header."""
    marked_locations: tuple[str, ...] = ()
    arrow_path: tuple[str, ...] = ()
    is_attack: bool = False
    is_key: bool = False
    """Whether the summary of a whole game includes it."""
    is_intermediate: bool = False
    """Whether the next frame continues the same event."""
