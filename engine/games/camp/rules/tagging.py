"""Tag offers, duels and dodges."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.errors import AmbiguousOrderError, IllegalOrderError
from engine.core.formatting import format_list
from engine.core.hexes import Hex, get_distance, get_neighbours, sort_hexes
from engine.core.sides import Side
from engine.games.camp.campers import CAMPERS
from engine.games.camp.events import CardsSealed, Dodged, Duelled, RaiderCornered, TagAttempted, TagDeclined
from engine.games.camp.orders import Dodge, Guess, Tag
from engine.games.camp.rules import spotting
from engine.games.camp.state import Duel
from engine.games.camp.state_builder import StateBuilder
from engine.games.camp.view import Offer, View
from engine.summer.campers import Role
from engine.summer.rules import flags, jail


def _get_offer_key(builder: StateBuilder, offer: Offer) -> tuple[Side, Role, Role]:
    return offer.side, builder.get_role(offer.defender), builder.get_role(offer.raider)


def _generate_offers(builder: StateBuilder) -> Iterator[Offer]:
    """Yield every tag that can be attempted now, the moving side's first."""
    face_up = [location for location in sort_hexes(builder.blocks) if builder.blocks[location].up]
    for side in (builder.turn.side, builder.turn.side.enemy):
        blocks_in_half = {
            location: builder.blocks[location] for location in face_up if builder.board.get_owner(location) is side
        }
        raiders = [
            location
            for location, block in blocks_in_half.items()
            if block.side is not side and location not in builder.bush_protection_expiry
        ]
        for location, block in blocks_in_half.items():
            if block.side is side and not (block.has_attempted_tag or block.prisoner or block.walking):
                offers = (
                    Offer(side, location, raider)
                    for raider in raiders
                    if get_distance(location, raider) <= CAMPERS[builder.get_role(location)].reach
                )
                yield from (
                    offer for offer in offers if _get_offer_key(builder, offer) not in builder.turn.declined_tags
                )


def offer_tags(builder: StateBuilder, defender: Hex | None = None) -> None:
    """Offer every possible tag, or only those by `defender` if it is given."""
    builder.update_turn(
        offers=tuple(offer for offer in _generate_offers(builder) if defender in (None, offer.defender))
    )


def _refresh_offers(builder: StateBuilder, raider: Hex | None) -> None:
    """End the duel, keeping the offers that are still valid and adding any on the escaped `raider`."""
    offers = tuple(
        offer for offer in _generate_offers(builder) if offer in builder.turn.offers or offer.raider == raider
    )
    builder.update_turn(offers=offers, duel=None, guess=())


def clear_declined_tags(builder: StateBuilder, location: Hex) -> None:
    """Allow declined tags that involve the block on `location` to be offered again."""
    block = builder.blocks[location]
    remaining = (
        (side, defender, raider)
        for side, defender, raider in builder.turn.declined_tags
        if block.role is not (defender if side is block.side else raider)
    )
    builder.update_turn(declined_tags=tuple(remaining))


def announce_interrupt(builder: StateBuilder) -> None:
    for location in sort_hexes({offer.raider for offer in builder.turn.offers}):
        builder.emit_public_event(RaiderCornered(builder.turn.side, builder.get_role(location), location))


def validate_tag(view: View, order: Tag) -> Tag:
    offers = [
        offer for offer in view.offers if order.raider in (None, offer.raider) and order.by in (None, offer.defender)
    ]
    if len(offers) != 1:
        order_texts = [f"`{offer.format_order(order.card)}`" for offer in offers or view.offers]
        if offers:
            raise AmbiguousOrderError(f"More than one tag fits that. Say {format_list(order_texts, 'or')}.")
        raise IllegalOrderError(f"That tag is not on offer. You can {format_list([*order_texts, '`pass`'], 'or')}.")
    return Tag(offers[0].raider, order.card, offers[0].defender)


def list_guess_sizes(view: View) -> list[int]:
    """Return the valid numbers of cards in a guess. There can be two until the defender selects a raider."""
    roles = (view.pieces[offer.raider].role for offer in ([view.duel] if view.duel else view.offers))
    return sorted({CAMPERS[role].guess_count for role in roles if role})


def validate_guess(view: View, order: Guess) -> None:
    sizes = list_guess_sizes(view)
    if len(order.cards) not in sizes or len(set(order.cards)) != len(order.cards):
        if 2 in sizes:
            raise IllegalOrderError("The Trickster names two different cards: `guess jump duck`.")
        raise IllegalOrderError("Name one card, as in `guess jump`. Only the Trickster names two.")


def list_escape_hexes(view: View) -> list[Hex]:
    assert view.duel
    tagger, raider = view.duel.defender, view.duel.raider
    return [
        location
        for location in get_neighbours(raider)
        if view.is_vacant(location) and get_distance(tagger, location) > get_distance(tagger, raider)
    ]


def validate_dodge(view: View, order: Dodge) -> None:
    if order.to not in (steps := list_escape_hexes(view)):
        raise IllegalOrderError(
            f"The escape is one step to an empty hex away from the tagger: {format_list(steps, 'or')}."
        )


def apply_pass(builder: StateBuilder, side: Side) -> None:
    declined = tuple(_get_offer_key(builder, offer) for offer in builder.turn.offers if offer.side is side)
    others = tuple(offer for offer in builder.turn.offers if offer.side is not side)
    builder.update_turn(declined_tags=builder.turn.declined_tags + declined, offers=others, guess=())
    builder.emit_public_event(TagDeclined(side))


def apply_tag(builder: StateBuilder, side: Side, order: Tag) -> None:
    assert order.by
    assert order.raider
    raider = builder.get_role(order.raider)
    builder.update_block(order.by, has_attempted_tag=True)
    builder.update_turn(duel=Duel(Offer(side, order.by, order.raider), order.card))
    builder.emit_public_event(TagAttempted(side, builder.get_role(order.by), raider, order.raider))
    builder.emit_private_event(side, CardsSealed(side, (order.card,)))
    if len(builder.turn.guess) == CAMPERS[raider].guess_count:
        _resolve_duel(builder)
    else:
        builder.update_turn(guess=())


def apply_guess(builder: StateBuilder, side: Side, order: Guess) -> None:
    builder.update_turn(guess=order.cards)
    if builder.turn.duel:
        _resolve_duel(builder)
    else:
        builder.emit_private_event(side, CardsSealed(side, order.cards))


def _resolve_duel(builder: StateBuilder) -> None:
    duel = builder.turn.duel
    assert duel
    offer, raider = duel.offer, builder.get_role(duel.offer.raider)
    builder.emit_public_event(Duelled(offer.side, raider, duel.card, builder.turn.guess))
    builder.has_revealed = True
    if duel.card not in builder.turn.guess:
        jail.catch_raider(builder, offer.defender, offer.raider)
        _refresh_offers(builder, None)
    elif list_escape_hexes(builder.build_view(offer.side.enemy)):
        builder.update_turn(duel=replace(duel, escaped=True), guess=())
    else:
        _refresh_offers(builder, offer.raider)


def apply_dodge(builder: StateBuilder, side: Side, order: Dodge) -> None:
    assert builder.turn.duel
    path = (builder.turn.duel.offer.raider, order.to)
    builder.emit_public_event(Dodged(side, builder.get_role(path[0]), path))
    builder.move_block(path, "dodge")
    if not flags.resolve_flag_capture(builder, order.to):
        builder.grant_bush_protection(order.to)
        clear_declined_tags(builder, order.to)
        spotting.resolve_spotting(builder)
        _refresh_offers(builder, order.to)
