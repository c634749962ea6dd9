"""The documents of one fit, from the engine's arrays."""

import time
from functools import cache
from importlib.metadata import version

import numpy as np

from ogive.data.records import FitRecord
from ogive.findings.model_description import describe_formula, describe_priors
from ogive.irt.fit import FitArrays
from ogive.irt.models.model import Model
from ogive.irt.quadrature.curves import CURVE_ABILITIES, CurveArrays
from ogive.pipeline.estimates import build_group_estimates, build_item_estimates, build_population_estimates
from ogive.schemas.fit import CategoryCurve, Convergence, Criteria, Curves, Fit, ItemCurves, Method
from ogive.schemas.models import ModelName
from ogive.schemas.options import AnalysisOptions

_REPORTED_PACKAGES = ("ogive", "pymc", "pytensor", "nutpie", "arviz-stats", "numba", "numpy")


def build_fit_record(
    model: Model, arrays: FitArrays, options: AnalysisOptions, item_names: list[str], group_names: list[str]
) -> FitRecord:
    spec, data, parameters = model.spec, model.data, arrays.parameters
    curves = _build_curves(spec.name, arrays.curves, item_names)
    knows_options = data.option_counts is not None and None not in data.option_counts
    fit = Fit(
        model=spec.name,
        parameters=model.layout.size,
        partial_credit=data.has_polytomous_items,
        guessing_assumed=spec.guessing and not (knows_options and options.prior_values.guessing_from_options),
        criteria=_build_criteria(arrays),
        convergence=Convergence(
            converged=arrays.convergence.converged,
            min_ess=arrays.convergence.min_ess,
            max_rhat=arrays.convergence.max_rhat,
            divergences=int(arrays.draws.diverging.sum()),
            chains=arrays.draws.diverging.shape[0],
            draws=arrays.draws.diverging.shape[1],
        ),
        method=Method(
            formula=describe_formula(spec, data.has_polytomous_items),
            priors=describe_priors(spec, model.layout, model.population),
            seed=options.seed,
            sampler=arrays.sampler_name,
            grid_nodes=len(arrays.nodes),
            grid_spacing=arrays.nodes[1] - arrays.nodes[0],
            versions=_get_versions(),
        ),
        items=build_item_estimates(parameters, item_names),
        groups=[] if data.groups is None else build_group_estimates(parameters, group_names, data.groups),
        item_population=build_population_estimates(parameters),
        cpu_seconds=arrays.sampling_seconds,
        summary_cpu_seconds=time.process_time() - arrays.start_time - arrays.sampling_seconds,
    )
    return FitRecord(fit, curves, arrays.draws, arrays.abilities, arrays.pointwise)


def _build_criteria(arrays: FitArrays) -> Criteria:
    values = arrays.criteria
    return Criteria(
        unit=values.unit,
        dic=values.dic,
        p_d=values.p_d,
        dic_marginal=values.dic_marginal,
        p_d_marginal=values.p_d_marginal,
        waic=values.waic,
        lpml=values.lpml,
        lpml_se=values.lpml_se,
        lpml_mcse=values.lpml_mcse,
        lpml_harmonic=arrays.harmonic_lpml,
        high_pareto_k=values.high_pareto_k_count,
        pareto_k_threshold=values.pareto_k_threshold,
    )


def _build_curves(model: ModelName, curves: CurveArrays, item_names: list[str]) -> Curves:
    items = [
        ItemCurves(
            name=name,
            categories=[
                CategoryCurve(
                    category=category,
                    mean=_round_values(item.mean[row]),
                    lower=_round_values(item.lower[row]),
                    upper=_round_values(item.upper[row]),
                    observed=_round_values(item.observed[row]),
                )
                for row, category in enumerate(item.categories)
            ],
            band_abilities=_round_values(item.band_abilities),
            band_persons=_round_values(item.band_person_counts),
            information=_round_values(information),
        )
        for name, item, information in zip(item_names, curves.items, curves.information, strict=True)
    ]
    return Curves(
        model=model,
        abilities=_round_values(CURVE_ABILITIES),
        items=items,
        information=_round_values(curves.information.sum(axis=0)),
        expected_score=_round_values(curves.expected_score),
    )


def _round_values(values: np.ndarray) -> list[float]:
    return values.astype(float).round(4).tolist()


@cache
def _get_versions() -> dict[str, str]:
    return {name: version(name) for name in _REPORTED_PACKAGES}
