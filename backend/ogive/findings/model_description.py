"""A model's formula and priors, in words."""

from collections import Counter

from ogive.irt.models.layout import ParameterBlock, ParameterLayout
from ogive.irt.models.population import PARAMETER as POPULATION_PARAMETER
from ogive.irt.models.population import SD_PRIOR_DEGREES, ItemPopulation, list_member_blocks
from ogive.schemas.models import ModelSpec

_SHARED_TERM_SYMBOLS = {"log_slope": "λ", "intercept": "μ"}
_STEP_LABELS = {"adjacent": "d_k − d_(k−1)", "cumulative": "d_k, in decreasing order,"}


def describe_formula(spec: ModelSpec, has_polytomous_items: bool) -> str:
    scaled = "ability" if spec.slopes == "fixed" else "slope · ability"
    curve = f"{'Φ' if spec.link == 'probit' else 'logistic'}({scaled} + intercept)"
    labels = {name: name.replace("_", " ") for name in spec.item_parameter_names}
    parts = [f"P(correct) = {spec.formula.format(curve=curve, **labels)}"]
    if has_polytomous_items and spec.partial_credit == "adjacent":
        parts.append(f"with several marks, log(P(score = k) / P(score = 0)) = k · {scaled} + d_k")
    if has_polytomous_items and spec.partial_credit == "cumulative":
        parts.append(f"with several marks, P(score ≥ k) = logistic({scaled} + d_k)")
    if spec.slopes == "common":
        parts.append(
            "one slope per mark for all items" if has_polytomous_items else "one slope for all items"
        )
    return "; ".join(parts)


def describe_priors(spec: ModelSpec, layout: ParameterLayout, population: ItemPopulation) -> list[str]:
    blocks = {name: block for name, block in layout.blocks.items() if block.parameter != POPULATION_PARAMETER}
    lines = ["ability ~ N(0, 1)"]
    if "group_mean" in blocks:
        mean, log_sd = (
            _describe_distribution("Normal", *blocks.pop(name).prior.parameters)
            for name in ("group_mean", "group_log_sd")
        )
        lines = [
            "ability ~ N(0, 1) in the first group, and N(mean, sd²) in each other",
            f"group mean ~ {mean}; log group sd ~ {log_sd}",
        ]
    dichotomous_count = blocks["intercept"].size
    if population.is_learned:
        lines += _describe_population(spec, population, "steps" in blocks)
        blocks = {name: block for name, block in blocks.items() if name not in list_member_blocks(blocks)}
    for name, block in blocks.items():
        label = (
            _STEP_LABELS[spec.partial_credit]
            if spec.partial_credit and name == "steps"
            else name.replace("_", " ")
        )
        lines += _describe_block(label, block, dichotomous_count)
    if "guessing" in blocks and blocks["guessing"].size < dichotomous_count:
        lines.append("no guessing on free-response items")
    return lines


def _describe_population(spec: ModelSpec, population: ItemPopulation, has_steps: bool) -> list[str]:
    location = "intercept, or an item's mean step," if has_steps else "intercept"
    mean = "μ + β · slope" if population.coefficient_sds[2] else "μ"
    lines, used = [f"{location} ~ N({mean}, τ²)"], "μτ" + "β" * bool(population.coefficient_sds[2])
    if spec.partial_credit and has_steps:
        lines.append(
            f"each step {_STEP_LABELS[spec.partial_credit]} has SD {population.step_sd:.3g} around that mean"
        )
    if spec.slopes != "fixed":
        lines, used = ["log slope ~ N(λ, σ²)", *lines], used + "λσ"
    priors = {
        symbol: f"{symbol} ~ {_describe_distribution('Normal', value, sd)}"
        if sd
        else f"{symbol} = {value:.3g}"
        for symbol, value, sd in zip(
            "λμβ", population.coefficient_means, population.coefficient_sds, strict=True
        )
    } | {
        symbol: f"{symbol}² ~ scaled inverse χ²({SD_PRIOR_DEGREES}, {sd:.3g}²)"
        if is_learned
        else f"{symbol} = {sd:.3g}"
        for symbol, sd, is_learned in zip("στ", population.sds, population.is_sd_learned, strict=True)
    }
    return [*lines, "for the exam, " + "; ".join(text for symbol, text in priors.items() if symbol in used)]


def _describe_block(label: str, block: ParameterBlock, item_count: int) -> list[str]:
    distribution, parameters = block.prior
    if distribution == "ExchangeableNormal":
        mean, sd, shared_sd = parameters
        if not shared_sd:
            return [f"{label} ~ {_describe_distribution('Normal', mean, sd)}"]
        symbol, shared = (
            _SHARED_TERM_SYMBOLS.get(block.name, "m"),
            _describe_distribution("Normal", mean, shared_sd),
        )
        return [f"{label} ~ N({symbol}, {sd:.3g}²), with one {symbol} ~ {shared} for the exam"]
    if parameters.ndim == 1:
        return [f"{label} ~ {_describe_distribution(distribution, *parameters)}"]
    return [
        f"{label} ~ {_describe_distribution(distribution, *values)}"
        + f" on {count} of the items" * (count != item_count)
        for values, count in Counter(map(tuple, parameters.T)).items()
    ]


def _describe_distribution(distribution: str, *parameters: float) -> str:
    values = ", ".join(f"{value:.3g}" for value in parameters).replace("-", "−")
    return f"N({values}²)" if distribution == "Normal" else f"{distribution}({values})"
