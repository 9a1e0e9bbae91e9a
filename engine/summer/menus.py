"""The pages and choices that both games offer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.core.formatting import capitalise_first
from engine.core.hexes import Hex
from engine.core.menus import Choice, Menu, Picker, build_button_rows, build_picker_rows
from engine.summer.campers import Role
from engine.summer.rules import hiding, setup
from engine.summer.view import AnyView, BasePiece, BaseView, P_co

MAX_PAGE_CHOICES = 100


class Highlight(NamedTuple):
    """The hexes that a board image highlights."""

    origin: Hex
    hexes: tuple[Hex, ...]
    is_hidden: bool = False
    """The block would arrive hidden, so the image warns of enemy sight."""


def build_setup_menu(
    view: AnyView, page: str, describe_power: Callable[[Role], str], legend: str, *extra_choices: Choice
) -> Menu:
    """`legend` explains the terms that `describe_power` uses."""
    origin, _, row = page.partition(" row ")
    return (
        _build_placement_menu(view, origin, row)
        if _is_placement_page(view, origin)
        else _build_setup_root_menu(view, describe_power, legend, extra_choices)
    )


def get_setup_highlight(view: AnyView, page: str) -> Highlight | None:
    origin = page.partition(" row ")[0]
    return Highlight(origin, tuple(setup.list_placements(view, origin))) if _is_placement_page(view, origin) else None


def _is_placement_page(view: AnyView, page: str) -> bool:
    return page in view.pieces or bool(view.describe_landmark(page))


def _build_setup_root_menu(
    view: AnyView, describe_power: Callable[[Role], str], legend: str, extra_choices: Sequence[Choice]
) -> Menu:
    role_choices = tuple(Choice(role.title(), role, note=describe_power(role)) for role in setup.SELECTABLE_ROLES)
    labels = {location: capitalise_first(item.label) for location, item in (view.pieces | view.markers).items()}
    labels |= dict.fromkeys(view.jails, "Jail")
    roster = view.side_summaries[view.side].roster
    roster_text = "\n".join(f"- **{role.title()}**: {describe_power(role)}" for role in roster)
    pick_count = len(roster) - 1
    return Menu(
        f"{roster_text}\n\nThis team and camp are a suggestion. Tap **Ready** to keep them, or change them first.\n"
        f"-# The enemy cannot tell your campers from your decoys, or your flag from your empty tents. {legend}",
        (
            Picker(
                f"Change team: pick {setup.NUMBER_WORDS[pick_count]} campers",
                role_choices,
                picks=pick_count,
                verb="team",
                revisable=True,
            ),
            *build_picker_rows(
                "Move a block, marker or jail",
                [
                    Choice(f"{name} on {location}", location, opens=True, target=location)
                    for location, name in labels.items()
                ],
            ),
            *build_button_rows(
                Choice("Ready", "ready", style="lead"), Choice("Re-roll camp", "reroll", emoji="🎲"), *extra_choices
            ),
        ),
    )


def _build_placement_menu(view: AnyView, origin: Hex, row: str) -> Menu:
    name = view.pieces[origin].label if origin in view.pieces else view.describe_landmark(origin)
    placements = [
        Choice(location, f"place {origin} {location}", note=format_terrain_note(view, location), target=location)
        for location in setup.list_placements(view, origin)
    ]
    choices = paginate_by_row(placements, origin, row, MAX_PAGE_CHOICES)
    text = f"{capitalise_first(name or '')} on {origin}: where should it start?"
    return Menu(text, build_picker_rows("Place it on", choices), is_subpage=True)


def paginate_by_row(choices: list[Choice], page: str, row: str, max_choices: int) -> list[Choice]:
    """Filter hex-labelled `choices` to `row`. If more than `max_choices` remain, return one choice per row."""
    choices = [choice for choice in choices if choice.label[1:] == row] or choices
    if len(choices) <= max_choices:
        return choices
    rows = sorted({choice.label[1:] for choice in choices}, key=int)
    return [Choice(f"Row {row_label}", f"{page} row {row_label}", opens=True) for row_label in rows]


def format_cover_note(piece: BasePiece) -> str:
    """Return the footnote for the move page of a hidden camper, or ""."""
    note = "\n-# Breaking cover shows that it is no decoy, and lets it run and look under markers."
    return note * bool(piece.role and not piece.up)


def build_split_choices(view: AnyView, hexes: Sequence[Hex]) -> list[Choice]:
    return [
        Choice(
            f"{subject} to {location}",
            f"split {location}{suffix}",
            note=format_terrain_note(view, location),
            target=location,
        )
        for subject, suffix in (("Decoy", ""), ("Camper", " swap"))
        for location in hexes
    ]


def build_free_action_pages(
    split_choices: list[Choice], shell_choices: list[Choice], sniff_choices: list[Choice]
) -> dict[str, tuple[str, str, list[Choice]]]:
    """Map each page name to (button label, prompt text, choices)."""
    return {
        "split": (
            "Hide and split",
            "Split: the enemy sees two hidden blocks. Who takes the second hex?",
            split_choices,
        ),
        "shell": (
            "Shell Game",
            "Shell Game: swap two hidden blocks, or pretend to. Both look alike to the enemy.",
            shell_choices,
        ),
        "sniff": ("Sniff Out", "Sniff Out: is it real, or a bluff? Only you will learn the answer.", sniff_choices),
    }


def build_page_choice(label: str, page: str, choices: Sequence[Choice]) -> Choice:
    """The button that opens `page`. It has a target, because the board offers the same `choices`."""
    return Choice(label, page, opens=True, target=choices[0].target)


def build_shell_choices(view: BaseView[P_co], find_violation: Callable[[P_co, P_co], object]) -> list[Choice]:
    return [
        Choice(
            f"{verb} {first.at}, {second.at}",
            f"shell {first.at} {second.at}{suffix}",
            note=f"{capitalise_first(first.label)} and {second.label}",
            target=second.at,
        )
        for first, second in hiding.list_shell_pairs(view, find_violation)
        for verb, suffix in (("Swap", ""), ("Pretend", " fake"))
    ]


def build_sniff_choices(view: AnyView, find_violation: Callable[[Hex], object]) -> list[Choice]:
    return [
        Choice(f"{capitalise_first(target.label)} on {location}", f"sniff {location}", target=location)
        for location, target in hiding.find_sniff_targets(view, find_violation).items()
    ]


def format_terrain_note(view: AnyView, location: Hex) -> str | None:
    terrain = view.board.terrain[location]
    return view.describe_landmark(location) or (None if terrain.is_open else terrain.label)
