"""The hard AI: it scores every move against the enemy's possible locations and replies."""

from collections.abc import Sequence
from functools import partial

from engine.core.events import EventPayload
from engine.core.hexes import Hex, get_distance
from engine.core.randomness import RandomStream
from engine.games.camp.ai import free_actions, replies, setup
from engine.games.camp.ai.evaluation import Evaluator
from engine.games.camp.ai.plans import Plan, Planner
from engine.games.camp.notation import format_order
from engine.games.camp.orders import Move, Order
from engine.games.camp.rules import tagging
from engine.games.camp.rules.paths import Pathfinder
from engine.games.camp.view import Offer, View
from engine.summer.campers import Role
from engine.summer.orders import End


def choose_order(view: View, payloads: Sequence[EventPayload], stream: RandomStream) -> str:
    if view.question == "setup":
        return format_order(setup.choose_order(view, stream))
    if view.question == "guess":
        return replies.choose_guess(view, stream)
    if view.question == "turn" and view.move:
        return replies.finish_move(view, stream)
    evaluator = Evaluator(view, payloads)
    if view.question == "tag":
        return replies.choose_tag(max(view.offers, key=lambda offer: _score_offer(evaluator, offer)), stream)
    if view.duel:
        score_dodge = partial(evaluator.score_arrival, view.pieces[view.duel.raider])
        return f"dodge {max(stream.shuffle_items(tagging.list_escape_hexes(view)), key=score_dodge)}"
    return format_order(_choose_turn_order(evaluator, stream))


def _choose_turn_order(evaluator: Evaluator, stream: RandomStream) -> Order:
    plan = Planner(evaluator, stream).choose_plan()
    moves_again = plan and plan.first_move.piece.at == evaluator.view.last_mover
    return (
        (None if moves_again else free_actions.choose_hide(evaluator, stream))
        or free_actions.choose_sniff(evaluator)
        or (_build_move(evaluator, plan, stream) if plan else free_actions.choose_shell(evaluator, stream))
        or End()
    )


def _score_offer(evaluator: Evaluator, offer: Offer) -> tuple[float, bool]:
    """Return a sort key that prefers the most valuable raider, then a defender other than the Captain."""
    raider, defender = evaluator.view.pieces[offer.raider], evaluator.view.pieces[offer.defender]
    return evaluator.guarding.score_tag(raider.role, raider.at), defender.role is not Role.CAPTAIN


def _build_move(evaluator: Evaluator, plan: Plan, stream: RandomStream) -> Move:
    piece, destination, run = plan.first_move.piece, plan.first_move.destination, plan.first_move.run
    if destination == piece.at:
        return Move((destination,), run=run, rally=plan.rally)
    home = _choose_landings(evaluator.view, stream) if destination == evaluator.raiding.jail else ()
    return Move(Pathfinder(evaluator.view, piece, run=run).find_path(destination), run=run, rally=plan.rally, home=home)


def _choose_landings(view: View, stream: RandomStream) -> tuple[Hex, ...]:
    """Choose the home-line hexes nearest the side's jail, shuffled so that their order reveals no roles."""
    board, side_summary = view.board, view.side_summaries[view.side]
    jail = side_summary.jail
    assert jail
    home_line = [
        location
        for location in board.list_side_hexes(view.side)
        if board.is_on_home_line(location) and view.is_vacant(location)
    ]
    return tuple(
        stream.shuffle_items(
            sorted(home_line, key=lambda location: get_distance(location, jail))[: len(side_summary.jailed) + 1]
        )
    )
