"""Decoy setup, the turn lifecycle and Whistle."""

from engine.core.errors import IllegalOrderError
from engine.core.formatting import format_list
from engine.core.hexes import Hex, get_distance
from engine.core.sides import Side
from engine.games.scramble.campers import MAX_STARTING_DECOYS, WHISTLE_RANGE
from engine.games.scramble.events import HeadStartBegan, Whistled
from engine.games.scramble.orders import Decoys
from engine.games.scramble.rules import activations, cards, moving, spotting
from engine.games.scramble.state import Turn
from engine.games.scramble.state_builder import StateBuilder
from engine.games.scramble.view import Piece, View
from engine.summer.campers import Role
from engine.summer.events import TurnBegan, Waited
from engine.summer.rules import escorts, flags, jail, setup, tie_break, walls


def get_legal_decoy_counts(view: View) -> range:
    owned = view.side_summaries[view.side].supply + sum(bool(piece.decoy) for piece in view.list_pieces(view.side))
    return range(1, min(owned, MAX_STARTING_DECOYS) + 1)


def validate_decoys(view: View, order: Decoys) -> None:
    if order.count not in (counts := get_legal_decoy_counts(view)):
        raise IllegalOrderError(
            f"Decoys that start on the board: {format_list([str(count) for count in counts], 'or')}."
        )


def apply_decoys(builder: StateBuilder, side: Side, count: int) -> None:
    view = builder.build_view(side)
    decoys = [piece.at for piece in view.list_pieces(side) if piece.decoy]
    for location in decoys[count:]:
        builder.remove_block(location)
    if count > len(decoys):
        stream = builder.rng.create_stream("decoy", side, builder.camps[side].rerolls)
        builder.blocks[stream.choose_item(setup.list_placements(view, decoys[0]))] = builder.create_block(side)
    builder.update_camp(side, supply=builder.camps[side].supply + len(decoys) - count)


def begin_head_start(builder: StateBuilder) -> None:
    for side in Side:
        cards.deal_cards(builder, side)
    builder.turn = Turn(1, Side.RED, head_start=True)
    builder.emit_public_event(HeadStartBegan(Side.RED))


def begin_turn(builder: StateBuilder, side: Side) -> None:
    ended = builder.turn
    builder.turn = Turn(ended.number + (not ended.head_start), side)
    builder.arrows = tuple(arrow for arrow in builder.arrows if (arrow.turn, arrow.side) == (ended.number, ended.side))
    for location, block in builder.blocks.items():
        builder.update_block(location, moved=False, whistled=False, tries=0, winded=block.winded and block.side is side)
    builder.emit_public_event(TurnBegan(side, builder.turn.number))
    tie_break.award_raid_points(builder)
    cards.refill_hand(builder, side)


def end_turn(builder: StateBuilder) -> None:
    side = builder.turn.side
    for location in escorts.list_escorts(builder):
        if not builder.blocks[location].moved:
            moving.apply_escort(builder, location)
    flag = builder.camps[side].flag
    occupant = builder.blocks.get(flag) if flag and flag != builder.camps[side].flag_home else None
    if flag and occupant and occupant.side is side and not occupant.moved:
        moving.apply_pickup(builder, flag)
    if not builder.turn.begun:
        builder.emit_public_event(Waited(side))
    activations.clear_activation(builder)
    spotting.resolve_spotting(builder)
    flags.return_flag_if_enclosed(builder)
    if walls.open_walls(builder):
        spotting.resolve_spotting(builder)
    if outcome := jail.find_outcome(builder):
        builder.end_game(outcome)
    else:
        begin_turn(builder, side.enemy)


def find_whistle_violation(view: View, piece: Piece) -> str | None:
    captain = view.find_face_up_camper(Role.CAPTAIN)
    if not captain:
        return "Whistle needs your Captain revealed."
    if view.whistled:
        return "You have already used Whistle this turn."
    if piece is captain or not piece.up or piece.moved:
        return "Whistle is for another revealed camper of yours that has yet to act."
    if get_distance(captain.at, piece.at) > WHISTLE_RANGE:
        return f"Whistle carries {WHISTLE_RANGE} hexes, and {piece.at} is farther than that from your Captain."
    return None


def apply_whistle(builder: StateBuilder, location: Hex) -> None:
    builder.update_turn(whistled=True)
    builder.update_block(location, whistled=True)
    builder.emit_public_event(Whistled(builder.turn.side, location))
