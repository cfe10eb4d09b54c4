"""The people who play here: their profiles, results and ratings, and whom to play next."""
