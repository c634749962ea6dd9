"""Item families. A family is the module of this package that a registry row names, and exports `FAMILY`."""

from functools import cache
from importlib import import_module

from ogive.irt.models.items.base import ItemFamily
from ogive.schemas.models import ModelSpec


@cache
def load_families(spec: ModelSpec) -> tuple[ItemFamily, ...]:
    """Return the family of a model's dichotomous items, then that of its polytomous items if it has one.

    Raises
    ------
    ValueError
        If a family does not support the model's link or slopes.
    """
    families = tuple(import_module(f"{__name__}.{name}").FAMILY for name in spec.family_names)
    for name, family in zip(spec.family_names, families, strict=True):
        for option, value, supported in (
            ("link", spec.link, family.links),
            ("slopes", spec.slopes, family.slopes),
        ):
            if value not in supported:
                raise ValueError(
                    f"Model {spec.name!r} has {option}={value!r}, but the item family {name!r} "
                    f"supports only {', '.join(map(repr, supported))}."
                )
    return families
