import pytest

from engine.ai.levels import choose_order
from engine.core.match import Match
from engine.core.randomness import KeyedRandom
from engine.games.jungle.presentation.summary import count_phone_lines
from engine.games.jungle.ruleset import JUNGLE
from tests.support.jungle_driver import GameDriver, build_carried_flag, build_spotted_flag


def get_summary(events, seat):
    return JUNGLE.summarise_events(seat, [event.payload for event in events if event.is_visible_to(seat)])


def test_summary_has_own_roll_action_damage_and_score():
    driver = GameDriver().play_round(
        {2: "heatwave"}, {"b1": 1, "b2": 1}, b1=("guard", 15), b3="conceal", r2=("tackle b1", 19), r3="move 3"
    )
    assert get_summary(driver.events, "b1") == [
        "🌴 **How round 1 went** · 🔵 0 · 🟥 1",
        "🎲 Guard: **20** v DC 15, success",
        "☀️ **B1** wilts (−20 HP), and will find everything harder from now on.",
        "🛡️ **B1** patrols Thunder Falls, eyes everywhere.",
        "💥 With no regard for the rules, R2 brings down **B1** (−10 HP).",
    ]


def test_summary_of_uninvolved_player_has_flag_events_only():
    driver = GameDriver(red=build_spotted_flag(2)).play_round(b1=("grab", 19), b2="guard", r2=("tackle b3", 19))
    assert get_summary(driver.events, "r1")[1:] == [
        "🌿 **R1** takes no action.",
        "🚩 B1 tears Red's flag from its hiding place in Thunder Falls!",
    ]


def test_save_and_defence_rolls_are_not_shown_as_the_action_roll():
    driver = GameDriver().play_round({2: "mist"}, r1=("tackle b1", 2))
    assert len(driver.list_rolls("b1")) == 2
    assert not any("🎲" in line for line in get_summary(driver.events, "b1"))


def test_character_name_cannot_make_an_event_concern_another_seat():
    driver = GameDriver().set_stats("r1", name="Mira (B1)").play_round(r1="guard")
    assert get_summary(driver.events, "b1")[1:] == ["🌿 **B1** takes no action."]


def test_lowest_priority_lines_are_dropped_first():
    driver = GameDriver(red=build_carried_flag("b1")).play_round(
        {2: "heatwave"},
        {"b1": 1},
        b1=("conceal", 15),
        r1=("tackle b1", 19),
        r2=("cast sting b1", 2),
        r3=("tackle b1", 2),
    )
    text = "\n".join(get_summary(driver.events, "b1"))
    assert all(part in text for part in ("🎲 Conceal", "(−20 HP)", "(−10 HP)", "drops Red's flag"))
    assert ("R2" in text) + ("R3" in text) < 2


def test_pending_orders_add_no_lines_and_other_events_are_unchanged():
    match = GameDriver().match
    assert get_summary(match.submit_order("b1", 'guard "Halt"').events, "b2") == []
    assert get_summary(match.apply_adjustment("b2 hp 5").events, "b2") is None
    assert get_summary(match.submit_order("b1", "draw").events, "b2") is None


@pytest.mark.parametrize("team_size", [1, 3, 6])
def test_every_summary_of_a_game_fits_eight_phone_lines(team_size):
    match, _ = Match.start_game(JUNGLE, {"options": {"team_size": team_size}}, KeyedRandom("summary"))
    line_counts = []
    while not match.outcome:
        seat = match.awaited_seats[0]
        order = choose_order(JUNGLE, "easy", match.get_view(seat), [], match.create_seat_stream(seat))
        events = match.submit_order(seat, order).events
        summaries = filter(None, (get_summary(events, viewer) for viewer in match.seats))
        line_counts += [sum(map(count_phone_lines, summary)) for summary in summaries]
    assert len(line_counts) == len(match.seats) * match.get_status("public").round
    assert max(line_counts) <= 8
