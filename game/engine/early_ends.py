"""Games that end within a few moves, which the search would get wrong.

It counts discs, so to it a certain loss by one looks better than an estimate of minus two. That matters where the empty
squares go to nobody, as in Duo-Othello. And a side that has few discs looks well placed, so its cuts miss wipe-outs.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from game.board_manager import Position
from game.engine.analysis import Line
from game.engine.core import Core
from game.rules.variant import Variant
from game.tile import BLACK, PASS, Color

_PLIES_BY_DISCS = {16: 7, 28: 5, 108: 3}  # how far to look after a move, by the most discs on the board
_PLIES_WITHIN_A_LINE = 3  # every move of every line is looked at, so further would slow an analysis down


def early_losses(core: Core, variant: Variant, position: Position, moves: Iterable[int]) -> list[Line]:
    """The moves after which the other side can force a win at once, the slowest loss first."""
    lines = _won_by(position.turn.opponent, core, variant, position, moves, _plies_to_look(position))
    return [replace(line, loses_early=True) for line in sorted(lines, key=lambda at: (-len(at.moves), -at.value))]


def early_wins(core: Core, variant: Variant, position: Position, moves: Iterable[int]) -> list[Line]:
    """The moves that force a win at once, the quickest first."""
    lines = _won_by(position.turn, core, variant, position, moves, _plies_to_look(position) - 1)
    return [replace(line, wins_early=True) for line in sorted(lines, key=lambda at: (len(at.moves), -at.value))]


def before_any_early_loss(core: Core, variant: Variant, position: Position, line: Line) -> Line:
    """Cut a line short where the search expects a side to give the game away."""
    for ply, move in enumerate(() if variant.empties_to_winner else line.moves):
        plies = min(_PLIES_WITHIN_A_LINE, _plies_to_look(position))
        position = position.move(move)
        if ply and plies and _attack_to_win(core, variant, position.turn).wins_within(position, plies):
            return replace(line, moves=line.moves[:ply])
    return line


def _won_by(
    winner: Color, core: Core, variant: Variant, position: Position, moves: Iterable[int], plies: int
) -> list[Line]:
    if variant.empties_to_winner or plies <= 0:
        return []
    return _attack_to_win(core, variant, winner).lines(position, moves, plies)


def _attack_to_win(core: Core, variant: Variant, winner: Color) -> _Attack:
    wins_ties = variant.ties_by_clock and winner is BLACK  # as when the clocks are level
    return _Attack(core, variant, winner, (0 if wins_ties else 1) - winner * variant.black_bonus)


def wipe_outs(core: Core, variant: Variant, position: Position, moves: list[int], depth: int | None) -> dict[int, Line]:
    """By move, where either side can then force one within `depth`."""
    plies = min(_plies_to_look(position), (depth or variant.size**2) - 1)
    if not variant.empties_to_winner or not plies:
        return {}
    attacks = (_Attack(core, variant, side, _discs(position) + 1) for side in Color)
    lines = (line for attack in attacks for line in attack.lines(position, moves, plies))
    return {line.move: line for line in lines if abs(line.value) == variant.size**2}


def _discs(position: Position) -> int:
    return (position.black | position.white).bit_count()


def _plies_to_look(position: Position) -> int:
    return next((plies for most, plies in _PLIES_BY_DISCS.items() if _discs(position) <= most), 0)


class _Attack:
    def __init__(self, core: Core, variant: Variant, attacker: Color, enough: int) -> None:
        """It succeeds if the game ends with the attacker `enough` discs ahead."""
        self._core, self._variant, self._attacker, self._enough = core, variant, attacker, enough

    def lines(self, position: Position, moves: Iterable[int], plies: int) -> list[Line]:
        return [self._line(position, move, plies) for move in moves if self.wins_within(position.move(move), plies)]

    def wins_within(self, position: Position, plies: int) -> bool:
        return self._core.wins_within(position, plies, self._enough, position.turn is self._attacker)

    def _line(self, position: Position, move: int, plies: int) -> Line:
        """The attacker hurries, and the defender holds out as long as it can."""
        moves = [move]
        at = position.move(move)
        while not at.is_over():
            plies -= 1
            needs = {reply: self._plies_needed(at.move(reply), plies) for reply in at.find_selectable_tiles() or [PASS]}
            moves.append((min if at.turn is self._attacker else max)(needs, key=needs.__getitem__))
            at = at.move(moves[-1])
        return Line(tuple(moves), position.turn * self._variant.margin(*at.count_pieces()))

    def _plies_needed(self, position: Position, most: int) -> int:
        return next((plies for plies in range(most + 1) if self.wins_within(position, plies)), most + 1)
