import re

import pytest

from tests.support.camp_positions import NO_CONTACT_SCENARIO

LINK_PATTERN = r"<https://board\.test/#token=[\w-]{43}&game=1>"


@pytest.fixture
async def web_game(harness, ann, bob):
    harness.env.bot.app.service.web_url = "https://board.test"
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)


async def test_web_board_is_off_by_default(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    assert "Open board" not in ann.last_dm.labels
    assert "has not turned the web board on" in await ann.send_dm("link")


async def test_button_sends_a_fresh_address_and_keeps_the_board(web_game, ann):
    board = ann.last_dm
    addresses = {re.search(LINK_PATTERN, (await ann.tap_label("Open board", board)).text)[0] for _ in range(2)}
    assert len(addresses) == 2
    assert "Your turn" in ann.dms[-3]


async def test_address_requested_in_a_channel_is_ephemeral(web_game, harness, ann):
    board = await ann.tap_label("My board", harness.posts[-1])
    for response in (await ann.tap_label("Open board", board), await ann.run_command("order", text="link")):
        assert ("#token=" in response, response.is_ephemeral) == (True, True)
    assert not [post for post in harness.posts if "#token=" in post or "Open board" in post.labels]
