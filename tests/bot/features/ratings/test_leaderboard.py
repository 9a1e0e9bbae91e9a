import re
from unittest.mock import AsyncMock

from bot.features.ratings import updater
from tests.support.camp_positions import NO_CONTACT_SCENARIO


async def play_rated_game(harness, winner, loser, **options):
    await harness.start_game(winner, loser, scenario=NO_CONTACT_SCENARIO, **options)
    game_id = await harness.env.bot.store.get_last_game_id()
    for user in (winner, loser):
        await user.send_dm(f"#{game_id} end")
    await loser.resign_game(game_id)


async def fetch_ratings(user, **options):
    board = await user.run_command("leaderboard", **options)
    return {name: int(rating) for name, rating in re.findall(r" (\w+) \*\*(\d+)\*\*", board.text)}


async def test_ratings_are_scoped_to_server_and_ruleset(harness, ann, bob):
    await play_rated_game(harness, ann, bob)
    ratings_by_name = await fetch_ratings(ann)
    assert list(ratings_by_name) == ["ann", "bob"]
    assert ratings_by_name["ann"] - 1000 == 1000 - ratings_by_name["bob"] > 0
    assert "place 2 of 2\n> 0 won, 0 drawn, 1 lost" in await ann.run_command("stats", player=bob)
    assert await fetch_ratings(ann, rules="jungle") == {}
    other_guild = harness.env.create_guild()
    assert "No finished games" in await harness.add_to_guild(ann, other_guild).run_command(
        "stats", other_guild.create_text_channel("x")
    )
    assert "ask in one" in await ann.run_dm_command("stats")


async def test_voiding_finished_game_reverts_ratings(harness, ann, bob, moderator):
    await play_rated_game(harness, ann, bob)
    before = await fetch_ratings(ann)
    await play_rated_game(harness, bob, ann)
    assert await fetch_ratings(ann) != before
    assert "is over" in await moderator.run_command("mod end", game="2", result="red")
    await moderator.run_command("mod end", game="2", result="void")
    assert "No result" in harness.posts[-1]
    assert await fetch_ratings(ann) == before
    assert sum("The reveal" in post for post in harness.posts) == 2


async def test_voiding_own_loss_requires_consent(harness, ann, moderator):
    await play_rated_game(harness, ann, moderator)
    assert "asked the other side" in await moderator.run_command("mod end", game="1")
    assert list(await fetch_ratings(ann)) == ["ann", "mod"]
    await ann.tap_label("Agree")
    assert await fetch_ratings(ann) == {}


async def test_first_round_and_ai_games_are_unrated(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await ann.send_dm("end")
    await bob.resign_game()
    assert "unrated" in harness.posts[-1]
    await harness.start_game(ann, scenario=NO_CONTACT_SCENARIO, level="easy")
    await ann.send_dm("end")
    await ann.resign_game(2)
    assert "> 2 unrated games" in await ann.run_command("stats")
    assert await fetch_ratings(ann) == {}


async def test_abandoned_seat_is_loss_even_if_substitute_wins(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, pace="live")
    for _ in range(2):
        await ann.send_dm("end")
        await harness.advance_time(300)
    cat = harness.create_user("cat")
    await cat.tap_label("Take the seat", harness.posts[-1])
    await ann.resign_game()
    assert "0 won, 0 drawn, 1 lost · 2 missed deadlines · 1 seat abandoned" in await bob.run_command("stats")
    assert "> 1 unrated game" in await cat.run_command("stats")
    assert "⏰ 2" in await cat.run_command("leaderboard")


async def test_teammates_share_result(harness, moderator):
    users = await harness.start_team_game(2, rules="mission")
    for _ in users:
        await users[(await harness.load_match()).awaited_seats[0]].send_dm("end")
    await moderator.run_command("mod end", game="1", result="red")
    ratings_by_name = await fetch_ratings(moderator)
    assert {seat[0] for seat, user in users.items() if ratings_by_name[user.user.name] > 1000} == {"r"}
    assert len(set(ratings_by_name.values())) == 2


async def test_interrupted_recalculation_resumes_after_restart(harness, ann, bob, moderator, monkeypatch):
    await play_rated_game(harness, ann, bob)
    expected_ratings = await fetch_ratings(ann)
    await play_rated_game(harness, bob, ann)
    with monkeypatch.context() as patch:
        patch.setattr(updater, "update_ratings", AsyncMock())
        await moderator.run_command("mod end", game="2", result="void")
        assert "recalculating" in await ann.run_command("leaderboard")
        assert await fetch_ratings(ann) != expected_ratings
    await harness.restart_bot()
    await harness.advance_time(1)
    assert await fetch_ratings(ann) == expected_ratings


async def test_erasure_removes_one_rating_and_keeps_the_others(harness, ann, bob):
    await play_rated_game(harness, ann, bob)
    await play_rated_game(harness, ann, bob)
    expected_ratings = {"bob": (await fetch_ratings(bob))["bob"]}
    await ann.tap_label("Yes, erase my data", await ann.send_dm("privacy erase"))
    assert await fetch_ratings(bob) == expected_ratings
    stored_text = repr(await harness.env.bot.store.fetch_rows("SELECT * FROM ratings"))
    assert str(ann.id) not in stored_text
    assert "ann" not in stored_text
