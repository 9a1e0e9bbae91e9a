from types import SimpleNamespace

import pytest

from bot.discord.commands import suggest_maps


@pytest.mark.parametrize(
    ("rules", "query", "expected_names"),
    [
        (None, "", ["quick", "meadow", "creek", "thicket"]),
        ("scramble", "", ["quick", "brook", "pinewood"]),
        ("mission", "", ["quick", "fords"]),
        ("camp", "mea", ["meadow"]),
        ("jungle", "", []),
    ],
)
async def test_map_autocomplete_lists_quick_first(rules, query, expected_names):
    interaction = SimpleNamespace(namespace=SimpleNamespace(rules=rules))
    assert [choice.value for choice in await suggest_maps(interaction, query)] == expected_names
