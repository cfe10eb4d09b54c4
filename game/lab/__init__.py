"""Measuring and training: the arena, the benchmarks and the trainer."""
