import asyncio
import sqlite3
from base64 import b64decode, b64encode
from contextlib import closing
from io import BytesIO
from pathlib import Path

import pytest
from aiohttp import ClientSession
from PIL import Image

from bot.services import seats
from bot.web import routes
from engine.registry import RULESETS
from tests.bot.web.page_client import PageClient, list_choice_texts, run_practice_server

RELEASED_DUMP = Path(__file__).parent / "released-practice.sql"


async def list_games(http):
    return (await (await http.get("/api/home")).json())["games"]


async def resign_game(page, seat):
    await page.submit_text(seat, "resign")
    return await page.submit_text(seat, "yes")


async def test_game_against_ai_runs_to_completion_and_rematch_swaps_sides(http):
    page = await PageClient.create_game(http, map="thicket", computer="easy")
    board = await page.fetch_board("blue")
    assert (board["heading"], board["canRematch"]) == ("Game #1 · Setup", False)
    await page.submit_order("blue", "ready", board["prompt"])
    await page.wait_for_question("blue", "Your turn")
    assert (await http.get(f"{page.path}/seats/red")).status == 404
    assert (await page.submit_order("blue", "reveal"))["dialog"] is None
    board = await resign_game(page, "blue")
    assert "Red wins" in board["questionHtml"]
    assert (board["canRematch"], list_choice_texts(board)[0]) == (True, "reveal")
    [animation] = (await page.submit_order("blue", "reveal"))["dialog"]["documents"]
    assert animation["src"].startswith("data:image/gif;base64,R0lG")
    await http.post(f"{page.path}/rematch", json={}, raise_for_status=True)
    assert [
        (game["id"], game["map"], game["computer"], game["open"], [seat["name"] for seat in game["seats"]])
        for game in await list_games(http)
    ] == [(2, "thicket", "easy", True, ["red"]), (1, "thicket", "easy", False, ["blue"])]


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
async def test_page_takes_every_seat_of_the_largest_game(http, rules):
    size = max(rules.team_sizes)
    page = await PageClient.create_game(http, rules.name, team_size=size)
    [game] = await list_games(http)
    assert len(game["seats"]) == size * len(rules.team_emojis)
    picture = (await page.fetch_board(game["seats"][-1]["name"]))["picture"]
    assert Image.open(BytesIO(await page.fetch_file(picture["src"]))).size == (picture["width"], picture["height"])


async def test_each_map_has_a_preview(http):
    maps = RULESETS["camp"].map_names
    responses = [await http.get("/preview", params={"rules": "camp", "map": name}) for name in maps]
    assert {response.content_type for response in responses} == {"image/png"}
    assert len({await response.read() for response in responses}) == len(maps)


async def test_uploaded_map_replaces_the_selected_map(http):
    name, text = list(RULESETS["camp"].upload_types["map"].sample_files.items())[-1]
    file = {"name": name, "base64": b64encode(text.encode()).decode()}
    await PageClient.create_game(http, map="meadow", files=[file])
    assert (await list_games(http))[0]["map"] is None


async def test_each_seat_has_its_own_board(http):
    page = await PageClient.create_game(http)
    pictures = [(await page.fetch_board(seat))["picture"] for seat in ("blue", "red")]
    assert await page.fetch_file(pictures[0]["src"]) != await page.fetch_file(pictures[1]["src"])
    assert pictures[0]["alt"] != pictures[1]["alt"]
    board = await page.submit_text("red", "ready")
    assert [seat["name"] for seat in board["game"]["seats"] if seat["awaited"]] == ["blue"]


async def test_repeated_tap_is_refused(http):
    page = await PageClient.create_game(http)
    prompt = (await page.fetch_board("blue"))["prompt"]
    first, second = [(await page.submit_order("blue", "reroll", prompt))["board"] for _ in range(2)]
    assert "from earlier" in second["notesHtml"][0]
    assert second["version"] == first["version"]


async def test_dialog_leaves_the_board_and_its_page_unchanged(http):
    page = await PageClient.create_game(http)
    board = await page.submit_text("red", "more")
    response = await page.submit_order("red", "history")
    assert response["board"] == board == await page.fetch_board("red")
    assert b64decode(response["dialog"]["picture"]["src"].partition(",")[2]).startswith(b"\x89PNG")


async def test_refused_form_keeps_its_values(http):
    page = await PageClient.create_game(http, "jungle", team_size=1)
    seat = (await list_games(http))[0]["seats"][0]["name"]
    board = await page.fetch_board(seat)
    [opener] = [choice for row in board["rows"] for choice in row["choices"] if choice["label"] == "Make my own…"]
    form = (await page.submit_text(seat, opener["text"]))["form"]
    values = ["Inês", *["7.5 9"] * (len(form["fields"]) - 1)]
    board = (await page.submit_order(seat, form["verb"], board["prompt"], values=values))["board"]
    assert "❌" in board["notesHtml"][0]
    assert [field["default"] for field in (await page.fetch_board(seat))["form"]["fields"]] == values


@pytest.mark.parametrize(("computer", "offers_draw"), [(None, True), ("easy", False)])
async def test_only_available_commands_are_offered(http, computer, offers_draw):
    page = await PageClient.create_game(http, computer=computer)
    choice_texts = list_choice_texts(await page.submit_text("blue", "more"))
    assert ("pause" in choice_texts, "draw offer" in choice_texts) == (False, offers_draw)
    assert "nothing to pause" in (await page.submit_text("blue", "pause"))["notesHtml"][0]
    dialog = (await page.submit_order("blue", "help after a game"))["dialog"]
    assert "Orders" in dialog["html"]
    assert ("leaderboard" in dialog["html"], dialog["rows"]) == (False, [])


async def test_news_replay_and_history_show_the_opponents_turn(http):
    page = await PageClient.create_game(http)
    await page.submit_text("red", "ready")
    assert (await page.submit_text("blue", "ready"))["replay"] is None
    for seat in ("blue", "red", "blue"):
        await page.submit_text(seat, "end")
    board = await page.fetch_board("red")
    news = "".join(board["newsHtml"])
    assert ("Turn 4" in news, "Turn 2" in news) == (True, False)
    gif = await page.fetch_file(board["replay"])
    [document] = (await page.submit_order("red", "replay"))["dialog"]["documents"]
    assert (gif[:3], b64decode(document["src"].partition(",")[2])) == (b"GIF", gif)
    history = await page.fetch_json(f"{page.path}/seats/red/history")
    assert (history["viewers"], len(history["steps"])) == (["red"], 6)
    assert await page.fetch_file(history["steps"][-1]["picture"]["src"]) == await page.fetch_file(
        board["picture"]["src"]
    )


async def test_other_viewers_history_is_refused_until_the_game_ends(http):
    page = await PageClient.create_game(http)
    paths = [f"{page.path}/seats/red/history{suffix}?viewer=blue" for suffix in ("", "/0", "/now")]
    assert [(await http.get(path)).status for path in paths] == [400] * 3
    await resign_game(page, "red")
    assert [(await http.get(path)).status for path in paths] == [200] * 3


async def test_long_poll_times_out_with_the_same_board(http, monkeypatch):
    monkeypatch.setattr(routes, "POLL_TIMEOUT", 0.01)
    page = await PageClient.create_game(http)
    board = await page.fetch_board("red")
    assert await page.fetch_board("red", after=board["version"]) == board


async def test_deleting_a_game_ends_its_long_poll(http, caplog):
    page, _ = [await PageClient.create_game(http, computer="easy") for _ in range(2)]
    version = (await page.fetch_board("blue"))["version"]
    poll = asyncio.ensure_future(http.get(f"{page.path}/seats/blue?after={version}"))
    await http.delete(page.path, raise_for_status=True)
    assert (await poll).status == 404
    assert [game["id"] for game in await list_games(http)] == [2]
    await PageClient(http, 2).submit_text("blue", "ready")
    await PageClient(http, 2).wait_for_question("blue", "Your turn")
    assert not caplog.records


async def test_open_games_do_not_count_towards_a_users_limit(http, monkeypatch):
    monkeypatch.setattr(seats, "MAX_OPEN_GAMES", 1)
    _, second, _ = [await PageClient.create_game(http) for _ in range(3)]
    assert (await second.submit_text("blue", "ready"))["heading"].startswith("Game #2")


async def test_board_survives_a_restart(tmp_path):
    async with run_practice_server(tmp_path / "practice.db") as address, ClientSession(address) as http:
        page = await PageClient.create_game(http)
        board = await page.submit_text("blue", "reroll")
        picture = await page.fetch_file(board["picture"]["src"])
    async with run_practice_server(tmp_path / "practice.db") as address, ClientSession(address) as http:
        page = PageClient(http)
        assert await page.fetch_file(board["picture"]["src"]) == picture
        assert await page.fetch_board("blue") == board | {"notesHtml": []}


async def test_released_practice_games_are_playable(tmp_path):
    with closing(sqlite3.connect(tmp_path / "practice.db")) as connection:
        connection.executescript(RELEASED_DUMP.read_text("utf-8"))
    async with run_practice_server(tmp_path / "practice.db") as address, ClientSession(address) as http:
        assert [(game["id"], game["computer"]) for game in await list_games(http)] == [(2, None), (1, "easy")]
        for game_id, next_seat in ((1, "blue"), (2, "red")):
            page = PageClient(http, game_id)
            assert "✅" in (await page.submit_text("blue", "end"))["notesHtml"][0]
            assert await page.fetch_file((await page.wait_for_question(next_seat, "Your turn"))["picture"]["src"])
