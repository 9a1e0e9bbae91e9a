import pytest

from engine.core.errors import IllegalOrderError, OrderSyntaxError
from engine.core.tokenizer import MAX_ORDER_LENGTH
from engine.games.camp.notation import format_order, parse_order
from tests.support.camp_driver import create_game

PUBLISHED = """team lookout ranger; place c2 d2; reroll; ready; move c4 d6; move c4 d5 d6; run c4 d8; run c4;
run step c4 d5; rally run c4 d8; stay c4; step c4 d5; stop; hide; split d7; split d7 swap; move c4 d6 hide;
move c4 d6 split d7; move c4 d6 split d7 swap; rally c4 d6; rally c4 d5 d6; shell c4 d5; shell c4 d5 fake; sniff e9;
tag e9 jump; tag e9 left by e8; pass; guess right; guess jump duck; dodge e10; end; move h12 h13 home c1 d1"""


@pytest.mark.parametrize("order", [order.strip() for order in PUBLISHED.split(";")])
def test_documented_orders_round_trip(order):
    assert format_order(parse_order(order)) == order


@pytest.mark.parametrize(
    "order_text",
    [
        "c4 d6", "MOVE C4 D6", "  Move   c4\td6 ", "c4-d6", "c4 - d6", "c4–d6", "c4->d6", "c4 to d6", "C4 → D6",
        "c4➡️d6", "Move c4 d6.", "`move c4 d6`", "```c4 d6```", "“c4 d6”", "**c4 d6**", "c4,d6", "c4d6",
        "move from c4 to d6 please", "c4\u00a0d6", "ｃ４ ｄ６",
    ],
)  # fmt: skip
def test_move_parses_in_alternative_formats(order_text):
    assert format_order(parse_order(order_text)) == "move c4 d6"


@pytest.mark.parametrize(
    ("order_text", "expected"),
    [
        ("End turn.", "end"),
        ("end my turn", "end"),
        ("Done", "end"),
        ("start", "ready"),
        ("go c4 to d6", "move c4 d6"),
        ("attack e9 jump", "tag e9 jump"),
        ("End move", "stop"),
        ("Re-roll", "reroll"),
        ("Team: Lookout and Ranger", "team lookout ranger"),
        ("team Ezra, Theo", "team lookout ranger"),
        ("place the flag on d3", "place flag d3"),
        ("c4 to d6, then hide", "move c4 d6 hide"),
        ("c4 d6 hide and split d7", "move c4 d6 split d7"),
        ("Shell game c4 d5 pretend", "shell c4 d5 fake"),
        ("shell c4 d5 swap", "shell c4 d5"),
        ("tag e9 with Juke Left", "tag e9 left"),
        ("tag e9 by e8 duck", "tag e9 duck by e8"),
        ("guess jump, duck", "guess jump duck"),
    ],
)
def test_synonyms_parse_to_canonical_order(order_text, expected):
    assert format_order(parse_order(order_text)) == expected


@pytest.mark.parametrize(
    ("order_text", "suggested"),
    [
        ("mvoe c4 c5", "move c4 c5"),
        ("c4 c5 hid", "c4 c5 hide"),
        ("edn", "end"),
        ("team lokout ranger", "team lookout ranger"),
        ("tag e9 jumo", "tag e9 jump"),
        ("jump", "guess jump"),
        ("resing", "resign"),
    ],
)
def test_misspelt_order_is_rejected_with_suggestion(order_text, suggested):
    assert f"Did you mean `{suggested}`?" in create_game("sprinter c4 up").assert_order_rejected(
        order_text, error_type=OrderSyntaxError
    )


@pytest.mark.parametrize(
    ("order_text", "shown"),
    [
        ("c4", "`move c4 d6`"),
        ("move c4", "`stay c4`"),
        ("captain", "`captain d6`"),
        ("stay c4 c5", "`stay c4`"),
        ("tag e9", "left, right, jump and duck"),
        ("split", "`split d7`"),
        ("shell c4", "`shell c4 d5`"),
        ("move c0 c1", "`move c4 d6`"),
        ("xyzzy", "`help`"),
        ("", "`help`"),
        pytest.param("c4 " * MAX_ORDER_LENGTH, "too long", id="endless"),
    ],
)
def test_syntax_error_shows_usage(order_text, shown):
    assert shown in create_game().assert_order_rejected(order_text, error_type=OrderSyntaxError)


def test_rule_violation_is_not_syntax_error():
    assert "no block on c4" in create_game().assert_order_rejected("c4 c5", error_type=IllegalOrderError)


def test_error_never_echoes_mention_or_link():
    message = create_game().assert_order_rejected("@everyone https://example.com <@123>")
    assert not set(message) & set("@/<")


@pytest.mark.parametrize("order_text", ["sprinter c6", "move my Sprinter to c6", "sprinter c4 c6"])
def test_camper_can_be_moved_by_its_role(order_text):
    assert create_game("sprinter c4").play_blue(order_text)["c6"] == "blue sprinter"


def test_move_by_role_requires_camper_on_board_and_destination():
    assert "no Ranger on the board" in create_game("sprinter c4", "ranger c12").assert_order_rejected("ranger c6")
    assert "on c4 already" in create_game("sprinter c4").assert_order_rejected("sprinter c4")
