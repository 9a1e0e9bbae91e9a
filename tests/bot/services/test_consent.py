"""Requests, draw offers and results across changes of player."""

import pytest

from engine.records.replay import Replay
from engine.records.toml_format import parse_record
from tests.support.camp_positions import NO_CONTACT_SCENARIO
from tests.support.discord_harness import DAY


async def replay_record(person, game=1):
    record = parse_record((await person.send_dm(f"#{game} record")).files[f"game-{game}.toml"].decode())
    replay = Replay(record)
    for line in record.orders:
        replay.apply_line(line)
    return replay.result


async def replace_player(harness, moderator, seat, substitute):
    await moderator.run_command("mod replace", game="1", seat=seat, member=substitute)
    await substitute.tap_label("Take the seat", harness.posts[-1])


async def test_ai_substitute_does_not_accept_pending_draw(harness, ann, bob, moderator):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await ann.send_dm("draw")
    await moderator.run_command("mod replace", game="1", seat="red")
    await ann.send_dm("c5 c4")
    assert not (await harness.load_match()).outcome


async def test_human_substitute_does_not_inherit_a_draw_offer(harness, ann, bob, moderator):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await ann.send_dm("draw")
    await replace_player(harness, moderator, "blue", harness.create_user("cat"))
    assert "Nobody is offering" in await bob.send_dm("draw accept")
    await bob.send_dm("draw")
    await bob.resign_game()
    assert await replay_record(bob) == "blue"


async def test_substitute_does_not_inherit_a_request(harness, ann, bob, moderator):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await ann.send_dm("pause")
    await replace_player(harness, moderator, "blue", harness.create_user("cat"))
    assert "Nothing is waiting" in await bob.send_dm("agree")


@pytest.mark.parametrize("options", [{}, {"scenario": NO_CONTACT_SCENARIO}, {"rules": "jungle", "team_size": 2}])
async def test_game_that_both_sides_abandon_has_no_result(harness, ann, bob, options):
    others = [harness.create_user("cat"), harness.create_user("dan")] if "team_size" in options else []
    await harness.start_game(ann, bob, *others, **options)
    for _ in range(8):
        await harness.advance_time(DAY)
    game = await harness.load_game()
    assert (await harness.load_match()).outcome.void
    assert not game.rated
    assert await replay_record(next(p for p in (ann, bob, *others) if game.find_seat(p.id))) == "void"


async def test_player_who_returns_before_their_third_miss_wins(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    for _ in range(5):
        await harness.advance_time(DAY)
    await bob.send_dm("end")
    await harness.advance_time(DAY)
    assert (await harness.load_match()).outcome.winner == "red"


async def test_retaking_a_resigned_seat_is_still_a_loss(harness, moderator):
    people = await harness.start_team_game(2, rules="jungle")
    for order in ("ready", "lock"):
        for person in people.values():
            await person.send_dm(order)
    await people["b1"].resign_game()
    await people["b1"].tap_label(
        "Take the seat", next(post for post in harness.posts if "Take the seat" in post.labels)
    )
    await moderator.run_command("mod end", game="1", result="blue")
    assert "0 won, 0 drawn, 1 lost" in await people["b1"].run_command("stats")
    assert "1 won, 0 drawn, 0 lost" in await people["b2"].run_command("stats")


async def test_moderators_pause_outlasts_removal_and_return(harness, ann, bob, moderator):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await moderator.run_command("mod pause", game="1")
    await harness.remove_bot()
    assert "only a moderator can resume" in await ann.send_dm("resume")
    await harness.restart_bot()
    assert "only a moderator can resume" in await ann.send_dm("resume")


async def test_health_check_hides_an_opponents_closed_dms(harness, moderator):
    ann, bob, cat = (harness.create_user(name) for name in ("ann", "bob", "cat"))
    await harness.start_game(moderator, ann, bob, cat, rules="mission")
    game = await harness.load_game()
    first, second = (user for user in (ann, bob, cat) if game.find_team(user.id) != game.find_team(moderator.id))
    harness.fail_channel(second.user.dm_channel, 403, 50007)
    expected = (await moderator.run_command("mod check")).text
    await first.send_dm("concede")
    assert (await moderator.run_command("mod check")).text == expected


async def test_pause_is_answered_before_a_pending_concession(harness):
    people = await harness.start_team_game(2, rules="mission")
    await people["r1"].send_dm("concede")
    await people["b1"].send_dm("pause")
    assert "asks to pause" in people["r2"].last_dm
    assert "asks to concede" in await people["r2"].send_dm("agree")
    assert not (await harness.load_match()).outcome
    await people["r2"].tap_label("Agree")
    assert (await harness.load_match()).outcome.winner == "blue"
