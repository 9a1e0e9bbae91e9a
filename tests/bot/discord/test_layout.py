import pytest
from msgspec.json import decode, encode

from bot.discord.layout import Placeholder, build_rows
from engine.core.menus import Buttons, Choice, HexPad, MenuRow, Picker, build_button_rows, build_picker_rows

CHOICES = tuple(Choice(str(number), str(number)) for number in range(26))
PAD = HexPad(
    "Go",
    tuple(Choice(location, f"go {location}", target=location) for location in "sajb"),
    tuple(map(tuple, ("abc", "defg", "hijkl", "mnop", "qrs"))),
)


def get_row_sizes(groups):
    return [len(row.choices) for row in build_rows(groups)]


def test_large_groups_are_split_evenly():
    assert get_row_sizes(build_button_rows(*CHOICES[:6])) == [3, 3]
    assert [row.title for row in build_rows(build_picker_rows("Go", CHOICES))] == ["Go (0 to 12)", "Go (13 to 25)"]
    assert [row.title for row in build_rows(build_picker_rows("Go", CHOICES[:25]))] == ["Go"]


@pytest.mark.parametrize(("button_count", "expected"), [(0, [1]), (3, [4]), (4, [4, 1]), (6, [3, 4])])
def test_inline_buttons_join_a_short_last_row(button_count, expected):
    assert get_row_sizes([*build_button_rows(*CHOICES[:button_count]), Buttons(CHOICES[-1:], inline=True)]) == expected


def test_notes_are_truncated():
    [row] = build_rows(build_picker_rows("Go", [Choice("a", "a", note="x" * 101)]))
    assert row.choices[0].note == "x" * 100


def test_rows_stored_without_inline_keep_their_layout():
    stored_row = '{"type": "Buttons", "choices": [{"label": "a", "text": "a"}]}'
    rows = decode(f"[{stored_row}, {stored_row}]", type=list[MenuRow])
    assert build_rows(rows) == rows


@pytest.mark.parametrize(
    ("button_count", "expected"),
    [
        (0, ["ab·", "····", "··j··", "····", "··s"]),
        (3, ["ab·", "····", "··j··", "····0", "··s12"]),
        (6, ["ab·01", "····2", "··j··", "····3", "··s45"]),
    ],
)
def test_pad_keeps_its_shape_with_other_buttons_on_its_right(button_count, expected):
    rows = build_rows([PAD, *build_button_rows(*CHOICES[:button_count])])
    assert ["".join(choice.label for choice in row.choices) for row in rows] == expected
    placeholders = [choice for row in rows for choice in row.choices if isinstance(choice, Placeholder)]
    assert len({placeholder.text for placeholder in placeholders}) == 15


@pytest.mark.parametrize("other_groups", [build_button_rows(*CHOICES[:7]), build_picker_rows("Other", CHOICES[:2])])
def test_pad_becomes_a_list_if_other_choices_do_not_fit(other_groups):
    assert build_rows([PAD, *other_groups]) == [Picker("Go", PAD.choices), *build_rows(other_groups)]


def test_pad_round_trips_through_json():
    assert decode(encode(PAD), type=MenuRow) == PAD
