import discord
import pytest

from tests.bot.services.test_clocks import due
from tests.support.camp_positions import NO_CONTACT_SCENARIO, TAG_SCENARIO
from tests.support.discord_harness import DAY, HOUR

COMMANDS = {
    "list": {},
    "log": {},
    "check": {},
    "settings": {"threads": True},
    **{name: {"game": "1"} for name in ("pause", "resume", "nudge", "skip", "end", "move", "peek")},
    "extend": {"game": "all", "by": "1h"},
    "replace": {"game": "1", "seat": "red"},
    "rollback": {"game": "1", "turn": 1},
    "adjust": {"game": "1", "change": "x"},
    "say": {"game": "1", "text": "hi"},
}


@pytest.fixture
async def running_game(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)


async def test_every_command_requires_moderator(harness, ann, running_game):
    assert {f"mod {name}" for name in COMMANDS} == {
        command for command in ann.member.available_commands(harness.channel) if command.startswith("mod ")
    }
    before = await harness.load_game()
    for name, options in COMMANDS.items():
        assert "That is for moderators" in await ann.run_command(f"mod {name}", **options)
    assert await ann.fetch_suggestions("mod pause", "game", "1") == []
    assert await harness.load_game() == before


async def test_moderator_cannot_act_on_other_server(harness, ann, running_game):
    other_guild = harness.env.create_guild()
    channel = other_guild.create_text_channel("games")
    assert "no game #1 here" in await harness.create_moderator("dan", other_guild).run_command(
        "mod end", channel, game="1"
    )
    admin_role = other_guild.create_role("admin", permissions=discord.Permissions(administrator=True))
    ann_as_admin = type(ann)(harness, other_guild.add_member(ann.user, roles=[admin_role]))
    assert "belongs to another server" in await ann_as_admin.run_command("mod pause", channel, game="1")


async def test_moderator_role_cannot_change_moderator_role(harness, moderator, running_game):
    role = harness.guild.create_role("referees")
    await moderator.run_command("mod settings", moderator_role=role)
    role_holder = harness.create_user("deputy", roles=[role])
    assert await role_holder.fetch_suggestions("mod nudge", "game", "bob") == ["1"]
    assert "done" in await role_holder.run_command("mod pause", game="#1")
    assert "takes Manage Server" in await role_holder.run_command("mod settings", reset="moderator_role")


async def test_list_sorts_by_wait_time_and_hides_sealed_seats(harness, ann, bob, moderator, running_game):
    await harness.advance_time(HOUR)
    await harness.start_game(harness.create_user("cat"), harness.create_user("dan"))
    await harness.advance_time(HOUR)
    await ann.send_dm("end")
    first, second = (await moderator.run_command("mod list")).text.splitlines()[1:]
    assert first.startswith("**#2**")
    assert "waiting for 2 players" in first
    assert f"waiting for Red <t:{int(harness.now)}:R>" in second


async def test_pause_and_resume_one_game_or_all(harness, ann, bob, moderator, running_game):
    await moderator.run_command("mod pause", game="all", reason="server *party*")
    assert f"<@{moderator.id}> steps in to pause the game.\nReason: server \\*party\\*" in harness.posts[-1]
    assert "paused" in await ann.send_dm("end")
    assert "only a moderator" in await ann.send_dm("resume")
    await harness.advance_time(2 * DAY)
    await moderator.run_command("mod resume", game="1")
    assert due(ann.last_dm) == harness.now + DAY
    assert "is not paused" in await moderator.run_command("mod resume", game="all")
    log = await moderator.run_command("mod log", game="1")
    assert "mod: pause the game. Reason: server" in log
    assert "mod: resume the game." in log


async def test_extend_applies_to_running_and_stopped_clocks(harness, ann, bob, moderator, running_game):
    await moderator.run_command("mod extend", game="1", by="12h")
    assert due(ann.last_dm) == harness.now + 36 * HOUR
    await ann.send_dm("end")
    assert due(bob.last_dm) == harness.now + 36 * HOUR


async def test_nudge_reminds_and_skip_plays_default_order(harness, ann, bob, moderator, running_game):
    await moderator.run_command("mod nudge", game="1")
    assert "A moderator reminds you" in ann.last_dm
    await moderator.run_command("mod skip", game="1")
    assert "Your turn" in bob.last_dm
    assert (await harness.load_game()).seats["blue"].miss_count == 0


async def test_replace_offers_seat_and_invalidates_old_buttons(harness, ann, bob, moderator, running_game):
    cat, old_board = harness.create_user("cat"), ann.last_dm
    assert await moderator.fetch_suggestions("mod replace", "seat", game="1") == ["blue", "red"]
    await moderator.run_command("mod replace", game="1", seat="Blue", member=cat)
    offer = harness.posts[-1]
    assert offer.mention_ids == [cat.id]
    assert not cat.dms
    assert "on offer to" in await harness.create_user("dan").tap_label("Take the seat", offer)
    await cat.tap_label("Take the seat", offer)
    assert "Blue's camp" in cat.dms[0]
    assert "Your turn" in cat.last_dm

    assert "Ranger" not in (await ann.tap_label("End turn", old_board)).alt_text
    assert (await harness.load_match()).awaited_seats == ["blue"]
    assert "seen the other side's secrets" in await moderator.run_command(
        "mod replace", game="1", seat="red", member=ann
    )


async def test_rollback_requires_confirmation_and_preserves_order_log(harness, ann, bob, moderator, running_game):
    await ann.send_dm("run c5 e5; end")
    await bob.send_dm("k13 k12")
    stale_board = bob.last_dm
    question = await moderator.run_command("mod rollback", game="1", turn=1)
    assert "breaks cover on c5" in question
    assert "k12" not in question
    assert (await harness.load_match()).awaited_seats == ["red"]

    await moderator.tap_label("Roll back", question)
    match = await harness.load_match()
    assert match.awaited_seats == ["blue"]
    assert {"c5", "k13"} <= set(match.get_view("everything").pieces)
    assert match.rng.rollbacks == 1
    assert "roll the game back to the start of turn 1" in harness.posts[-1]
    assert "nothing has changed" in await bob.tap_label("End turn", stale_board)
    orders = [
        text for (text,) in await harness.env.bot.store.fetch_rows("SELECT text FROM orders WHERE source != 'referee'")
    ]
    assert orders == ["run c5 d5 e5", "end", "move k13 k12", "rollback 1"]
    await ann.send_dm("end")
    assert not any("k12" in post for post in harness.posts)


@pytest.mark.parametrize(("result", "expected_text"), [("red", "Red wins"), ("draw", "A draw"), ("void", "No result")])
async def test_end_announces_result(harness, ann, moderator, running_game, result, expected_text):
    assert "blue, red, draw or void" in await moderator.run_command("mod end", game="1", result="green")
    await moderator.run_command("mod end", game="1", result=result)
    assert f"{expected_text}: a moderator's ruling" in harness.posts[-1]
    assert expected_text in ann.last_dm


async def test_end_cancels_lobby(harness, ann, moderator):
    await ann.run_command("game new")
    await moderator.run_command("mod end", game="1")
    assert (await harness.load_game()).stage == "cancelled"


async def test_peek_is_ephemeral_announced_and_bars_opposing_seat(harness, moderator, running_game):
    peek = await moderator.run_command("mod peek", game="1", seat="red")
    assert peek.is_ephemeral
    assert "Shadow k13" in peek
    assert "Ranger" not in peek
    assert "peek at Red’s board" in harness.posts[-1]
    assert "seen the other side's secrets" in await moderator.run_command(
        "mod replace", game="1", seat="blue", member=moderator
    )
    assert "Ranger c5" in await moderator.run_command("mod peek", game="1")
    assert "seen the other side's secrets" in await moderator.run_command(
        "mod replace", game="1", seat="red", member=moderator
    )


async def test_narration_is_escaped(harness, moderator, running_game):
    await moderator.run_command("mod say", game="1", text="@everyone Rain! **")
    assert "📜 @\u200beveryone Rain! \\*\\*" in harness.posts[-1]


class TestPlayingModerator:
    @pytest.fixture(autouse=True)
    async def moderator_game(self, harness, moderator, bob):
        await harness.start_game(moderator, bob, scenario=TAG_SCENARIO)

    async def test_peek_is_rejected(self, moderator):
        assert "never peek" in await moderator.run_command("mod peek", game="1", seat="blue")

    async def test_action_requires_consent(self, harness, moderator, bob):
        assert "asked the other side" in await moderator.run_command("mod end", game="1", result="blue")
        assert "nothing" in (await moderator.send_dm("agree")).text.lower()
        await bob.tap_label("Refuse")
        assert not (await harness.load_match()).outcome
        await moderator.run_command("mod extend", game="1", by="1h", seat="blue")
        await bob.tap_label("Agree")
        assert due(moderator.last_dm) == harness.now + DAY + HOUR

    async def test_pending_proposal_blocks_second_proposal(self, moderator, bob):
        await moderator.run_command("mod end", game="1", result="blue")
        assert "still waiting for its answer" in await moderator.send_dm("pause")
        assert "pause" not in bob.last_dm

    async def test_confirmed_rollback_requires_consent(self, harness, moderator, bob):
        await moderator.send_dm("end")
        await moderator.tap_label("Roll back", await moderator.run_command("mod rollback", game="1", turn=1))
        assert (await harness.load_match()).awaited_seats == ["red"]
        await bob.send_dm("agree")
        assert (await harness.load_match()).awaited_seats == ["blue"]

    async def test_pause_and_extend_need_no_consent_and_opponent_can_resume(self, harness, moderator, bob):
        assert "done" in await moderator.run_command("mod extend", game="1", by="1h")
        assert "done" in await moderator.run_command("mod pause", game="1")
        await bob.tap_label("Resume")
        assert not (await harness.load_game()).paused


async def test_settings_apply_to_new_games(harness, ann, bob, moderator):
    starter_role, other_channel = harness.guild.create_role("hosts"), harness.guild.create_text_channel("other")
    await moderator.run_command(
        "mod settings", starter_role=starter_role, allow_channel=harness.channel, threads=True, default_pace="live"
    )
    assert "role" in await ann.run_command("game new")
    host = harness.create_user("host", roles=[starter_role])
    assert f"made in <#{harness.channel.id}>" in await host.run_command("game new", other_channel)

    await harness.start_game(host, bob, scenario=NO_CONTACT_SCENARIO)
    [thread] = harness.channel.threads
    assert "Turn 1" in harness.list_messages(thread)[-1]
    assert due(host.last_dm) == harness.now + 300
    assert "change the settings" in await moderator.run_command("mod log")


async def test_check_reports_each_fault_and_fix(harness, ann, bob, moderator, running_game):
    assert "every permission I need" in await moderator.run_command("mod check")
    harness.deny_bot_permissions(attach_files=True)
    harness.guild.remove_member(ann.member)
    harness.fail_channel(bob.user.dm_channel, 403, 50007)
    await moderator.run_command("mod skip", game="1")
    report = await moderator.run_command("mod check")
    assert "I lack Attach Files" in report
    assert "ann has left the server. `/mod replace`" in report
    assert "bob has DMs closed" in report


async def test_seat_invitation_expires(harness, ann, bob, moderator):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, pace="untimed")
    cat = harness.create_user("cat")
    await moderator.run_command("mod replace", game="1", seat="red", member=cat)
    await harness.restart_bot(downtime=3 * DAY)
    assert "no longer on offer" in await cat.tap_label("Take the seat", harness.posts[-1])


async def test_rollback_to_unplayed_turn_is_rejected(moderator, running_game):
    assert "no choice to make on turn 0" in await moderator.run_command("mod rollback", game="1", turn=0)
