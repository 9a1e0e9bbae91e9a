"""Unsent input and repeated taps."""

import asyncio

import pytest
from playwright.async_api import expect


async def select_campers(board, count=2):
    """Checks `count` campers who are not on the team, and returns their names."""
    team = await board.page.locator(".question li strong").all_inner_texts()
    campers = [camper for camper in ("Lookout", "Ranger", "Anchor", "Tracker") if camper not in team][:count]
    await board.tap_button("^Change team")
    for camper in campers:
        await board.page.get_by_role("checkbox", name=camper).check()
    return campers


async def assert_game_started_with(board, campers):
    await expect(board.page.locator(".heading")).to_contain_text("Turn 1")
    alt_text = (await board.fetch_board())["picture"]["alt"]
    assert all(camper in alt_text for camper in campers)


async def close_dialog(board):
    await board.tap_button("^Close")
    await expect(board.page.get_by_role("dialog")).to_be_hidden()


@pytest.mark.parametrize("is_typed", [False, True])
async def test_ready_submits_the_checked_team(board, is_typed):
    await board.open_game("camp", "blue", ready_seats=["red"])
    campers = await select_campers(board)
    await close_dialog(board)
    await (board.type_order("ready") if is_typed else board.tap_button("^Ready"))
    await assert_game_started_with(board, campers)


async def test_incomplete_team_blocks_ready_until_it_is_cleared(board, page):
    await board.open_game("camp", "blue", ready_seats=["red"])
    [camper] = await select_campers(board, 1)
    await close_dialog(board)
    await board.tap_button("^Ready")
    await expect(page.get_by_role("alert")).to_contain_text("Finish your picks")
    await board.tap_button("^Change team")
    await page.get_by_role("checkbox", name=camper).uncheck()
    await close_dialog(board)
    await board.submit_button("^Ready")
    assert board.sent_orders == ["ready"]


async def test_tap_during_a_pending_order_is_sent_after_it(board):
    await board.open_game("camp", "blue", ready_seats=["red"])
    campers = await select_campers(board)
    async with board.hold_orders():
        await board.tap_button("^Confirm")
        await board.find_button("^Ready").press("Enter")
    await assert_game_started_with(board, campers)


async def test_queued_tap_shows_an_error_if_its_control_is_removed(board, page):
    await board.open_game("jungle", "b1", team_size=1)
    async with board.hold_orders():
        await board.tap_button("Make my own")
        await board.find_button("Ready$").press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("choose again")
    await expect(page.get_by_label("Name")).to_be_visible()


async def test_double_click_on_end_turn_does_not_confirm(board, page):
    await board.open_game("mission", "r1", team_size=2)
    await board.submit_button("^End turn")
    await board.find_button("^Yes, do it").hover()
    await page.mouse.down(click_count=2)
    await page.mouse.up(click_count=2)
    await board.submit_button("^Back")
    assert board.sent_orders == ["show end", "board"]


async def test_refused_form_is_sent_once_and_keeps_its_values_after_a_reload(board, page):
    await board.open_game("jungle", "b1", team_size=1)
    await board.submit_button("Make my own")
    await page.get_by_label("Name").fill("Inês")
    await page.get_by_label("Stamina").fill("7.5 9")
    async with board.expect_order(), board.hold_orders():
        await page.keyboard.press("Enter")
        await page.keyboard.press("Enter")
    assert board.sent_orders == ["show character", "character"]
    await expect(page.get_by_text("7.5 is not one")).to_be_in_viewport(ratio=0.9)
    for _ in range(2):
        await expect(page.get_by_label("Name")).to_have_value("Inês")
        await expect(page.get_by_label("Stamina")).to_have_value("7.5 9")
        await page.reload()


async def test_teammate_order_preserves_an_open_picker_and_a_half_typed_form(board, page):
    await board.open_game("jungle", "b1", team_size=2)
    await board.tap_button("^Pick a ready-made build")
    await board.post_order("b2", "name Otto")
    await board.expect_question("Otto")
    assert await board.find_button("Warden").is_visible()
    await close_dialog(board)

    await board.submit_button("Make my own")
    await page.get_by_label("Name").fill("In")
    await board.post_order("b2", "build warden")
    await board.post_order("b2", "say <img src=x> I will guard")
    await board.expect_question("<img src=x> I will guard")
    await page.keyboard.type("es")
    await board.submit_button("^Submit")
    await board.expect_question("Ines")


async def test_start_playing_creates_one_game(board, page):
    requested, released = asyncio.Event(), asyncio.Event()

    async def delay_request(route):
        requested.set()
        await released.wait()
        await route.continue_()

    await page.route("**/api/games", delay_request)
    await page.goto(board.address)
    start = board.find_button("^Start playing")
    await start.click()
    await requested.wait()
    await start.click(force=True)
    released.set()
    await expect(board.find_button("^Ready")).to_be_visible()
    assert len((await (await board.http.get("/api/home")).json())["games"]) == 1
