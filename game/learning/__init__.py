"""For agents that learn: a PettingZoo environment, and many boards at once."""
