"""Standing orders, and the default order after a timeout."""

import pytest

from engine.core.randomness import KeyedRandom
from engine.games.camp.ruleset import CAMP
from tests.support.camp_driver import create_game, create_setup_game


def choose_standing_order(driver, seat, **standing_orders):
    return CAMP.choose_standing_order(driver.get_view(seat), standing_orders, driver.match.create_seat_stream(seat))


def choose_default_order(driver, seat, seed="test"):
    return CAMP.choose_default_order(driver.get_view(seat), KeyedRandom(seed).create_stream())


def create_raid_game(raider="sprinter g8 up", red=""):
    return create_game(raider, f"shadow g10 up, {red}").play_blue("g8 g9")


def create_escape_game(**options):
    return create_raid_game(**options).play_red("tag g9 jump").play_blue("guess jump")


def test_player_is_prompted_without_standing_orders():
    assert choose_standing_order(create_raid_game(), "red") is None
    assert choose_standing_order(create_raid_game().play_red("tag g9 jump"), "blue") is None
    assert choose_standing_order(create_escape_game(), "blue") is None


def test_standing_orders_do_not_answer_turn_prompt():
    assert choose_standing_order(create_game(), "blue", tag="always", guess="random", escape="home") is None


def test_defender_can_always_or_never_tag():
    assert choose_standing_order(create_raid_game(), "red", tag="never") == "pass"
    assert choose_standing_order(create_raid_game(), "red", tag="always", card="duck") == "tag g9 duck by g10"


def test_standing_tag_prefers_carrier():
    assert choose_standing_order(
        create_raid_game("sprinter g8 up, ranger h10 up flag"), "red", tag="always"
    ).startswith("tag h10")


def test_standing_guess_waits_for_tag():
    assert choose_standing_order(create_raid_game(), "blue", guess="left") is None
    assert choose_standing_order(create_raid_game().play_red("tag g9 jump"), "blue", guess="left") == "guess left"


def test_trickster_standing_guess_adds_second_card():
    _, first, second = choose_standing_order(
        create_raid_game("trickster g8 up").play_red("tag g9 jump"), "blue", guess="left"
    ).split()
    assert first == "left" != second


def test_escape_can_head_for_home_or_for_flag():
    driver = create_escape_game(red="flag c9")
    assert choose_standing_order(driver, "blue", escape="home") in ("dodge f8", "dodge g8")
    assert choose_standing_order(driver, "blue", escape="flag") == "dodge f9"


def test_timeout_accepts_setup_or_ends_turn():
    assert (choose_default_order(create_setup_game(), "red"), choose_default_order(create_game(), "blue")) == (
        "ready",
        "end",
    )


def test_timeout_tags_and_guesses_with_random_card():
    offer, duel = create_raid_game(), create_raid_game().play_red("tag g9 jump")
    cards = {"left", "right", "jump", "duck"}
    assert {choose_default_order(offer, "red", str(seed)) for seed in range(40)} == {
        f"tag g9 {card} by g10" for card in cards
    }
    assert {choose_default_order(duel, "blue", str(seed)) for seed in range(40)} == {f"guess {card}" for card in cards}


def test_timeout_chooses_legal_dodge():
    driver = create_escape_game()
    assert choose_default_order(driver, "blue") in driver.list_offered_orders()


@pytest.mark.parametrize("landmark", ["tent", "jail"])
def test_timeout_moves_camper_off_own_landmark(landmark):
    driver = create_game(f"sprinter g4 up, {landmark} g5").play_blue("step g4 g5")
    driver.play_blue(choose_default_order(driver, "blue"))
    assert driver.play_blue(choose_default_order(driver, "blue")).prompt_topics == {"red": "turn"}
