import pytest

from tests.support.camp_positions import NO_CONTACT_SCENARIO


@pytest.fixture
async def players(harness):
    return await harness.start_team_game(2, rules="mission")


def list_listeners(players, text):
    return {seat for seat, user in players.items() if any(text in message for message in user.dms)}


async def test_table_talk_reaches_the_opponent_as_plain_text(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    state, post_count = (await harness.load_match()).state, len(harness.posts)
    assert "Passed on to Red." in await ann.send_dm(f"say resign; end\n# <@{bob.id}> @everyone [a](http://b)")
    assert bob.last_dm.text == (
        "-# Game #1 · table talk · `say …` answers, `mute` silences\n"
        f"💬 **Blue** ann: resign; end \\# \\<@\u200b{bob.id}\\> @\u200beveryone \\[a\\](http\\:\\/\\/b)"
    )
    assert ((await harness.load_match()).state, len(harness.posts)) == (state, post_count)


async def test_sender_cannot_tell_that_the_opponent_has_muted_chat(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    expected = (await ann.send_dm("say one")).text
    await bob.tap_label("Mute chat", await bob.send_dm("more"))
    assert (await ann.send_dm("say two")).text == expected
    await bob.send_dm("unmute")
    await ann.send_dm("say three")
    assert [message.text.split()[-1] for message in bob.dms if "table talk" in message] == ["one", "three"]


async def test_table_talk_is_on_the_board_of_a_player_whose_dms_are_closed(harness, ann, bob):
    harness.fail_channel(bob.user.dm_channel, 403, 50007)
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    post_count = len(harness.posts)
    await ann.send_dm("say good luck")
    assert "**Blue**: good luck" in await bob.run_command("board")
    assert len(harness.posts) == post_count


async def test_chat_needs_text_and_a_listener(harness, ann, bob):
    await ann.run_command("game new", opponent="computer")
    assert "the computer does not chat" in await ann.send_dm("say hello")
    await harness.start_game(ann, bob)
    for text in ("say", "say all:", "say " + "x" * 801):
        assert "up to 800 characters" in await ann.send_dm(f"#2 {text}")


@pytest.mark.parametrize(
    ("text", "expected"),
    [("say all: westward", {"b2", "r1", "r2"}), ("Say ALL:westward", {"b2", "r1", "r2"}), ("say all westward", {"b2"})],
)
async def test_only_an_explicit_prefix_reaches_the_other_team(players, text, expected):
    await players["b1"].send_dm(text)
    assert list_listeners(players, "westward") == expected
    assert ("**B1 to all**" in players["b2"].last_dm) == ("r1" in expected)


async def test_team_chat_is_not_redirected_when_the_last_teammate_leaves(players):
    await players["b2"].resign_game()
    assert "there are none" in await players["b1"].send_dm("say westward")
    assert not list_listeners(players, "westward") - {"b1"}


async def test_muting_opponents_keeps_teammates_audible(players):
    await players["r1"].send_dm("mute opponents")
    await players["b1"].send_dm("say all: taunt")
    await players["r2"].send_dm("say all: retort")
    assert (list_listeners(players, "taunt"), list_listeners(players, "retort")) == ({"b2", "r2"}, {"b1", "b2", "r1"})
