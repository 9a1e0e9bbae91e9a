"""Header subtitles shared by camp and scramble."""

from engine.core.sides import Side
from engine.core.turn_limits import describe_standing
from engine.summer.view import AnyView
from renders.components.header import describe_carried_flags


def is_player_view(view: AnyView) -> bool:
    return view.viewer in tuple(Side)


def format_setup_subtitle(view: AnyView, question: str | None) -> str:
    if question:
        return "Pick your team and pitch your camp"
    return "Waiting for both camps to be ready" if is_player_view(view) else "Both sides are pitching camp"


def format_remaining_subtitle(label: str, count: int, question: str | None) -> str:
    return f"{label}: {count}" + " · time to end your turn" * (question == "turn" and not count)


def format_limit_suffix(view: AnyView) -> str:
    if view.tie_break:
        return f" · {describe_standing(view.tie_break)}" * view.is_tie_break_near
    return f" · the game ends after turn {view.last_turn}" if view.last_turn else ""


def format_flag_subtitle(view: AnyView) -> str:
    """Return the status of both flags, for spectators."""
    pieces, markers = view.pieces.values(), view.markers.values()
    statuses = [
        *describe_carried_flags({piece.side: piece.side for piece in pieces if piece.carrying}),
        *(f"{piece.side.title()} is walking its flag home" for piece in pieces if piece.walking),
        *(f"{marker.side.title()}’s flag is on the ground" for marker in markers if marker.dropped),
    ]
    return " · ".join(statuses) or "Both flags are home"
