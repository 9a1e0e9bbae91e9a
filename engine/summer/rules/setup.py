"""The setup phase: team selection and camp placement."""

from collections.abc import Iterator
from itertools import combinations

from engine.core.errors import IllegalOrderError, InvalidScenarioError, raise_if_violated
from engine.core.hexes import Hex, get_distance, sort_hexes
from engine.core.randomness import RandomStream
from engine.core.sides import Side
from engine.summer.board import AnyBoard
from engine.summer.campers import Role
from engine.summer.events import CampPlaced
from engine.summer.orders import Place, Ready, Reroll, SetupOrder, Team
from engine.summer.state import Camp
from engine.summer.state_builder import AnyStateBuilder
from engine.summer.view import AnyView

MARKER_COUNT = 3
NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven")
SELECTABLE_ROLES = [role for role in Role if role is not Role.CAPTAIN]


def find_terrain_violation(board: AnyBoard, side: Side, kind: str, location: Hex) -> str | None:
    """Return the rule that forbids placing a `kind` on `location`, ignoring other pieces, or None."""
    if violation := board.find_passability_violation(location):
        return violation
    if board.get_owner(location) is not side:
        return f"{location} is on the enemy's half."
    if board.get_depth(location) < board.min_depths[kind]:
        return (
            f"A {kind} starts at least {board.min_depths[kind]} hexes from the midline, "
            f"and {location} is {board.get_depth(location)}."
        )
    if kind == "block":
        return None
    if not board.terrain[location].is_open:
        return f"A {kind} needs open ground, and {location} is {board.terrain[location].label}."
    if board.is_on_home_line(location):
        return f"A {kind} cannot stand on the home line."
    if board.is_enclosable(location):
        return (
            f"{location} is too shut in: a {kind} needs {board.min_passable_neighbours} passable neighbours "
            "and a way to the midline."
        )
    return None


def find_placement_violation(view: AnyView, origin: Hex, destination: Hex) -> str | None:
    kind = "block" if origin in view.pieces else "camp marker" if origin in view.markers else "jail"
    if violation := find_terrain_violation(view.board, view.side, kind, destination):
        return violation
    if destination in view.pieces or view.describe_landmark(destination):
        return f"{destination} is taken. Pick an empty hex."
    if kind == "camp marker":
        for other in view.markers:
            if other != origin and get_distance(other, destination) == 1:
                return f"Camp markers cannot be next to each other, and {destination} touches the one on {other}."
    return None


def list_placements(view: AnyView, origin: Hex) -> list[Hex]:
    return [
        location
        for location in view.board.list_side_hexes(view.side)
        if not find_placement_violation(view, origin, location)
    ]


def validate_placement(view: AnyView, order: Place) -> Place:
    side_summary = view.side_summaries[view.side]
    hexes_by_name = {"flag": side_summary.flag_home, "jail": side_summary.jail} | {
        piece.role: piece.at for piece in view.pieces.values() if piece.role
    }
    origin = hexes_by_name.get(order.piece) or order.piece
    if origin in tuple(Role):
        raise IllegalOrderError(f"The {origin.title()} is not on your team. Change that with `team`.")
    if origin not in view.pieces and not view.describe_landmark(origin):
        raise IllegalOrderError(f"Nothing of yours is on {origin}.")
    raise_if_violated(find_placement_violation(view, origin, order.destination))
    return Place(origin, order.destination)


def validate_team(view: AnyView, order: Team) -> Team:
    picks = tuple(role for role in order.picks if role is not Role.CAPTAIN)
    expected_count = len(view.side_summaries[view.side].roster) - 1
    if len(picks) != expected_count or len(set(picks)) != len(picks):
        example = " ".join(SELECTABLE_ROLES[-expected_count:])
        raise IllegalOrderError(
            f"Your Captain always plays. Pick {NUMBER_WORDS[expected_count]} different campers to join: "
            f"`team {example}`."
        )
    return Team(picks)


def generate_setup(builder: AnyStateBuilder, team_size: int, decoy_count: int, supply: int) -> None:
    """Generate a random team and camp for each side."""
    for location in builder.board.terrain:
        if builder.board.is_on_home_line(location) and (
            violation := builder.board.find_passability_violation(location)
        ):
            raise InvalidScenarioError(f"map: the home lines must be passable, but {violation}")
    for side in Side:
        picks = builder.rng.create_stream("team", side).shuffle_items(SELECTABLE_ROLES)[: team_size - 1]
        generate_camp(builder, side, (Role.CAPTAIN, *picks), decoy_count, supply)


def regenerate_setup(builder: AnyStateBuilder) -> None:
    """Replace the generated setup with another of the same size."""
    camp = builder.camps[Side.BLUE]
    generate_setup(builder, len(camp.team), _count_decoys(builder, Side.BLUE), camp.supply)


def _count_decoys(builder: AnyStateBuilder, side: Side) -> int:
    return sum(block.side is side and not block.role for block in builder.blocks.values())


def apply_setup_order(builder: AnyStateBuilder, side: Side, order: SetupOrder) -> bool:
    """Apply `order`, and return whether both sides are now ready."""
    match order:
        case Team():
            apply_team(builder, side, order)
        case Place():
            apply_placement(builder, side, order)
        case Reroll():
            reroll_camp(builder, side)
        case Ready():
            mark_ready(builder, side)
    return all(camp.ready for camp in builder.camps.values())


def generate_camp(
    builder: AnyStateBuilder, side: Side, team: tuple[Role, ...], decoy_count: int, supply: int, reroll_count: int = 0
) -> None:
    """Replace the camp and blocks of `side` with a random layout."""
    stream = builder.rng.create_stream("camp", side, reroll_count)
    block_count = len(team) + decoy_count
    layout = next(_generate_layouts(builder.board, side, block_count, stream), None)
    if layout is None:
        raise InvalidScenarioError(
            f"map: {side.title()}'s half has no room for a jail, three markers and {NUMBER_WORDS[block_count]} blocks"
        )
    jail, markers, block_hexes = layout
    flag, *tents = stream.shuffle_items(markers)
    builder.camps[side] = Camp(team, jail, tuple(sort_hexes(tents)), flag, flag, supply, rerolls=reroll_count)
    builder.blocks = {location: block for location, block in builder.blocks.items() if block.side is not side}
    for location, role in zip(block_hexes, (*team, *[None] * decoy_count), strict=True):
        builder.blocks[location] = builder.create_block(side, role)


def _generate_layouts(
    board: AnyBoard, side: Side, block_count: int, stream: RandomStream
) -> Iterator[tuple[Hex, tuple[Hex, ...], list[Hex]]]:
    side_hexes = [location for location in board.list_side_hexes(side) if location in board.connected_hexes]
    hexes_by_kind = {
        kind: stream.shuffle_items(
            location for location in side_hexes if not find_terrain_violation(board, side, kind, location)
        )
        for kind in board.min_depths
    }
    hexes_by_kind["camp marker"].sort(key=lambda location: board.get_depth(location) < board.preferred_marker_depth)
    for jail in hexes_by_kind["jail"]:
        for markers in combinations(
            [location for location in hexes_by_kind["camp marker"] if location != jail], MARKER_COUNT
        ):
            if all(get_distance(first, second) > 1 for first, second in combinations(markers, 2)):
                block_hexes = [
                    location for location in hexes_by_kind["block"] if location != jail and location not in markers
                ]
                if len(block_hexes) >= block_count:
                    yield jail, markers, block_hexes[:block_count]


def apply_team(builder: AnyStateBuilder, side: Side, order: Team) -> None:
    previous_team = builder.camps[side].team
    removed_roles = [role for role in previous_team[1:] if role not in order.picks]
    replacements = dict(zip(removed_roles, (role for role in order.picks if role not in previous_team), strict=True))
    for location, block in builder.blocks.items():
        if block.side is side and block.role in replacements:
            builder.update_block(location, role=replacements[block.role])
    builder.update_camp(side, team=tuple(replacements.get(role, role) for role in previous_team))


def apply_placement(builder: AnyStateBuilder, side: Side, order: Place) -> None:
    camp = builder.camps[side]
    if order.piece in builder.blocks:
        builder.blocks[order.destination] = builder.blocks.pop(order.piece)
    elif order.piece == camp.jail:
        builder.update_camp(side, jail=order.destination)
    elif order.piece == camp.flag:
        builder.update_camp(side, flag=order.destination, flag_home=order.destination)
    else:
        builder.update_camp(side, tents=tuple(sort_hexes({*camp.tents, order.destination} - {order.piece})))


def reroll_camp(builder: AnyStateBuilder, side: Side) -> None:
    camp = builder.camps[side]
    generate_camp(builder, side, camp.team, _count_decoys(builder, side), camp.supply, camp.rerolls + 1)
    builder.has_revealed = True


def mark_ready(builder: AnyStateBuilder, side: Side) -> None:
    builder.update_camp(side, ready=True)
    camp = builder.camps[side]
    roles = {
        location: builder.blocks[location].role
        for location in sort_hexes(builder.blocks)
        if builder.blocks[location].side is side
    }
    campers = tuple((role, location) for location, role in roles.items() if role)
    decoys = tuple(location for location, role in roles.items() if not role)
    builder.emit_private_event(side, CampPlaced(side, campers, decoys, camp.flag_home, camp.tents, camp.jail))
