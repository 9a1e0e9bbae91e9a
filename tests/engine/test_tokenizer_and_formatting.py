import re

import pytest

from engine.core.errors import OrderSyntaxError
from engine.core.formatting import format_count, format_list
from engine.core.ruleset import split_pages
from engine.core.tokenizer import split_orders, tokenize_order
from engine.registry import RULESETS


@pytest.mark.parametrize("text", ["c4 c5; end", "c4 c5\nend", "c4 c5;\r\n end;", "```\nc4 c5\nend\n```", "c4 c5；end"])
def test_orders_split_at_semicolons_and_newlines(text):
    assert split_orders(text) == ["c4 c5", "end"]


def test_format_list_and_format_count():
    assert [format_list(list(items), "or") for items in ("", "a", "ab", "abc")] == ["", "a", "a or b", "a, b or c"]
    assert [format_count(count, "move") for count in range(3)] == ["0 moves", "1 move", "2 moves"]


def test_pages_split_at_second_level_headings():
    assert split_pages("# Game\n\n## One\nText.\n\n## Two\n- More\n") == {"One": "Text.", "Two": "- More"}


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("text", ["legend", "send", "bend", "design", "red", "block2", "clock", "past", "shop", "luck"])
def test_irreversible_order_is_not_suggested_for_different_word(rules, text):
    with pytest.raises(OrderSyntaxError) as error:
        RULESETS[rules].parse_order(text)
    assert not re.search(r"mean `(end|resign|ready|lock|pass|stop|guess)", str(error.value))


@pytest.mark.parametrize(("text", "expected"), [("edn", "end"), ("endd", "end"), ("raedy", "ready"), ("pas", "pass")])
def test_irreversible_order_is_suggested_for_typo(text, expected):
    with pytest.raises(OrderSyntaxError, match=f"Did you mean `{expected}`"):
        RULESETS["camp"].parse_order(text)


def test_tokens_keep_vowel_signs_and_drop_emoji_modifiers():
    assert tokenize_order("मीरा 1️⃣ end❤️ a_b") == ["मीरा", "1", "end", "a", "b"]
