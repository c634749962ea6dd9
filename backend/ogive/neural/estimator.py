"""A trained estimator and its file format."""

import json
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np

from ogive.errors import InputError
from ogive.neural.distribution_shift import FeatureRanges
from ogive.neural.inputs import compute_classical_statistics
from ogive.neural.paper import PaperNetworks
from ogive.neural.refined import RefinedNetworks
from ogive.schemas.base import Document
from ogive.schemas.neural import MAX_ESTIMATOR_FILE_BYTES, EstimatorSummary

FILE_FORMAT, FILE_VERSION = "ogive-estimator", 1


class TrainedEstimator(Document):
    """A trained neural estimator, from `ogive.train_estimator` or `ogive.load_estimator`.

    Attributes
    ----------
    summary : EstimatorSummary
        The design, the simulated training and test sets, the held-out errors and the loss curves.
    """

    # The field names, here and in the nested models, are the keys of the estimator file.
    summary: EstimatorSummary
    usual: FeatureRanges
    networks: RefinedNetworks | PaperNetworks

    def __repr__(self) -> str:
        return f"Estimator({self.summary.design})"

    __str__ = __repr__

    def to_bytes(self) -> bytes:
        body = self.model_dump(mode="json")
        header = {"format": FILE_FORMAT, "version": FILE_VERSION, "sha256": compute_checksum(body)}
        return json.dumps(header | body).encode()

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "The file") -> Self:
        """Parse and validate an estimator file. `name` is the subject of the `InputError` if that fails."""
        invalid_file_error = InputError(
            f"{name} is damaged, or is not an Ogive estimator. Train or download it again."
        )
        try:
            body = json.loads(data)
            file_format, version, checksum = (body.pop(field) for field in ("format", "version", "sha256"))
        except ValueError, TypeError, KeyError, AttributeError, RecursionError:
            raise invalid_file_error from None
        if file_format == FILE_FORMAT and version != FILE_VERSION:
            raise InputError(f"{name} has a format that this release cannot read. Update Ogive.")
        if file_format != FILE_FORMAT or checksum != compute_checksum(body):
            raise invalid_file_error
        try:
            estimator = cls.model_validate(body)
            estimator._check_networks()
        except (ValueError, IndexError) as error:
            raise invalid_file_error from error
        return estimator

    def _check_networks(self) -> None:
        """Estimate a small exam, which raises if the networks' shapes are incompatible."""
        scores = np.tri(4, 3, dtype=np.int8)[None]
        estimates = self.networks.estimate_parameters(scores, compute_classical_statistics(scores))
        for name, estimate in estimates.items():
            if not np.isfinite(estimate.mean).all() or np.isinf(estimate.upper).any():
                raise ValueError(f"The networks return non-finite estimates of {name}.")

    def save(self, path: str | PathLike[str]) -> None:
        """Write the estimator as JSON, for `ogive.load_estimator`.

        Parameters
        ----------
        path : str or path-like
            The file to create or overwrite.

        Raises
        ------
        OSError
            If the file cannot be written.
        """
        Path(path).write_bytes(self.to_bytes())

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read an estimator from a file.

        Parameters
        ----------
        path : str or path-like
            A file from the estimator's `save` method, `ogive neural train` or the server.

        Returns
        -------
        TrainedEstimator
            To pass as `using` to `ogive.neural_estimate`.

        Raises
        ------
        InputError
            If the file is unreadable, damaged, not an estimator, or in an unsupported format version.
        """
        try:
            with Path(path).open("rb") as file:
                return cls.from_bytes(file.read(MAX_ESTIMATOR_FILE_BYTES), str(path))
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror}.") from error


def compute_checksum(body: dict[str, Any]) -> str:
    """Return the SHA-256 of `body`. Without it, a corrupted digit would silently change the estimates."""
    return sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()
