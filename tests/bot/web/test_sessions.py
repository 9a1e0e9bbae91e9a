"""Who is shown a Discord game's web board."""

import asyncio
import json
import logging

import pytest

from bot.features.accounts.links import LINK_LIFETIME_MINUTES, SESSION_LIFETIME_DAYS
from bot.runtime.rate_limits import Rate
from bot.services import retention, substitutes
from bot.store.backups import create_backup
from bot.web import middleware
from tests.bot.web.board_harness import ANN, BOB, CAT, COOKIE_NAME, HOST, open_board_harness
from tests.support.camp_positions import NO_CONTACT_SCENARIO
from tests.support.discord_harness import DAY

SEAT_PATH = "/api/games/1/seats/blue"


@pytest.fixture
async def board_harness(tmp_path, caplog):
    async with open_board_harness(tmp_path / "flagpost.db") as harness:
        await harness.start_game(ANN, BOB, scenario=NO_CONTACT_SCENARIO)
        yield harness
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


async def fetch_seat_statuses(browser):
    """Return the statuses of every route of Blue's seat."""
    suffixes = ("", "?after=0", "/picture", "/history", "/history/now")
    responses = [await browser.http.get(SEAT_PATH + suffix) for suffix in suffixes]
    responses.append(await browser.http.post(SEAT_PATH + "/orders", json={"text": "board"}))
    if not responses[0].ok:
        responses.append(await browser.http.get(SEAT_PATH + "/replay"))
        assert {response.content_type for response in responses} == {"text/plain"}
    return {response.status for response in responses}


async def assert_signed_out(browser):
    assert await fetch_seat_statuses(browser) == {401}
    assert (await browser.http.get("/api/home")).status == 401


async def test_link_becomes_a_protected_cookie_and_neither_token_is_stored(board_harness, tmp_path):
    browser, token = board_harness.create_browser(), await board_harness.request_link_token(ANN)
    await assert_signed_out(browser)
    assert token not in await board_harness.dump_database()
    cookie = (await browser.http.post("/api/session", json={"token": token})).cookies[COOKIE_NAME]
    assert [cookie[key] for key in ("httponly", "secure", "samesite", "path")] == [True, True, "Strict", "/"]
    browser.http.headers["Cookie"] = f"{COOKIE_NAME}={cookie.value}"
    assert await fetch_seat_statuses(browser) == {200}
    files = b"".join(path.read_bytes() for path in tmp_path.glob("flagpost.db*"))
    assert token.encode() not in files
    assert cookie.value.encode() not in files


async def test_link_works_once_even_if_opened_concurrently(board_harness):
    token = await board_harness.request_link_token(ANN)
    browsers = await asyncio.gather(*(board_harness.open_link(token) for _ in range(4)))
    statuses = [await fetch_seat_statuses(browser) for browser in browsers]
    assert sorted(statuses, key=min) == [{200}, {401}, {401}, {401}]
    await assert_signed_out(await board_harness.open_link(token))


async def test_link_token_and_session_token_are_not_interchangeable(board_harness):
    browser = board_harness.create_browser()
    browser.http.headers["Cookie"] = f"{COOKIE_NAME}={await board_harness.request_link_token(ANN)}"
    await assert_signed_out(browser)
    session_token = (await board_harness.sign_in(ANN)).http.headers["Cookie"].partition("=")[2]
    await assert_signed_out(await board_harness.open_link(session_token))


async def test_links_and_sessions_expire_and_are_then_deleted(board_harness):
    first_token, second_token = [await board_harness.request_link_token(ANN) for _ in range(2)]
    board_harness.now += LINK_LIFETIME_MINUTES * 60 - 1
    browser = await board_harness.open_link(first_token)
    board_harness.now += 1
    await assert_signed_out(await board_harness.open_link(second_token))
    assert await fetch_seat_statuses(browser) == {200}
    board_harness.now += SESSION_LIFETIME_DAYS * DAY
    await assert_signed_out(browser)
    await retention.delete_expired_data(board_harness.application.service)
    assert await board_harness.store.fetch_rows("SELECT * FROM web_sessions") == []


async def test_revoke_ends_only_that_users_sessions_and_links(board_harness):
    browsers = [await board_harness.sign_in(user) for user in (ANN, ANN, BOB)]
    token = await board_harness.request_link_token(ANN)
    assert "signed out" in await board_harness.send_dm(ANN, "link revoke")
    for browser in (*browsers[:2], await board_harness.open_link(token)):
        await assert_signed_out(browser)
    assert await browsers[2].fetch_board("red")


async def test_open_long_poll_returns_no_board_after_revoke(board_harness):
    browser = await board_harness.sign_in(ANN)
    version = (await browser.fetch_board("blue"))["version"]
    poll = asyncio.ensure_future(browser.http.get(f"{SEAT_PATH}?after={version}"))
    await board_harness.wait_for_poll()
    await board_harness.send_dm(ANN, "link revoke")
    await board_harness.send_dm(ANN, "c5 c4")
    assert (await poll).status == 401


async def test_sign_out_ends_only_that_browsers_session(board_harness):
    first, second = [await board_harness.sign_in(ANN) for _ in range(2)]
    assert (await first.http.delete("/api/session")).cookies[COOKIE_NAME]["max-age"] == "0"
    await assert_signed_out(first)
    assert await fetch_seat_statuses(second) == {200}


@pytest.mark.parametrize(("user", "expected_seats"), [(BOB, ["red"]), (CAT, [])], ids=["opponent", "spectator"])
async def test_other_users_link_shows_nothing_of_the_seat(board_harness, user, expected_seats):
    picture_src = (await (await board_harness.sign_in(ANN)).fetch_board("blue"))["picture"]["src"]
    browser = await board_harness.sign_in(user)
    assert await fetch_seat_statuses(browser) == {404}
    home = await browser.fetch_json("/api/home")
    assert [seat["name"] for game in home["games"] for seat in game["seats"]] == expected_seats
    assert (await browser.http.get(picture_src)).status == 404
    if expected_seats:
        own_picture = await browser.fetch_file((await browser.fetch_board("red"))["picture"]["src"])
        assert await browser.fetch_file(picture_src.replace("blue", "red")) == own_picture


async def test_replaced_player_loses_the_seat_at_once(board_harness):
    browser, substitute_browser = [await board_harness.sign_in(user) for user in (ANN, CAT)]
    version = (await browser.fetch_board("blue"))["version"]
    poll = asyncio.ensure_future(browser.http.get(f"{SEAT_PATH}?after={version}"))
    await board_harness.wait_for_poll()
    async with board_harness.application.service.open_transaction(1) as transaction:
        substitutes.transfer_seat(transaction, "blue", CAT)
    assert (await poll).status == 404
    assert await fetch_seat_statuses(browser) == {404}
    assert await fetch_seat_statuses(substitute_browser) == {200}


async def test_sessions_are_exported_and_erased(board_harness):
    browser, token = await board_harness.sign_in(ANN), await board_harness.request_link_token(ANN)
    await board_harness.send_dm(ANN, "privacy export")
    export = json.loads(board_harness.platform.deliveries[ANN.id][-1][1].attachments[0].content)
    assert [sign_in["kind"] for sign_in in export["web_sign_ins"]] == ["unused link", "browser"]
    await board_harness.erase_user(ANN)
    await assert_signed_out(browser)
    await assert_signed_out(await board_harness.open_link(token))


@pytest.mark.parametrize(("file_name", "expected_status"), [("flagpost.db", 200), ("backup.db", 401)])
async def test_session_survives_a_restart_but_not_a_restore(tmp_path, file_name, expected_status):
    async with open_board_harness(tmp_path / "flagpost.db") as harness:
        await harness.start_game(ANN, BOB)
        cookie = (await harness.sign_in(ANN)).http.headers["Cookie"]
        create_backup(tmp_path / "flagpost.db", tmp_path / "backup.db")
    async with open_board_harness(tmp_path / file_name) as harness:
        response = await harness.create_browser().http.get(SEAT_PATH, headers={"Cookie": cookie})
        assert response.status == expected_status


@pytest.mark.parametrize(
    "headers",
    [{"Host": "localhost"}, {"Origin": f"http://{HOST}"}, {"Origin": f"https://a.{HOST}"}, {"Origin": "null"}],
)
async def test_foreign_host_or_origin_gives_no_order(board_harness, headers):
    browser = await board_harness.sign_in(ANN)
    board = await browser.fetch_board("blue")
    assert (await browser.http.post(f"{SEAT_PATH}/orders", json={"text": "end"}, headers=headers)).status == 403
    assert await browser.fetch_board("blue") == board
    assert (await browser.http.get(SEAT_PATH, headers={"Origin": f"https://{HOST}"})).status == 200


async def test_practice_routes_are_absent_and_large_bodies_are_refused(board_harness):
    browser = await board_harness.sign_in(ANN)
    for method, path in [("POST", "/api/games"), ("DELETE", "/api/games/1"), ("GET", "/preview?rules=camp")]:
        assert (await browser.http.request(method, path, json={"rules": "camp"})).status == 404
    assert (await browser.http.post(f"{SEAT_PATH}/orders", json={"text": "x" * 20_000})).status == 413
    assert "too long" in (await browser.submit_text("blue", "x" * 3000))["notesHtml"][0]


async def test_rate_limit_of_one_client_does_not_affect_another(board_harness, monkeypatch):
    ann_token, bob_browser = await board_harness.request_link_token(ANN), await board_harness.sign_in(BOB)
    monkeypatch.setattr(middleware, "CLIENT_RATE", Rate(1e-6, burst=2))
    ann_browser, anonymous_browser = await board_harness.open_link(ann_token), board_harness.create_browser()
    anonymous_browser.http.headers["X-Forwarded-For"] = "a client"
    assert [(await anonymous_browser.http.get("/api/home")).status for _ in range(3)] == [401, 401, 429]
    assert [(await ann_browser.http.get("/api/home")).status for _ in range(3)] == [200, 200, 429]
    assert (await bob_browser.http.get("/api/home")).status == 200
