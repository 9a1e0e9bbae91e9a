"""The home page, seats, dialogs, and recovery from failures."""

import re
from urllib.parse import urlsplit

from aiohttp import ClientSession
from playwright.async_api import expect

from tests.bot.web.browser.board_page import BoardPage
from tests.bot.web.page_client import run_practice_server

ROSTER = "Name,Year,Stamina,Evasion,Strength,Wisdom,Arcane Power,Accuracy\nZoë Marsh,1,5,{},3,9,3,7\n"


async def test_home_creates_a_game_from_an_upload_and_deletes_it(board, page):
    async def start_with_roster(evasion):
        roster = {"name": "roster.csv", "mimeType": "text/csv", "buffer": ROSTER.format(evasion).encode()}
        await page.get_by_label("Your own files").set_input_files(roster)
        await board.tap_button("^Start playing")

    await page.goto(board.address)
    await page.get_by_label("The Jungle").check()
    await start_with_roster("four")
    await expect(page.get_by_role("alert")).to_contain_text("Evasion must be a whole number")
    await start_with_roster(8)
    await board.submit_button("^Claim from the roster")
    await expect(board.find_button("^Zoë Marsh")).to_be_visible()

    await page.get_by_role("link", name="All games").tap()
    await board.tap_button("^Delete game #1")
    await board.tap_button("^Delete$")
    await expect(page.get_by_text("Your games")).to_be_hidden()
    assert (await (await board.http.get("/api/home")).json())["games"] == []


async def test_seat_switch_removes_the_previous_picture_and_keeps_typed_text(board, page):
    await board.open_game("camp", "blue")
    picture, text_input = page.locator(".canvas img"), page.get_by_label("Type an order")
    await expect(picture).to_have_attribute("src", re.compile("/blue/"))
    await board.tap_button("^Type$")
    await text_input.fill("team look")

    await page.route("**/red/picture*", lambda route: route.abort())
    async with page.expect_request("**/red/picture*"):
        await page.get_by_label("Seat").select_option("red")
    assert await picture.count() == 0
    await expect(text_input).to_have_value("")
    await page.unroute("**/red/picture*")
    await expect(picture).to_have_attribute("src", re.compile("/red/"))

    await board.submit_button("^Ready")
    await board.tap_button("^Switch to Blue")
    await expect(text_input).to_have_value("team look")


async def test_dialogs_fit_the_viewport_and_back_closes_them(board, page):
    await board.open_game("camp", "red", ready_seats=("blue", "red"))
    await board.post_order("blue", (await board.fetch_board("blue"))["actions"][0]["order"])
    await board.post_order("blue", "end")
    state = await board.wait_for_board()
    dialog, slider = page.get_by_role("dialog"), page.get_by_role("slider")
    await expect(page.locator(".news-item").first).to_have_text(re.sub("<.*?>", "", state["newsHtml"][-1]))

    async def go_back():
        await page.go_back()
        await expect(dialog).to_be_hidden()
        assert page.url.endswith("#1/red")

    await board.tap_button("^Log")
    await expect(dialog).to_contain_text("Turn 2")
    await go_back()

    await board.tap_button("^Replay their turn")
    await expect(slider).to_be_in_viewport(ratio=1)
    frame = dialog.locator(".picture > *")
    await expect(frame).to_be_in_viewport(ratio=1)
    await board.tap_button("^Next step")
    images = set()
    for key in ("Home", "End", "Home"):
        await slider.press(key)
        images.add(await frame.evaluate("canvas => canvas.toDataURL()"))
    assert len(images) == 2
    await go_back()

    await board.tap_button("^More")
    await board.tap_button("^History")
    await expect(slider).to_have_attribute("aria-valuetext", re.compile("Turn 2"))
    await slider.press("Home")
    await expect(frame).to_have_attribute("alt", re.compile("Setup|Turn 1"))
    await expect(frame).to_be_in_viewport(ratio=1)
    await go_back()
    await expect(board.find_button("^End turn")).to_be_visible()


async def test_page_recovers_from_a_restart_and_keeps_an_unsent_order(page, tmp_path):
    database_path = tmp_path / "practice.db"
    async with run_practice_server(database_path) as address, ClientSession(address) as http:
        board = BoardPage(page, http, address)
        await board.open_game("camp", "blue", ready_seats=["red"])
    await expect(page.get_by_role("status")).to_contain_text("Reconnecting")
    await board.type_order("ready")
    await expect(page.get_by_role("alert")).to_contain_text("did not answer")
    async with run_practice_server(database_path, urlsplit(address).port):
        await expect(page.get_by_role("status")).to_be_hidden()
        await page.keyboard.press("Enter")
        await expect(page.locator(".heading")).to_contain_text("Turn 1")
        await expect(page.get_by_label("Type an order")).to_have_value("")
