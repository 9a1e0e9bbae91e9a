"""The menus. A page's name is a prefix of the order that it completes, such as `rally run c4`."""

import re
from functools import partial
from itertools import pairwise
from math import ceil

from engine.core.formatting import capitalise_first, format_count, format_list
from engine.core.hexes import HEX_PATTERN
from engine.core.menus import (
    END_TURN_PAGE,
    Choice,
    Menu,
    Picker,
    build_button_rows,
    build_end_turn_choice,
    build_end_turn_menu,
    build_picker_rows,
)
from engine.games.camp import status
from engine.games.camp.campers import CAMPERS, Card
from engine.games.camp.move_options import (
    Feature,
    MoveOption,
    Selection,
    can_break_cover,
    get_open_move_selection,
    list_movable_pieces,
    list_move_options,
    list_ranked_options,
)
from engine.games.camp.rules import concealment, moving, spotting, tagging
from engine.games.camp.rules.paths import Pathfinder
from engine.games.camp.view import Offer, Piece, View
from engine.summer.campers import MAX_CARRIER_HEXES, Role
from engine.summer.menus import (
    Highlight,
    build_free_action_pages,
    build_page_choice,
    build_setup_menu,
    build_shell_choices,
    build_sniff_choices,
    build_split_choices,
    format_cover_note,
    format_terrain_note,
    get_setup_highlight,
)
from engine.summer.rules import hiding

_MAX_ROWS, _MAX_ROW_BUTTONS, _MAX_PICKER_CHOICES = 4, 5, 25
"""The capacity of a Discord message, less the row for the bot's own buttons."""
_MAX_TITLE_NAMES = 3
_CARD_EMOJI = {Card.LEFT: "⬅️", Card.RIGHT: "➡️", Card.JUMP: "⬆️", Card.DUCK: "⬇️"}
_PAGE_PATTERN = re.compile(rf"(?P<rally>rally )?(?P<run>run )?(?P<step>step )?(?P<at>{HEX_PATTERN})")


def build_menu(view: View, page: str) -> Menu:
    match view.question:
        case "setup":
            return build_setup_menu(view, page, _describe_power, "MP are movement points.")
        case "turn":
            return (
                _build_move_menu(view, selection)
                if (selection := _parse_selection(view, page))
                else _build_turn_menu(view, page)
            )
        case "tag":
            return _build_tag_menu(view, page)
        case "guess":
            return _build_guess_menu(view)
        case "dodge":
            steps = (
                Choice(location, f"dodge {location}", note=format_terrain_note(view, location), target=location)
                for location in tagging.list_escape_hexes(view)
            )
            return Menu("You got away! Take one free step.", build_button_rows(*steps))
    return Menu(status.describe_pending_decision(view))


def get_highlight(view: View, page: str) -> Highlight | None:
    if view.question == "setup":
        return get_setup_highlight(view, page)
    if view.question == "dodge" and view.duel:
        return Highlight(view.duel.raider, tuple(tagging.list_escape_hexes(view)))
    if view.question == "turn" and page == "split" and view.last_mover:
        return Highlight(view.last_mover, tuple(concealment.list_split_hexes(view)))
    if view.question == "turn" and (selection := _parse_selection(view, page)):
        pathfinder = Pathfinder(view, selection.piece, run=selection.run)
        return Highlight(selection.piece.at, tuple(pathfinder.find_destinations()), is_hidden=not pathfinder.role)
    return None


def _describe_power(role: Role) -> str:
    camper = CAMPERS[role]
    return f"{camper.mp} MP · {camper.power}, {camper.effect}"


def _parse_selection(view: View, page: str) -> Selection | None:
    if view.move:
        return get_open_move_selection(view)
    regex_match = _PAGE_PATTERN.fullmatch(page)
    piece = view.pieces.get(regex_match["at"]) if regex_match else None
    if not regex_match or not piece or piece.side is not view.side:
        return None
    selection = Selection(
        piece,
        bool(regex_match["rally"]),
        bool(regex_match["run"]) and can_break_cover(piece),
        bool(regex_match["step"]),
    )
    return None if moving.find_move_violation(view, piece, rally=selection.rally) else selection


def _build_turn_menu(view: View, page: str) -> Menu:
    free_action_pages = build_free_action_pages(
        build_split_choices(view, concealment.list_split_hexes(view)),
        build_shell_choices(view, partial(hiding.find_shell_violation, view)),
        build_sniff_choices(view, partial(spotting.find_sniff_violation, view)),
    )
    rally_choices = [_build_block_choice(piece, rally=True) for piece in list_movable_pieces(view, rally=True)]
    rally = ("Rally", "Rally: which block gets a free move?", rally_choices)
    pages = {"split": free_action_pages["split"], "rally": rally} | free_action_pages
    if page in pages and pages[page][2]:
        return Menu(pages[page][1], build_picker_rows("Choose", pages[page][2]), is_subpage=True)
    free_action_choices = [
        build_page_choice(name, key, choices) for key, (name, _, choices) in pages.items() if choices
    ]
    pieces = list_movable_pieces(view)
    if page == END_TURN_PAGE and pieces:
        return build_end_turn_menu(format_count(view.moves_left, "move"))
    text = f"Your turn: {format_count(view.moves_left, 'move')} left." if pieces else "No moves left."
    text += "".join(map(_format_carrier_note, pieces))
    if hideable_piece := concealment.find_hideable_piece(view):
        free_action_choices.insert(0, Choice("Hide", "hide", emoji="🌫️"))
        text += f" Your {hideable_piece} is out of sight, and may hide now."
    end_turn_choice = build_end_turn_choice(needs_confirmation=bool(pieces), is_primary=not pieces)
    if not pieces:
        return Menu(text, (*build_button_rows(end_turn_choice), *build_button_rows(*free_action_choices)))
    buttons = (*free_action_choices, end_turn_choice)
    picker_count = min(len(pieces), _MAX_ROWS - ceil(len(buttons) / _MAX_ROW_BUTTONS))
    bounds = (index * len(pieces) // picker_count for index in range(picker_count + 1))
    pickers = (_build_move_picker(view, pieces[start:end]) for start, end in pairwise(bounds))
    return Menu(text, (*pickers, *build_button_rows(*buttons)))


def _build_move_picker(view: View, pieces: list[Piece]) -> Picker:
    """Each of `pieces` gets an equal share of one list: a link to its page, then its highest-ranked moves."""
    move_count = max(0, _MAX_PICKER_CHOICES // len(pieces) - 1)
    choices = []
    for piece in pieces:
        choices.append(_build_block_choice(piece))
        for option in list_ranked_options(view, piece)[:move_count]:
            name = _get_destination_name(view, option)
            label = f"{_format_block_label(piece)} → {option.destination}" + f" · {name}" * bool(name)
            choices.append(_build_move_choice(view, option, label, "breaks cover" * option.selection.run))
    names = [_format_block_label(piece) for piece in pieces]
    title = format_list(names if len(names) <= _MAX_TITLE_NAMES else [*names[:_MAX_TITLE_NAMES], "another"], "or")
    return Picker(f"Move {title}", tuple(choices))


def _format_carrier_note(piece: Piece) -> str:
    return f" With the flag, your {piece.label} goes at most {MAX_CARRIER_HEXES} hexes a move." * piece.carrying


def _format_block_label(piece: Piece) -> str:
    return f"{capitalise_first(piece.label)} {piece.at}"


def _build_block_choice(piece: Piece, *, rally: bool = False) -> Choice:
    return Choice(
        _format_block_label(piece),
        Selection(piece, rally).page,
        opens=True,
        emoji="🔎",
        note="Show all its moves on the board",
        target=piece.at,
    )


def _get_destination_name(view: View, option: MoveOption) -> str | None:
    return view.describe_landmark(option.destination) if option.feature is Feature.LANDMARK else option.feature


def _build_move_choice(view: View, option: MoveOption, label: str, extra_note: str | None) -> Choice:
    terrain = view.board.terrain[option.destination]
    notes = (
        f"{option.cost} MP",
        extra_note,
        terrain.label * (not terrain.is_open),
        "will be spotted" * option.is_spotted,
        "ends the move" * (option.selection.step and option.has_forced_stop),
    )
    return Choice(
        label,
        option.order,
        emoji="👁️" if option.is_spotted else "💥" if option.selection.run else None,
        note=" · ".join(filter(None, notes)),
        target=option.destination,
    )


def _build_move_menu(view: View, selection: Selection) -> Menu:
    piece = selection.piece
    pathfinder, options = Pathfinder(view, piece, run=selection.run), list_move_options(view, selection)
    hexes = [
        _build_move_choice(view, option, option.destination, _get_destination_name(view, option)) for option in options
    ]
    other_choices = []
    if not pathfinder.find_destination_violation(piece.at):
        stay_choice = Choice("Stay here", selection.format_order(piece.at), target=piece.at)
        other_choices.append(Choice("End move", "stop", style="lead") if view.move else stay_choice)
    if piece.role and can_break_cover(piece) and not view.move:
        label = "Stay hidden" if selection.run else f"Break cover ({CAMPERS[piece.role].mp} MP)"
        other_choices.append(Choice(label, selection._replace(run=not selection.run).page, opens=True))
    if not view.move:
        label = "Whole move" if selection.step else "Step by step"
        other_choices.append(Choice(label, selection._replace(step=not selection.step).page, opens=True))
    manner = "breaking cover" if selection.run else "face-up" if pathfinder.role else "hidden"
    text = f"{capitalise_first(str(piece))}, {manner}, with {pathfinder.mp} MP{' left' * bool(view.move)}."
    text += f"{_format_carrier_note(piece)} Where to?"
    if any(option.is_spotted for option in options):
        text += " It will be spotted on a red eye."
    text += "" if view.move else format_cover_note(piece)
    rows = (*build_picker_rows("Step to" if selection.step else "Move to", hexes), *build_button_rows(*other_choices))
    return Menu(text, rows, is_subpage=not view.move)


def _build_tag_menu(view: View, page: str) -> Menu:
    def describe_offer(offer: Offer) -> str:
        return f"{view.pieces[offer.defender]} after the {view.pieces[offer.raider]}"

    pass_rows = build_button_rows(Choice("Let them go", "pass"))
    offers_by_page = {f"tag {offer.raider} by {offer.defender}": offer for offer in view.offers}
    offer = view.offers[0] if len(view.offers) == 1 else offers_by_page.get(page)
    if not offer:
        choices = [
            Choice(capitalise_first(describe_offer(candidate)), name, opens=True, target=candidate.raider)
            for name, candidate in offers_by_page.items()
        ]
        return Menu(
            "You may try a tag. Who goes after whom?", (*build_picker_rows("Choose a tag", choices), *pass_rows)
        )
    cards = (
        Choice(card.label, offer.format_order(card), emoji=emoji, style="lead") for card, emoji in _CARD_EMOJI.items()
    )
    text = f"Send your {describe_offer(offer)}? Play a secret card: they escape only by naming it."
    return Menu(text, (*build_button_rows(*cards), *pass_rows), is_subpage=len(view.offers) > 1)


def _build_guess_menu(view: View) -> Menu:
    sizes = tagging.list_guess_sizes(view)
    cards = tuple(Choice(card.label, card, emoji=emoji) for card, emoji in _CARD_EMOJI.items())
    single_card_rows = build_button_rows(
        *(Choice(choice.label, f"guess {choice.text}", emoji=choice.emoji, style="lead") for choice in cards)
    )
    card_pair_rows = (Picker("Trickster: name two cards", cards, picks=2, verb="guess"),)
    if view.duel:
        text = (
            f"Your {view.pieces[view.duel.raider]} is being tagged! Guess their secret card to escape, or go to jail."
        )
    else:
        raiders = format_list(sorted({str(view.pieces[offer.raider]) for offer in view.offers}), "or")
        text = f"{view.side.enemy.title()} may tag your {raiders}. To save a wait, guess their card now."
    return Menu(text, (*(single_card_rows if 1 in sizes else ()), *(card_pair_rows if 2 in sizes else ())))
