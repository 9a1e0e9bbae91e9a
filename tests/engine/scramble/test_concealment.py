import pytest

from tests.support.scramble_driver import create_game


@pytest.mark.parametrize("orders", ["c5 d5 hide", "c5 d5; go dark", "stay c5; undo; c5 d5; hide"])
def test_hide_clears_identification(orders):
    driver = create_game("anchor c5 up").play_blue(f"{orders}; end")
    assert (driver["d5"], driver.get_piece("d5", "red").role) == ("blue anchor", None)
    assert driver.play_red("end").play_blue("run d5")["d5"] == "blue anchor revealed"


def test_next_order_ends_hide_opportunity():
    driver = create_game("anchor c5 up, decoy g5").play_blue("c5 d5; g5 g4")
    assert "already hidden" in driver.assert_order_rejected("hide")


def test_hide_is_rejected_when_seen_by_revealed_enemy():
    driver = create_game("ranger c5 up", "anchor g5 up")
    assert "would be seen" in driver.assert_order_rejected("c5 d5 hide")
    assert "can see d5" in driver.play_blue("c5 d5").assert_order_rejected("hide")


@pytest.mark.parametrize(("enemy", "expected"), [("trickster", "blue ranger"), ("tracker", "blue ranger up")])
def test_hide_depending_on_secret_cannot_be_undone(enemy, expected):
    driver = create_game("ranger c5 up", f"{enemy} h5 revealed").play_blue("c5 d5 hide")
    assert driver["d5"] == expected
    assert not driver.match.get_undoable_order("blue")


@pytest.mark.parametrize(("origin", "can_hide"), [("a5", False), ("b5", True)])
def test_running_prevents_hide_within_hearing_range(origin, can_hide):
    driver = create_game(f"ranger {origin} up", "decoy g5").play_blue(f"{origin} d5")
    assert ("hide" in driver.list_offered_orders()) is can_hide


@pytest.mark.parametrize(("location", "terrain"), [("h5", ""), ("g5", "forest f5")])
def test_running_allows_hide_out_of_range_or_without_clear_line(location, terrain):
    assert (
        create_game("ranger a5 up", f"decoy {location}", terrain=terrain).play_blue("a5 d5 hide")["d5"] == "blue ranger"
    )


def test_quiet_feet_allows_three_hexes_and_identifies_shadow():
    driver = create_game("shadow a5", "decoy g5", terrain="field g5").play_blue("run a5 d5 hide; end")
    assert driver["d5"] == "blue shadow"
    assert "Quiet Feet" in driver.get_event_text("red")
    assert "Shadow" not in create_game("shadow a5").play_blue("run a5 d5 hide; end").get_event_text("red")


def test_four_hexes_count_as_running_for_shadow():
    driver = create_game("shadow a5 up, captain a3 up", "decoy h5", terrain="field h5").play_blue("whistle a5; a5 e5")
    assert "After running" in driver.assert_order_rejected("hide")


def test_carrier_and_escort_cannot_hide():
    assert "holding a flag" in create_game("ranger g9 up flag").assert_order_rejected("g9 g8 hide")
    assert "escorting" in create_game("ranger f5 up", "shadow g5 up").play_blue("tag f5 g5").play_cards(
        4, 0
    ).assert_order_rejected("hide")


@pytest.mark.parametrize("terrain", ["field", "brush", "forest", "boulders"])
@pytest.mark.parametrize(("swap", "blocks"), [("", ("anchor", "decoy")), ("swap", ("decoy", "anchor"))])
def test_split_is_legal_in_cover(terrain, swap, blocks):
    driver = create_game("anchor c5 up, supply 1", terrain=f"{terrain} d5").play_blue(f"c5 d5 split e5 {swap}")
    assert (driver["d5"], driver["e5"], driver.get_supply("blue")) == (*(f"blue {block}" for block in blocks), 0)
    assert all("has had its activation" in driver.assert_order_rejected(f"{location} e4") for location in ("d5", "e5"))


@pytest.mark.parametrize("terrain", ["meadow", "stream"])
def test_split_without_cover_requires_and_identifies_trickster(terrain):
    assert "Split needs Field" in create_game("anchor c5, supply 1", terrain=f"{terrain} c5").assert_order_rejected(
        "run c5 split d5"
    )
    driver = create_game("trickster c5, supply 1", terrain=f"{terrain} c5").play_blue("run c5 split d5; end")
    assert "Hoodie on a Stick" in driver.get_event_text("red")


def test_split_requires_spare_decoy_and_adjacent_hex():
    assert "supply is empty" in create_game("trickster c5").assert_order_rejected("run c5 split d5")
    assert "does not touch" in create_game("trickster c5, supply 1").assert_order_rejected("run c5 split e5")


def test_split_triggers_spotting():
    driver = create_game("trickster c5 up, supply 1", "anchor g5 up").play_blue("stay c5 split d5")
    assert (driver["c5"], driver["d5"], driver.get_supply("blue")) == ("blue trickster", None, 1)


@pytest.mark.parametrize(("modifier", "expected_role"), [("", "decoy"), ("fake", "anchor")])
def test_shell_game_swaps_or_fakes_once_per_turn(modifier, expected_role):
    driver = create_game("anchor c5, decoy e5").play_blue(f"shell c5 e5 {modifier}")
    assert driver["c5"] == f"blue {expected_role}"
    assert "already" in driver.assert_order_rejected("shell c5 e5")


def test_shell_game_requires_unseen_hidden_blocks_within_two_hexes():
    assert "within 2" in create_game("anchor c5, decoy f5").assert_order_rejected("shell c5 f5")
    assert "hidden blocks" in create_game("anchor c5 revealed, decoy d5").assert_order_rejected("shell c5 d5")
    assert "in sight" in create_game("anchor c5, decoy e5", "ranger g5 up").assert_order_rejected("shell c5 e5")


def test_shell_game_triggers_spotting():
    assert create_game("shadow d5, decoy c5", "anchor g5 up").play_blue("shell c5 d5")["d5"] is None


def test_move_revealing_nothing_can_be_undone():
    assert create_game("anchor c5", "ranger h5 up").play_blue("run c5 b5; undo")["c5"] == "blue anchor"


@pytest.mark.parametrize(
    ("blue", "red", "order"),
    [("ranger c5", "trickster h5 revealed", "c5 d5"), ("anchor c5", "shadow g5", "run c5 d5")],
    ids=["not being seen", "not seeing"],
)
def test_move_testing_secret_cannot_be_undone_without_spotting(blue, red, order):
    driver = create_game(blue, red).play_blue(order)
    assert "Spotted" not in driver.get_event_text()
    assert "nothing to undo" in driver.assert_order_rejected("undo")
