"""Flat-topped hexes: the shared grid, transposed."""

from engine.core.hexes import Hex
from renders.core.hexgrid import Grid, build_hexagon
from renders.core.pen import Point
from renders.core.sprites import Pixel


def build_flat_hexagon(height: float = 100) -> list[Point]:
    return [corner * 1j for corner in build_hexagon(height)]


class FlatGrid(Grid):
    """The x and y axes are swapped, so `columns` counts lettered rows and `size` is a hex's height."""

    def get_pixel(self, location: Hex, offset: Point = 0) -> Pixel:
        y, x = super().get_pixel(location, complex(offset.imag, offset.real))
        return x, y

    def get_corners(self, location: Hex) -> list[Pixel]:
        return [(x, y) for y, x in Grid(*self).get_corners(location)]
