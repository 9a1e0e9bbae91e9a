import pytest

from bot.messaging import markup
from bot.models.records import User


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("נועה", "\u2068נועה\u2069"),
        ("Ali علي", "\u2068Ali علي\u2069"),
        ("נו\u2069עה", "\u2068נועה\u2069"),
        ("\u202eAnn", "Ann"),
        ("Zoë 美咲", "Zoë 美咲"),
    ],
)
def test_only_a_right_to_left_name_is_bidi_isolated(name, expected):
    assert markup.format_name(User(1, name)) == expected
