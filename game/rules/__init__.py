"""What the rules are made of: the shape of a board, the variants, and stable discs."""
