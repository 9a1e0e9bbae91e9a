"""Order notation, menus and text descriptions."""

import re

import pytest

from engine.core.errors import OrderSyntaxError
from engine.core.sides import Side
from engine.games.scramble.campers import STATS, format_signed
from engine.games.scramble.notation import format_order, parse_order
from engine.games.scramble.ruleset import SCRAMBLE
from engine.summer.campers import Role
from tests.support.discord_layout import assert_menu_fits
from tests.support.random_games import collect_menus, list_row_inputs
from tests.support.scramble_driver import create_game, create_setup_game

PAGES = SCRAMBLE.rule_pages


@pytest.mark.parametrize(
    ("order_text", "order"),
    [
        ("C4 → D6.", "move c4 d6"),
        ("break cover c4 to d8", "run c4 d8"),
        ("run tag c4-d5", "tag c4 d5"),
        ("Play card 3", "card 3"),
        ("pick up the flag", "pickup"),
        ("c4 d6 and pick up", "move c4 d6 pickup"),
        ("c4 d6 then go dark", "move c4 d6 hide"),
        ("camp runner c1", "runner c1"),
        ("end turn", "end"),
    ],
)
def test_informal_orders_parse_to_canonical_form(order_text, order):
    assert format_order(parse_order(order_text)) == order


@pytest.mark.parametrize(
    ("order_text", "expected_hint"),
    [("whistel c4", "`whistle c4`"), ("3", "`card 3`"), ("tag d5", "`tag c4 d5`"), ("why e9", "`help`")],
)
def test_syntax_error_suggests_correction(order_text, expected_hint):
    with pytest.raises(OrderSyntaxError, match=expected_hint):
        parse_order(order_text)


CROWDED_GAME = create_game(
    "captain d4 up, sprinter g4 revealed, anchor f5, tracker i5 up, trickster b5 up, decoy c2 d2, supply 1",
    "shadow h5 up, decoy k6",
    terrain="forest k6",
    camp_runner=True,
)


def test_menus_offer_every_order_type():
    drivers = [
        create_setup_game(),
        CROWDED_GAME,
        create_game("trickster b5 up, supply 1").play_blue("stay b5"),
        create_game("ranger g7 up", "flag g8").play_blue("g7 g8"),
    ]
    scramble = create_game("captain f5 up", "shadow g5 up").play_blue("tag f5 g5")
    verbs = {order.split()[0] for driver in (*drivers, scramble) for order in driver.list_offered_orders()}
    verbs |= {order.split()[0] for order in scramble.play_cards(4, 0).advance_round().list_offered_orders()}
    assert verbs == list_documented_verbs()


def test_largest_menus_fit_discord_and_offer_every_hex():
    driver = create_game("sprinter g6 up, captain g4 up", "shadow b6 up").play_blue("whistle g6")
    for game in (driver, CROWDED_GAME, create_setup_game()):
        for menu in collect_menus(SCRAMBLE, game.get_view("blue")).values():
            assert_menu_fits(menu)
            assert all(re.fullmatch("[a-z0-9 ]{1,60}", text) for row in menu.rows for text, _ in list_row_inputs(row))
    assert {"move g6 g12", "move g6 m6", "tag g6 b6"} <= set(driver.list_offered_orders())


def test_description_includes_blocks_cards_and_terrain():
    description = SCRAMBLE.describe_view(
        create_game("ranger c4 revealed", "anchor g9 revealed", terrain="forest d4")
        .play_blue("stay c4")
        .get_view("blue")
    )
    for part in (
        "Ranger c4, revealed, On Watch, acted",
        "camper g9, revealed",
        "hidden block m12",
        "Blue holds 0 2 4",
        "Red holds 3 cards",
    ):
        assert part in description
    assert "Forest (3 MP, cover −2, blocks sight): d4." in description


def list_documented_verbs():
    samples = set(re.findall(r"`([^`]+)`", PAGES["Orders"])) - {"undo", "board", "log", "draw", "resign", ";", "why e9"}
    return {format_order(parse_order(sample)).split()[0] for sample in samples}


@pytest.mark.parametrize("role", Role)
def test_campers_page_matches_stats(role):
    stats = STATS[role]
    numbers = f"{stats.agility}, {stats.mp}, {format_signed(stats.exposure)}, {stats.eyes}"
    assert f"({', '.join(map(role.get_camper_name, Side))}): {numbers}. *{stats.ability}:*" in PAGES["Campers"]


def test_orders_accept_role_as_origin():
    driver = create_game("sprinter c5 up", "anchor e5 up").play_blue("captain a2; tag sprinter e5")
    assert driver["a2"] == "blue captain"
    assert driver.get_view().scramble.raider == "e5"
