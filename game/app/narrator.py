"""Tells a game in lines of text, by comparing what a board shows with what it showed before."""

from game.app.game_board import GameBoard
from game.gameplay.clocks import clock_text
from game.records.record import Record
from game.records.tree import GameNode
from game.support.text import printable
from game.tile import BLACK, PASS, WHITE, move_number, square_name


class Narrator:
    def __init__(self) -> None:
        self._told: Record | None = None
        self._board: GameBoard | None = None
        self._opening = ""

    def tell(self, board: GameBoard) -> list[str]:
        """The lines for all that has happened since the last call."""
        before = self._told
        now = board.shown_game()
        # Undo after the end goes on with the same game, on another board.
        is_same_game = board is self._board or (before and now.id and before.id == now.id)
        self._told = now
        self._board = board
        nodes = board.node.ancestry()
        if before is None or not is_same_game:
            black, white = (printable(board.name(color)) for color in (BLACK, WHITE))
            lines = [f"{now.variant.title}. Black: {black}. White: {white}."]
            lines += [_move_line(board, node, is_latest=False) for node in nodes[1:]]
        else:
            shared = _shared_plies(before, now)
            place = f"move {move_number(now.moves, shared)}" if shared else "the start"
            lines = [f"Back to {place}."] if shared < len(before.moves) else []
            lines += [_move_line(board, node, node is nodes[-1]) for node in nodes[shared + 1 :]]
        opening = board.opening if lines else self._opening
        if opening and opening != self._opening:
            lines.append(f"    Opening: {opening}")
        self._opening = opening
        if lines and board.node.comment:
            lines += [f"    {line}" for line in board.node.comment.split("\n")]
        if now.result and (lines or before is None or before.result != now.result):
            lines.append(printable(str(now.result)))
        return lines


def _shared_plies(before: Record, now: Record) -> int:
    most = min(len(before.moves), len(now.moves))
    return next((ply for ply in range(most) if before.moves[ply] != now.moves[ply]), most)


def _move_line(board: GameBoard, node: GameNode, is_latest: bool) -> str:
    mover = node.position.turn.opponent
    if node.move == PASS:
        return f"    {mover.label} passes"
    moves = node.moves
    black, white = node.position.count_pieces()
    name = square_name(node.move, node.position.size)
    parts = [f"{move_number(moves, len(moves)):2}. {mover.label} {name:3}", f"score {black}-{white}"]
    if choice := board.choices.get(len(moves) - 1):
        parts.append(choice.summary)
    if board.time_left and is_latest:
        parts.append("clocks " + " / ".join(map(clock_text, board.time_left)))
    return "  ".join(parts)
