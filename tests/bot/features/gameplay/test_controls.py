import re

import pytest

from tests.support.camp_positions import NO_CONTACT_SCENARIO

LINE = "Mind the roots!"
OVER_BUDGET = ("Inês", "1", "9 9 9", "9 9 9")


@pytest.fixture
async def users_by_seat(harness):
    return await harness.start_team_game(2, rules="jungle")


@pytest.fixture
async def first_round(users_by_seat):
    for user in users_by_seat.values():
        await user.send_dm("ready")
    return users_by_seat


def get_modal_values(user):
    return tuple(label["component"].get("value", "") for label in user.last_result.modal["components"])


async def get_player(harness, seat="b1"):
    return (await harness.load_match()).get_view(seat).me


@pytest.mark.parametrize(("rules", "team_size"), [("camp", 1), ("scramble", 1), ("mission", 2)])
@pytest.mark.parametrize("confirmation", ["tap", "yes", "end"])
async def test_end_turn_with_unused_moves_needs_confirmation(harness, rules, team_size, confirmation):
    users = await harness.start_team_game(team_size, rules=rules)
    await harness.play_until(lambda status: status.turn, users.values())
    match = await harness.load_match()
    user = users[match.awaited_seats[0]]

    question = await user.tap_label("End turn")
    assert re.search("unused.*Are you sure", question.text)
    await user.tap_label("Back")
    assert "nothing like that to say yes to" in await user.send_dm("yes")
    await user.tap_label("End turn")
    assert (await harness.load_match()).state == match.state

    await (user.tap_label("Yes, do it") if confirmation == "tap" else user.send_dm(confirmation))
    assert (await harness.load_match()).awaited_seats != match.awaited_seats


async def test_end_turn_with_no_moves_left_is_one_tap(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await ann.send_dm("b2 b3; k2 k3")
    await ann.tap_label("End turn")
    assert (await harness.load_match()).awaited_seats == ["red"]


async def test_selected_team_is_applied_before_ready(harness, ann, bob):
    await harness.start_game(ann, bob)
    await ann.tap_text("team lookout trickster")
    await ann.tap_label("Ready")
    await bob.tap_label("Ready")
    assert set((await harness.load_match()).get_view("blue").side_summaries["blue"].roster) == {
        "captain",
        "lookout",
        "trickster",
    }


@pytest.mark.parametrize(
    ("values", "reason"),
    [(OVER_BUDGET, "add up to 54"), (("Inês", "3", "7.5 9", "3 9 2"), "`7.5`"), (("", "", "x; ready", ""), "the year")],
)
async def test_rejected_form_retains_values_after_restart(harness, users_by_seat, values, reason):
    b1 = users_by_seat["b1"]
    await b1.tap_label("Make my own…")
    assert reason in await b1.submit_form(*values)
    await harness.restart_bot()
    await b1.tap_label("Open the form")
    assert get_modal_values(b1) == values


async def test_accepted_form_clears_rejected_values(harness, users_by_seat):
    b1 = users_by_seat["b1"]
    await b1.tap_label("Make my own…")
    await b1.submit_form(*OVER_BUDGET)
    await b1.tap_label("Open the form")
    await b1.submit_form("Inês", "1", "5,6,7", "8,4,5")
    await b1.tap_label("Make my own…")
    assert get_modal_values(b1) == ("Inês", "1", "5 6 7", "8 4 5")


async def test_late_form_submission_retains_roleplay_line(harness, first_round):
    b1 = first_round["b1"]
    await b1.send_dm("guard!")
    await b1.tap_label("Role-play…")
    for seat in ("b2", "r1", "r2"):
        await first_round[seat].send_dm("hold!")
    assert "nothing has changed" in await b1.submit_form(LINE)
    await b1.send_dm("hold")
    await b1.tap_label("Role-play…")
    assert get_modal_values(b1) == (LINE,)


async def test_modal_stays_valid_after_teammate_order(harness, users_by_seat):
    await users_by_seat["b1"].tap_label("Make my own…")
    await users_by_seat["b2"].send_dm("build warden; hide 2; ready")
    assert "❌" not in await users_by_seat["b1"].submit_form("Inês", "1", "5 6 7", "8 4 5")
    assert (await get_player(harness)).sheet.name == "Inês"


async def test_changed_order_retains_and_stores_roleplay_line(harness, first_round):
    b1 = first_round["b1"]
    await b1.send_dm(f'guard "{LINE}"')
    await b1.tap_label("Change…")
    assert LINE in await b1.tap_text("conceal")
    assert (await get_player(harness)).action.line == LINE
    assert f'conceal "{LINE}"' in await harness.dump_database()


async def test_secret_roleplay_line_is_not_published_with_replacement_order(harness, first_round):
    b1 = first_round["b1"]
    await b1.send_dm(f'search "{LINE}"')
    assert f'`roleplay "{LINE}"`' in await b1.send_dm("guard!")
    for seat in ("b2", "r1", "r2"):
        await first_round[seat].send_dm("hold!")
    assert "Round 2" in first_round["r1"].last_dm
    assert not any(LINE in message for message in (*harness.posts, *first_round["r1"].dms))
