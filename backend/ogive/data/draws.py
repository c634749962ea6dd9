"""Posterior draws, and their stored form."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from io import BytesIO
from typing import Self

import numpy as np

# The npz keys beside those of the parameters.
_DIMENSIONS_KEY, _DIVERGING_KEY, _LOG_DENSITY_KEY = "dimensions", "diverging", "log_density"
# Files of release 0.1.0 have exactly these parameters, and do not state their dimensions.
_VERSION_1_DIMENSIONS = {
    "slope": ["item"],
    "intercepts": ["item", "step"],
    "guessing": ["item"],
    "group_mean": ["group"],
    "group_sd": ["group"],
}


@dataclass(frozen=True, eq=False)
class Draws(Mapping[str, np.ndarray]):
    """A mapping from a parameter's name to its draws by [chain, draw, *dimensions], in the chains' order.

    Every model has `slope` and `intercepts`, which is NaN past an item's last step. A parameter that the
    model fixes has that value in every draw.
    """

    arrays: Mapping[str, np.ndarray]
    dimensions: Mapping[str, tuple[str, ...]]
    diverging: np.ndarray  # [chain, draw]
    log_density: np.ndarray  # [chain, draw]

    def __getitem__(self, name: str) -> np.ndarray:
        return self.arrays[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.arrays)

    def __len__(self) -> int:
        return len(self.arrays)

    def to_bytes(self) -> bytes:
        """Return an npz file. An item parameter that is constant over items or over draws is stored once."""
        contents = {
            name: _collapse_constant_axes(values) if self.dimensions[name] == ("item",) else values
            for name, values in self.items()
        }
        contents[_DIMENSIONS_KEY] = np.array(json.dumps(dict(self.dimensions)))
        contents |= {_DIVERGING_KEY: self.diverging, _LOG_DENSITY_KEY: self.log_density}
        buffer = BytesIO()
        np.savez(buffer, allow_pickle=False, **contents)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        with np.load(BytesIO(content)) as stored:
            has_dimensions = _DIMENSIONS_KEY in stored
            declared = json.loads(stored[_DIMENSIONS_KEY].item()) if has_dimensions else _VERSION_1_DIMENSIONS
            dimensions = {name: tuple(names) for name, names in declared.items()}
            arrays = {name: stored[name] for name in dimensions}
            shape = arrays["intercepts"].shape[:3]
            arrays |= {
                name: np.broadcast_to(arrays[name], shape) for name in arrays if dimensions[name] == ("item",)
            }
            return cls(arrays, dimensions, stored[_DIVERGING_KEY], stored[_LOG_DENSITY_KEY])


def _collapse_constant_axes(values: np.ndarray) -> np.ndarray:
    for reduced in (values[:1, :1], values[..., :1]):
        if (values == reduced).all():
            return reduced
    return values
