"""The turn limit of a game created through Discord."""

from engine.core.ruleset import Ruleset
from tests.support import camp_driver


async def test_board_and_channel_show_standing_and_tie_break_result(harness, ann, bob):
    scenario = {"position": camp_driver.build_position("decoy g9"), "options": {"turn_limit": 1}}
    await harness.start_game(ann, bob, scenario=scenario | {"map": camp_driver.build_map()})
    match = await harness.load_match()
    game = await harness.load_game()
    blue, red = sorted((ann, bob), key=lambda user: game.find_seat(user.id))
    notice = match.get_status("public").limit_notice
    assert "raid points: Blue 2, Red 0." in notice
    assert notice in blue.last_dm
    assert any(notice in post for post in harness.posts)
    await blue.send_dm("end")
    await red.send_dm("end")
    assert any("Blue wins: ahead at the limit on raid points, 2 to 0." in post for post in harness.posts)


async def test_rematch_of_game_without_limit_gets_default_options(harness, ann, bob, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Ruleset, "apply_default_options", lambda _, scenario: dict(scenario))
        await harness.start_game(ann, bob)
    assert (await harness.load_game()).scenario["options"] == {}
    await ann.resign_game()
    await ann.tap_label("Rematch", harness.posts[-1])
    assert (await harness.load_game(2)).scenario["options"] == {"turn_limit": 60, "tie_break": True}
