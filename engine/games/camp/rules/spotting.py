"""Spotting and Sniff Out."""

from engine.core.hexes import Hex, get_distance, sort_hexes
from engine.games.camp.campers import SNIFF_MARKER_RANGE
from engine.games.camp.state_builder import StateBuilder
from engine.games.camp.view import View
from engine.summer.campers import SNIFF_BLOCK_RANGE, Role
from engine.summer.rules import hiding


def resolve_spotting(builder: StateBuilder) -> None:
    """Reveal spotted blocks until none remain: a revealed Lookout can spot more in the next iteration."""
    while spotted_hexes := [location for location in sort_hexes(builder.blocks) if _is_spotted(builder, location)]:
        for location in spotted_hexes:
            builder.reveal_block(location)


def _is_spotted(builder: StateBuilder, location: Hex) -> bool:
    block = builder.blocks[location]
    return not block.up and any(
        other.side is not block.side and get_distance(location, other_location) <= other.sight
        for other_location, other in builder.blocks.items()
    )


def find_sniff_violation(view: View, location: Hex) -> str | None:
    tracker = view.find_face_up_camper(Role.TRACKER)
    if (violation := hiding.find_tracker_violation(view)) or not tracker:
        return violation
    piece, marker = view.pieces.get(location), view.markers.get(location)
    if piece and piece.side is not view.side and not piece.up:
        kind, reach = "a hidden block", SNIFF_BLOCK_RANGE
    elif marker and marker.side is not view.side and not marker.dropped:
        kind, reach = "a camp marker", SNIFF_MARKER_RANGE
    else:
        return f"Sniff Out tests an enemy camp marker or hidden block, and {location} has neither."
    if (distance := get_distance(tracker.at, location)) > reach:
        return f"Your Tracker can sniff {kind} within {reach} hexes, and {location} is {distance} away."
    return None
