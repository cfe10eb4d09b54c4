"""The search counts discs, so to it a certain loss by one looks better than an estimate of minus two.

That matters where the empty squares go to nobody, as in Duo-Othello: a game can end in a few moves by a disc or two.
"""

from __future__ import annotations

from collections.abc import Iterable

from game.board_manager import Position
from game.engine.analysis import Line
from game.engine.core import Core
from game.rules.variant import Variant
from game.tile import BLACK, PASS, Color

_PLIES_BY_DISCS = {16: 7, 28: 5, 108: 3}  # how far to look after a move, by the most discs on the board


def early_losses(core: Core, variant: Variant, position: Position, moves: Iterable[int]) -> list[Line]:
    """The moves after which the other side can force a win at once, the slowest loss first."""
    discs = (position.black | position.white).bit_count()
    plies = next((plies for most, plies in _PLIES_BY_DISCS.items() if discs <= most), 0)
    if variant.empties_to_winner or not plies:
        return []
    attack = _Attack(core, variant, position.turn.opponent)
    lines = [attack.line(position, move, plies) for move in moves if attack.wins_within(position.move(move), plies)]
    return sorted(lines, key=lambda line: (-len(line.moves), -line.value))


class _Attack:
    def __init__(self, core: Core, variant: Variant, attacker: Color) -> None:
        self._core, self._variant, self._attacker = core, variant, attacker
        wins_ties = variant.ties_by_clock and attacker is BLACK  # as when the clocks are level
        self._enough = (0 if wins_ties else 1) - attacker * variant.black_bonus

    def wins_within(self, position: Position, plies: int) -> bool:
        return self._core.wins_within(position, plies, self._enough, position.turn is self._attacker)

    def line(self, position: Position, move: int, plies: int) -> Line:
        """The attacker hurries, and the defender holds out as long as it can."""
        moves, at = [move], position.move(move)
        while not at.is_over():
            plies -= 1
            needs = {reply: self._plies_needed(at.move(reply), plies) for reply in at.find_selectable_tiles() or [PASS]}
            moves.append((min if at.turn is self._attacker else max)(needs, key=needs.__getitem__))
            at = at.move(moves[-1])
        return Line(tuple(moves), position.turn * self._variant.margin(*at.count_pieces()), loses_early=True)

    def _plies_needed(self, position: Position, most: int) -> int:
        return next((plies for plies in range(most + 1) if self.wins_within(position, plies)), most + 1)
