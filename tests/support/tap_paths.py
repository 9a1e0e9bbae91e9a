"""The shortest sequences of taps that submit a view's orders."""

import heapq
from typing import NamedTuple

from engine.ai.levels import list_row_inputs
from engine.core.menus import Picker


class TapPath(NamedTuple):
    tap_count: int
    """1 for a button. A picker takes 1 to open it and 1 for each selection."""
    pages: tuple[str, ...]
    text: str


def iterate_tap_paths(rules, view, should_open=lambda page: True):
    """Yield a path to each offered order, fewest taps first and then in menu order. `should_open` filters pages."""
    queue, visited, index = [(0, 0, (), "", True)], set(), 0
    while queue:
        tap_count, _, pages, text, opens = heapq.heappop(queue)
        if (text, opens) in visited:
            continue
        visited.add((text, opens))
        if not opens:
            yield TapPath(tap_count, pages, text)
        elif not text or should_open(text):
            next_pages = (*pages, text) if text else ()
            for row in rules.build_menu(view, text).rows:
                row_tap_count = 1 + row.picks if isinstance(row, Picker) else 1
                for row_input in list_row_inputs(row):
                    index += 1
                    heapq.heappush(queue, (tap_count + row_tap_count, index, next_pages, *row_input))
