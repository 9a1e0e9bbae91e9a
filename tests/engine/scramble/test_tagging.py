import pytest

from engine.games.scramble.events import OrderInvalidated, ScrambleResolved
from tests.support.scramble_driver import create_game

ESCORTING_CAPTAIN = "blue captain up escorting shadow"


def start_tag(blue="captain f5 up", red="shadow g5 up", order="tag f5 g5", **options):
    return create_game(blue, red, **options).play_blue(order)


def get_base_totals(driver):
    return driver.get_view().scramble.tagger_base, driver.get_view().scramble.raider_base


def test_tag_enters_target_hex_and_identifies_tagger():
    driver = start_tag("captain c5", order="tag c5 g5")
    assert driver.prompt_topics == {"blue": "card", "red": "card"}
    assert driver.last_result.needs_channel_post
    assert (driver.play_cards(4, 0)["g5"], driver["f5"]) == (ESCORTING_CAPTAIN, None)


def test_tag_requires_defender_on_own_half():
    assert "only on your own half" in create_game("captain g6 up", "shadow g7 up").assert_order_rejected("tag g6 g7")
    assert "Only a defender" in create_game("captain f7 up", "shadow g6 up").assert_order_rejected("tag f7 g7 g6")
    assert "decoy cannot" in create_game("decoy f5", "shadow g5").assert_order_rejected("tag f5 g5")
    assert "no enemy block" in create_game("captain f5").assert_order_rejected("tag f5 g5")


def test_camper_can_return_home_and_tag_in_one_activation():
    assert start_tag("captain g7 up", "shadow g6 up", "tag g7 g6").get_view().scramble.tagger in (
        "f6",
        "h6",
        "g5",
        "h5",
    )


def test_tag_pays_target_terrain_cost():
    assert "costs 5 MP" in create_game("captain d5 up", "shadow g5 up", terrain="forest g5").assert_order_rejected(
        "tag d5 g5"
    )


def test_tagging_decoy_removes_it_and_ends_activation():
    driver = start_tag("captain f5", "decoy g5")
    assert (driver["g5"], driver.get_supply("red"), driver.prompt_topics) == ("blue captain up", 1, {"blue": "turn"})
    assert "has had its activation" in driver.assert_order_rejected("g5 h5")


def test_hidden_target_is_identified_before_cards():
    assert start_tag("captain f5", "anchor g5").get_piece("g5", "blue").role == "anchor"


@pytest.mark.parametrize(("role", "agility"), [("lookout", 1), ("tracker", 2), ("anchor", 3)])
def test_both_sides_add_agility(role, agility):
    assert get_base_totals(start_tag(f"{role} c5 up", f"{role} g5 up", "tag c5 g5")) == (agility, agility)


@pytest.mark.parametrize(("origin", "base"), [("e5", 3), ("d5", 2)])
def test_tagger_gains_one_with_two_remaining_mp(origin, base):
    assert get_base_totals(start_tag(f"captain {origin} up", order=f"tag {origin} g5")) == (base, 2)


def test_each_earlier_attempt_this_turn_adds_one():
    driver = start_tag("captain c5 up, tracker k5 up", order="tag c5 g5").play_cards(0, 4).play_blue("tag k5 g5")
    assert get_base_totals(driver) == (3, 2)
    driver.play_cards(2, 2)
    assert driver["g5"] == "blue tracker up escorting shadow"


def test_attempt_count_resets_next_turn():
    assert get_base_totals(start_tag().play_cards(0, 4).advance_round().play_blue("tag f5 g5")) == (3, 2)


@pytest.mark.parametrize(("tagger", "raider", "is_caught"), [(4, 2, True), (2, 2, True), (2, 4, False)])
def test_tagger_wins_with_equal_or_higher_total(tagger, raider, is_caught):
    assert (
        start_tag("captain c5 up", order="tag c5 g5").play_cards(tagger, raider)["g5"] == ESCORTING_CAPTAIN
    ) is is_caught


def test_either_side_can_play_card_first():
    assert start_tag().play_red("card 0").play_blue("card 4")["g5"] == ESCORTING_CAPTAIN


def test_activation_stays_open_after_miss():
    driver = start_tag().play_cards(0, 4)
    assert (driver["f5"], driver["g5"]) == ("blue captain up", "red shadow up")
    assert "has 3 left" in driver.assert_order_rejected("f5 b5")
    assert driver.play_blue("f5 c5")["c5"]
    assert get_base_totals(start_tag().play_cards(0, 4).play_blue("tag f5 g5")) == (4, 2)


def test_unrelated_order_closes_open_activation():
    assert "has had its activation" in start_tag("captain f5 up, decoy a4").play_cards(0, 4).play_blue(
        "a4 a5"
    ).assert_order_rejected("tag f5 g5")


def test_escaped_raider_is_winded_for_one_turn():
    driver = start_tag().play_cards(0, 4).play_blue("end")
    assert "has 2" in driver.assert_order_rejected("g5 j5", "red")
    assert driver.advance_round().play_red("g5 j5")["j5"]


def test_long_arms_tags_adjacent_hex_for_one_mp():
    driver = start_tag("anchor d5 up", order="tag d5 g5", terrain="forest g5").play_cards(4, 0)
    assert (driver["f5"], driver["g5"]) == ("blue anchor up escorting shadow", None)


def test_anchor_can_enter_target_hex():
    assert (
        start_tag("anchor f5 up", order="tag f5 g5 enter").play_cards(4, 0)["g5"] == "blue anchor up escorting shadow"
    )


def test_tagger_does_not_end_on_own_jail():
    driver = (
        create_game("captain i2 up", "shadow l2 up", turn="red")
        .play_red("l2 k2; end")
        .play_blue("tag i2 k2")
        .play_cards(4, 0)
    )
    assert (driver["j2"], driver["k2"]) == (ESCORTING_CAPTAIN, None)


def test_deck_has_eight_cards_and_played_cards_are_public():
    driver = start_tag("captain f5 up, deck 1 1 2 3 3").play_cards(4, 0)
    assert [driver.get_view("public").hands[side].played for side in ("blue", "red")] == [(4,), (0,)]
    assert sorted(driver.match.state.game_state.decks["red"].pile) == [1, 1, 2, 3, 3]


def test_card_must_be_in_hand_and_played_once():
    driver = start_tag()
    assert "Your hand is 0, 2 and 4" in driver.assert_order_rejected("card 3")
    assert "First play a card" in driver.assert_order_rejected("end")
    assert "Yours is the 2" in driver.play_blue("card 2").assert_order_rejected("card 4")
    assert "only in a Scramble" in create_game().assert_order_rejected("card 2")


def test_hand_refills_at_start_of_own_turn():
    driver = start_tag("captain f5 up, deck 3 1 1 2 3").play_cards(4, 0).play_blue("end")
    assert (driver.get_hand("blue"), len(driver.get_hand("red"))) == ([0, 2], 3)
    assert driver.play_red("end").get_hand("blue") == [0, 2, 3]


def test_empty_draw_pile_reshuffles_played_cards():
    driver = create_game("hand 4, deck 0")
    assert {0, 4} <= set(driver.get_hand("blue"))
    assert (len(driver.get_hand("blue")), driver.get_view().hands["blue"].played) == (3, ())


def test_empty_hand_plays_top_card_without_prompt():
    driver = start_tag(red="shadow g5 up, hand, deck 4 0")
    assert driver.prompt_topics == {"blue": "card"}
    assert [result.raider_card for result in driver.play_blue("card 0").list_last_payloads(ScrambleResolved)] == [4]


def test_last_card_still_prompts():
    assert "red" in start_tag(red="shadow g5 up, hand 3").prompt_topics


@pytest.mark.parametrize(
    ("option", "orders"),
    [("ask", {None}), ("highest", {"card 4"}), ("lowest", {"card 0"}), ("random", {"card 0", "card 2", "card 4"})],
)
def test_standing_order_chooses_card(option, orders):
    match = start_tag().match
    stream = match.create_seat_stream("red")
    assert {
        match.rules.choose_standing_order(match.get_view("red"), {"card": option}, stream) for _ in range(30)
    } == orders


def create_game_after_long_arms_miss(red):
    """The Anchor's activation is open with no hexes entered. On Watch, its range would include e5."""
    return create_game("anchor a5 up, ranger h5", f"shadow b5 up, {red}").play_blue("tag a5 b5").play_cards(0, 4)


def test_on_watch_spotting_precedes_closing_order():
    driver = create_game_after_long_arms_miss("decoy e5")
    assert driver["e5"] == "red decoy"
    first, second = (event.payload.get_text() for event in driver.play_blue("h5 i5").last_result.events)
    assert "only a decoy" in first
    assert "h5 → i5" in second


def test_order_invalidated_by_spotting_has_no_cost():
    driver = create_game_after_long_arms_miss("decoy e5").play_blue("tag h5 e5")
    [invalidated] = driver.list_last_payloads(OrderInvalidated)
    assert "no enemy block on e5" in invalidated.reason
    assert (driver["e5"], driver["h5"], driver.last_result.has_revealed) == (None, "blue ranger", True)
    assert driver.play_blue("h5 h4")["h4"] == "blue ranger"


def test_continued_activation_gets_no_on_watch_bonus():
    assert create_game_after_long_arms_miss("decoy e5").play_blue("a5 a4")["e5"] == "red decoy"
