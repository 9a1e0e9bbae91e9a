"""Hard AI: counts cards, ranks tags by their odds and avoids hexes that known defenders can reach."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.events import EventPayload
from engine.core.hexes import Hex, Path, get_hexes_within
from engine.core.randomness import RandomStream
from engine.core.turn_limits import find_leader
from engine.games.scramble.ai.task_assignment import CostMap, assign_goals, find_priority_order
from engine.games.scramble.campers import CARDS, STATS, TEAM_SIZE
from engine.games.scramble.notation import format_order
from engine.games.scramble.orders import Card, Move, Order, Tag
from engine.games.scramble.rules import activations, concealment, spotting
from engine.games.scramble.rules.paths import Pathfinder
from engine.games.scramble.rules.tagging import TagPlanner
from engine.games.scramble.view import Piece, Scramble, View
from engine.games.scramble.vision.spotters import get_visibility
from engine.summer.ai_setup import choose_setup_order
from engine.summer.campers import Role
from engine.summer.distances import UNREACHABLE_COST, compute_costs_to
from engine.summer.orders import End, Hide, Sniff, Team
from engine.summer.rules import setup

RISK_HALVING_TURN = 10
"""The turn number at which the risk weight is halved."""
RISK_WEIGHT = 4.0
"""The penalty in MP for each defender that can reach a hex."""
CARD_COST_WEIGHT = 0.04


def choose_order(view: View, payloads: Sequence[EventPayload], stream: RandomStream) -> str:
    if view.question == "setup":
        return format_order(_choose_setup_order(view, stream))
    if view.scramble:
        return format_order(Card(_choose_card(view, view.scramble)))
    return format_order(
        _choose_hide(view, stream)
        or find_priority_order(view)
        or _choose_tag(view)
        or _choose_sniff(view)
        or _choose_move(view, stream)
        or End()
    )


def _choose_setup_order(view: View, stream: RandomStream) -> Order:
    if Role.ANCHOR in view.side_summaries[view.side].roster:
        return choose_setup_order(view, stream)
    others = stream.shuffle_items(role for role in setup.SELECTABLE_ROLES if role is not Role.ANCHOR)
    return Team((Role.ANCHOR, *others[: TEAM_SIZE - 2]))


def _choose_card(view: View, scramble: Scramble) -> int:
    """Return the card with the best win probability against the enemy's unplayed cards, less its cost."""
    unseen = list((Counter(CARDS) - Counter(view.hands[view.side.enemy].played)).elements()) or CARDS
    base_difference = scramble.tagger_base - scramble.raider_base
    required_margin = -base_difference if view.mover is view.side else base_difference + 1

    def score_card(card: int) -> float:
        # Weight by value: the enemy is more likely to play high cards.
        wins = sum(other + 1 for other in unseen if card - other >= required_margin)
        return wins / sum(other + 1 for other in unseen) - CARD_COST_WEIGHT * card

    return max(view.hands[view.side].cards, key=score_card)


def _choose_hide(view: View, stream: RandomStream) -> Hide | None:
    piece = concealment.find_hideable_piece(view)
    if not piece or piece.watch:
        return None
    unseen = [
        location
        for location in concealment.list_split_hexes(view)
        if not get_visibility(view, replace(piece, role=None, decoy=True), location)
        and not get_visibility(view, piece, location)
    ]
    return Hide(stream.choose_item(unseen), swap=bool(stream.draw_below(2))) if unseen else Hide()


def _choose_tag(view: View) -> Tag | None:
    def score_tag(planner: TagPlanner, path: Path) -> tuple[bool, bool, int]:
        target = view.pieces[path[-1]]
        return target.carrying, target.up, planner.get_bonus(path)

    planners = [TagPlanner(view, piece) for piece in view.list_pieces(view.side)]
    tags = [(planner, path) for planner in planners for path in planner.list_paths() if not view.pieces[path[-1]].decoy]
    return Tag(max(tags, key=lambda tag: score_tag(*tag))[1]) if tags else None


def _choose_sniff(view: View) -> Sniff | None:
    unknown_hexes = (piece.at for piece in view.list_pieces(view.side.enemy) if piece.decoy is None)
    targets = [location for location in unknown_hexes if not spotting.find_sniff_violation(view, location)]
    return Sniff(targets[0]) if targets and not view.head_start else None


def _choose_move(view: View, stream: RandomStream) -> Move | None:
    camper_count = sum(bool(piece.role) for piece in view.list_pieces(view.side))
    guard_count = max(0, camper_count // 2 - view.turn // (3 * RISK_HALVING_TURN))
    if _is_leading_passive_enemy(view):
        guard_count = max(guard_count, 1)
    for location, goal in assign_goals(view, guard_count).items():
        piece = view.pieces[location]
        if not activations.find_move_violation(view, piece) and (move := _choose_piece_move(view, piece, goal, stream)):
            return move
    return None


def _is_leading_passive_enemy(view: View) -> bool:
    """Return whether the viewer leads the tie-break against an enemy with no raid points and nobody in jail."""
    if not view.tie_break or find_leader(view.tie_break) is not view.side:
        return False
    enemy = view.side.enemy
    return not (view.tie_break[enemy].raid_points or view.side_summaries[enemy].jailed)


def _choose_piece_move(view: View, piece: Piece, goal: CostMap, stream: RandomStream) -> Move | None:
    risk_weight = RISK_WEIGHT / (1 + (view.turn / RISK_HALVING_TURN) ** 2)
    threat_map = _compute_threat_map(view)

    def compute_penalty(pathfinder: Pathfinder, path: Path) -> float:
        location = path[-1]
        if not goal[location] and (piece.carrying or location in view.jails):
            return -UNREACHABLE_COST
        if piece.decoy:
            return goal[location] + RISK_WEIGHT * get_visibility(view, piece, location)
        can_pick_up = not goal[location] and location in view.markers and pathfinder.get_path_cost(path) < pathfinder.mp
        return goal[location] + risk_weight * threat_map[location] - 2 * can_pick_up + 0.5 * pathfinder.breaks_cover

    pathfinders = [
        Pathfinder(view, piece, run=run, use_ability=True)
        for run in ((False, True) if piece.role and not piece.up else (False,))
    ]
    candidates = [
        (pathfinder, path)
        for pathfinder in pathfinders
        for path in stream.shuffle_items(pathfinder.find_destinations().values())
    ]
    if not pathfinders[-1].find_destination_violation(piece.at):
        # A guard already at its goal stays On Watch.
        candidates.insert(0, (pathfinders[-1 if not goal[piece.at] else 0], (piece.at,)))
    if not candidates:
        return None
    pathfinder, path = min(
        candidates,
        key=lambda candidate: compute_penalty(*candidate) - 0.6 * (len(candidate[1]) == 1 and not goal[piece.at]),
    )
    return Move(path, run=pathfinder.breaks_cover, ability=pathfinder.ability)


def _compute_threat_map(view: View) -> dict[Hex, float]:
    """Map each hex of the enemy half to the weighted count of defenders that can reach it."""
    board, enemy = view.board, view.side.enemy
    threat_map: dict[Hex, float] = defaultdict(float)
    for piece in view.list_pieces(enemy):
        if not (piece.decoy or piece.prisoner or piece.walking or piece.carrying):
            mp = STATS[piece.role or Role.CAPTAIN].mp
            for location in get_hexes_within(piece.at, mp):
                if (
                    location in board.passable_hexes
                    and board.get_owner(location) is enemy
                    and compute_costs_to(board, location)[piece.at] <= mp
                ):
                    threat_map[location] += 1 if piece.up else 0.7
    return threat_map
