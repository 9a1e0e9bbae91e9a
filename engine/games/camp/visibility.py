"""The only conversion from a state to a view. It copies just the fields that the viewer may see."""

from engine.core.events import EVERYTHING, Viewer
from engine.core.hexes import Hex
from engine.core.sides import Side
from engine.games.camp.campers import MOVES_PER_TURN, TEAM_SIZE, Card
from engine.games.camp.state import State
from engine.games.camp.view import Piece, Question, View
from engine.summer.campers import Role
from engine.summer.visibility import build_shared_piece_fields, build_shared_view_fields, get_decoy_status


def build_view(state: State, viewer: Viewer) -> View:
    turn = state.turn
    return View(
        **build_shared_view_fields(state, viewer, lambda location: _build_piece(state, location, viewer), TEAM_SIZE),
        question=find_question(state, Side(viewer)) if viewer in state.camps else None,
        moves_left=MOVES_PER_TURN - turn.moves_used,
        rallied=turn.rallied,
        move=turn.move if viewer in (turn.side, EVERYTHING) else None,
        offers=() if turn.duel else tuple(offer for offer in turn.offers if offer.side is turn.defending_side),
        duel=turn.duel.offer if turn.duel else None,
        escaped=bool(turn.duel and turn.duel.escaped),
        sealed=_get_sealed_cards(state, viewer),
    )


def find_question(state: State, side: Side) -> Question | None:
    turn = state.turn
    if state.outcome:
        return None
    if not turn.number:
        return None if state.camps[side].ready else "setup"
    if turn.defending_side is None:
        return "turn" if side is turn.side else None
    if side is turn.defending_side:
        return None if turn.duel else "tag"
    if turn.duel and turn.duel.escaped:
        return "dodge"
    return None if turn.guess else "guess"


def _get_sealed_cards(state: State, viewer: Viewer) -> tuple[Card, ...]:
    turn = state.turn
    if turn.duel and viewer == turn.defending_side:
        return (turn.duel.card,)
    return turn.guess if turn.defending_side and viewer == turn.defending_side.enemy else ()


def _build_piece(state: State, location: Hex, viewer: Viewer) -> Piece:
    block = state.blocks[location]
    role = block.role if block.up or viewer in (block.side, EVERYTHING) else None
    return Piece(
        at=location,
        role=role,
        sight=block.sight,
        leaf=location in state.bush_protection_expiry,
        remembered_role=None if role else _deduce_role(state, location, viewer),
        **build_shared_piece_fields(block, viewer),
    )


def _deduce_role(state: State, location: Hex, viewer: Viewer) -> Role | None:
    """Return the role that the hidden block on `location` must have, from public events and `viewer`'s Sniff Outs."""
    block = state.blocks[location]
    if not any(block.possible_roles) or (is_decoy := get_decoy_status(block, viewer)):
        return None
    if is_decoy is False and len(block.possible_roles) == 1:
        return block.possible_roles[0]
    roles_elsewhere = {
        role
        for other_location, other in state.blocks.items()
        if other_location != location and other.side is block.side and not (other.up or get_decoy_status(other, viewer))
        for role in other.possible_roles
    }
    return next((role for role in block.possible_roles if role and role not in roles_elsewhere), None)
