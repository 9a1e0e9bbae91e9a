"""Deck operations."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.errors import InvalidScenarioError
from engine.core.sides import Side
from engine.games.scramble.campers import CARDS, HAND_SIZE
from engine.games.scramble.events import CardsDrawn, DeckReshuffled
from engine.games.scramble.state import Deck
from engine.games.scramble.state_builder import StateBuilder


def deal_cards(
    builder: StateBuilder, side: Side, hand: Sequence[int] | None = None, pile: Sequence[int] | None = None
) -> None:
    """Create the deck of `side`. If `pile` is given, cards in neither `pile` nor the hand count as played."""
    remaining = Counter(CARDS)
    remaining.subtract((*(hand or ()), *(pile or ())))
    if min(remaining.values()) < 0 or len(hand or ()) > HAND_SIZE:
        cards = ", ".join(map(str, CARDS))
        raise InvalidScenarioError(
            f"position.{side}: hand and deck come out of {cards}, with at most {HAND_SIZE} in hand"
        )
    shuffled = builder.rng.create_stream("deck", side, 0).shuffle_items(remaining.elements())
    if pile is None:
        pile, shuffled = shuffled, []
    elif hand is None:
        pile, shuffled = (*shuffled[:HAND_SIZE], *pile), shuffled[HAND_SIZE:]
    builder.decks[side] = Deck(tuple(sorted(hand or ())), tuple(pile), tuple(sorted(shuffled)))
    if hand is None:
        refill_hand(builder, side)


def reshuffle_deck(builder: StateBuilder, side: Side, *, includes_hand: bool) -> None:
    """Shuffle the draw pile. With `includes_hand`, the hand is shuffled in and drawn again."""
    deck = builder.decks[side]
    kept, returned = ((), deck.hand) if includes_hand else (deck.hand, ())
    pile = builder.rng.create_stream("rollback deck", side).shuffle_items(sorted((*deck.pile, *returned)))
    builder.decks[side] = replace(deck, hand=kept, pile=tuple(pile))
    _draw_cards(builder, side, len(returned))


def refill_hand(builder: StateBuilder, side: Side) -> None:
    _draw_cards(builder, side, HAND_SIZE - len(builder.decks[side].hand))


def _draw_cards(builder: StateBuilder, side: Side, count: int) -> None:
    if drawn := [_draw_card(builder, side) for _ in range(count)]:
        builder.emit_private_event(side, CardsDrawn(side, tuple(drawn)))


def play_card(builder: StateBuilder, side: Side, card: int | None) -> int:
    """Move `card` from the hand to the played cards and return it. None plays the top of the draw pile."""
    card = _draw_card(builder, side) if card is None else card
    deck = builder.decks[side]
    hand = list(deck.hand)
    hand.remove(card)
    builder.decks[side] = replace(deck, hand=tuple(hand), played=tuple(sorted((*deck.played, card))))
    return card


def _draw_card(builder: StateBuilder, side: Side) -> int:
    deck = builder.decks[side]
    if not deck.pile:
        pile = builder.rng.create_stream("deck", side, deck.shuffles + 1).shuffle_items(deck.played)
        deck = Deck(deck.hand, tuple(pile), shuffles=deck.shuffles + 1)
        builder.emit_public_event(DeckReshuffled(side))
    builder.decks[side] = replace(deck, hand=tuple(sorted((*deck.hand, deck.pile[0]))), pile=deck.pile[1:])
    return deck.pile[0]
