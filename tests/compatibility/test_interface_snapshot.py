import msgspec
import pytest

from bot.discord.components import parse_component_data
from tests.compatibility.comparison import find_breaking_changes, find_lost_values
from tests.compatibility.interface_snapshot import (
    build_cli_snapshot,
    build_simulation_output_snapshot,
    build_slash_command_snapshot,
)
from tests.compatibility.release import RULESET_NAMES, get_released_ruleset, load_fixture

INTERFACE = load_fixture("interface.json")


def test_slash_commands_have_only_additions(harness):
    assert find_breaking_changes(INTERFACE["slash commands"], build_slash_command_snapshot(harness.env.bot.tree)) == []


def test_command_line_has_only_additions():
    assert find_breaking_changes(INTERFACE["command line"], build_cli_snapshot()) == []


def test_simulation_output_keeps_its_keys():
    assert find_breaking_changes(INTERFACE["simulation output"], build_simulation_output_snapshot()) == []


@pytest.mark.parametrize("sample", INTERFACE["interactions"], ids=lambda sample: sample["data"]["custom_id"])
def test_released_custom_id_parses_to_the_same_result(sample):
    parsed = msgspec.json.decode(msgspec.json.encode(parse_component_data(sample["data"])))
    assert find_lost_values(sample["parsed"], parsed) == []


@pytest.mark.parametrize("ruleset_name", RULESET_NAMES)
def test_released_order_text_has_the_same_recorded_spelling(ruleset_name):
    ruleset, expected = get_released_ruleset(ruleset_name), load_fixture("order_spellings.json")[ruleset_name]
    assert {text: ruleset.format_order(ruleset.parse_order(text)) for text in expected} == expected
