"""Splitting groups of choices into Discord's action rows."""

from collections.abc import Sequence
from math import ceil

from msgspec.structs import replace

from engine.core.menus import Buttons, Choice, HexPad, MenuRow, Picker

MAX_PICKER_CHOICES = 25
MAX_ROW_BUTTONS = 5
MAX_NOTE_LENGTH = 100


class Placeholder(Choice, frozen=True):
    """A disabled button that keeps a pad's shape. Its `text` only makes its `custom_id` unique."""


def build_rows(groups: Sequence[MenuRow]) -> list[Buttons | Picker]:
    """A group that fits in one row is unchanged, so messages that were stored as rows keep their layout."""
    if groups and isinstance(groups[0], HexPad) and (pad_rows := _build_pad_rows(groups[0], groups[1:])):
        return pad_rows
    rows: list[Buttons | Picker] = []
    for group in groups:
        if isinstance(group, HexPad):
            rows += _split_picker(Picker(group.title, group.choices))
            continue
        if isinstance(group, Picker):
            rows += _split_picker(group)
            continue
        choices = group.choices
        if (
            group.inline
            and rows
            and isinstance(rows[-1], Buttons)
            and len(rows[-1].choices + choices) < MAX_ROW_BUTTONS
        ):
            choices = rows.pop().choices + choices
        rows += map(Buttons, _split_evenly(choices, MAX_ROW_BUTTONS))
    return rows


def _build_pad_rows(pad: HexPad, other_groups: Sequence[MenuRow]) -> list[Buttons | Picker] | None:
    """A pad uses every row, so `other_groups` fill the last free slots to its right. Return None if they do not fit."""
    choices_by_target = {choice.target: choice for choice in pad.choices}
    rows = [
        [
            choices_by_target.get(location) or Placeholder("·", f"cell {row_index} {column_index}")
            for column_index, location in enumerate(locations)
        ]
        for row_index, locations in enumerate(pad.grid)
    ]
    free_slots = [row for row in rows for _ in range(MAX_ROW_BUTTONS - len(row))]
    buttons = [choice for group in other_groups for choice in group.choices]
    if len(buttons) > len(free_slots) or not all(isinstance(group, Buttons) for group in other_groups):
        return None
    for row, button in zip(free_slots[len(free_slots) - len(buttons) :], buttons, strict=True):
        row.append(button)
    return [Buttons(tuple(row)) for row in rows]


def _split_picker(picker: Picker) -> list[Picker]:
    choices = tuple(replace(choice, note=choice.note and choice.note[:MAX_NOTE_LENGTH]) for choice in picker.choices)
    parts = _split_evenly(choices, MAX_PICKER_CHOICES)
    return [
        replace(picker, title=picker.title + f" ({part[0].label} to {part[-1].label})" * (len(parts) > 1), choices=part)
        for part in parts
    ]


def _split_evenly(choices: tuple[Choice, ...], max_size: int) -> list[tuple[Choice, ...]]:
    row_count = ceil(len(choices) / max_size)
    return [
        choices[index * len(choices) // row_count : (index + 1) * len(choices) // row_count]
        for index in range(row_count)
    ]
