"""Default turn limits, the tie-break, and what each viewer is shown of it."""

import msgspec
import pytest

from benchmarks.defence import count_results
from engine.core.errors import InvalidScenarioError
from engine.core.randomness import KeyedRandom
from engine.core.ruleset import Termination
from engine.core.turn_limits import TieBreakScore, is_limit_near
from engine.registry import RULESETS
from renders.registry import render_board
from tests.support import camp_driver, mission_driver, scramble_driver

SUMMER_DRIVERS = pytest.mark.parametrize("driver_module", [camp_driver, scramble_driver], ids=["camp", "scramble"])
TIE_BREAK_RULES = pytest.mark.parametrize("rules", ["camp", "scramble", "mission"])


def collect_outputs(driver, viewer):
    rules, view = driver.match.rules, driver.get_view(viewer)
    return (
        msgspec.json.encode(view),
        rules.get_status(view),
        rules.describe_view(view),
        driver.get_event_text(viewer),
        render_board(rules.name, view),
    )


def create_mission_game(turn_limit=2, **position):
    return mission_driver.GameDriver(options={"turn_limit": turn_limit, "tie_break": True}, **position)


def end_all_turns(driver):
    while not driver.match.outcome:
        driver.apply_line(f"{driver.match.awaited_seats[0]}: end")
    return driver.match.outcome


@pytest.mark.parametrize(("rules", "expected_limit"), [("camp", 60), ("scramble", 60), ("mission", 30)])
def test_default_options_match_rules_page(rules, expected_limit):
    assert RULESETS[rules].apply_default_options({}) == {"options": {"turn_limit": expected_limit, "tie_break": True}}
    assert f"at most {expected_limit} " in RULESETS[rules].rule_pages["Turn limit"]
    assert "tie-break" in RULESETS[rules].rule_pages["House rules"]


def test_default_limit_scales_with_map_area():
    scenarios = [{"map": camp_driver.build_map(width=width, height=12)} for width in (3, 8, 26)]
    limits = [RULESETS["camp"].apply_default_options(scenario)["options"]["turn_limit"] for scenario in scenarios]
    assert limits == [20, 35, 105]


@TIE_BREAK_RULES
def test_explicit_limit_overrides_default(rules):
    scenario = RULESETS[rules].apply_default_options({"options": {"turn_limit": 7}})
    assert scenario["options"] == {"turn_limit": 7, "tie_break": True}


@TIE_BREAK_RULES
def test_tie_break_without_limit_is_rejected(rules):
    with pytest.raises(InvalidScenarioError, match=r"tie_break.*turn_limit"):
        RULESETS[rules].start_game({"options": {"tie_break": True}}, KeyedRandom("test"))


@pytest.mark.parametrize(("round_limit", "first_round"), [(60, 46), (30, 24), (10, 6), (3, 1)])
def test_limit_is_near_in_last_quarter_or_five_rounds(round_limit, first_round):
    near_rounds = [number for number in range(round_limit + 1) if is_limit_near(number, round_limit)]
    assert near_rounds == list(range(first_round, round_limit + 1))


@SUMMER_DRIVERS
def test_deepest_block_scores_its_row_each_turn(driver_module):
    driver = driver_module.create_game("decoy g9 e8", "decoy m6", turn_limit=3, tie_break=True)
    half_height = driver.get_view().board.height // 2
    end_all_turns(driver)
    assert driver.get_view("public").tie_break == {
        "blue": TieBreakScore(0, 3 * (9 - half_height)),
        "red": TieBreakScore(0, 3 * (half_height - 5)),
    }


@SUMMER_DRIVERS
def test_equal_scores_draw(driver_module):
    outcome = end_all_turns(driver_module.create_game(turn_limit=2, tie_break=True))
    assert (outcome.winner, outcome.termination) == (None, Termination.TURN_LIMIT)


@SUMMER_DRIVERS
@pytest.mark.parametrize(("tie_break", "expected_winner"), [(True, "red"), (False, None)])
def test_raider_wins_at_limit_only_with_option(driver_module, tie_break, expected_winner):
    driver = driver_module.create_game("", "ranger g5", turn_limit=2, tie_break=tie_break)
    assert end_all_turns(driver).winner == expected_winner


@pytest.mark.parametrize(
    ("driver_module", "origin", "order"),
    [(camp_driver, "b11", "b11 b12"), (scramble_driver, "b9", "move b9 b10 pickup")],
)
def test_flag_grab_outranks_raid_points(driver_module, origin, order):
    driver = driver_module.create_game(f"ranger {origin} up", "decoy g1", turn_limit=1, tie_break=True)
    outcome = end_all_turns(driver.play_blue(order))
    scores = driver.get_view().tie_break
    assert scores["red"].raid_points > scores["blue"].raid_points
    assert str(outcome) == "Blue wins: ahead at the limit on flag grabs, 1 to 0."
    assert outcome.termination is Termination.TIE_BREAK


def test_unpublished_flag_grab_is_hidden_from_enemy_and_channel():
    grabbing, idle = (camp_driver.create_game("ranger b11 up", turn_limit=2, tie_break=True) for _ in range(2))
    grabbing.play_blue("b11 b12")
    assert grabbing.get_view("blue").tie_break["blue"].grab_count == 1
    for viewer in ("red", "public"):
        assert collect_outputs(grabbing, viewer) == collect_outputs(idle, viewer)


@SUMMER_DRIVERS
def test_standing_does_not_disclose_decoy_or_flag(driver_module):
    first, second = (
        driver_module.create_game(blue, red, turn_limit=3, tie_break=True).advance_round()
        for blue, red in (
            ("ranger g9, decoy e2, flag b3, tent e4", ""),
            ("ranger e2, decoy g9, flag e4, tent b3", ""),
        )
    )
    assert "Blue leads the tie-break" in first.match.get_status("public").limit_notice
    for viewer in ("red", "public"):
        assert collect_outputs(first, viewer) == collect_outputs(second, viewer)


@SUMMER_DRIVERS
def test_notice_starts_near_limit_and_stops_at_game_end(driver_module):
    driver = driver_module.create_game("decoy g8", turn_limit=6, tie_break=True)
    status = driver.match.get_status("public")
    assert (status.heading, status.limit_notice) == ("Turn 1 · Blue to play", None)
    status = driver.advance_round().match.get_status("public")
    assert status.heading == "Turn 3 of 12 · Blue to play"
    assert "ends after turn 12" in status.limit_notice
    end_all_turns(driver)
    assert driver.match.get_status("public").limit_notice is None


def test_mission_scores_columns_past_middle_and_reveals_them_at_end():
    driver = create_mission_game(r1="a16", b1="q10")
    assert str(end_all_turns(driver)) == "Red wins: ahead at the limit on raid points, 8 to 4."
    assert driver.get_view("public").tie_break == {"red": TieBreakScore(0, 8), "blue": TieBreakScore(0, 4)}


def test_mission_flag_grab_is_public_and_outranks_raid_points():
    driver = create_mission_game(r1="i22", b1="a2", b2="q7")
    assert "Red leads the tie-break. Flag grabs: Blue 0, Red 1." in driver.match.get_status("public").limit_notice
    assert end_all_turns(driver).winner == "red"
    scores = driver.get_view().tie_break
    assert scores["blue"].raid_points > scores["red"].raid_points


def test_mission_draws_if_nobody_raids_or_without_option():
    assert end_all_turns(create_mission_game()).winner is None
    assert end_all_turns(mission_driver.GameDriver(options={"turn_limit": 2}, r1="i22")).winner is None


def test_mission_standing_does_not_disclose_locations():
    raiding, guarding = (create_mission_game(3, r1=location).advance_to_seat("r1") for location in ("q16", "q6"))
    assert "Blue secret, Red 8." in raiding.match.get_status("r2").limit_notice
    assert "Blue secret, Red 0." in guarding.match.get_status("r2").limit_notice
    for viewer in ("b1", "b2", "public"):
        assert collect_outputs(raiding, viewer) == collect_outputs(guarding, viewer)


@TIE_BREAK_RULES
def test_defender_script_never_wins_by_tie_break(rules):
    result_counts = count_results(rules, "raider", {"options": {"turn_limit": 8, "tie_break": True}}, "test", 4)
    assert result_counts["Losses by tie-break"] > 0
    assert result_counts["Wins by tie-break"] == 0
