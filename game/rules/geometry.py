"""The shape of a board of one size: its masks, rays and symmetries."""

from functools import cache, cached_property
from itertools import product

from game.tile import PASS, Tile, mask_of, squares_in

DIRECTIONS = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)


class Geometry:
    """Tables for one board size. Get it from `geometry(size)`, which builds each only once."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.area = size * size
        self.full = (1 << self.area) - 1
        last = size - 1
        tiles = [Tile.at(square, size) for square in range(self.area)]
        self._left_column = mask_of(range(0, self.area, size))
        self._right_column = self._left_column << last
        self.inner_columns = self.full & ~self._left_column & ~self._right_column
        self.edges = mask_of(tile.square(size) for tile in tiles if {0, last} & set(tile))
        self.corner_squares = (0, last, last * size, self.area - 1)
        self.corners = mask_of(self.corner_squares)
        # The X-square touches a corner diagonally; the C-squares touch it along the edges.
        self.x_square = {c: self.neighbours(1 << c) & ~self.edges for c in self.corner_squares}
        self.c_squares = {c: self.neighbours(1 << c) & self.edges for c in self.corner_squares}

        rays = [[self.ray(square, way) for way in DIRECTIONS] for square in range(self.area)]
        usable = [[ray for ray in found if ray.bit_count() > 1] for found in rays]
        self.rising_rays = [tuple(ray for ray in usable[at] if ray >> at) for at in range(self.area)]
        self.falling_rays = [tuple(ray for ray in usable[at] if not ray >> at) for at in range(self.area)]

        # Each symmetry maps a square to its image; the first is the identity.
        ways = product((False, True), repeat=3)  # transposed, flipped, mirrored
        self.symmetries = tuple(tuple(_image(tile, last, *way).square(size) for tile in tiles) for way in ways)

    def ray(self, square: int, direction: tuple[int, int]) -> int:
        """The squares beyond `square` in one direction."""
        row, column = Tile.at(square, self.size)
        steps = (Tile(row + n * direction[0], column + n * direction[1]) for n in range(1, self.size))
        return mask_of(tile.square(self.size) for tile in steps if tile.is_on_board(self.size))

    def least_image(self, first: int, second: int) -> tuple[int, int]:
        """Two masks under the one symmetry that makes the pair least, which stands for all eight."""
        return min(zip(self._images(first), self._images(second), strict=True))

    def _images(self, mask: int) -> list[int]:
        """The mask under each symmetry."""
        rows = mask.to_bytes(len(self._byte_images), "little")
        together = sum(map(list.__getitem__, self._byte_images, rows))
        return [together >> way * self.area & self.full for way in range(len(self.symmetries))]

    @cached_property
    def _byte_images(self) -> list[list[int]]:
        """For each byte of a mask and each value of it, all its images side by side in one number."""
        tables = []
        for first in range(0, self.area, 8):
            table = [0]
            for square in range(first, min(first + 8, self.area)):
                images = sum(1 << way * self.area + symmetry[square] for way, symmetry in enumerate(self.symmetries))
                table += [earlier | images for earlier in table]
            tables.append(table)
        return tables

    def neighbours(self, mask: int) -> int:
        """The squares that touch a square of `mask`."""
        sideways = (mask & ~self._right_column) << 1 | (mask & ~self._left_column) >> 1
        band = mask | sideways
        return (sideways | band << self.size | band >> self.size) & self.full


def _image(tile: Tile, last: int, transpose: bool, flip: bool, mirror: bool) -> Tile:
    row, column = (tile.column, tile.row) if transpose else tile
    return Tile(last - row if flip else row, last - column if mirror else column)


def transformed(mask: int, symmetry: tuple[int, ...]) -> int:
    return sum(1 << symmetry[square] for square in squares_in(mask))


def is_symmetric(mask: int, symmetry: tuple[int, ...]) -> bool:
    return all(mask >> symmetry[square] & 1 for square in squares_in(mask))


def transformed_move(move: int, symmetry: tuple[int, ...]) -> int:
    return move if move == PASS else symmetry[move]


@cache
def geometry(size: int) -> Geometry:
    return Geometry(size)
