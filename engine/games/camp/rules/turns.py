"""Start-of-turn and end-of-turn processing."""

from engine.core.sides import Side
from engine.games.camp.campers import ESCORT_HEXES
from engine.games.camp.rules import spotting
from engine.games.camp.state import Turn
from engine.games.camp.state_builder import StateBuilder
from engine.summer.events import TurnBegan, Waited
from engine.summer.rules import escorts, flags, jail, tie_break, walls


def begin_turn(builder: StateBuilder, side: Side) -> None:
    previous_turn_number = builder.turn.number
    builder.turn = Turn(previous_turn_number + 1, side)
    builder.arrows = tuple(arrow for arrow in builder.arrows if arrow.turn == previous_turn_number)
    builder.bush_protection_expiry = {
        location: expiry_turn
        for location, expiry_turn in builder.bush_protection_expiry.items()
        if expiry_turn > previous_turn_number
    }
    for location, block in builder.blocks.items():
        builder.update_block(
            location,
            moved=False,
            has_attempted_tag=False,
            has_changed_hex=block.has_changed_hex and block.side is not side,
        )
    builder.emit_public_event(TurnBegan(side, builder.turn.number))
    tie_break.award_raid_points(builder)
    for location in escorts.list_escorts(builder):
        if (destination := escorts.advance_escort(builder, location, ESCORT_HEXES)) != location:
            builder.grant_bush_protection(destination)
        spotting.resolve_spotting(builder)


def end_turn(builder: StateBuilder) -> None:
    turn = builder.turn
    if not (turn.moves_used or turn.rallied or turn.shelled or turn.sniffed):
        builder.emit_public_event(Waited(turn.side))
    for location, block in builder.blocks.items():
        if block.side is turn.side:
            builder.update_block(location, is_stationary=not block.has_changed_hex)
    spotting.resolve_spotting(builder)
    flags.return_flag_if_enclosed(builder)
    if walls.open_walls(builder):
        spotting.resolve_spotting(builder)
    if outcome := jail.find_outcome(builder):
        builder.end_game(outcome)
    else:
        begin_turn(builder, turn.side.enemy)
