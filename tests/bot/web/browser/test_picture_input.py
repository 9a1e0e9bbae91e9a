"""Touch, mouse and keyboard input on the picture."""

from unittest.mock import AsyncMock

import pytest
from playwright.async_api import expect

from bot.web.practice import GameSetup
from tests.support.camp_positions import TAG_SCENARIO


@pytest.fixture
async def actions(board):
    """The board actions of Blue's first turn in camp, grouped by their targets."""
    state = await board.open_game("camp", "blue", ready_seats=("blue", "red"))
    groups = {}
    for action in state["actions"]:
        groups.setdefault(tuple(action["targets"]), []).append(action)
    return groups


def find_action(actions, *, has_warnings):
    """Return a move that is the only action at its destination."""
    return next(
        group[0]
        for targets, group in actions.items()
        if len(targets) == 2 and len(group) == 1 and bool(group[0]["warnings"]) == has_warnings
    )


async def list_locations(page, state):
    locator = page.locator(f'[data-state="{state}"]')
    return set(await locator.evaluate_all("elements => elements.map(({dataset}) => dataset.location)"))


async def test_warned_move_shows_its_path_and_waits_for_a_second_tap(board, page, actions):
    action = find_action(actions, has_warnings=True)
    origin, destination = action["targets"]
    assert await list_locations(page, "selectable") == {targets[0] for targets in actions}
    await board.tap_location(origin)
    assert await list_locations(page, "selected") == {origin}
    assert await list_locations(page, "destination") == {
        targets[1] for targets in actions if len(targets) == 2 and targets[0] == origin
    }
    await expect(page.locator(".marks .warning-mark").first).to_be_visible()
    await board.tap_location(destination)
    await expect(page.locator(".selection")).to_contain_text(action["warnings"][0])
    assert await page.locator(".path .outline").evaluate("line => line.points.length") == len(action["path"])
    assert board.sent_orders == []
    async with board.expect_order():
        await board.tap_location(destination)
    assert board.sent_orders == [action["order"]]


async def test_press_previews_the_path_and_a_double_tap_sends_once(board, page, actions):
    action = find_action(actions, has_warnings=False)
    await board.tap_location(action["targets"][0])
    point = await board.get_centre(board.find_location(action["targets"][1]))
    await page.mouse.move(*point)
    await page.mouse.down()
    await expect(page.locator(".tooltip")).to_contain_text(action["cost"])
    await expect(page.locator(".path .outline")).to_be_attached()
    assert board.sent_orders == []
    async with board.expect_order(), board.hold_orders():
        await page.mouse.up()
        await page.mouse.click(*point)
    assert board.sent_orders == [action["order"]]


async def test_taps_during_a_pending_order_apply_to_the_next_board(board, page, actions):
    action = find_action(actions, has_warnings=False)
    other_piece = next(targets[0] for targets in actions if targets[0] != action["targets"][0])
    async with board.hold_orders():
        for location in (*action["targets"], other_piece):
            await board.tap_location(location)
    await expect(board.find_location(other_piece)).to_have_attribute("data-state", "selected")
    assert board.sent_orders == [action["order"]]


async def test_tap_snaps_to_a_nearby_piece_and_a_distant_tap_cancels(board, page):
    state = await board.open_game("mission", "r1", team_size=2)
    origin = state["actions"][0]["targets"][0]
    x, y = await board.get_centre(board.find_location(origin))
    await page.touchscreen.tap(x + 21, y)
    assert await list_locations(page, "selected") == {origin}
    await board.tap_location("b22")
    assert await list_locations(page, "selected") == set()


async def test_pinch_zooms_without_selecting_and_taps_still_hit(board, page, actions):
    origin = next(iter(actions))[0]
    location = board.find_location(origin)
    initial_box, (x, y) = await location.bounding_box(), await board.get_centre(location)
    devtools = await page.context.new_cdp_session(page)
    for event_type, spread in (("touchStart", 10), ("touchMove", 20), ("touchEnd", 0)):
        points = [{"x": x, "y": y + sign * spread, "id": index} for index, sign in enumerate((-1, 1)) if spread]
        await devtools.send("Input.dispatchTouchEvent", {"type": event_type, "touchPoints": points})
    await expect(board.find_button("^Zoom out")).to_be_visible()
    assert (await location.bounding_box())["width"] == pytest.approx(2 * initial_box["width"], rel=0.05)
    assert await list_locations(page, "selected") == set()
    await board.tap_location(origin)
    assert await list_locations(page, "selected") == {origin}
    await board.tap_button("^Zoom out")
    await expect(board.find_button("^Zoom out")).to_be_hidden()


async def test_keyboard_places_a_piece(board, page):
    await board.open_game("camp", "blue")
    await board.find_button("^More").focus()
    await page.keyboard.press("Tab")
    origin = await page.locator(":focus").get_attribute("data-location")
    await expect(page.locator(":focus")).to_have_accessible_name(f"Select {origin}")
    await page.keyboard.press("Enter")
    await page.keyboard.press("Escape")
    assert await list_locations(page, "selected") == set()
    await page.keyboard.press("Enter")
    await page.keyboard.press("ArrowUp")
    destination = await page.locator(":focus").get_attribute("data-location")
    async with board.expect_order():
        await page.keyboard.press("Enter")
    assert board.sent_orders == [f"place {origin} {destination}"]
    await expect(board.find_location(destination)).to_be_focused()
    # A screen reader activates an element without pointer events.
    await board.find_location(destination).dispatch_event("click")
    assert await list_locations(page, "selected") == {destination}


async def test_tag_and_dodge_are_played_on_the_picture(board, page, monkeypatch):
    monkeypatch.setattr(GameSetup, "build_scenario", AsyncMock(return_value=TAG_SCENARIO))
    await board.open_game("camp", "red")
    await board.post_order("blue", "move e7 e8")
    await board.wait_for_board()
    await board.tap_location("e9")
    await board.tap_location("e8")
    await expect(page.locator(".selection .buttons button")).to_have_count(4)
    await board.submit_button("^Jump")

    await board.tap_button("^Switch to Blue")
    await board.submit_button("Jump$")
    destination = min(await list_locations(page, "destination"))
    async with board.expect_order():
        await board.tap_location(destination)
    assert board.sent_orders == ["tag e8 jump by e9", "guess jump", f"dodge {destination}"]
