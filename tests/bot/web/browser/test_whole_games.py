"""Each game, from its setup to its end, by taps at a phone's viewport size. The other seats only pass."""

import re

import pytest
from playwright.async_api import expect

from bot.models.snapshot import load_match
from bot.store.queries import Store
from engine.core.sides import Side
from engine.summer.campers import Role
from engine.summer.distances import compute_costs_to, compute_costs_to_home

MAX_ORDER_COUNT = 200
PASSIVE_ORDERS = {"ready": "ready", "pass": "pass", "end": "end", "show end": "end", "hold lock": "hold lock"}


@pytest.fixture
def load_game_match(monkeypatch):
    """Returns a function that reads a game's full state from the server's store."""
    stores, open_store = [], Store.open

    async def record_store(*arguments, **options):
        stores.append(await open_store(*arguments, **options))
        return stores[-1]

    async def load_game_match(game_id):
        return load_match(await stores[-1].get_game(game_id))

    monkeypatch.setattr(Store, "open", record_store)
    return load_game_match


def list_choices(state):
    return [choice for row in state["rows"] for choice in row["choices"]]


async def play_game(board, take_step):
    """Calls `take_step(state)` whenever the page's seat is the only one awaited, and returns the result text."""
    for _ in range(MAX_ORDER_COUNT):
        state = await board.fetch_board()
        if not state["game"]["open"]:
            await board.wait_for_board()
            await board.assert_fits_viewport()
            await expect(board.find_button("^Rematch")).to_be_visible()
            return await board.page.locator(".question").inner_text()
        other_seats = [
            seat["name"] for seat in state["game"]["seats"] if seat["awaited"] and seat["name"] != board.seat
        ]
        if other_seats:
            choices = list_choices(await board.fetch_board(other_seats[0]))
            order = next(PASSIVE_ORDERS[choice["text"]] for choice in choices if choice["text"] in PASSIVE_ORDERS)
            await board.post_order(other_seats[0], order)
            continue
        await board.wait_for_board()
        await board.assert_fits_viewport()
        if any(choice["text"] == "ready" for choice in list_choices(state)):
            await board.submit_button("Ready$")
        else:
            await take_step(state)
    pytest.fail(f"the game is still open after these orders: {board.sent_orders}")


async def end_turn(board):
    await board.submit_button("^End turn")
    if await board.find_button("^Yes, do it").count():
        await board.submit_button("^Yes, do it")


@pytest.mark.parametrize("rules", ["camp", "scramble"])
async def test_captain_brings_the_flag_home(load_game_match, board, rules):
    async def take_step(state):
        match = await load_game_match(board.game_id)
        view = match.get_view("blue")
        captain = next(piece for piece in view.list_pieces(Side.BLUE) if piece.role is Role.CAPTAIN)
        enemy_view = match.get_view("red")
        flag = next((location for location, marker in enemy_view.markers.items() if "flag" in marker.label), None)
        costs = (
            compute_costs_to_home(view.board, Side.BLUE)
            if captain.carrying
            else compute_costs_to(view.board, flag, congested=frozenset(view.pieces) - {captain.at})
        )
        verbs = ("pickup", "run") if not captain.up else ("pickup", "move")
        actions = [
            action
            for action in state["actions"]
            if action["targets"][0] == captain.at
            and action["order"].startswith(verbs)
            and "step" not in action["order"]
        ]
        if not actions:
            await end_turn(board)
            return
        await board.submit_action(
            min(actions, key=lambda action: (not action["order"].startswith("pickup"), costs[action["targets"][-1]]))
        )

    await board.open_game(rules, "blue")
    assert re.search("Blue wins.*flag", await play_game(board, take_step))


async def test_mission_runner_brings_the_flag_home(load_game_match, board):
    async def take_step(state):
        view = (await load_game_match(board.game_id)).get_view("r1")
        goal = view.board.get_flag_hex(Side.RED if view.own_runner.carrying else Side.BLUE)
        if view.origin == goal:
            await end_turn(board)
            return
        destination = view.compute_routes(view.origin)[goal][: view.available_moves][-1]
        await board.submit_action(next(action for action in state["actions"] if action["targets"][-1] == destination))

    await board.open_game("mission", "r1", team_size=2)
    assert re.search("Red wins.*flag", await play_game(board, take_step))


async def test_jungle_player_raids_until_the_game_ends(load_game_match, board):
    async def take_step(state):
        match = await load_game_match(board.game_id)
        view = match.get_view("b1")
        goal = view.arena.get_base_zone(Side.BLUE) if view.is_carrier(view.me) else match.get_view("r1").own_flag.zone
        if view.me.zone == goal:
            actions = {action["order"].split()[0]: action for action in state["actions"]}
            await board.submit_action(actions.get("grab") or actions.get("retrieve") or actions["spot"])
            return
        moves = [action for action in state["actions"] if action["order"].startswith("move")]
        await board.submit_action(min(moves, key=lambda action: abs(int(action["targets"][0]) - goal)))

    await board.open_game("jungle", "b1", team_size=1)
    assert "🏁" in await play_game(board, take_step)

    await board.tap_button("^Reveal the secrets")
    await expect(board.page.get_by_label("Seen by")).to_have_value("everything")
    await board.page.go_back()
    await board.tap_button("^Rematch")
    await expect(board.page.get_by_role("heading", name="Game #2")).to_be_visible()
