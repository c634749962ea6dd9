"""Latent distributions. A registry row names a module of this package, which exports `DISTRIBUTION`."""

from functools import cache
from importlib import import_module

from ogive.irt.models.latent.base import LatentDistribution


@cache
def load_distribution(name: str) -> LatentDistribution:
    return import_module(f"{__name__}.{name}").DISTRIBUTION
