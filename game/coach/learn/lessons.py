"""Eight short lessons. The player has Black in every step."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from game.board_manager import Position
from game.coach.learn import goals
from game.gameplay.picture import Mark, Shape
from game.records.formats.board import position_from_cells
from game.rules.variant import Variant, standard
from game.support.text import counted
from game.tile import BLACK, parse_square, square_name, squares_in


@dataclass(frozen=True)
class Step:
    rows: str
    goal: goals.Goal
    best: str  # the engine's choice among the right moves
    task: str
    praise: str
    pointed_at: str = ""  # squares that the task speaks of
    key = ""

    @property
    def variant(self) -> Variant:
        return standard()

    @property
    def position(self) -> Position:
        return position_from_cells(self.rows.replace(" ", ""), BLACK)

    @property
    def line(self) -> tuple[int, ...]:
        return (parse_square(self.best),)

    @property
    def answer(self) -> str:
        return f"The star marks {self.best}."

    def _count(self, move: int) -> int:
        return self.goal.squares(self.position, move).bit_count()

    def accepts(self, move: int) -> bool:
        return self._count(move) == (max if self.goal.most else min)(
            map(self._count, self.position.find_selectable_tiles())
        )

    def comment(self, move: int) -> str:
        counts = {f"{noun}s": counted(self._count(move), noun) for noun in ("disc", "move")}
        return self.praise if self.accepts(move) else self.goal.miss.format(move=square_name(move), **counts)

    def marks(self, move: int | None) -> tuple[Mark, ...]:
        if move is not None and (squares_of_goal := self.goal.squares(self.position, move)):
            return tuple(Mark(at, self.goal.shape, self.goal.ink) for at in squares_in(squares_of_goal))
        squares = (at for at in map(parse_square, self.pointed_at.split()) if at != move)
        return tuple(Mark(at, Shape.HALO if self.position.color_at(at) else Shape.TILE, "info") for at in squares)


class Lesson(NamedTuple):
    key: str  # under which it is remembered as done
    title: str
    steps: tuple[Step, ...]


_FLIPPING = (
    Step(
        "........ ........ ........ ...OX... ...XO... ........ ........ ........",
        goals.FLIP_MOST,
        "f5",
        "Put a black disc down so that a white disc is trapped between it and another of yours. "
        "The dots show where you can. Click one.",
        "The ringed disc was trapped, and has flipped to your colour. Every move must flip at least one, "
        "and whoever has more discs at the end wins.",
    ),
    Step(
        "........ ..X..... ...XO... ...OOOO. ...XOXO. ..X.O.O. ......O. ........",
        goals.FLIP_MOST,
        "f3",
        "Discs can be trapped across, down and diagonally, and one move flips every line that it closes. "
        "Find the move that flips in three directions.",
        "Three lines at once. If you ever have no move that flips, you pass and the other side goes again.",
    ),
)
_CORNERS = (
    Step(
        ".....XX. ....XXO. ...XXX.. ...XXXOO ...XXOOO ...XOOOO ..X..... .X......",
        goals.TAKE_CORNER,
        "h1",
        "No line can pass through a corner, so a disc there can never be flipped. You can take one now.",
        "That disc is yours for the rest of the game, and it will protect its neighbours.",
    ),
    Step(
        "..X..O.. X.XOO... XOOOO... XOOOO... OOOOO... ..X..... ..X..... ..X.....",
        goals.GIVE_NO_CORNER,
        "a6",
        "Before each move, check what it lets the other side do. Here White threatens to take a1, "
        "by flipping your discs on the left edge. Stop it.",
        "White has no disc left on that edge to close the line with, so the corner is out of reach.",
        "a1 a5",
    ),
)
_X_SQUARES = (
    Step(
        "........ ........ ...OOO.. ...XO... ..XXO... .....O.. ........ ........",
        goals.AVOID_X_SQUARE,
        "d2",
        "The four marked squares are the X-squares. A disc on one is a stepping stone to the corner behind it, "
        "for the other side. Make a move that stays off them.",
        "Keep off an X-square while its corner is empty, even when it would flip the most discs.",
        "b2 g2 b7 g7",
    ),
    Step(
        "........ ....X.O. ...OXOOO ...OOXX. ...OXX.. ....X... ........ ........",
        goals.WIN_CORNER,
        "f2",
        "White has played the X-square g2. To take h1 you need a disc on the diagonal behind it, "
        "and one that White cannot flip back. Find the move that makes sure of the corner.",
        "Whatever White replies, you can take h1 next.",
        "g2 h1",
    ),
)
_MOBILITY = (
    Step(
        "........ ....O... ...OOOXX ..OOOOO. ..OOOO.. ..O.OXXX .O...... ........",
        goals.FLIP_FEWEST,
        "g5",
        "Only the final count matters. Until then, each disc of yours is one that White can flip to make a move. "
        "So flip as few as you can.",
        "You are behind in discs and far ahead in the game, because White has so little to flip.",
    ),
    Step(
        "..XO.... ...X.... ..XOOOOO .X.OOO.. ...OOO.. ...O.O.. ........ ........",
        goals.LEAVE_FEWEST,
        "e1",
        "Mobility is how many moves a side has. A side with few must soon play a bad one. "
        "Find the move that leaves White the fewest.",
        "White has just the two marked moves, and one of them is an X-square.",
    ),
)
_FRONTIER = (
    Step(
        "........ ...O.... ..OO.... ..XOX... ..XOO... .X...... ........ ........",
        goals.STAY_INSIDE,
        "e3",
        "Discs that touch an empty square are your frontier, and they are what the other side plays against. "
        "Find the move that adds the least to yours.",
        "Only the ringed disc joins your frontier: the one that you flipped is enclosed. That is a quiet move.",
    ),
    Step(
        "..X..X.. ..XXX... OOXXXXXX .OOXXO.X OOOOOXOX .XXXXOXX ....OO.X ...O....",
        goals.STAY_INSIDE,
        "g4",
        "Leave the other side's wall standing: breaking through it gives them new moves. "
        "Find a move that adds nothing to your frontier.",
        "You filled a hole in the middle, and now it is White who must break a wall.",
    ),
)
_EDGES = (
    Step(
        "..OX.... ...X.... O.XXXXX. .OXOXO.. OOOOOO.. OO..X... O....... ........",
        goals.WEDGE,
        "a4",
        "A disc on an edge can be flipped only along that edge. In a gap between two white discs it is safe "
        "for now. That is a wedge. Make one.",
        "White cannot flip the wedge, and through it you now threaten the corner a8.",
    ),
    Step(
        ".O.OOO.. ..OOOO.. ..OOOXX. .OOOXX.. ..OXXXX. .O..X... O....... ........",
        goals.WEDGE,
        "c1",
        "White has played b1, beside the corner, and left a gap on that edge. Punish it.",
        "Next you can take a1, and White cannot prevent it. Beware of gaps of one square in your own edges.",
        "b1",
    ),
)
_STABLE = (
    Step(
        "....X... ..XXXO.. ..XXOO.. XXXOXX.. OXOOOX.. OOXOXX.. .OOO.... X.OO....",
        goals.MAX_STABLE,
        "a7",
        "A disc that can never be flipped is stable. Your corner is, and so is an unbroken row of your discs "
        "along the edge from it. Make as many as you can.",
        "The five ringed discs will count for you at the end, whatever happens.",
        "a8",
    ),
    Step(
        "........ ...X.... XXXXXXX. OXOOOOOO OXXXOO.X OXXOOOX. .XOXOO.. XXXX.OX.",
        goals.MAX_STABLE,
        "a7",
        "Stable discs shelter the discs behind them, so they spread inward from a corner. "
        "Find the move that makes the most.",
        "The thirteen ringed discs are stable. With 33 the game is won.",
        "a8 b8 c8 d8",
    ),
)
_PARITY = (
    Step(
        "XOOOOOOO .OOXXOOO .OXOXXOO XXOXXOOO XXXXXXOO OOXOOOOO OOOOOOOX XXXXXO.X",
        goals.LEAVE_EVEN,
        "g8",
        "Near the end the empty squares fall into regions. Whoever moves last in one usually keeps what that move "
        "flips. Here are a region of two and a region of one. Get the last move in both.",
        "White must now enter the pair, and you answer with the last move of the game.",
        "a2 a3 g8",
    ),
    Step(
        "OXXXXX.. OOOOOOOO OOOXOXXO OOXOXOXO OOXXOXXO OOXXXOOO O.OXO..O XXXXXX..",
        goals.LEAVE_EVEN,
        "b7",
        "That is parity: play into a region with an odd number of squares, and leave the even ones for White to open. "
        "Count the three marked regions. Not even the corner is as good.",
        "Only even regions are left. Wherever White plays, you can hope to answer there.",
        "g1 h1 b7 f7 g7 g8 h8",
    ),
)
LESSONS = (
    Lesson("lesson-flipping", "The first flip", _FLIPPING),
    Lesson("lesson-corners", "Corners", _CORNERS),
    Lesson("lesson-x-squares", "X-squares", _X_SQUARES),
    Lesson("lesson-mobility", "Mobility", _MOBILITY),
    Lesson("lesson-frontier", "The frontier", _FRONTIER),
    Lesson("lesson-edges", "Edges", _EDGES),
    Lesson("lesson-stable", "Stable discs", _STABLE),
    Lesson("lesson-parity", "Parity", _PARITY),
)
