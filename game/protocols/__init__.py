"""Serving as an engine for other programs."""
