"""A test driver for Mission games, on an all-field map unless `terrain` is given."""

from string import ascii_lowercase

import pytest

from engine.core.errors import UserError
from engine.core.hexes import get_coordinates
from engine.games.mission.ruleset import MISSION
from engine.games.mission.terrain import Terrain
from engine.records.replay import Replay
from engine.records.toml_format import Record

LANDMARKS = "flag i2 i22, base p2 b22, jail c3 c4 d4 n20 o20 p21"


def build_map(terrain=""):
    """Return a map with the default shape and landmarks, and only `terrain`, such as `forest h5 h6, river k9`."""
    rows = [["x" if row == "a" and column % 2 else "." for column in range(1, 24)] for row in ascii_lowercase[:17]]
    for part in filter(None, f"{LANDMARKS},{terrain}".split(",")):
        kind, *hexes = part.split()
        for row, column in map(get_coordinates, hexes):
            rows[row][column - 1] = Terrain[kind.upper()].value
    return {"rows": "\n".join(map("".join, rows))}


class GameDriver(Replay):
    def __init__(self, terrain="", options=None, **position):
        super().__init__(
            Record("mission", rules_version=MISSION.version, map=build_map(terrain), options=options, position=position)
        )

    def play_lines(self, *lines):
        for line in lines:
            self.apply_line(line)
        return self

    def advance_to_seat(self, seat):
        """End turns, starting with the current one, until `seat` is active or the game ends."""
        self.apply_line(f"{self.active_seat}: end")
        while not self.match.outcome and self.active_seat != seat:
            self.apply_line(f"{self.active_seat}: end")
        return self

    def assert_order_rejected(self, line):
        with pytest.raises(UserError) as error_info:
            self.apply_line(line)
        return str(error_info.value)

    def get_view(self, viewer="everything"):
        return self.match.get_view(viewer)

    def list_payloads(self, viewer):
        return [event.payload for event in self.events if event.is_visible_to(viewer)]

    def get_event_text(self, viewer):
        return "\n".join(self.list_event_texts(viewer))

    @property
    def active_seat(self):
        return self.get_view().active_seat

    def __getitem__(self, seat):
        return self.get_view().runners[seat]
