"""The compiled engine. `kernel` holds all that numba compiles; the rest is ordinary Python."""
