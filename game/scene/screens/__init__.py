"""The uses of the board: play, review, exercises and the editor."""
