"""Menus. A page key is the prefix of the order that the page completes, such as `run c4`."""

import re
from functools import partial

from engine.core.formatting import capitalise_first, format_count
from engine.core.hexes import HEX_PATTERN
from engine.core.menus import (
    END_TURN_PAGE,
    Choice,
    Menu,
    MenuRow,
    build_button_rows,
    build_end_turn_choice,
    build_end_turn_menu,
    build_picker_rows,
)
from engine.games.scramble import legal_orders, status
from engine.games.scramble.campers import STATS, format_signed
from engine.games.scramble.presentation import move_menus
from engine.games.scramble.rules import activations, concealment, moving, spotting, turns
from engine.games.scramble.rules.paths import Pathfinder
from engine.games.scramble.view import Piece, View
from engine.games.scramble.vision import sight_explanation
from engine.games.scramble.vision.spotters import get_visibility_from
from engine.summer.campers import Role
from engine.summer.menus import (
    MAX_PAGE_CHOICES,
    Highlight,
    build_free_action_pages,
    build_page_choice,
    build_setup_menu,
    build_shell_choices,
    build_sniff_choices,
    build_split_choices,
    get_setup_highlight,
)
from engine.summer.notation import is_hex

_PAGE_PATTERN = re.compile(rf"(?P<run>run )?(?P<at>{HEX_PATTERN})(?: row (?P<row>[0-9]+))?")
_SIGHT_CHOICE = Choice("Who sees what?", "why", opens=True, emoji="👁️")
_OPTIONS_CHOICE = Choice("All options", "options", opens=True)
_STATS_LEGEND_TEXT = "Agility wins tags, MP are movement points, Exposure gets a camper seen, and Eyes see others."

type _Pages = dict[str, tuple[str, str, list[Choice]]]


def build_menu(view: View, page: str) -> Menu:
    if page.partition(" ")[0] == "why":
        return _build_sight_menu(view, page)
    match view.question:
        case "setup":
            return build_setup_menu(view, page, _describe_stats, _STATS_LEGEND_TEXT, *_build_decoy_choices(view))
        case "turn":
            return (
                move_menus.build_move_menu(pathfinder, page)
                if (pathfinder := _find_page_pathfinder(view, page))
                else _build_turn_menu(view, page)
            )
        case "card":
            return _build_card_menu(view)
    return Menu(
        status.describe_waiting(view), build_button_rows(_SIGHT_CHOICE) if view.turn and not view.outcome else ()
    )


def get_highlight(view: View, page: str) -> Highlight | None:
    if (location := page.removeprefix("why ")) != page and location in view.board.passable_hexes:
        target = sight_explanation.get_target_piece(view, location)
        return Highlight(
            location,
            tuple(
                piece.at
                for piece in view.list_pieces(target.side.enemy)
                if get_visibility_from(view, piece, target, location)
            ),
        )
    if view.question == "setup":
        return get_setup_highlight(view, page)
    if view.question != "turn":
        return None
    if page == "split" and view.last_mover:
        return Highlight(view.last_mover, tuple(concealment.list_split_hexes(view)), is_hidden=True)
    if pathfinder := _find_page_pathfinder(view, page):
        hexes = tuple(move.destination for move in legal_orders.list_moves(pathfinder))
        return Highlight(pathfinder.piece.at, hexes, is_hidden=not pathfinder.piece.carrying)
    # No destinations: the web board draws its own over this picture, for whichever block is tapped.
    piece = _find_next_piece(view)
    return Highlight(piece.at, ()) if piece else None


def _build_sight_menu(view: View, page: str) -> Menu:
    if hexes := [token for token in page.split() if is_hex(token)]:
        return Menu(sight_explanation.explain_visibility(view, hexes[-1], hexes[0]), is_subpage=True)
    blocks = [
        Choice(f"{piece.side.title()}'s {piece}", f"why {piece.at}", opens=True) for piece in view.pieces.values()
    ]
    text = "Pick a block, or type `why e9` for any hex, or `why c4 e9` for the block on c4 if it went there."
    return Menu(text, build_picker_rows("Who can see", blocks[:MAX_PAGE_CHOICES]), is_subpage=True)


def _describe_stats(role: Role) -> str:
    stats = STATS[role]
    numbers = f"Agility {stats.agility}, {stats.mp} MP, Exposure {format_signed(stats.exposure)}, Eyes {stats.eyes}"
    return f"{numbers} · {stats.ability}, {stats.effect}"


def _build_decoy_choices(view: View) -> list[Choice]:
    current_count = sum(bool(piece.decoy) for piece in view.list_pieces(view.side))
    return [
        Choice(f"Start with {format_count(count, 'decoy')}", f"decoys {count}")
        for count in turns.get_legal_decoy_counts(view)
        if count != current_count
    ]


def _build_card_menu(view: View) -> Menu:
    scramble = view.scramble
    assert scramble
    tagger, raider = view.pieces[scramble.tagger], view.pieces[scramble.raider]
    if tagger.side is view.side:
        text = (
            f"Your {tagger} goes for the {raider}! You add {scramble.tagger_base} to your card"
            f" and they add {scramble.raider_base}. The higher total wins, and a tie is a catch."
        )
    else:
        text = (
            f"Their {tagger} goes for your {raider}! You add {scramble.raider_base} to your card"
            f" and they add {scramble.tagger_base}. You must beat them to get away."
        )
    hand = dict.fromkeys(view.hands[view.side].cards)
    return Menu(
        text, build_button_rows(*(Choice(f"Play {card}", f"card {card}", emoji="🃏", style="lead") for card in hand))
    )


def _build_turn_menu(view: View, page: str) -> Menu:
    pages, waiting = _build_free_action_pages(view), status.list_ready_pieces(view)
    if page in pages:
        return Menu(pages[page][1], build_picker_rows("Choose", pages[page][2]), is_subpage=True)
    if page == END_TURN_PAGE and waiting:
        return build_end_turn_menu("your head start" if view.head_start else format_count(len(waiting), "block"))
    text, offers = _describe_turn(view), _build_offer_choices(view)
    end_turn = build_end_turn_choice(needs_confirmation=bool(waiting), is_primary=not waiting)
    page_choices = [build_page_choice(label, key, choices) for key, (label, _, choices) in pages.items()]
    option_rows = _build_option_rows(view, [*offers, *page_choices, _SIGHT_CHOICE, end_turn])
    if not (piece := _find_next_piece(view)):
        return Menu(text, option_rows)
    pathfinder = Pathfinder(view, piece)
    next_text = f"{text}\nNext: {move_menus.describe_range(pathfinder)}."
    # A pad leaves no room for the other blocks, which start a turn, or for an offer that the next move would cancel.
    if pathfinder.role or offers or not view.begun:
        free_row_count = move_menus.MAX_ROWS - sum(map(move_menus.count_rows, option_rows))
        rows = (*move_menus.build_shortcut_rows(pathfinder, free_row_count), *option_rows)
        return Menu(f"{next_text}\n-# Pick any block to see all of its moves.", rows)
    if page == _OPTIONS_CHOICE.text:
        return Menu(text, option_rows, is_subpage=True)
    return move_menus.build_pad_menu(pathfinder, next_text, _OPTIONS_CHOICE, end_turn)


def _describe_turn(view: View) -> str:
    waiting = status.list_ready_pieces(view)
    if view.head_start:
        text = "Your head start: move any one block." if waiting else "That was your head start."
    elif waiting:
        text = f"Your turn: {format_count(len(waiting), 'block')} can still act, once each."
    else:
        text = "Every block has acted."
    if hider := concealment.find_hideable_piece(view):
        text += f" Your {hider} is out of sight, and may hide now."
    return text + "".join(f" Your {piece} can pick up the flag." for piece in legal_orders.list_pickup_pieces(view))


def _list_waiting_pieces(view: View) -> list[Piece]:
    """Order: an open activation, which any other block's order closes, then a carrier, campers and decoys."""
    return sorted(
        status.list_ready_pieces(view),
        key=lambda piece: (not view.find_open_activation(piece), not piece.carrying, bool(piece.decoy)),
    )


def _find_next_piece(view: View) -> Piece | None:
    """Return the block whose moves the first page offers, or None."""
    return next(
        (piece for piece in _list_waiting_pieces(view) if not activations.find_move_violation(view, piece)), None
    )


def _build_offer_choices(view: View) -> list[Choice]:
    pickups = [
        Choice(
            f"Pick up the flag on {moving.get_pickup_hex(view, piece)}",
            f"pickup {piece.at}",
            emoji="🚩",
            style="lead",
            target=piece.at,
        )
        for piece in legal_orders.list_pickup_pieces(view)
    ]
    hider = concealment.find_hideable_piece(view)
    return [*pickups, Choice("Hide", "hide", emoji="🌫️", target=hider.at)] if hider else pickups


def _build_option_rows(view: View, other_choices: list[Choice]) -> tuple[MenuRow, ...]:
    """Return the choices that activate a block, then `other_choices`, leaving at least one row free."""
    blocks = [
        _build_activation_choice(piece)
        for piece in _list_waiting_pieces(view)
        if not activations.must_pick_up(view, piece)
    ]
    other_rows = build_button_rows(*other_choices)
    rows = (*build_button_rows(*blocks), *other_rows)
    if sum(map(move_menus.count_rows, rows)) < move_menus.MAX_ROWS:
        return rows
    return (*build_picker_rows("Activate", blocks), *other_rows)


def _build_activation_choice(piece: Piece) -> Choice:
    name = f"{capitalise_first(piece.label)} {piece.at}"
    if piece.prisoner or piece.walking:
        return Choice(f"{name}: walk on", f"escort {piece.at}", target=piece.at)
    return Choice(name, piece.at, opens=True, target=piece.at)


def _build_free_action_pages(view: View) -> _Pages:
    """Return the free action pages that have at least one choice."""
    pages = build_free_action_pages(
        build_split_choices(view, concealment.list_split_hexes(view)),
        build_shell_choices(view, partial(concealment.find_shell_violation, view)),
        build_sniff_choices(view, partial(spotting.find_sniff_violation, view)),
    )
    whistle_choices = [
        Choice(capitalise_first(str(piece)), f"whistle {piece.at}", target=piece.at)
        for piece in legal_orders.list_whistle_targets(view)
    ]
    runner_choices = [
        Choice(location, f"runner {location}", target=location) for location in legal_orders.list_runner_hexes(view)
    ]
    pages |= {
        "whistle": ("Whistle", "Whistle: who gets +1 MP? It identifies your Captain.", whistle_choices),
        "runner": ("Camp Runner", "Camp Runner: where does the new decoy start?", runner_choices),
    }
    return {key: page for key, page in pages.items() if page[2] and (key == "split" or not view.head_start)}


def _find_page_pathfinder(view: View, page: str) -> Pathfinder | None:
    regex_match = _PAGE_PATTERN.fullmatch(page)
    piece = view.pieces.get(regex_match["at"]) if regex_match else None
    if not regex_match or not piece or piece.side is not view.side or activations.find_move_violation(view, piece):
        return None
    return Pathfinder(view, piece, run=bool(regex_match["run"]))
