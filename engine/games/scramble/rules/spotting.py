"""Spotting and Sniff Out."""

from engine.core.hexes import Hex, sort_hexes
from engine.games.scramble.state_builder import StateBuilder
from engine.games.scramble.view import View
from engine.games.scramble.visibility import build_view
from engine.games.scramble.vision.sight import Spotter, has_clear_line
from engine.games.scramble.vision.spotters import find_uncertain_sightings
from engine.summer.campers import SNIFF_BLOCK_RANGE, Role
from engine.summer.rules import hiding


def resolve_spotting(builder: StateBuilder) -> None:
    """Reveal spotted blocks until none remain. Each iteration evaluates one snapshot of the board."""
    uncertain_sightings = find_uncertain_sightings(builder.build_view(builder.actor))
    event_count = len(builder.events)
    while seen := {
        location: spotters
        for location in sort_hexes(builder.blocks)
        if not builder.blocks[location].identified and (spotters := list_spotters_of(builder, location))
    }:
        eagle_eyes = [
            spotters[0].at
            for location, spotters in seen.items()
            if not list_spotters_of(builder, location, use_ability=False)
        ]
        for location in seen:
            builder.reveal_block(location)
        for location in eagle_eyes:
            builder.identify_camper(location, by_ability=True)
        uncertain_sightings |= find_uncertain_sightings(builder.build_view(builder.actor))
    # A negative spotting result can leak a stat too.
    if (
        uncertain_sightings
        and not builder.has_revealed
        and not uncertain_sightings <= find_uncertain_sightings(build_view(builder.initial_state, builder.actor))
    ):
        builder.prevents_undo, builder.has_revealed = True, len(builder.events) > event_count


def list_spotters_of(builder: StateBuilder, location: Hex, *, use_ability: bool = True) -> list[Spotter]:
    target = builder.blocks[location]
    enemies = (
        Spotter(origin, block.role, block.watch)
        for origin, block in builder.blocks.items()
        if block.up and block.role and block.side is not target.side
    )
    return [enemy for enemy in enemies if enemy.can_see(builder.board, location, target.role, use_ability=use_ability)]


def find_sniff_violation(view: View, location: Hex) -> str | None:
    tracker, piece = view.find_face_up_camper(Role.TRACKER), view.pieces.get(location)
    if (violation := hiding.find_tracker_violation(view)) or not tracker:
        return violation
    if not piece or piece.up or piece.side is view.side:
        return f"Sniff Out tests a hidden enemy block, and there is none on {location}."
    if not has_clear_line(view.board, tracker.at, location, SNIFF_BLOCK_RANGE):
        return f"Sniff Out needs a clear line of at most {SNIFF_BLOCK_RANGE} hexes from your Tracker to {location}."
    return None
