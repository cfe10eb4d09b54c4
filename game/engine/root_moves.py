"""Which of a position's moves need a search, and how the others take their places among its lines."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from game.board_manager import Position
from game.engine.analysis import Line
from game.engine.core import Core
from game.engine.early_ends import before_any_early_loss, early_losses, early_wins
from game.rules.geometry import transformed_move
from game.rules.variant import Variant

Symmetry = tuple[int, ...]


class RootMoves:
    """A move that wins or loses early needs no search. Nor does the mirror image of another, and so the two agree."""

    def __init__(self, core: Core, variant: Variant, position: Position, moves: list[int]) -> None:
        self._core, self._variant, self._position = core, variant, position
        self._won = early_wins(core, variant, position, moves)
        self._lost = early_losses(core, variant, position, moves)
        if len(self._lost) == len(moves):  # one of them has to be played
            self._lost = []
        decided = {line.move for line in (*self._won, *self._lost)}
        self._images = _mirror_images(position, [move for move in moves if move not in decided])
        self.searched = list(self._images) or [self._won[0].move]

    def searched_for(self, moves: Collection[int]) -> list[int]:
        return [move for move, images in self._images.items() if move in moves or any(at in moves for at in images)]

    def ranked(self, found: Iterable[Line], width: int, also: Collection[int]) -> tuple[Line, ...]:
        """`found` has the lines of searched moves, best first."""
        lines = [*self._won, *(image for line in found for image in self._with_images(line)), *self._lost]
        return tuple(line for rank, line in enumerate(lines) if rank < width or line.move in also)

    def _with_images(self, line: Line) -> list[Line]:
        if line.move not in self._images:
            return []
        line = before_any_early_loss(self._core, self._variant, self._position, line)
        return [line, *(_turned(line, symmetry) for symmetry in self._images[line.move].values())]


def _mirror_images(position: Position, moves: list[int]) -> dict[int, dict[int, Symmetry]]:
    """For the first of each set of alike moves: the others, and what turns it into each."""
    symmetries = position.own_symmetries()
    images: dict[int, dict[int, Symmetry]] = {}
    for move in moves:
        if not any(move in others for others in images.values()):
            alike = {transformed_move(move, way): way for way in symmetries}
            images[move] = {image: way for image, way in alike.items() if image != move and image in moves}
    return images


def _turned(line: Line, symmetry: Symmetry) -> Line:
    return replace(line, moves=tuple(transformed_move(move, symmetry) for move in line.moves))
