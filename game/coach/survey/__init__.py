"""A survey: the reviews of many games of one player, taken together."""
