"""Comparison of a released JSON document with the current one."""

import pytest


def list_differences(expected, actual, path=""):
    """Describe each value of `expected` that `actual` lacks or changes. New keys are allowed."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        missing = [f"{path}/{key} is missing" for key in expected if key not in actual]
        children = [(key, expected[key], actual[key]) for key in expected if key in actual]
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        missing, children = (
            [],
            [(index, *pair) for index, pair in enumerate(zip(expected, actual, strict=True))],
        )
    else:
        # Values that are computed on request differ in their last digits between processors.
        is_equal = actual == (pytest.approx(expected, rel=1e-9) if isinstance(expected, float) else expected)
        return [] if is_equal else [f"{path} was {expected!r:.200} and is {actual!r:.200}"]
    return missing + [line for key, *pair in children for line in list_differences(*pair, f"{path}/{key}")]
