from itertools import product

import pytest

from engine.core.errors import AmbiguousOrderError
from engine.core.sides import Side
from engine.games.camp.campers import Card
from engine.games.camp.events import Duelled
from engine.summer.campers import Role
from tests.support.camp_driver import create_game

CARDS = ["left", "right", "jump", "duck"]


def create_raid_game(raider="sprinter", red="", terrain=""):
    """A Blue raider has just walked up to the Red Shadow on g10."""
    return create_game(f"{raider} g8 up, decoy c4", f"shadow g10 up, {red}", terrain=terrain).play_blue("g8 g9")


def test_defender_is_prompted_when_raider_moves_adjacent():
    driver = create_raid_game()
    assert (driver.tag_offers, driver.prompt_topics) == (["g10>g9"], {"red": "tag"})


def test_defender_is_prompted_after_moving_adjacent():
    driver = create_game("shadow g4 up", "sprinter g6 up").play_blue("g4 g5")
    assert (driver.tag_offers, driver.prompt_topics) == (["g5>g6"], {"blue": "tag"})


def test_hidden_blocks_are_spotted_first_so_decoy_neither_tags_nor_is_tagged():
    assert create_game("sprinter g7", "shadow g10").play_blue("g7 g9").tag_offers == ["g10>g9"]
    assert create_game("decoy g7", "shadow g10").play_blue("g7 g9").tag_offers == []
    assert create_game("sprinter g7", "decoy g10").play_blue("g7 g9").tag_offers == []


@pytest.mark.parametrize(("blue", "red"), [("anchor g7", "anchor g8"), ("anchor g8", "anchor g7")])
def test_tag_is_not_offered_across_midline(blue, red):
    assert create_game(f"{blue} up", f"{red} up").play_blue("stay a1").tag_offers == []


def test_adjacency_at_turn_start_offers_no_tag_until_move():
    driver = create_game("shadow g5 up", "sprinter g6 up")
    assert "after a move" in driver.assert_order_rejected("tag g6 jump")
    assert driver.play_blue("stay a1").tag_offers == ["g5>g6"]


def test_offer_waits_for_tag_or_pass():
    driver = create_game("shadow g4 up", "sprinter g6 up").play_blue("g4 g5")
    assert "First settle the tag" in driver.assert_order_rejected("end")
    assert "Waiting for Red" in create_raid_game().assert_order_rejected("c4 c5")


def test_declined_tag_is_not_reoffered_until_either_camper_moves():
    driver = create_game("captain d5 up, shadow g5 up", "sprinter g6 up").play_blue("stay d5; pass; rally g5; pass")
    assert driver.play_blue("stay g5").tag_offers == ["g5>g6"]
    assert create_raid_game().play_red("pass").play_blue("c4 c5").tag_offers == []


def test_declined_tag_is_reoffered_next_turn():
    assert create_raid_game().play_red("pass").play_blue("end").play_red("stay m14").tag_offers == ["g10>g9"]


def test_pass_declines_every_open_offer():
    assert create_raid_game(red="ranger f10 up").play_red("pass").prompt_topics == {"blue": "turn"}


def test_defender_picks_one_of_several_raiders():
    driver = create_game("shadow g5 up", "sprinter g6 up, ranger h5 up").play_blue("stay g5")
    assert "`tag h5 jump by g5`" in driver.assert_order_rejected("tag jump", error_type=AmbiguousOrderError)
    driver.play_blue("tag h5 jump").play_red("guess duck")
    assert (driver["g5"], driver.tag_offers) == ("blue shadow up escorting ranger", [])


def test_by_clause_selects_defender():
    driver = create_raid_game(red="ranger f10 up")
    assert "by f10" in driver.assert_order_rejected("tag g9 jump", "red", AmbiguousOrderError)
    assert "not on offer" in driver.assert_order_rejected("tag g9 jump by m14", "red")
    assert driver.play_red("tag g9 jump by f10").play_blue("guess duck")["f10"] == "red ranger up escorting sprinter"


@pytest.mark.parametrize(("card", "guess"), list(product(CARDS, CARDS)))
def test_raider_escapes_only_by_naming_card(card, guess):
    driver = create_raid_game().play_red(f"tag g9 {card}").play_blue(f"guess {guess}")
    assert driver["g9"] == ("blue sprinter up" if card == guess else None)
    assert driver.prompt_topics == {"blue": "dodge" if card == guess else "turn"}


def test_raider_may_seal_its_guess_first_and_both_are_shown_together():
    driver = create_raid_game().play_blue("guess jump")
    assert driver.prompt_topics == {"red": "tag"}
    payloads = driver.play_red("tag g9 duck").list_payloads("public")
    assert Duelled(Side.RED, Role.SPRINTER, Card.DUCK, (Card.JUMP,)) in payloads


def test_early_guess_is_discarded_when_tag_is_declined():
    driver = (
        create_raid_game().play_blue("guess jump").play_red("pass").play_blue("end").play_red("stay g10; tag g9 duck")
    )
    assert driver.prompt_topics == {"blue": "guess"}


@pytest.mark.parametrize("card", CARDS)
def test_trickster_escapes_two_cards_in_four(card):
    driver = create_raid_game("trickster").play_red(f"tag g9 {card}").play_blue("guess jump duck")
    assert bool(driver["g9"]) == (card in ("jump", "duck"))


@pytest.mark.parametrize(
    ("raider", "guess"),
    [("trickster", "jump"), ("trickster", "jump jump"), ("trickster", "left jump duck"), ("ranger", "jump duck")],
)
def test_trickster_names_two_different_cards_and_others_one(raider, guess):
    assert "Trickster" in create_raid_game(raider).play_red("tag g9 left").assert_order_rejected(f"guess {guess}")


def test_early_guess_of_wrong_size_for_chosen_raider_is_prompted_again():
    driver = (
        create_game("trickster g9 up, ranger h10 up", "shadow g10 up")
        .play_blue("stay a1; guess jump")
        .play_red("tag g9 duck")
    )
    assert driver.prompt_topics == {"blue": "guess"}


def test_escape_is_one_free_step_farther_from_tagger():
    driver = create_raid_game(terrain="mud g8").play_red("tag g9 jump").play_blue("guess jump")
    assert driver.list_offered_orders() == ["dodge f8", "dodge f9", "dodge g8"]
    assert "f8, f9 or g8" in driver.assert_order_rejected("dodge h9")
    assert "escape step" in driver.assert_order_rejected("end")
    driver.play_blue("dodge g8")
    assert (driver["g8"], driver.get_view().moves_left) == ("blue sprinter up", 1)


def test_escape_avoids_markers_and_jails_and_is_prompted_even_with_one_way_to_go():
    driver = create_raid_game(red="tent f8, jail f9").play_red("tag g9 jump").play_blue("guess jump")
    assert driver.list_offered_orders() == ["dodge g8"]


def test_raider_with_nowhere_to_go_stays_and_has_still_escaped():
    driver = create_game("sprinter g9 up", "shadow g10 up", terrain="rocks f8 f9 g8").play_blue("stay g9")
    driver.play_red("tag g9 jump").play_blue("guess jump")
    assert (driver["g9"], driver.prompt_topics) == ("blue sprinter up", {"blue": "turn"})


def test_dodge_restores_no_movement_and_allows_no_hide_in_sight():
    driver = create_raid_game().play_red("tag g9 jump").play_blue("guess jump; dodge g8")
    assert "cannot take another move" in driver.assert_order_rejected("g8 g7")
    assert "can spot it" in driver.assert_order_rejected("hide")


def test_another_defender_may_try_from_new_hex():
    driver = create_raid_game(red="ranger e9 up").play_red("tag g9 jump").play_blue("guess jump; dodge f9")
    assert driver.tag_offers == ["e9>f9"]


def test_dodge_out_of_reach_cancels_other_offer():
    driver = create_raid_game(red="ranger h9 up").play_red("tag g9 jump by g10").play_blue("guess jump; dodge f9")
    assert driver.prompt_topics == {"blue": "turn"}


def test_dodge_triggers_spotting():
    assert create_raid_game(red="decoy d9").play_red("tag g9 jump").play_blue("guess jump; dodge f9")["d9"] is None


def test_tag_attempt_on_one_raider_precludes_another():
    driver = create_game("sprinter g8 up, ranger i10 up", "shadow g10 up").play_blue("g8 g9").play_red("tag g9 jump")
    assert driver.play_blue("guess jump; dodge g8; i10 h10").tag_offers == []


def test_tag_attempt_resets_next_turn():
    driver = create_raid_game().play_red("tag g9 jump").play_blue("guess jump; dodge g8; end").play_red("g10 g9")
    assert driver.tag_offers == ["g9>g8"]


def test_pass_does_not_consume_tag_attempt():
    driver = (
        create_game("sprinter g8 up, ranger i10 up", "shadow g10 up")
        .play_blue("g8 g9")
        .play_red("pass")
        .play_blue("i10 h10")
    )
    assert driver.tag_offers == ["g10>h10"]


def test_anchor_tags_at_range_two_over_obstacles():
    driver = create_game("sprinter g7 up", "anchor g10 up, shadow g9 up", terrain="rocks h9").play_blue("g7 g8")
    assert "g10>g8" in driver.tag_offers
    assert create_game("sprinter g7 up", "anchor g11 up").play_blue("g7 g8").tag_offers == []


def test_defender_may_tag_mid_move_and_walk_on_after_miss():
    driver = (
        create_game("sprinter e5 up", "shadow g5 up")
        .play_blue("step e5 f5; tag g5 jump")
        .play_red("guess jump; dodge h5")
    )
    assert driver.play_blue("f5 f6 f7 f8")["f8"] == "blue sprinter up"


def test_catch_mid_move_ends_move():
    driver = create_game("sprinter e5 up", "shadow g5 up").play_blue("step e5 f5; tag g5 jump").play_red("guess duck")
    assert driver.get_view().move is None
    assert "escorting" in driver.assert_order_rejected("f5 f6")


def test_tag_declined_mid_move_is_not_reoffered_in_that_move():
    driver = create_game("sprinter e5 up", "shadow g5 up").play_blue("step e5 f5; pass; step f5 f6")
    assert driver.tag_offers == []
    assert driver.play_blue("stop").tag_offers == []


def test_tag_is_not_offered_while_crossing_own_marker():
    assert create_game("sprinter e5 up, tent f5", "shadow g5 up").play_blue("step e5 f5").tag_offers == []


def test_anchor_reaches_two_mid_move():
    assert create_game("anchor d5 up", "shadow g5 up").play_blue("step d5 e5").tag_offers == ["e5>g5"]


def test_hidden_raider_is_not_offered_mid_move():
    driver = create_game("sprinter d5 up", "shadow g5").play_blue("step d5 f5")
    assert driver.tag_offers == []
    assert driver.play_blue("stop").tag_offers == ["f5>g5"]


def test_hidden_defender_is_not_offered_mid_move():
    assert create_game("sprinter e5", "shadow g5 up").play_blue("step e5 f5").tag_offers == []


def test_whole_move_declines_tags_on_way_but_not_at_its_end():
    assert create_game("sprinter e5 up", "shadow g5 up").play_blue("e5 f5 f6 f7").tag_offers == []
    assert create_game("sprinter e5 up", "shadow g5 up").play_blue("e5 f5 f6").tag_offers == ["f6>g5"]


def test_offer_to_moving_side_is_private_until_tag():
    driver = create_game("shadow g4 up", "sprinter g6 up").play_blue("g4 g5")
    assert "g4" in driver.get_view("red").pieces
    assert driver.match.get_status("red").prompt is None
    assert "g5" in driver.play_blue("tag g6 jump").get_view("red").pieces


def test_declining_visible_follow_up_tag_is_public():
    driver = create_game("shadow g4 up, ranger g7 up", "sprinter g5 up").play_blue("stay g4; tag g5 jump")
    driver.play_red("guess jump; dodge g6")
    assert driver.match.get_status("red").prompt.is_optional
    driver.play_blue("pass; a1 b1")
    assert driver.match.get_status("red").prompt is None
    assert "not your move" in driver.assert_order_rejected("guess jump", "red")
    assert "a1" in driver.get_view("red").pieces


def test_when_both_sides_can_tag_mover_goes_first():
    driver = create_game("shadow c4 up, ranger g9 up", "sprinter c5 up, anchor g10 up").play_blue("stay a1")
    assert driver.prompt_topics == {"blue": "tag"}
    assert driver.play_blue("pass").prompt_topics == {"red": "tag"}


@pytest.mark.parametrize("order", ["pass", "guess jump", "dodge g8"])
def test_duel_orders_need_duel(order):
    assert create_game().assert_order_rejected(order).startswith("No")
