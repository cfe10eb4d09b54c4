"""The compiled search: one source, which numba compiles once for narrow words and once for wide ones."""
