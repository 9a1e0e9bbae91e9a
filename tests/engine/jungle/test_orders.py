import pytest
from msgspec.structs import replace

from engine.core.errors import AmbiguousOrderError, IllegalOrderError, OrderSyntaxError
from engine.core.match import Match
from engine.core.menus import format_form_order
from engine.core.randomness import KeyedRandom
from engine.core.tokenizer import split_orders
from engine.games.jungle.characters.roster import SAMPLE_ROSTER, parse_roster
from engine.games.jungle.characters.sheets import BUILDS, YEARS, get_point_budget
from engine.games.jungle.ruleset import JUNGLE
from tests.support.jungle_driver import RED, GameDriver, build_carried_flag, build_dropped_flag


def start_match(**scenario):
    return Match.start_game(JUNGLE, scenario, KeyedRandom("setup"))[0]


@pytest.mark.parametrize(
    ("order_text", "expected"),
    [
        ("Move to Zone 3.", "move 3"),
        ("go → tanglewood", "move 3"),
        ("`SPOT FLAG`", "spot"),
        ("spot!", "spot lock"),
        ("lay trap, lock in", "trap lock"),
        ("Tackle R2", "tackle r2"),
        ("illegal tackle selene", "tackle r2"),
        ("banter juno", "banter b3 b2"),
        ("banter tobias and juno", "banter b2 b3"),
        ("cast Sting at Bruna!", "cast sting r3 lock"),
        ("tackle r2 “Mind the roots; lock up!”", 'tackle r2 "Mind the roots; lock up!"'),
        ('guard! "She said "no" twice"', 'guard lock "She said ’no’ twice"'),
        ("ready", "lock"),
        ("spot, lock it in", "spot lock"),
        ("Move3", "move 3"),
        ("move from 2 to 3", "move 3"),
        ("move 2-3 using stamina", "move 3 stamina"),
        ("tackle Red 2", "tackle r2"),
        ("tackle Selene (R2)", "tackle r2"),
        ("banter Juno (B3)", "banter b3 b2"),
        ("protect blue 2", "block b2"),
        ("spot Red’s flag", "spot"),
        ("set a trap", "trap"),
        ("search for traps", "search"),
    ],
)
def test_order_variants_parse_to_canonical_text(order_text, expected):
    assert GameDriver().submit_order("b1", order_text) == expected
    assert [GameDriver().submit_order("b1", each) for each in split_orders(expected)] == [expected]


@pytest.mark.parametrize(
    ("order_text", "error", "expected_hint"),
    [
        ("takle r2", OrderSyntaxError, "Did you mean `tackle`"),
        ("tackle selena", OrderSyntaxError, "Did you mean `selene`"),
        ("cast stnig r1", OrderSyntaxError, "Did you mean `sting`"),
        ("tackle", AmbiguousOrderError, "`r1`, `r2` or `r3`"),
        ("move", AmbiguousOrderError, "`move 1` or `move 3`"),
        ("move 9", OrderSyntaxError, "from 1 to 4"),
        ("guard with my life", OrderSyntaxError, "in double quotes"),
        ("tackle r2 'Mind the roots'", OrderSyntaxError, "in double quotes"),
        ("spot our flag", OrderSyntaxError, "Say just `spot`"),
        ("move 1 to 3", OrderSyntaxError, "Name one zone"),
        ("unlock", OrderSyntaxError, "a new order replaces yours"),
        ("cancel order", IllegalOrderError, "not given an order"),
        ("hide", IllegalOrderError, "say `conceal`"),
        (f'guard "{"x" * 151}"', OrderSyntaxError, "up to 150"),
        ("withdraw", IllegalOrderError, "not given an order"),
        ("hide 2", IllegalOrderError, "settled in the setup"),
    ],
)
def test_invalid_order_error_includes_hint(order_text, error, expected_hint):
    with pytest.raises(error, match=expected_hint):
        GameDriver().submit_order("b1", order_text)


@pytest.mark.parametrize("order_text", ["block Inês", "block ines", "Block Ingram"])
def test_name_resolution_ignores_accents_and_stop_word_prefixes(order_text):
    assert GameDriver().set_stats("b3", name="Inês Ingram").submit_order("b1", order_text) == "block b3"


def test_roster_name_containing_keyword_can_be_claimed():
    match = start_match(roster=parse_roster(SAMPLE_ROSTER + "Sherlock Ingram,1,5,5,5,5,5,5\nLock In,1,5,5,5,5,5,5\n"))
    for choice in JUNGLE.build_menu(match.get_view("b1"), "roster").rows[0].choices:
        match.submit_order("b1", choice.text)
        assert match.get_view("b1").me.sheet.name == choice.label


def test_duplicate_name_resolves_to_eligible_target():
    assert GameDriver().set_stats("r3", name="Juno").submit_order("b1", "tackle juno") == "tackle r3"
    with pytest.raises(AmbiguousOrderError, match="R2 or R3"):
        GameDriver().set_stats("r3", name="Selene").submit_order("b1", "tackle selene")


def test_seat_is_awaited_until_locked_and_can_replace_order():
    driver = GameDriver()
    match = driver.update_state(arena=replace(driver.state.arena, obstacles=())).match
    assert not match.get_status("b1").prompt.is_timeout_exempt
    driver.submit_order("b1", "move 1")
    assert match.get_status("b1").prompt.is_timeout_exempt
    assert "b1" in match.awaited_seats
    for order in ("lock", "withdraw", "move 3"):
        driver.submit_order("b1", order)
        assert "b1" not in match.awaited_seats
    driver.submit_order("b2", "move 1")
    driver.submit_order("b3", "move 1")
    driver.submit_order("b3", "withdraw")
    results = [
        match.submit_order(seat, JUNGLE.choose_default_order(match.get_view(seat), match.create_seat_stream(seat)))
        for seat in match.awaited_seats
    ]
    assert [each.needs_channel_post for each in results] == [False] * 4 + [True]
    assert [driver[seat].zone for seat in ("b1", "b2", "b3")] == [3, 1, 2]


def test_roleplay_is_escaped_and_withheld_for_secret_actions():
    driver = GameDriver()
    driver.submit_order("b1", "guard")
    driver.submit_order("b1", format_form_order("roleplay", ["**None** shall pass, @everyone"]))
    driver.play_round(b2='spot "Is that it?"')
    assert "💬 Mira (B1): “\\*\\*None\\*\\* shall pass, @\u200beveryone”" in driver.get_event_text()
    assert "Is that it?" not in driver.get_event_text("r1") + driver.get_event_text()
    assert "Is that it?" in driver.get_event_text("everything")


def test_roleplay_is_quoted_when_public_action_is_cancelled():
    robbed = GameDriver().play_round({2: "monkeys"}, b1='guard "Mine!"', b2='spot "Hush."')
    assert "Mine!" in robbed.get_event_text()
    assert "Hush." not in robbed.get_event_text()
    assert (
        "Mine!"
        in GameDriver(red=build_dropped_flag(2))
        .play_round({2: "jaguar"}, {"b1": 1}, b1='retrieve "Mine!"')
        .get_event_text()
    )


def test_unquoted_roleplay_appears_in_full_log():
    driver = GameDriver().play_round(b1=('spot "This way!"', 1))
    assert "This way!" not in driver.get_event_text()
    assert "This way!" in driver.get_event_text("everything")


@pytest.mark.parametrize("year", YEARS)
def test_every_build_spends_exact_point_budget(year):
    assert (
        {sum(build.create_sheet("A", year).stats) for build in BUILDS.values()}
        == {get_point_budget(year)}
        == {30 + 5 * year}
    )


def test_character_from_form_or_text_is_reusable():
    match = start_match()
    form = JUNGLE.build_menu(match.get_view("b1"), "character").form
    assert len(form.fields) <= 5
    assert all(len(field.label) <= 45 for field in form.fields)
    assert match.submit_order("b1", format_form_order(form.verb, [field.default for field in form.fields]))
    match.submit_order("b1", format_form_order(form.verb, ["Inês *the* 2nd", "2", "8, 7, 6", "5/4/10"]))
    match.submit_order("b2", "character Otto von Berg 2 8 7 6 5 4 10")
    assert (match.get_view("b1").me.hp, match.get_view("b2").me.sheet.name) == (800, "Otto von Berg")
    next_match = start_match()
    next_match.submit_order("r3", JUNGLE.get_reusable_setup_order(match.get_view("b1")))
    assert next_match.get_view("r3").me.sheet == match.get_view("b1").me.sheet
    assert "r3" in next_match.awaited_seats


@pytest.mark.parametrize(
    ("order_text", "expected_hint"),
    [
        ("character Ann 1 6 6 6 6 6 6", "35 points to spend, and those stats add up to 36"),
        ("character Ann 8 5 5 5 5 5 5", "year must be from 1 to 7"),
        ("character Ann 1 5 5 -5 5 5 5", "Strength must be from 1"),
        ("character Ann 3 7.5 9 3 9 2", "`7.5` is not one"),
        ("character Ann 3 7 .5 9 3 9 2", "`.5` is not one"),
        ("character Ann 3 7½ 9 3 9 2", "whole numbers"),
        ('character "Ann" "3" "7,5 9 3" "9 2"', "3 numbers for Stamina, Evasion and Strength, not 4"),
        ('character "Ann" "" "3 7 9 3" "9 2 15"', "1 number for the year, not 0"),
        ("character Ann 1 5 5", "a name, a year"),
        ('name "!!"', "at least one letter"),
        (f"name {'x' * 33}", "up to 32"),
        (f"name x{'*' * 25}", "too much punctuation"),
        ("build scout 0", "year must be"),
        ("claim ann", "no roster"),
        ("spot", "has not begun"),
    ],
)
def test_invalid_character_is_rejected(order_text, expected_hint):
    with pytest.raises((IllegalOrderError, OrderSyntaxError), match=expected_hint):
        start_match().submit_order("b1", order_text)


def test_roster_sheet_bypasses_budget_and_is_claimed_exclusively():
    match = start_match(roster=parse_roster(SAMPLE_ROSTER + "Big Ben,1,30,30,30,30,30,30\n"))
    assert (
        match.submit_order("b1", "claim ben").order
        == JUNGLE.get_reusable_setup_order(match.get_view("b1"))
        == "claim big ben"
    )
    for other_seat in ("b2", "r1"):
        with pytest.raises(IllegalOrderError, match="has claimed"):
            match.submit_order(other_seat, "claim Big Ben")
        assert "Big Ben" not in [
            choice.label for choice in JUNGLE.build_menu(match.get_view(other_seat), "roster").rows[0].choices
        ]
    with pytest.raises(IllegalOrderError, match="keeps its name"):
        match.submit_order("b1", "name Benny")
    for seat in match.seats:
        match.submit_order(seat, "ready")
    assert match.get_view("r1").players["b1"].hp == 3000
    assert not match.state.game_state.roster


def test_options_set_team_size_and_round_count():
    match = start_match(options={"team_size": 1, "turn_limit": 2})
    for _ in range(3):
        for seat in ("b1", "r1"):
            match.submit_order(seat, "lock")
    assert (match.seats, match.outcome.winner, match.get_status("public").turn) == (("b1", "r1"), None, 2)


def test_adjustments_change_hp_points_and_zone():
    driver = GameDriver()
    driver.submit_order("b1", "move 1")
    for adjustment in ("b2 hp -50", "Juno HP 9000", "red points +2", "red points −5", "blue points 7", "b1 zone 4"):
        assert driver.match.apply_adjustment(adjustment).events[0].payload.get_text().startswith("⚖️")
    assert (driver["b2"].hp, driver["b3"].hp, driver.score) == (450, 500, (7, 0))
    assert driver.play_round()["b1"].zone == 4
    with pytest.raises(OrderSyntaxError, match="`b2 hp -50`"):
        driver.match.apply_adjustment("b2 mana 3")


def test_hp_adjustments_do_not_stall_round():
    driver = GameDriver(red=build_carried_flag("b1"))
    for seat in driver.match.seats:
        driver.match.apply_adjustment(f"{seat} hp 0")
    assert driver.get_flag(RED).dropped
    driver.match.apply_adjustment("r1 hp 10")
    assert driver.play_round().match.awaited_seats == ["r1"]
    driver.match.apply_adjustment("r1 hp 0")
    assert driver.play_round().state.outcome
