"""Games that began before an upgrade of the rules."""

import dataclasses
from unittest.mock import patch

import pytest

from engine.records.toml_format import parse_record
from engine.registry import RULESETS
from tests.bot.features.history.test_reveal import replay


def use_version_1(rules):
    return patch.dict(RULESETS, {rules: dataclasses.replace(RULESETS[rules], version=1)})


@pytest.mark.parametrize("rules", ["camp", "scramble"])
async def test_a_version_1_game_is_dealt_again_by_a_rollback_and_its_record_replays(
    harness, ann, bob, moderator, tmp_path, rules
):
    with use_version_1(rules):
        await harness.start_game(ann, bob, rules=rules)
    first_deal = (await harness.load_match()).get_view("everything").markers
    await harness.play_until(lambda status: status.turn == 2, [ann, bob])
    await moderator.tap_label("Roll back", await moderator.run_command("mod rollback", game="1", turn=0))
    assert (await harness.load_match()).get_view("everything").markers != first_deal
    await harness.play_until(lambda status: status.turn == 2, [ann, bob])
    await moderator.run_command("mod end", game="1", result="red")

    file = harness.posts[-1].files["game-1.toml"]
    record = parse_record(file.decode())
    assert (record.rules_version, "moderator: rollback 0 fresh" in record.orders) == (1, True)
    run = replay(tmp_path, file)
    assert (run.exit_code, run.stdout.splitlines()[-1]) == (0, "result: red")


async def test_a_lobby_from_before_the_upgrade_starts_with_the_latest_rules(harness, ann, bob):
    with use_version_1("camp"):
        lobby = await harness.start_game(ann)
    await bob.tap_label("Join", lobby)
    assert (
        (await harness.load_game()).rules_version
        == (await harness.load_match()).rules_version
        == RULESETS["camp"].version
    )
