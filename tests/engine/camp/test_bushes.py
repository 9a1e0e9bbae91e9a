import pytest

from tests.support.camp_driver import create_game


def create_protected_raider_game(terrain="bushes g9"):
    """A Blue raider has just entered the bushes on g9, beside a defender."""
    return create_game("sprinter g8 up, ranger i10 up", "shadow g10 up", terrain=terrain).play_blue("g8 g9")


def list_protected_hexes(driver):
    return [location for location, piece in driver.get_view().pieces.items() if piece.leaf]


def test_bushes_protect_until_end_of_next_enemy_turn():
    driver = create_protected_raider_game()
    assert (driver.tag_offers, list_protected_hexes(driver)) == ([], ["g9"])
    assert driver.play_blue("end").play_red("stay g10").tag_offers == []


def test_staying_does_not_renew_protection():
    driver = create_protected_raider_game().advance_round()
    assert list_protected_hexes(driver) == []
    assert driver.play_blue("stay g9").tag_offers == ["g10>g9"]


def test_leaving_ends_protection():
    driver = create_game("captain d8 up, sprinter g8 up", "shadow g10 up", terrain="bushes f8").play_blue(
        "g8 f8; rally f8 g9"
    )
    assert driver.tag_offers == ["g10>g9"]


def test_passing_through_bushes_grants_no_protection():
    assert create_game("sprinter g7 up", "shadow g10 up", terrain="bushes g8").play_blue("g7 g8 g9").tag_offers == [
        "g10>g9"
    ]


def test_entering_another_bush_renews_protection():
    assert create_protected_raider_game("bushes g9 h9").advance_round().play_blue("g9 h9").tag_offers == []


@pytest.mark.parametrize("orders", ["g9 g8 g9", "step g9 g8; step g8 g9"])
def test_returning_within_one_move_does_not_renew_protection(orders):
    assert create_protected_raider_game().advance_round().play_blue(orders).tag_offers == ["g10>g9"]


def test_returning_by_rally_does_not_renew_protection():
    driver = (
        create_game("sprinter g8 up, captain g6 up", "shadow g10 up", terrain="bushes g9")
        .play_blue("g8 g9")
        .advance_round()
    )
    assert driver.play_blue("g9 g8; rally g8 g9").tag_offers == ["g10>g9"]


def test_dodge_into_bushes_protects_through_next_enemy_turn():
    driver = create_game("sprinter g9 up", "shadow g10 up", turn="red", terrain="bushes g8").play_red(
        "stay g10; tag g9 jump"
    )
    driver.play_blue("guess jump; dodge g8").advance_round()
    assert driver.play_red("g10 g9").tag_offers == []
    assert driver.play_red("end").play_blue("stay g8").tag_offers == ["g9>g8"]


def test_protected_raider_does_not_consume_tag_attempt():
    assert create_protected_raider_game().play_blue("i10 h10").tag_offers == ["g10>h10"]


def test_stop_rule_applies_in_bushes():
    assert "ends a move" in create_game("sprinter g8 up", "shadow g10 up", terrain="bushes g9").assert_order_rejected(
        "g8 g9 f9"
    )


def test_starting_in_bushes_grants_no_protection():
    assert create_game("sprinter g9 up", "shadow g10 up", terrain="bushes g9").play_blue("stay g9").tag_offers == [
        "g10>g9"
    ]


def test_jailbreak_landing_in_bushes_grants_no_protection():
    driver = create_game("sprinter g10 up, anchor jailed", "jail g11", terrain="bushes c1").play_blue(
        "g10 g11 home c1 d1"
    )
    assert list_protected_hexes(driver) == []


def test_decoy_gets_bush_protection():
    assert create_game("decoy g4", terrain="bushes g5").play_blue("g4 g5; end").get_view("red").pieces["g5"].leaf


@pytest.mark.parametrize("swap", ["", "swap"])
def test_split_into_bushes_protects_either_block(swap):
    assert list_protected_hexes(
        create_game("sprinter g4 up, supply 1", terrain="bushes g5").play_blue(f"stay g4 split g5 {swap}")
    ) == ["g5"]


def test_shell_game_leaves_protection_on_hex():
    assert list_protected_hexes(
        create_game("sprinter g4, decoy g6", terrain="bushes g5").play_blue("g4 g5; shell g5 g6")
    ) == ["g5"]
