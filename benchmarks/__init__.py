"""Measurements of speed and statistical accuracy. Run one with `python -m benchmarks.NAME`."""
