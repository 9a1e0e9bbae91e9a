import pytest

from bot.app.typed_text import normalize_request
from bot.messaging.messages import Request
from bot.models.records import User
from engine.core.errors import OrderSyntaxError
from engine.registry import RULESETS


def normalize_text(text):
    return normalize_request(Request(id=1, user=User(1, "ann"), sent_at=0, text=text)).text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("c4 c5; ~~end~~", "c4 c5;"),
        ("1. ~~c4 c5~~\n2. end", "end"),
        ("||name Tam||", "name Tam"),
        ("||**spot!**||", "spot!"),
        ("***spot!***", "spot!"),
        ("#2 _spot!_", "#2 spot!"),
        ('||spot "a **bold** move"||', 'spot "a **bold** move"'),
        ("<@123> end", "end"),
        ("@Flagpost, 1. end", "end"),
        ("1. c4 c5\n2) end", "c4 c5\nend"),
        ("**#1** end", "#1 end"),
        ("＃1 end", "#1 end"),
        ("2.", "2."),
        ("name snake_case_name", "name snake_case_name"),
        ("#1 say **go** <@5>\n1. left", "#1 say **go** <@5>\n1. left"),
    ],
)
def test_markup_is_removed_from_orders_but_not_from_chat_or_quotes(text, expected):
    assert normalize_text(text) == expected


@pytest.mark.parametrize("text", ["~~end~~", "#1 ~~end~~", "game 1 ~~end~~", "1. ~~end~~", "||~~c4 c5\nend~~||"])
def test_fully_struck_through_message_is_rejected(text):
    with pytest.raises(OrderSyntaxError, match="struck through"):
        normalize_text(text)


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        ("camp", "b 2 b 3", "b2 b3"),
        ("scramble", "tag b 2 to b 3", "tag b2 b3"),
        ("jungle", "name ‘Pim’", "name Pim"),
        ("jungle", "name 'Pim O'Dell'", 'name "Pim O\'Dell"'),
        ("jungle", "character ‘Pim’, 3 7 9 3 9 2 15", "character Pim 3 7 9 3 9 2 15"),
    ],
)
def test_mobile_keyboard_text_parses_as_plain_form(rules, text, expected):
    assert RULESETS[rules].parse_order(text) == RULESETS[rules].parse_order(expected)


async def test_dm_runs_only_unambiguous_orders(harness, ann, bob):
    await harness.start_game(ann, bob)
    before = (await harness.load_match()).encode_state()
    assert "struck through" in await ann.send_dm("~~ready~~")
    for text in ("pause please", "please pause", "puase"):
        assert "Did you mean `pause`?" in await ann.send_dm(text)
    assert (await harness.load_match()).encode_state() == before
    assert "✅ `ready`" in await ann.send_dm(f"<@{harness.env.bot.user.id}> **＃1** ||ready||")


async def test_dm_without_text_is_rejected(harness, ann, bob):
    await harness.start_game(ann, bob)
    attachment = harness.env.backend.cdn.store_attachment(1, ann.user.dm_channel.id, "orders.txt", b"ready", None)
    await ann.user.send_dm("", attachments=[attachment])
    assert "No order was run" in ann.last_dm
