"""Raid points, which depend only on the public locations of blocks."""

from engine.core.turn_limits import add_score
from engine.summer.state_builder import AnyStateBuilder


def award_raid_points(builder: AnyStateBuilder) -> None:
    """Add the depth of the mover's deepest block on the enemy half. Excluding decoys would leak which they are."""
    side, board = builder.turn.side, builder.board
    depths = (
        board.get_depth(location)
        for location, block in builder.blocks.items()
        if block.side is side and board.get_owner(location) is not side
    )
    builder.tie_break = add_score(builder.tie_break, side, raid_points=max(depths, default=0))
