"""The board actions that both games offer."""

from collections.abc import Callable, Sequence

from engine.core.board_actions import BoardAction
from engine.core.hexes import Hex
from engine.summer.rules import hiding, setup
from engine.summer.view import AnyView, BaseView, P_co

IRREVERSIBLE_WARNING = "Cannot be undone"
SEEN_WARNING = "Will be seen"


def list_setup_actions(view: AnyView) -> list[BoardAction]:
    return [
        BoardAction(f"place {origin} {location}", (origin, location), f"Place on {location}")
        for origin in (*view.pieces, *view.markers, *view.jails)
        for location in setup.list_placements(view, origin)
    ]


def list_split_actions(view: AnyView, hexes: Sequence[Hex]) -> list[BoardAction]:
    """`hexes` are the legal second hexes for `view.last_mover`."""
    return [
        BoardAction(
            f"split {location}{suffix}", (view.last_mover, location), f"Split: {subject} to {location}", cost="Split"
        )
        for subject, suffix in (("decoy", ""), ("camper", " swap"))
        for location in hexes
        if view.last_mover
    ]


def list_shell_actions(view: BaseView[P_co], find_violation: Callable[[P_co, P_co], object]) -> list[BoardAction]:
    """Each pair is listed in both tap orders."""
    return [
        BoardAction(f"shell {first.at} {second.at}{suffix}", targets, label, cost="Shell")
        for first, second in hiding.list_shell_pairs(view, find_violation)
        for targets in ((first.at, second.at), (second.at, first.at))
        for label, suffix in (("Shell Game: swap", ""), ("Shell Game: pretend", " fake"))
    ]


def list_sniff_actions(view: AnyView, find_violation: Callable[[Hex], object]) -> list[BoardAction]:
    return [
        BoardAction(
            f"sniff {location}",
            (location,),
            f"Sniff Out: {target.label} on {location}",
            cost="Sniff",
            warnings=(IRREVERSIBLE_WARNING,),
        )
        for location, target in hiding.find_sniff_targets(view, find_violation).items()
    ]
