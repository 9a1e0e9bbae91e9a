"""Assertions that a menu is within Discord's component limits."""

from bot.discord.layout import build_rows
from engine.core.menus import Buttons, Choice, Picker
from tests.support.random_games import list_row_inputs

BOT_BUTTONS = Buttons(tuple(Choice("Bot", f"bot {index}") for index in range(5)))


def assert_menu_fits(menu):
    assert menu.text
    assert not menu.form or len(menu.form.fields) <= 5, menu
    rows = build_rows([*menu.rows, BOT_BUTTONS])
    assert len(rows) <= 5, menu
    for row in rows:
        is_picker = isinstance(row, Picker)
        assert 1 <= len(row.choices) <= (25 if is_picker else 5), row
        assert not is_picker or (0 < len(row.title) <= 100 and row.picks <= len(row.choices)), row
        for choice in row.choices:
            assert 0 < len(choice.label) <= (100 if is_picker else 80), choice
            assert len(choice.note or "") <= 100, choice
        texts = [text for text, _ in list_row_inputs(row)]
        assert all(0 < len(text) <= 70 for text in texts), texts
        assert len(set(texts)) == len(texts), texts  # A `custom_id` includes its row index.
