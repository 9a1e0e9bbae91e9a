import pytest

from engine.core.hexes import get_hexes_within
from engine.games.camp.presentation import menus
from engine.games.camp.ruleset import CAMP
from tests.support.camp_driver import create_game, create_setup_game
from tests.support.discord_layout import assert_menu_fits
from tests.support.random_games import collect_menus


def get_choices(menu):
    return {choice.label: choice for row in menu.rows for choice in row.choices}


def select_choices(driver, *labels, seat="blue"):
    """Open a page with each label but the last, which gives an order."""
    page = ""
    for label in labels:
        choice = get_choices(driver.build_menu(seat, page))[label]
        assert choice.opens == (label != labels[-1])
        page = choice.text
    return driver.submit_orders(seat, page)


def test_plain_turn_takes_three_selections_from_first_pages():
    driver = create_game("sprinter g4, lookout c4, decoy e4 i4 k4")
    for label in ("Sprinter g4 → g6 · farthest forward", "Decoy k4 → k5", "End turn"):
        select_choices(driver, label)
    assert (driver["g6"], driver["k5"], driver.prompt_topics) == ("blue sprinter", "blue decoy", {"red": "turn"})


def list_move_labels(driver, block_label, seat="blue"):
    labels = get_choices(driver.build_menu(seat))
    return [label.removeprefix(f"{block_label} → ") for label in labels if label.startswith(f"{block_label} → ")]


def test_first_page_leads_with_named_destinations():
    driver = create_game("sprinter g8 up, anchor jailed", "flag e10, tent i10, jail g11", terrain="bushes g6")
    assert list_move_labels(driver, "Sprinter g8")[:5] == [
        "g11 · Red's jail",
        "e10 · Red's camp marker",
        "i10 · Red's camp marker",
        "g12 · farthest forward",
        "g6 · cover",
    ]


def test_forward_is_towards_row_one_for_red():
    assert list_move_labels(create_game(red="decoy g10", turn="red"), "Decoy g10", "red")[0] == "g8 · farthest forward"


def test_first_page_leads_with_tag_range_for_defender():
    driver = create_game("shadow g5 up", "sprinter g2 up")
    label = list_move_labels(driver, "Shadow g5")[0]
    assert label.endswith("tag range")
    assert select_choices(driver, f"Shadow g5 → {label}").prompt_topics == {"blue": "tag"}


def test_first_page_leads_with_winning_move_for_carrier():
    driver = create_game("sprinter g9 up flag")
    label = list_move_labels(driver, "Sprinter g9")[0]
    assert label == "g7 · wins the game"
    assert select_choices(driver, f"Sprinter g9 → {label}").match.outcome.winner == "blue"


def test_first_page_marks_move_that_breaks_cover():
    choice = get_choices(create_game("sprinter g7", "flag g10").build_menu())["Sprinter g7 → g10 · Red's camp marker"]
    assert (choice.text, choice.note) == ("run g7 g10", "3 MP · breaks cover")


@pytest.mark.parametrize(("orders", "page"), [("", ""), ("", "g11"), ("step g11 g10", ""), ("stay e11", "rally g11")])
def test_carrier_prompt_states_hex_limit(orders, page):
    carrier, other = (create_game(f"captain e11 up, sprinter g11 up{suffix}") for suffix in (" flag", ""))
    assert "at most 2 hexes" in carrier.play_blue(orders).build_menu(page=page).text
    assert "at most" not in other.play_blue(orders).build_menu(page=page).text


def test_first_page_fits_limits_with_every_free_action():
    driver = create_game("captain e5 up, tracker g7 up, decoy c4 d4 a4 k4 m4, supply 1", "decoy g10")
    menu = driver.play_blue("stay e5").build_menu()
    assert {"Hide", "Hide and split", "Rally", "Shell Game", "Sniff Out", "Decoy m4"} <= set(get_choices(menu))
    assert_menu_fits(menu)


def test_any_destination_takes_two_selections():
    assert select_choices(create_game("decoy g4"), "Decoy g4", "g6")["g6"] == "blue decoy"


def test_breaking_cover_takes_one_extra_selection():
    assert (
        select_choices(create_game("sprinter g4"), "Sprinter g4", "Break cover (4 MP)", "g8")["g8"]
        == "blue sprinter up"
    )


def test_decoy_is_offered_exactly_hexes_in_reach_and_no_cover_to_break():
    assert set(get_choices(create_game("decoy g4").build_menu(page="g4"))) == {
        *get_hexes_within("g4", 2),
        "Stay here",
        "Step by step",
    }


def test_end_turn_is_primary_when_no_moves_remain():
    driver = create_game("decoy g4 h4")
    assert get_choices(driver.build_menu())["End turn"].style == "plain"
    first = driver.play_blue("g4 g5; h4 h5").build_menu().rows[0].choices[0]
    assert (first.label, first.style) == ("End turn", "lead")


def test_block_that_has_moved_is_no_longer_offered():
    assert "Decoy g5" not in get_choices(create_game("decoy g4").play_blue("g4 g5").build_menu())


def test_free_actions_appear_only_when_they_can_be_used():
    assert [choice.label for choice in create_game().build_menu().rows[-1].choices] == ["End turn"]
    driver = create_game("captain e5 up, tracker g7 up, decoy c4 d4, supply 1", "decoy g10").play_blue("stay e5")
    assert {"Hide", "Hide and split", "Rally", "Shell Game", "Sniff Out"} <= set(get_choices(driver.build_menu()))


def test_visible_destinations_of_hidden_block_have_eye_emoji():
    driver = create_game("decoy g5", "shadow g9")
    assert {label for label, choice in get_choices(driver.build_menu(page="g5")).items() if choice.emoji} == {
        "f7",
        "g7",
        "h7",
    }


def test_block_stays_selected_while_it_has_mp():
    driver = select_choices(create_game("sprinter g2 up"), "Sprinter g2", "Step by step", "g3")
    assert select_choices(select_choices(driver, "g4"), "End move").get_view().moves_left == 1


def test_tag_and_guess_take_one_selection_each():
    driver = select_choices(create_game("sprinter g8 up", "shadow g10 up").play_blue("g8 g9"), "Duck", seat="red")
    assert select_choices(driver, "Duck").prompt_topics == {"blue": "dodge"}


def test_offer_is_selected_before_card_when_several_exist():
    driver = create_game("sprinter g8 up", "shadow g10 up, ranger f10 up").play_blue("g8 g9")
    assert (
        select_choices(driver, "Ranger on f10 after the Sprinter on g9", "Jump", seat="red").get_view().duel.defender
        == "f10"
    )


def test_unprompted_seat_sees_pending_decision():
    menu = create_game().build_menu("red")
    assert (menu.text, menu.rows) == ("Waiting for Blue to play.", ())


def test_stale_or_foreign_page_falls_back_to_root_menu():
    driver = create_game("decoy g4").play_blue("g4 g5")
    assert all(
        driver.build_menu(page=page) == driver.build_menu() for page in ("g4", "g5", "m14", "sniff", "rally a1", "??")
    )


def test_highlight_matches_menu_choices():
    driver = create_game("decoy g4")
    assert menus.get_highlight(driver.get_view("blue"), "g4") == ("g4", get_hexes_within("g4", 2), True)
    assert menus.get_highlight(driver.get_view("blue"), "") is None


def test_largest_turn_menu_fits_limits():
    driver = create_game("captain f7 up, sprinter g7, ranger h7 up, decoy f6 g6 h6 g5 f5, supply 2").play_blue(
        "stay h7"
    )
    for menu in collect_menus(CAMP, driver.get_view("blue")).values():
        assert_menu_fits(menu)


def test_placing_on_largest_map_asks_for_row_first():
    driver = create_setup_game(width=26, height=26)
    location = driver.find_piece("blue", "captain")
    to = next(f"{column}10" for column in "abcdefghijkl" if driver.get_view("blue").is_vacant(f"{column}10"))
    assert_menu_fits(driver.build_menu(page=location))
    assert select_choices(driver, f"Captain on {location}", "Row 10", to)[to] == "blue captain"


def test_text_description_covers_board_state():
    driver = create_game("sprinter g9 up flag, anchor jailed, decoy c4", "shadow k11", terrain="mud d5")
    words = CAMP.describe_view(driver.get_view("blue"))
    for fact in ("Sprinter g9, face-up, carrying", "decoy c4", "hidden block k11", "Anchor (in jail)", "Mud: d5"):
        assert fact in words
