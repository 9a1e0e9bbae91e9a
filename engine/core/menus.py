"""Platform-independent menus. Every choice resolves to order text that a player could type."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field

from engine.core.tokenizer import QUOTE_PATTERN, tokenize_order

END_TURN_PAGE = "end"
CONFIRM_LABEL = "Yes, do it"


class Choice(Struct, frozen=True, omit_defaults=True):
    label: str
    text: str
    """An order, or the name of the page that it opens."""
    opens: bool = False
    emoji: str | None = None
    note: str | None = None
    style: Literal["plain", "lead", "danger"] = field(name="tone", default="plain")
    target: str | None = None
    """The location that it selects or moves to, if a `BoardAction` offers the same on the picture."""


class Buttons(Struct, frozen=True, tag="Buttons"):
    choices: tuple[Choice, ...]
    inline: bool = False
    """An adapter may put these on the same line as the preceding buttons."""


class Picker(Struct, frozen=True, tag="Picker"):
    """A selection list. The order is `verb` followed by the text of each selected choice."""

    title: str
    choices: tuple[Choice, ...]
    picks: int = 1
    verb: str = ""
    revisable: bool = False
    """A later order can replace this one, so an adapter may submit a complete selection without confirmation."""


class HexPad(Struct, frozen=True, tag="HexPad"):
    """Buttons arranged like their hexes on the picture. Every choice has a `target` in `grid`."""

    title: str
    """For an adapter that has to show a list instead."""
    choices: tuple[Choice, ...]
    grid: tuple[tuple[str, ...], ...]
    """Rows of locations from the top left, including those that have no choice. An off-board cell is ""."""


MenuRow = Buttons | Picker | HexPad
"""A group of choices, of any size. An adapter splits it as its platform requires."""


class FormField(Struct, frozen=True):
    label: str
    default: str = ""
    max_length: int = 100


class Form(Struct, frozen=True):
    title: str
    verb: str
    """The first word of the form's order, and the name of the page that has the form."""
    fields: tuple[FormField, ...]


def format_form_order(verb: str, values: Sequence[str]) -> str:
    """Return the order for a submitted form: `verb`, then each of `values` in quotes."""
    return " ".join([verb, *('"' + " ".join(re.sub(QUOTE_PATTERN, "’", value).split()) + '"' for value in values)])


def parse_form_order(text: str) -> tuple[str, tuple[str, ...]] | None:
    """The `verb` and `values` from which `format_form_order` made `text`, or None for any other text."""
    regex_match = re.fullmatch(r'(\w+)((?: "[^"]*")+)', text)
    return (regex_match[1], tuple(regex_match[2].split('"')[1::2])) if regex_match else None


class Menu(Struct, frozen=True):
    """One page: a prompt text and rows of choices."""

    text: str
    rows: tuple[MenuRow, ...] = ()
    form: Form | None = None
    """Replaces the page if the adapter supports forms. Otherwise `text` explains how to type the order."""
    is_subpage: bool = False
    """False for the first page, including when it is the fallback for the requested page."""

    def find_choice_by_label(self, tokens: list[str]) -> Choice | None:
        """Return the only choice whose label equals `tokens`, ignoring pickers that have a `verb`."""
        rows = (row for row in self.rows if not (isinstance(row, Picker) and row.verb))
        matching_choices = {choice for row in rows for choice in row.choices if tokenize_order(choice.label) == tokens}
        return matching_choices.pop() if len(matching_choices) == 1 else None


def build_button_rows(*choices: Choice) -> tuple[MenuRow, ...]:
    return (Buttons(choices),) if choices else ()


def build_end_turn_choice(*, needs_confirmation: bool, is_primary: bool) -> Choice:
    """With `needs_confirmation`, the button opens `END_TURN_PAGE` instead of sending the order."""
    return Choice(
        "End turn",
        END_TURN_PAGE if needs_confirmation else "end",
        opens=needs_confirmation,
        style="lead" if is_primary else "plain",
    )


def build_end_turn_menu(unused_text: str) -> Menu:
    """The menu of `END_TURN_PAGE`. `unused_text` is a noun phrase, such as "2 moves"."""
    text = f"⚠️ This ends your turn with {unused_text} unused, and cannot be undone. Are you sure?"
    return Menu(text, build_button_rows(Choice(CONFIRM_LABEL, "end", style="danger")), is_subpage=True)


def build_picker_rows(title: str, choices: Sequence[Choice]) -> tuple[MenuRow, ...]:
    return (Picker(title, tuple(choices)),) if choices else ()
