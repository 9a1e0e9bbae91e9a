"""Tags and Scramble resolution."""

from functools import cached_property

from engine.core.errors import IllegalOrderError, raise_if_violated
from engine.core.formatting import format_list
from engine.core.hexes import Hex, Path, get_distance
from engine.core.sides import Side
from engine.games.scramble.campers import MIN_MOMENTUM_MP, STATS
from engine.games.scramble.events import CardSealed, RevealedCamperMoved, ScrambleResolved, TagAttempted
from engine.games.scramble.orders import Card, Tag
from engine.games.scramble.rules import activations, cards
from engine.games.scramble.rules.paths import Pathfinder
from engine.games.scramble.state_builder import StateBuilder
from engine.games.scramble.view import Piece, Scramble, View
from engine.summer.campers import Role
from engine.summer.rules import jail


class TagPlanner:
    """Tag paths and costs for `piece`. A tag identifies it, so it always breaks cover and uses its ability."""

    def __init__(self, view: View, piece: Piece, *, enter: bool = False) -> None:
        self.view, self.pathfinder = view, Pathfinder(view, piece, run=True, use_ability=True)
        self.enters = enter or piece.role is not Role.ANCHOR

    def get_cost(self, path: Path) -> int:
        return self.pathfinder.get_path_cost(path) if self.enters else self.pathfinder.get_path_cost(path[:-1]) + 1

    def get_bonus(self, path: Path) -> int:
        """Return the tagger's total, excluding its card."""
        assert self.pathfinder.role
        momentum = self.pathfinder.mp - self.get_cost(path) >= MIN_MOMENTUM_MP
        return STATS[self.pathfinder.role].agility + momentum + self.view.pieces[path[-1]].tries

    def find_path(self, target: Hex) -> Path | None:
        """Return the cheapest tag path to `target`, which may exceed the available MP, or None."""
        candidates = (
            (*path, target) for location, path in self._approach_paths.items() if get_distance(location, target) == 1
        )
        return min(
            (candidate for candidate in candidates if not self._find_approach_violation(candidate)),
            key=lambda path: (self.get_cost(path), len(path)),
            default=None,
        )

    def list_paths(self) -> list[Path]:
        """Return one legal path to each block that can be tagged."""
        piece = self.pathfinder.piece
        if activations.find_move_violation(self.view, piece) or _find_tagger_violation(piece):
            return []
        targets = (
            enemy.at
            for enemy in self.view.list_pieces(piece.side.enemy)
            if get_distance(enemy.at, piece.at) <= self.pathfinder.mp
        )
        paths = (self.find_path(location) for location in targets if self.view.board.get_owner(location) is piece.side)
        return [path for path in paths if path and self.get_cost(path) <= self.pathfinder.mp]

    def validate_path(self, path: Path) -> None:
        self.pathfinder.validate_path(path[:-1])
        if get_distance(path[-2], path[-1]) != 1:
            raise IllegalOrderError(
                f"{path[-2]} and {path[-1]} do not touch. Give every hex of the path, or only its two ends."
            )
        raise_if_violated(self._find_approach_violation(path))
        if self.get_cost(path) > self.pathfinder.mp:
            raise IllegalOrderError(
                f"That tag costs {self.get_cost(path)} MP and your {self.pathfinder.piece} has {self.pathfinder.mp}."
            )

    @cached_property
    def _approach_paths(self) -> dict[Hex, Path]:
        return {self.pathfinder.piece.at: (self.pathfinder.piece.at,)} | self.pathfinder.find_destinations()

    def _find_approach_violation(self, path: Path) -> str | None:
        """Check `path[-2]`, where the tagger remains after a miss."""
        location = path[-2]
        if self.view.board.get_owner(location) is not self.view.side:
            return f"Only a defender can tag, and {location} is on the enemy's half."
        if len(path) > 2 and (landmark := self.view.describe_landmark(location)):
            return f"A tag cannot be made on the way over {landmark} on {location}."
        return None


def _find_tagger_violation(piece: Piece) -> str | None:
    if piece.decoy:
        return "A decoy cannot tag."
    return "A flag carrier cannot tag: its first step on your half wins the game." if piece.carrying else None


def validate_tag(view: View, order: Tag) -> Tag:
    piece, location = view.require_own_piece(order.path[0]), order.path[-1]
    raise_if_violated(activations.find_move_violation(view, piece) or _find_tagger_violation(piece))
    if location not in view.pieces or view.pieces[location].side is view.side:
        raise IllegalOrderError(f"There is no enemy block on {location} to tag.")
    if view.board.get_owner(location) is not view.side:
        raise IllegalOrderError(f"You can tag only on your own half, and {location} is on theirs.")
    planner = TagPlanner(view, piece, enter=order.enter)
    path = planner.find_path(location) if len(order.path) == 2 else order.path
    if not path:
        raise IllegalOrderError(
            f"With {planner.pathfinder.mp} MP, your {piece} cannot get at {location} from your own half."
        )
    planner.validate_path(path)
    return Tag(path, order.enter and piece.role is Role.ANCHOR)


def apply_tag(builder: StateBuilder, order: Tag) -> None:
    side, path = builder.turn.side, order.path
    view = builder.build_view(side)
    planner = TagPlanner(view, view.pieces[path[0]], enter=order.enter)
    *_, tagger, target = path
    activations.begin_activation(builder, planner.pathfinder)
    builder.identify_camper(path[0])
    if len(path) > 2:
        builder.emit_public_event(RevealedCamperMoved(side, builder.get_role(path[0]), path[:-1]))
    activations.advance_piece(builder, path[:-1], planner.get_cost(path))
    builder.emit_public_event(TagAttempted(side, builder.get_role(tagger), target, planner.enters))
    if planner.enters:
        builder.update_block(tagger, watch=False)
        broke_away = builder.activation.broke_away or planner.pathfinder.uses_breakaway(path)
        builder.update_activation(hexes=builder.activation.hexes + 1, broke_away=broke_away)
    if not builder.blocks[target].identified:
        builder.reveal_block(target)
    if target in builder.blocks:
        agility = STATS[builder.get_role(target)].agility
        builder.update_turn(
            scramble=Scramble(tagger, target, planner.get_bonus(path), agility, planner.enters), last_mover=None
        )
        _resolve_scramble_if_ready(builder)
    else:
        _finish_tag(builder, target, planner.enters)


def validate_card(view: View, order: Card) -> None:
    if order.value not in (hand := view.hands[view.side].cards):
        raise IllegalOrderError(f"You hold no {order.value}. Your hand is {format_list([str(card) for card in hand])}.")


def seal_card(builder: StateBuilder, side: Side, card: int) -> None:
    builder.update_turn(sealed=(*builder.turn.sealed, (side, card)))
    builder.emit_private_event(side, CardSealed(side, card))
    _resolve_scramble_if_ready(builder)


def _resolve_scramble_if_ready(builder: StateBuilder) -> None:
    side, scramble, sealed = builder.turn.side, builder.turn.scramble, dict(builder.turn.sealed)
    if not scramble or any(builder.decks[player_side].hand and player_side not in sealed for player_side in Side):
        return
    tagger_card, raider_card = (
        cards.play_card(builder, player_side, sealed.get(player_side)) for player_side in (side, side.enemy)
    )
    result = ScrambleResolved(side, builder.get_role(scramble.raider), scramble, tagger_card, raider_card)
    builder.emit_public_event(result)
    builder.update_turn(scramble=None, sealed=())
    builder.has_revealed = True
    if result.is_caught:
        jail.catch_raider(builder, scramble.tagger, scramble.raider)
        _finish_tag(builder, scramble.raider, scramble.enters)
    else:
        builder.update_block(scramble.raider, winded=True, tries=builder.blocks[scramble.raider].tries + 1)
        activations.finish_action(builder, can_continue=True)


def _finish_tag(builder: StateBuilder, target: Hex, enters: bool) -> None:
    """End the activation. If `enters`, move the tagger to `target` unless a landmark is there."""
    if enters and not builder.build_view(builder.turn.side).get_landmark_owner(target):
        builder.move_block((builder.activation.at, target), "move")
        builder.update_activation(at=target)
    builder.update_activation(mp=0)
    activations.finish_action(builder)
