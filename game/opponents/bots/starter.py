"""An Othello bot. Edit it, save it, and play again: it is read afresh for each game.

Play it:   choose it in New Game, under Classic AIs, or run  othello3d --white THIS_FILE
Watch it:  Menu, Watch an AI think, or run  othello3d explain f5 --ai THIS_FILE --trace
Rate it:   othello3d tournament THIS_FILE --ladder

Whatever it prints is shown, and `print(position)` prints the board.
To pick moves without our search, define `choose(position)`, and return one of `position.find_selectable_tiles()`.
"""

from game import Color, Position


def evaluate(position: Position, me: Color) -> dict[str, float]:
    """How good a position is for `me`: a number, or named terms that are added up. Minimax does the rest."""
    board = position.to_array() * me  # 1 for my discs, -1 for my opponent's, and 0 for an empty square
    return {
        "discs": board.sum(),
        # What else matters? Try corners: board[0, 0], board[0, -1], board[-1, 0] and board[-1, -1].
    }
