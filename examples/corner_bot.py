"""A small bot. It takes a corner if it can, and otherwise leaves the fewest replies.

    othello3d --white examples/corner_bot.py

`choose` is all that a bot needs. `main` shows how little GTP a program in another language must speak.
"""

import sys

from game import Color, Position, parse_square, square_name, standard


def choose(position: Position) -> int:
    size = position.size
    corners = {0, size - 1, size * (size - 1), size * size - 1}
    return min(
        position.find_selectable_tiles(),
        key=lambda move: (move not in corners, len(position.move(move).find_selectable_tiles())),
    )


def main() -> None:
    position = Position.start(standard())
    for line in sys.stdin:
        command, *arguments = line.split() or [""]
        reply = "="
        if command in ("play", "genmove"):
            # Passes are never sent, so the command's colour says whose turn it is.
            position = position.with_turn(Color.BLACK if arguments[0].lower()[0] == "b" else Color.WHITE)
            move = parse_square(arguments[1], position.size) if command == "play" else choose(position)
            position = position.move(move)
            reply = "=" if command == "play" else f"= {square_name(move, position.size)}"
        elif command in ("boardsize", "clear_board"):
            position = Position.start(standard(int(arguments[0]) if arguments else position.size))
        elif command == "protocol_version":
            reply = "= 2"
        elif command != "quit":
            reply = "? unknown command"
        print(reply, end="\n\n", flush=True)
        if command == "quit":
            return


if __name__ == "__main__":
    main()
