import random

import pytest
from msgspec.structs import replace

from engine.ai.simulation import SimulatedGame, SimulationConfig
from engine.core.sides import Side
from engine.games.scramble.terrain import Terrain
from engine.games.scramble.view import Hand, Piece, Scramble
from engine.summer.campers import Role
from renders.registry import render_board
from tests.renders.test_camp_pictures import assert_fits_discord
from tests.support import scramble_driver

BLUE, RED = Side


def test_simulated_game_images_fit_discord():
    game = SimulatedGame(SimulationConfig("scramble", ("hard", "easy"), "pictures", {}, 20), 0)
    for order_index in range(70):
        seat = game.match.awaited_seats[0]
        view = game.match.get_view(seat)
        if order_index % 14 == 0:
            assert_fits_discord(render_board("scramble", view, f"run {view.list_pieces(view.side)[0].at}"))
        game.submit_order(seat, game.choose_order(seat))


@pytest.mark.parametrize(("columns", "rows"), [(3, 2), (26, 26)])
def test_extreme_map_sizes_fit_discord(columns, rows):
    rng = random.Random(0)
    inner_rows = ["".join(rng.choices(list(Terrain), [20, *[1] * 8], k=columns)) for _ in range(rows - 2)]
    position = {
        "blue": {"captain": "c1", "flag": "a1", "jail": "b1"},
        "red": {"captain": f"c{rows}", "flag": f"a{rows}", "jail": f"b{rows}"},
    }
    map_table = {"rows": "\n".join(["." * columns, *inner_rows, "." * columns])}
    assert_fits_discord(
        render_board(
            "scramble",
            scramble_driver.GameDriver(scramble_driver.Record("scramble", map=map_table, position=position)).get_view(
                "blue"
            ),
        )
    )


def generate_view_variants(view):
    def add_piece(side, **attributes):
        return replace(view, pieces=view.pieces | {"j5": Piece(side, "j5", **attributes)})

    yield from (
        view,
        add_piece(RED),
        add_piece(RED, is_remembered_camper=True),
        add_piece(RED, is_remembered_camper=True, remembered_role=Role.ANCHOR),
        add_piece(RED, up=True),
        add_piece(RED, up=True, remembered_role=Role.ANCHOR),
        add_piece(RED, up=True, role=Role.ANCHOR, identified=True),
    )
    yield add_piece(BLUE, up=True, role=Role.ANCHOR)
    for badge in ("identified", "watch", "winded", "whistled", "moved"):
        yield add_piece(BLUE, up=True, role=Role.ANCHOR, **{badge: True})
    for side, hand in (
        (BLUE, Hand(3, (0, 2, 3), ())),
        (BLUE, Hand(3, (0, 2, 4), (1,))),
        (RED, Hand(3, (), (1,))),
        (RED, Hand(2, (), ())),
    ):
        yield replace(view, hands=view.hands | {side: hand})
    yield from (
        replace(view, sealed=2),
        replace(view, head_start=True),
        replace(view, scramble=Scramble("a1", "b1", 2, 2, True)),
    )


def test_every_view_field_changes_image():
    pictures = [
        render_board("scramble", view).png
        for view in generate_view_variants(scramble_driver.create_game().get_view("blue"))
    ]
    assert len(set(pictures)) == len(pictures)


def test_visibility_marks_and_sight_lines_change_image(monkeypatch):
    view = scramble_driver.create_game("decoy e5", "anchor a5 revealed").get_view("blue")
    pictures = {render_board("scramble", view, page).png for page in ("", "e5", "why e5", "why c5")}
    for kind in (1, 2):
        monkeypatch.setattr("renders.games.scramble.board.get_visibility", lambda *_, kind=kind: kind)
        pictures.add(render_board("scramble", view, "e5").png)
    assert len(pictures) == 6


def test_omniscient_view_renders_both_hands():
    view = scramble_driver.create_game().get_view("everything")
    others = [replace(view, hands=view.hands | {side: Hand(3, (4, 4, 4), ())}) for side in Side]
    assert len({render_board("scramble", each).png for each in (view, *others)}) == 3
