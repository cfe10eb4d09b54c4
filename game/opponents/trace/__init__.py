"""A search, recorded step by step so that it can be watched, and told in words."""
