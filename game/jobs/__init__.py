"""Thinking as numbered jobs, and the worker process that runs them."""
