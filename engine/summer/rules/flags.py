"""Tents, and flags: grabbed, carried, dropped and recovered."""

from engine.core.hexes import Hex, Path, find_shortest_paths, get_distance
from engine.core.ruleset import Outcome, Termination
from engine.core.sides import Side
from engine.core.turn_limits import add_score
from engine.summer.events import FlagEnclosed, FlagPutDown, FlagTaken, TentEmpty
from engine.summer.state_builder import AnyStateBuilder


def inspect_marker(builder: AnyStateBuilder, location: Hex) -> None:
    """Remove an enemy tent on `location`, or mark an enemy flag there as known."""
    owner = builder.blocks[location].side.enemy
    camp = builder.camps[owner]
    if location in camp.tents:
        builder.update_camp(owner, tents=tuple(tent for tent in camp.tents if tent != location))
        builder.emit_public_event(TentEmpty(owner, location))
    elif location == camp.flag:
        builder.update_camp(owner, flag_known=True)
    builder.has_revealed |= not camp.flag_known and location in (*camp.tents, camp.flag)


def pick_up_flag(builder: AnyStateBuilder, location: Hex) -> None:
    """Pick up the enemy flag, or the camper's own dropped flag, if either is on `location`."""
    side = builder.blocks[location].side
    own_camp = builder.camps[side]
    if location == builder.camps[side.enemy].flag:
        builder.update_camp(side.enemy, flag=None)
        builder.update_block(location, carrying=True)
        builder.tie_break = add_score(builder.tie_break, side, grab_count=1)
        builder.emit_public_event(FlagTaken(side, builder.get_role(location), location, own=False))
    elif location == own_camp.flag and location != own_camp.flag_home:
        recover_flag(builder, location, location)


def recover_flag(builder: AnyStateBuilder, walker: Hex, flag: Hex) -> None:
    side = builder.blocks[walker].side
    builder.update_camp(side, flag=None)
    builder.update_block(walker, walking=True)
    builder.emit_public_event(FlagTaken(side, builder.get_role(walker), flag, own=True))


def drop_carried_flag(builder: AnyStateBuilder, location: Hex) -> None:
    if builder.blocks[location].carrying:
        put_down_flag(builder, builder.blocks[location].side.enemy, location)


def put_down_flag(builder: AnyStateBuilder, owner: Side, location: Hex) -> None:
    builder.update_camp(owner, flag=location)
    builder.emit_public_event(FlagPutDown(owner, location, home=location == builder.camps[owner].flag_home))


def set_flag_home(builder: AnyStateBuilder, owner: Side, home: Hex) -> None:
    builder.update_camp(owner, flag_home=home)
    put_down_flag(builder, owner, home)


def find_new_flag_home(builder: AnyStateBuilder, owner: Side, origin: Hex) -> Hex | None:
    """Return the vacant hex nearest to `origin`, preferring one that is not enclosable."""
    board, previous_home = builder.board, builder.camps[owner].flag_home
    vacant_hexes = filter(builder.build_view(owner).is_vacant, board.list_side_hexes(owner))
    return min(
        vacant_hexes,
        key=lambda location: (
            board.is_enclosable(location),
            get_distance(location, origin),
            get_distance(location, previous_home),
        ),
        default=None,
    )


def return_flag_if_enclosed(builder: AnyStateBuilder) -> None:
    """Raiders can neither tag nor pass blocks, so two defenders could otherwise enclose a flag indefinitely."""
    side, board = builder.turn.side, builder.board
    camp = builder.camps[side]
    if camp.flag is None or camp.flag == camp.flag_home:
        return
    traversable_hexes = board.passable_hexes - {
        location for location, block in builder.blocks.items() if block.side is side
    }
    is_enclosed = all(
        board.get_owner(location) is side
        for location in find_shortest_paths([camp.flag], traversable_hexes.__contains__)
    )
    if is_enclosed and (home := find_new_flag_home(builder, side, origin=camp.flag_home)):
        builder.emit_public_event(FlagEnclosed(side, camp.flag))
        set_flag_home(builder, side, home)


def truncate_carrier_path(builder: AnyStateBuilder, path: Path) -> Path:
    """Cut `path` at its first hex on the carrier's own half, where the carrier wins."""
    side = builder.blocks[path[0]].side
    return next(
        (path[: index + 1] for index, location in enumerate(path) if builder.board.get_owner(location) is side), path
    )


def resolve_flag_capture(builder: AnyStateBuilder, location: Hex) -> bool:
    block = builder.blocks[location]
    if block.carrying and builder.board.get_owner(location) is block.side:
        role = builder.get_role(location)
        reason = f"{role.get_camper_name(block.side)} the {role.title()} brought the flag home"
        builder.end_game(Outcome(block.side.value, reason, Termination.FLAG_CAPTURED))
    return builder.outcome is not None
