"""Projection of a `State` to a `View`."""

from msgspec.structs import replace

from engine.core.events import EVERYTHING, Viewer
from engine.core.hexes import Hex
from engine.core.sides import Side
from engine.games.scramble.campers import TEAM_SIZE
from engine.games.scramble.state import Block, State
from engine.games.scramble.view import Hand, Piece, PromptTopic, View
from engine.summer.visibility import build_shared_piece_fields, build_shared_view_fields, get_decoy_status


def build_view(state: State, viewer: Viewer) -> View:
    turn = state.turn
    shared_fields = build_shared_view_fields(
        state, viewer, lambda location: _build_piece(location, state.blocks[location], viewer), TEAM_SIZE
    )
    # During setup, `supply` would leak the number of decoys on the board.
    shared_fields["side_summaries"] = {
        side: summary if summary.jail else replace(summary, supply=0)
        for side, summary in shared_fields["side_summaries"].items()
    }
    return View(
        **shared_fields,
        hands={
            side: Hand(len(deck.hand), deck.hand if viewer in (side, EVERYTHING) else (), deck.played)
            for side, deck in state.decks.items()
        },
        question=_get_prompt_topic(state, Side(viewer)) if viewer in state.camps else None,
        head_start=turn.head_start,
        begun=turn.begun,
        whistled=turn.whistled,
        activation=turn.activation if viewer in (turn.side, EVERYTHING) else None,
        scramble=turn.scramble,
        sealed=next((card for side, card in turn.sealed if side == viewer), None),
        camp_runner=state.camp_runner,
        rules_version=state.rules_version,
    )


def _get_prompt_topic(state: State, side: Side) -> PromptTopic | None:
    turn = state.turn
    if state.outcome:
        return None
    if not turn.number:
        return None if state.camps[side].ready else "setup"
    if turn.scramble:
        return "card" if state.decks[side].hand and side not in dict(turn.sealed) else None
    return "turn" if side is turn.side else None


def _build_piece(location: Hex, block: Block, viewer: Viewer) -> Piece:
    is_role_known = block.identified or viewer in (block.side, EVERYTHING)
    return Piece(
        **build_shared_piece_fields(block, viewer),
        at=location,
        role=block.role if is_role_known else None,
        identified=block.identified,
        watch=block.watch,
        winded=is_role_known and block.winded,
        whistled=block.up and block.whistled,
        tries=block.tries,
        is_remembered_camper=block.is_remembered_camper and get_decoy_status(block, viewer) is None,
        remembered_role=None if is_role_known else block.remembered_role,
    )
