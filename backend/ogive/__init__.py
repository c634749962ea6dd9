"""Ogive: Bayesian item response theory. Start with `ogive.analyze(path_or_frame)`."""

from importlib import import_module
from typing import Any

# Loaded on first use, so that the command line and the server start without the engine.
_MODULES_BY_NAME = {
    "analyze": "ogive.library.analysis",
    "score": "ogive.library.analysis",
    "Analysis": "ogive.library.analysis",
    "link": "ogive.library.linking",
    "Link": "ogive.library.linking",
    "InputError": "ogive.errors",
    "Priors": "ogive.schemas.priors",
    "Sampling": "ogive.schemas.options",
    "Reading": "ogive.schemas.reading",
    "train_estimator": "ogive.library.neural",
    "load_estimator": "ogive.library.neural",
    "neural_estimate": "ogive.library.neural",
    "neural_comparison": "ogive.library.neural",
    "neural_study": "ogive.library.neural",
}
__all__ = list(_MODULES_BY_NAME)


def __getattr__(name: str) -> Any:
    if name not in _MODULES_BY_NAME:
        raise AttributeError(f"module 'ogive' has no attribute {name!r}")
    return getattr(import_module(_MODULES_BY_NAME[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_MODULES_BY_NAME})
