"""The distance of a fit from a reference posterior, relative to the tolerances."""

import json

import numpy as np

from ogive.schemas.models import MODELS

REFERENCE_CASES = [
    ("paper", "pisa2018_can_math"),
    ("paper", "sat12_scored"),
    ("pooled", "pisa2018_can_math"),
    ("pooled", "sat12_scored"),
    ("pooled", "ecpe_class"),
]
MEAN_TOLERANCE = 0.25  # in posterior SDs
SD_TOLERANCE, SD_TOLERANCE_WITH_GUESSING = 0.2, 0.35
CRITERIA_TOLERANCES = {"dic": 8, "p_d": 6, "dic_marginal": 3, "lpml": 1.5}


def load_references(shared, priors, dataset_name):
    """Return the reference posterior of each model."""
    return json.loads((shared / "data" / "reference" / priors / f"{dataset_name}.json").read_text())


def compute_error_ratios(record, reference):
    """Return the largest error over its tolerance, for the means, the SDs and each criterion."""
    person_count = len(reference["ability"]["mean"])
    actual = {"ability": (record.abilities.mean[:person_count], record.abilities.sd[:person_count])}
    for name in {"slope", "intercept", "guessing"} & reference.keys():
        estimates = [getattr(item, name) for item in record.fit.items]
        actual[name] = np.array([(estimate.mean, estimate.sd) for estimate in estimates]).T
    mean, sd = np.hstack(list(actual.values()))
    expected_mean, expected_sd = np.hstack(
        [[reference[name]["mean"], reference[name]["sd"]] for name in actual]
    )
    sd_tolerance = SD_TOLERANCE_WITH_GUESSING if MODELS[record.fit.model].guessing else SD_TOLERANCE
    return {
        "mean": np.abs((mean - expected_mean) / expected_sd).max() / MEAN_TOLERANCE,
        "sd": np.abs(sd / expected_sd - 1).max() / sd_tolerance,
    } | {
        name: abs(getattr(record.fit.criteria, name) - reference[name]) / tolerance
        for name, tolerance in CRITERIA_TOLERANCES.items()
    }
