"""Automatic movement: escorting a prisoner to jail, and walking a recovered flag home."""

from engine.core.hexes import Hex, Path, find_shortest_paths, get_coordinates, get_distance, get_neighbours, sort_hexes
from engine.summer.campers import MAX_WALKER_BLOCKED_TURNS
from engine.summer.events import Escorted, Jailed
from engine.summer.rules import flags
from engine.summer.state_builder import AnyStateBuilder
from engine.summer.view import AnyView


def list_escorts(builder: AnyStateBuilder) -> list[Hex]:
    """The mover's escorts and flag walkers."""
    return sort_hexes(
        location
        for location, block in builder.blocks.items()
        if block.side is builder.turn.side and (block.prisoner or block.walking)
    )


def advance_escort(builder: AnyStateBuilder, location: Hex, max_hexes: int) -> Hex:
    """Advance the escort on `location` by up to `max_hexes`, and return its new hex. A flag precedes a prisoner."""
    block = builder.blocks[location]
    camp = builder.camps[block.side]
    goal, prisoner = (camp.flag_home, None) if block.walking else (camp.jail, block.prisoner)
    path = _find_escort_path(builder.build_view(block.side), location, goal, max_hexes)
    if len(path) > 1:
        builder.emit_public_event(Escorted(block.side, builder.get_role(location), path, prisoner))
        builder.move_block(path, "escort")
    if get_distance(path[-1], goal) == 1:
        _complete_escort(builder, path[-1], goal)
    if builder.blocks[path[-1]].walking and len(path) <= max_hexes:
        _record_blocked_turn(builder, path[-1])
    return path[-1]


def _complete_escort(builder: AnyStateBuilder, location: Hex, goal: Hex) -> None:
    block = builder.blocks[location]
    if block.prisoner and not block.walking:
        prisoner_side = block.side.enemy
        builder.update_camp(prisoner_side, jailed=(*builder.camps[prisoner_side].jailed, block.prisoner))
        builder.update_block(location, prisoner=None)
        builder.emit_public_event(Jailed(prisoner_side, block.prisoner))
    elif goal not in builder.blocks:
        _finish_flag_walk(builder, location, goal)


def _record_blocked_turn(builder: AnyStateBuilder, location: Hex) -> None:
    """Without a limit, a side could block its own walker and keep the flag unreachable indefinitely."""
    block = builder.blocks[location]
    builder.update_block(location, blocked_turn_count=block.blocked_turn_count + 1)
    if block.blocked_turn_count + 1 >= MAX_WALKER_BLOCKED_TURNS and (
        home := flags.find_new_flag_home(builder, block.side, origin=location)
    ):
        _finish_flag_walk(builder, location, home)


def _finish_flag_walk(builder: AnyStateBuilder, walker: Hex, home: Hex) -> None:
    builder.update_block(walker, walking=False, blocked_turn_count=0)
    flags.set_flag_home(builder, builder.blocks[walker].side, home)


def _find_escort_path(view: AnyView, origin: Hex, goal: Hex, max_hexes: int) -> Path:
    """Return up to `max_hexes` steps of the shortest unobstructed path to `goal`, or to the nearest reachable hex."""

    def is_traversable(location: Hex) -> bool:
        return (
            location != goal and location in view.board.passable_hexes and view.board.get_owner(location) is view.side
        )

    def is_unobstructed(location: Hex) -> bool:
        dropped_flag = location in view.markers and view.markers[location].dropped
        return location == origin or (is_traversable(location) and location not in view.pieces and not dropped_flag)

    def can_stand(location: Hex) -> bool:
        return location == origin or not view.describe_landmark(location)

    goal_neighbours = [candidate for candidate in get_neighbours(goal) if can_stand(candidate)]
    paths_from_goal = find_shortest_paths(filter(is_unobstructed, goal_neighbours), is_unobstructed)
    if origin not in paths_from_goal:
        paths_from_goal = find_shortest_paths(filter(is_traversable, goal_neighbours), is_traversable)

    def get_proximity_key(path: Path) -> tuple[int, int, tuple[int, int]]:
        end = path[-1]
        return (
            len(paths_from_goal[end]) if end in paths_from_goal else get_distance(end, goal),
            len(path),
            get_coordinates(end),
        )

    paths = find_shortest_paths([origin], is_unobstructed).values()
    stoppable_paths = [path for path in paths if can_stand(path[-1])]
    best = min(stoppable_paths, key=get_proximity_key)
    paths_from_best = find_shortest_paths([best[-1]], is_unobstructed)
    return min(
        (path for path in stoppable_paths if len(path) <= max_hexes + 1),
        key=lambda path: (len(paths_from_best[path[-1]]), *get_proximity_key(path)),
    )
