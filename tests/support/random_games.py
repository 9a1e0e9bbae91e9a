"""Random play of any rule set, using only its menus."""

from engine.ai import levels
from engine.ai.levels import list_row_inputs
from engine.core.match import Match
from engine.core.randomness import KeyedRandom, RandomStream


def collect_menus(rules, view):
    """Return every menu reachable from the first page, by page name."""
    menus, queue = {}, [""]
    for page in queue:
        if page not in menus:
            menus[page] = rules.build_menu(view, page)
            queue += [text for row in menus[page].rows for text, opens in list_row_inputs(row) if opens]
    return menus


def list_offered_orders(rules, view):
    """Return every order that the menus can submit."""
    rows = [row for menu in collect_menus(rules, view).values() for row in menu.rows]
    return sorted({text for row in rows for text, opens in list_row_inputs(row) if not opens})


def choose_random_order(rules, view, rng):
    return levels.choose_random_order(rules, view, RandomStream(rng.randbytes(16)))


def play_random_game(rules, seed, rng, max_orders, scenario=None):
    """Yield the match before each order, with the seat and the order about to be played."""
    match, _ = Match.start_game(rules, scenario or {}, KeyedRandom(seed))
    for _ in range(max_orders):
        if match.outcome:
            return
        seat = rng.choice([seat for seat in match.seats if match.get_status(seat).prompt])
        undo = match.get_undoable_order(seat) and rng.random() < 0.05
        order = "undo" if undo else choose_random_order(rules, match.get_view(seat), rng)
        yield match, seat, order
        match.submit_order(seat, order)
