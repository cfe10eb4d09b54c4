# How a new game of Othello 3D starts (Constants.cs). Edit a value, save the file and start the game.
# Only the values are read from this file: nothing in it is run. Flags beat it.
# `othello3d config` makes you a copy of your own, which then beats the one in the game's folder.

# The two colours. These values are fixed.
BLACK = 1
WHITE = -1

# Who plays Black (PLAYER1) and White (PLAYER2) in the game that a launch begins with:
#   you against the computer:  "HUMAN" and "AI", or "AI" and "HUMAN"
#   two people:                "HUMAN" and "HUMAN"
#   two computers:             "AI" and "AI"
# An opponent's name works here too, so that two different AIs can meet.
# The window goes on with an unfinished game instead, unless you have edited a value here since.
# What you choose in New Game is filled in there the next time.
PLAYER1 = "HUMAN"
PLAYER2 = "AI"

# Who moves first: 1 (BLACK) or -1 (WHITE).
START = 1

# Seconds for which a pass is announced.
PASS_TIME = 2

# The opponent that "AI" stands for: a level from 1 (a child can win) to 10 (full strength);
# "flips", "random", "adaptive", "otto" or "frontier"; the full path of a bot, as in "C:/bots/my_bot.py";
# or another program, as in "gtp:edax -gtp".
# "flips" is minimax at depth 4. Once you have chosen an opponent in the window, "AI" stands for that
# one there, until you edit this value.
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

# True plays each game with no help of any kind, and with a clock: 20 minutes a side, unless CLOCK gives another.
TOURNAMENT_GAME = False

# Corners that a side owns from the start: 1 to 4 for Black, -1 to -4 for White.
HANDICAP = 0
