"""Shows a Picture on the tiles, and animates the difference from the one before."""

import math
from collections import defaultdict
from collections.abc import Callable

from panda3d.core import Point3
from ursina import Entity

from game.board_manager import Position
from game.gameplay.picture import Ink, Mark, Offset, Picture, Shape
from game.scene.board import piece
from game.scene.board.board_model import BOARD_SIDE, BoardModel
from game.scene.board.disc_count import DiscCount
from game.scene.board.prefabs import TilePrefabs
from game.scene.board.trays import DISC_SCALE, Tray
from game.scene.ui.theme import Theme
from game.tile import Color, Tile, squares_in
from game.tile_behaviour import Preview, TileBehaviour

_RIPPLE_SECONDS = 0.065  # between one ring of flips and the next
MOVE_SECONDS = piece.DROP_SECONDS + piece.FLIP_SECONDS + _RIPPLE_SECONDS
_REFUSAL_SECONDS = 0.7


def seconds_to_settle(size: int) -> float:
    """The longest that a move and its flips can take."""
    return MOVE_SECONDS + _RIPPLE_SECONDS * (size - 4)


class BoardView:
    sound_delays = (piece.DROP_SECONDS, piece.DROP_SECONDS + piece.FLIP_SECONDS)  # until a disc lands, and flips end

    def __init__(self, click: Callable[[int], None]) -> None:
        self.model = BoardModel()
        self.tiles: list[TileBehaviour] = []
        self.trays = {color: Tray(color) for color in Color}
        self.cursor: int | None = None  # the keyboard's square
        self.held: int | None = None  # the square whose move a first tap shows
        self._click = click
        self._prefabs = TilePrefabs()
        self._grids: dict[int, tuple[Entity, list[TileBehaviour]]] = {}  # built once a size
        self._picture: Picture | None = None
        self._count: DiscCount | None = None
        self._hovered: TileBehaviour | None = None
        self._refusal: tuple[int, float] | None = None  # a square, and until when it is crossed

    @property
    def size(self) -> int:
        return math.isqrt(len(self.tiles))

    @property
    def moving(self) -> bool:
        return any(tile.piece.moving for tile in self.tiles)

    def restyle(self, theme: Theme, fine: bool) -> None:
        self.model.restyle(theme, fine)
        self._prefabs.restyle(theme, fine)
        for tray in self.trays.values():
            tray.restyle(theme, fine)
        for _, tiles in self._grids.values():
            for tile in tiles:
                tile.is_stale = True

    def tile_at(self, point: tuple[float, float] | None) -> TileBehaviour | None:
        """The tile under a point on the felt, given in world units."""
        scale = self.size / BOARD_SIDE
        tile = TileBehaviour.tile_at(point[0] * scale, point[1] * scale, self.size) if point else None
        return self.tiles[tile.square(self.size)] if tile else None

    def is_on_a_tray(self, point: tuple[float, float] | None) -> bool:
        return point is not None and any(tray.covers(*point) for tray in self.trays.values())

    def point_at(self, tile: TileBehaviour | None) -> None:
        """Call the tiles' hover handlers, as ursina's mouse would. The cursor, or a first tap, stands for it."""
        tile = next((self.tiles[at] for at in (self.cursor, self.held) if at is not None), tile)
        if tile is not self._hovered:
            if self._hovered is not None:
                self._hovered.on_mouse_exit()
            if tile is not None:
                tile.on_mouse_enter()
            self._hovered = tile

    def set_cursor(self, square: int | None) -> None:
        if square != self.cursor:
            self.cursor = square
            self._set_marks()

    def hold(self, square: int | None) -> None:
        self.held = square
        self._set_marks()

    def refuse(self, square: int, now: float) -> None:
        self._refusal = (square, now + _REFUSAL_SECONDS)
        self._set_marks()

    def show(self, picture: Picture, now: float, animate: bool) -> None:
        if picture == self._picture:
            return
        position = picture.position
        before = self._picture.position if self._picture else None
        if self._count and (picture.counted_from is None or position != before):
            self._count = None
            for tile in self.tiles:
                tile.is_stale |= tile.piece.displace(Offset())
        if picture.counted_from is not None:
            self._count = self._count or DiscCount(position)
        if position.size != self.size:
            self._use_grid(position.size)
            before = None
        self._picture = picture
        if position != before or not picture.playable:
            self.held = None
        if position != before:
            for tray in self.trays.values():
                tray.fill_for(position)
            self._move_pieces(before if animate else None, position, now)
        previews = {}
        if picture.playable and (picture.show_legal or picture.show_flips):
            for square in position.find_selectable_tiles():
                flips = position.find_swappable_pieces(square) if picture.show_flips else []
                previews[square] = Preview(position.turn, [self.tiles[at] for at in flips])
        for tile in self.tiles:
            tile.set_preview(previews.get(tile.square))
        self._set_marks()

    def advance(self, now: float) -> list[Point3]:
        """Move the animations on. Returns the corners of a box round all that has changed, if anything has."""
        if self._refusal and now > self._refusal[1]:
            self._refusal = None
            self._set_marks()
        if self._count and self._picture and self._picture.counted_from is not None:
            for tile in self.tiles:
                tile.is_stale |= tile.piece.displace(self._count.offset(tile.square, now - self._picture.counted_from))
        stale = [tile for tile in self.tiles if tile.is_stale]
        places = [tile.piece.get_pos(tile.parent) for tile in stale]  # a disc may be on its way from a tray
        for tile in stale:
            tile.redraw(now)
        places += [tile.piece.get_pos(tile.parent) for tile in stale]
        return self._box_round(places + [tile.get_pos() for tile in (self.tiles if self._count and stale else stale)])

    def _box_round(self, points: list[Point3]) -> list[Point3]:
        if not points:
            return []
        scale = BOARD_SIDE / self.size
        xs, zs = [point.x for point in points], [point.z for point in points]
        across, along = ((min(places) - piece.REACH, max(places) + piece.REACH) for places in (xs, zs))
        return [Point3(x, y, z) * scale for x in across for y in (0, piece.MAX_HEIGHT) for z in along]

    def _use_grid(self, size: int) -> None:
        self.cursor = self.held = self._refusal = None
        self.point_at(None)
        if size not in self._grids:
            root = Entity(name=f"board {size}", scale=BOARD_SIDE / size)
            places = (Tile.at(square, size) for square in range(size * size))
            self._grids[size] = (root, [TileBehaviour(root, at, size, self._prefabs, self._click) for at in places])
        for other, (root, _) in self._grids.items():
            root.enabled = other == size
        self.tiles = self._grids[size][1]

    def _move_pieces(self, before: Position | None, position: Position, now: float) -> None:
        """With no position to start from, at once."""
        added = list(squares_in(before.empty & ~position.empty)) if before else []
        source = Tile.at(added[0], position.size) if len(added) == 1 else None
        for tile in self.tiles:
            side = position.color_at(tile.square)
            disc = tile.piece
            tile.is_stale |= side is not disc.side or not before
            if not before:
                disc.place(side)
            elif side is not disc.side and source and source != tile.tile:
                delay = piece.DROP_SECONDS * 0.8 + (source.distance(tile.tile) - 1) * _RIPPLE_SECONDS
                outward = math.atan2(source.column - tile.tile.column, source.row - tile.tile.row)
                disc.animate_to(side, now + delay, math.degrees(outward))
            elif side and not disc.side and source:
                disc.fly_in(side, now, self.trays[side].next_slot(tile), DISC_SCALE * self.size / BOARD_SIDE)
            elif side is not disc.side:
                disc.animate_to(side, now)

    def _set_marks(self) -> None:
        if not (picture := self._picture):
            return
        marks = list(picture.marks)
        taken = {tag.square for tag in picture.tags} | {at for at, shape, _ in marks if not shape.lies_on_the_felt}
        if picture.playable and picture.show_legal:
            legal = picture.position.find_selectable_tiles()
            marks += [Mark(at, Shape.DOT, "legal") for at in legal if at not in taken]
        if picture.last_move is not None and picture.last_move not in taken:
            marks.append(Mark(picture.last_move, Shape.DIAMOND, "last_move"))
        marks += [Mark(at, Shape.BRACKETS, "text") for at in {self.cursor, self.held} if at is not None]
        if self._refusal:
            marks.append(Mark(self._refusal[0], Shape.CROSS, "bad"))
        by_square: dict[int, list[tuple[Shape, Ink]]] = defaultdict(list)
        for square, shape, ink in marks:
            by_square[square].append((shape, ink))
        for tile in self.tiles:
            tile.set_marks(by_square[tile.square])
