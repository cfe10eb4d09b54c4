# How a new game of Othello 3D starts. Edit a value, save the file and start the game.
# Only the values are read from this file: nothing in it is run.

# Who plays Black (PLAYER1) and White (PLAYER2): "HUMAN" or "AI".
# An opponent's name works here too, so that two different AIs can meet.
PLAYER1 = "HUMAN"
PLAYER2 = "AI"

# Who moves first: 1 for Black, -1 for White.
START = 1

# Seconds for which a pass is announced.
PASS_TIME = 2

# The opponent that "AI" stands for: a level from 1 (a child can win) to 10 (full strength);
# "flips", "random", "adaptive", "otto" or "frontier"; or another program, as in "gtp:python my_bot.py".
OPPONENT = "flips"

# How many moves ahead the AI looks, from 1 to 60. None is the opponent's own depth: 4 for "flips".
DEPTH = None

# The most seconds that the AI spends on a move. None leaves it to the opponent.
MOVE_TIME = None

# The rules: "standard", or "duo" for Duo-Othello, which is always 12x12 with White first.
VARIANT = "standard"

# Squares along a side: 4, 6, 8, 10 or 12.
BOARD_SIZE = 8

# Seconds on each side's clock. 0 is no clock. None is no clock, or 300 in Duo-Othello.
CLOCK = None

# Seconds that each move adds to its side's clock.
INCREMENT = 0

# True begins each game with a random opening that favours neither side. 4x4 has none, nor has a handicap game.
BALANCED_START = False

# True begins each 8x8 game with a random opening from the list that you have added in the study room, if there is one.
LISTED_START = False

# Corners that a side owns from the start: 1 to 4 for Black, -1 to -4 for White.
HANDICAP = 0
