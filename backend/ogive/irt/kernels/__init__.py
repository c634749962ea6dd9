"""Compiled numerical code. Only this package uses internals of numba."""
