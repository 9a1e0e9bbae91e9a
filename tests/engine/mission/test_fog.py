from engine.games.mission.events import Halted, Tagged
from engine.games.mission.presentation.describe import describe_view
from engine.games.mission.runners import Sighting
from tests.support.mission_driver import GameDriver


def get_visible_location(driver, viewer, seat):
    return driver.get_view(viewer).runners[seat].at


def test_visibility_range_equals_one_move():
    assert get_visible_location(GameDriver(r1="i8", b1="f8"), "r1", "b1") == "f8"
    assert not get_visible_location(GameDriver(r1="i8", b1="e8"), "r1", "b1")
    assert not get_visible_location(GameDriver("forest f8", r1="i8", b1="f8"), "r1", "b1")


def test_visibility_can_be_asymmetric():
    driver = GameDriver("mountain i8", r1="i8", b1="g8")
    assert (get_visible_location(driver, "r1", "b1"), get_visible_location(driver, "b1", "r1")) == ("g8", None)


def test_teammates_share_visibility():
    assert get_visible_location(GameDriver(r1="i8", b1="f8"), "r2", "b1") == "f8"


def test_prisoner_shares_team_visibility_but_adds_none():
    driver = GameDriver(r1="i8", r2="jailed", b1="f8", b2="m20")
    assert (get_visible_location(driver, "r2", "b1"), get_visible_location(driver, "r2", "b2")) == ("f8", None)


def test_spotting_enemy_halts_route_and_keeps_remaining_moves():
    driver = GameDriver(r1="m8", b1="g8")
    result = driver.match.submit_order("r1", "j8 j11 j14 end")
    assert result.has_revealed
    assert not result.needs_channel_post
    assert (driver["r1"].at, driver["r1"].moves_left, driver.active_seat) == ("j8", 4, "r1")


def test_spotting_enemy_on_last_move_cancels_end():
    driver = GameDriver(r1="m8", b1="g8").play_lines("r1: j8 end")
    assert driver.active_seat == "r1"
    assert driver.list_payloads("r1")[-1] == Halted("r1", ())


def test_already_spotted_enemy_does_not_halt_route():
    assert not GameDriver(r1="j8", b1="g8").match.submit_order("r1", "m8 j8 i8").has_revealed


def test_only_endpoints_of_enemy_move_are_reported():
    driver = GameDriver(r1="f8", b1="j8", b2="p8", turn="b1").play_lines("b1: h8; h10 h13 h16 end")
    assert driver.list_event_texts("r2")[1:4] == [
        "👁️ B1 comes into sight on h8.",
        "👁️ B1 is seen moving h8 → h10.",
        "🌫️ B1 leaves h10 and is lost in the fog.",
    ]
    assert "h13" not in driver.get_event_text("r2")


def test_last_sighting_is_kept_with_its_age():
    driver = GameDriver(r1="f8", b1="h8", turn="b1").play_lines("b1: k8 end").advance_to_seat("r1")
    assert driver.get_view("r1").last_seen == {"b1": Sighting("h8", 2)}
    assert "B1 last seen on h8 3 turns ago" in describe_view(driver.get_view("r1"))


def test_taking_flag_reveals_runner_location():
    assert GameDriver(r1="i22").get_view("b1").last_seen["r1"].at == "i22"


def test_tagged_runner_learns_tagger_location_but_not_route():
    driver = GameDriver("mountain h8 j8 i7 j7 i9 j9", r1="e8", b1="i8").play_lines("r1: g8 h8", "r1: i8 h8 e8")
    assert Tagged("b1", "r1") in driver.list_payloads("b1")
    assert driver.get_view("b1").last_seen["r1"].at == "i8"
    assert "g8" not in driver.get_event_text("b1")


def test_public_sees_tag_without_location_or_handcuffs():
    driver = GameDriver(r1="i14", b1="h14").play_lines("r1: h14 end")
    assert driver.list_event_texts("public")[1:3] == ["💥 R1 tags B1!", "💀 B1 loses a turn."]
    assert not any(runner.at or runner.cuffed for runner in driver.get_view("public").runners.values())


def test_only_end_of_turn_needs_channel_post():
    match = GameDriver(r1="i8", b1="h8").match
    assert [match.submit_order("r1", order).needs_channel_post for order in ("h8", "g8", "end")] == [False, False, True]


def test_game_end_reveals_locations():
    assert get_visible_location(GameDriver(r1="i2 flag"), "public", "b1") == "b22"
