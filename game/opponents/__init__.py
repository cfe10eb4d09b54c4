"""The opponents that are written in plain Python, and other programs as opponents."""
