"""Orders as sequences of taps on the picture."""

from msgspec import Struct


class BoardAction(Struct, frozen=True):
    order: str
    """Complete, and legal in the view that listed it."""
    targets: tuple[str, ...]
    """The locations to tap, in order. Several actions may share them, or extend them."""
    label: str
    """The text of the button that sends it."""
    path: tuple[str, ...] = ()
    cost: str = ""
    """Short enough to show on the last target."""
    warnings: tuple[str, ...] = ()
    """If there are any, the player confirms before the order is sent."""
