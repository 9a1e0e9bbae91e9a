"""The choices that move one block: a pad while it is hidden, otherwise named destinations and lists."""

from math import ceil

from msgspec.structs import replace

from engine.core.formatting import capitalise_first
from engine.core.hexes import Hex, get_centre, get_hexes_within
from engine.core.menus import Buttons, Choice, HexPad, Menu, MenuRow, build_button_rows, build_picker_rows
from engine.core.sides import Side
from engine.games.scramble import legal_orders
from engine.games.scramble.campers import MAX_HIDDEN_HEXES
from engine.games.scramble.legal_orders import LegalMove
from engine.games.scramble.rules.paths import Pathfinder
from engine.games.scramble.view import View
from engine.games.scramble.vision.spotters import Visibility
from engine.summer.campers import MAX_CARRIER_HEXES
from engine.summer.menus import MAX_PAGE_CHOICES, format_cover_note, format_terrain_note, paginate_by_row

MAX_ROWS = 4
_MAX_ROW_BUTTONS = 5
_MAX_ROW_OPTIONS = MAX_PAGE_CHOICES // MAX_ROWS
_MAX_SHORTCUTS = 3
"""They share a row with the choices to stay and to break cover."""
_VISIBILITY_LABELS = {
    Visibility.YES: ("👁️", "will be seen"),
    Visibility.MAYBE: ("❔", "might be seen"),
    Visibility.NO: (None, None),
}
# An emoji would widen a button, and make its row wrap on a phone.
_PAD_SUFFIXES = {Visibility.YES: "!", Visibility.MAYBE: "?", Visibility.NO: ""}


def count_rows(group: MenuRow) -> int:
    return ceil(len(group.choices) / (_MAX_ROW_BUTTONS if isinstance(group, Buttons) else _MAX_ROW_OPTIONS))


def describe_range(pathfinder: Pathfinder) -> str:
    piece = pathfinder.piece
    if not pathfinder.role:
        return f"{piece}, hidden, up to {MAX_HIDDEN_HEXES} hexes"
    text = f"{piece}, {'breaking cover, ' * pathfinder.breaks_cover}with {pathfinder.mp} MP"
    text += " left" * bool(pathfinder.open_activation)
    return text + f", but at most {MAX_CARRIER_HEXES} hexes with the flag" * piece.carrying


def build_move_menu(pathfinder: Pathfinder, page: str) -> Menu:
    text = f"{capitalise_first(describe_range(pathfinder))}. Where to?"
    if not pathfinder.role:
        menu = build_pad_menu(pathfinder, text)
        return replace(menu, text=menu.text + format_cover_note(pathfinder.piece), is_subpage=True)
    moves = legal_orders.list_moves(pathfinder)
    shortcuts = _build_named_choices(pathfinder, moves)[:_MAX_SHORTCUTS]
    tags = build_picker_rows("Go for a tag", _build_tag_choices(pathfinder)[:_MAX_ROW_OPTIONS])
    base, _, row = page.partition(" row ")
    hexes = paginate_by_row(
        [_build_move_choice(pathfinder.view, move) for move in moves],
        base,
        row,
        _MAX_ROW_OPTIONS * (MAX_ROWS - 1 - len(tags)),
    )
    if any(move.visibility for move in moves):
        text += " It will be seen on a pink hex, and might be on a dashed one."
    buttons = build_button_rows(*shortcuts, *_build_stay_choices(pathfinder), *_build_cover_choices(pathfinder))
    return Menu(
        text + format_cover_note(pathfinder.piece),
        (*tags, *buttons, *build_picker_rows("Move to", hexes)),
        is_subpage=True,
    )


def build_shortcut_rows(pathfinder: Pathfinder, max_row_count: int) -> tuple[MenuRow, ...]:
    """Return one row of tags and named destinations, then every destination if they fit in `max_row_count`."""
    moves = legal_orders.list_moves(pathfinder)
    shortcuts = [*_build_tag_choices(pathfinder), *_build_named_choices(pathfinder, moves)][:_MAX_SHORTCUTS]
    # Typing a label selects its choice, and a lone hex must not move a block that the player has not picked.
    hexes = [replace(_build_move_choice(pathfinder.view, move), label=f"To {move.destination}") for move in moves]
    can_list = len(hexes) <= _MAX_ROW_OPTIONS * (max_row_count - 1)
    return (
        *build_button_rows(*shortcuts, *_build_stay_choices(pathfinder), *_build_cover_choices(pathfinder)),
        *build_picker_rows(f"Move {pathfinder.piece.label} {pathfinder.piece.at}", hexes if can_list else ()),
    )


def build_pad_menu(pathfinder: Pathfinder, text: str, *other_choices: Choice) -> Menu:
    """`pathfinder` is for a hidden block."""
    view, piece, moves = pathfinder.view, pathfinder.piece, legal_orders.list_moves(pathfinder)
    cells = [
        replace(
            _build_move_choice(view, move),
            label=move.destination + _PAD_SUFFIXES[move.visibility],
            emoji=None,
            style="danger" if move.visibility is Visibility.YES else "plain",
        )
        for move in moves
    ]
    centre = [replace(choice, style="lead") for choice in _build_stay_choices(pathfinder)]
    choices = (*centre, *cells)
    pad = HexPad(f"Move {piece.label} {piece.at} to", choices, _build_pad_grid(view, piece.at))
    if any(move.visibility for move in moves):
        text += "\n-# ! marks a hex where it will be seen, and ? one where it might be."
    return Menu(text, (*[pad] * bool(choices), *build_button_rows(*_build_cover_choices(pathfinder), *other_choices)))


def _build_pad_grid(view: View, origin: Hex) -> tuple[tuple[Hex, ...], ...]:
    """Orient the hexes around `origin` like the picture, which has the viewer's home line at the bottom."""
    radius, direction = MAX_HIDDEN_HEXES, 1 if view.side is Side.BLUE else -1
    hexes_by_centre = {get_centre(location): location for location in (origin, *get_hexes_within(origin, radius))}
    x, y = get_centre(origin)
    return tuple(
        tuple(
            hexes_by_centre.get((x + direction * delta_x, y - direction * delta_y), "")
            for delta_x in range(abs(delta_y) - 2 * radius, 2 * radius - abs(delta_y) + 1, 2)
        )
        for delta_y in range(-radius, radius + 1)
    )


def _build_move_choice(view: View, move: LegalMove) -> Choice:
    emoji, sight = _VISIBILITY_LABELS[move.visibility]
    notes = [
        f"{move.mp} MP" if move.mp else None,
        format_terrain_note(view, move.destination),
        sight,
        move.ability and f"{move.ability} identifies it",
    ]
    note = " · ".join(filter(None, notes)) or None
    return Choice(move.destination, move.order, emoji=emoji, note=note, target=move.destination)


def _build_named_choices(pathfinder: Pathfinder, moves: list[LegalMove]) -> list[Choice]:
    """Return the destinations that matter, most important first. None needs an ability, since a button has no note."""
    view, piece = pathfinder.view, pathfinder.piece
    origin_x, origin_y = get_centre(piece.at)
    direction = 1 if (view.side is Side.BLUE) != piece.carrying else -1

    def get_progress(move: LegalMove) -> int:
        return direction * (get_centre(move.destination)[1] - origin_y)

    candidates = sorted(
        (move for move in moves if not move.ability),
        key=lambda move: (-get_progress(move), move.visibility, abs(get_centre(move.destination)[0] - origin_x)),
    )
    # A button must not cost a decoy.
    candidates = [move for move in candidates if not (piece.decoy and move.visibility is Visibility.YES)]
    names = {move: name for move in candidates if (name := _get_objective_name(view, move.destination))}
    if candidates and get_progress(forward := candidates[0]) > 0:
        is_home = view.board.get_owner(forward.destination) is view.side
        names.setdefault(forward, ("Home" if is_home else "Homewards") if piece.carrying else "Forward")
    covered = (move for move in candidates if view.board.terrain[move.destination].cover < 0 and move not in names)
    if not piece.carrying and (cover := min(covered, key=lambda move: move.visibility, default=None)):
        names[cover] = "Cover"
    return [replace(_build_move_choice(view, move), label=f"{name} {move.destination}") for move, name in names.items()]


def _get_objective_name(view: View, location: Hex) -> str | None:
    marker = view.markers.get(location)
    if marker and (marker.dropped or (marker.side is not view.side and marker.holds != "tent")):
        return "Flag" if marker.holds else "Marker"
    return "Jail" if view.jails.get(location) is view.side.enemy and view.side_summaries[view.side].jailed else None


def _build_tag_choices(pathfinder: Pathfinder) -> list[Choice]:
    return [
        Choice(tag.label, tag.order, emoji="✋", note=f"{tag.mp} MP · your card +{tag.bonus}", target=tag.path[-1])
        for tag in legal_orders.list_tags(pathfinder.view, pathfinder.piece)
    ]


def _build_stay_choices(pathfinder: Pathfinder) -> list[Choice]:
    stay = legal_orders.find_stay_order(pathfinder)
    return [Choice(*stay, target=pathfinder.piece.at)] if stay else []


def _build_cover_choices(pathfinder: Pathfinder) -> list[Choice]:
    """Return the link between a hidden camper's two move pages."""
    view, piece = pathfinder.view, pathfinder.piece
    if pathfinder.breaks_cover:
        return [Choice("Stay hidden", piece.at, opens=True, target=piece.at)]
    if piece.up or not piece.role:
        return []
    label = "Tag or break cover" if legal_orders.list_tags(view, piece) else "Break cover"
    return [Choice(label, f"run {piece.at}", opens=True, target=piece.at)]
