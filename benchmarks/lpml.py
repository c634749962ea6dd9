"""What each of the two shortcuts to LPML saves: whole fits, with and without it.

python -m benchmarks.lpml
"""

from contextlib import nullcontext
from statistics import mean
from unittest.mock import patch

from benchmarks.tables import publish_table
from ogive.data.matrix import ResponseMatrix
from ogive.irt.criteria import elpd
from ogive.pipeline.fitting import fit_model, warm_up
from ogive.schemas.options import AnalysisOptions
from tests.support.exams import simulate_scores

SEEDS = range(3)
# The function of `elpd` that returns None without the shortcut, then its cases: persons, items and model.
SHORTCUTS = {
    "subsample": ("estimate_from_subsample", [(2000, 30, "2pl-logit"), (20_000, 40, "2pl-logit")]),
    "control variates": ("compute_control_variates", [(500, 60, "3pl-logit"), (1000, 150, "2pl-logit")]),
}


def measure_fits(matrix: ResponseMatrix, model: str) -> str:
    fits = [fit_model(matrix, model, AnalysisOptions(seed=seed)).fit for seed in SEEDS]
    seconds = mean(fit.cpu_seconds + fit.summary_cpu_seconds for fit in fits)
    return f"{seconds:.2f} s, error {mean(fit.criteria.lpml_mcse for fit in fits):.2f}"


def compare_shortcuts() -> list[dict[str, str]]:
    rows = []
    for shortcut, (function, cases) in SHORTCUTS.items():
        for person_count, item_count, model in cases:
            warm_up(model)
            scores = simulate_scores(person_count, item_count, 2027, guessing=0.2 * (model == "3pl-logit"))
            row = {"shortcut": shortcut, "fit": f"{person_count:,} × {item_count}, `{model}`"}
            for label, context in (
                ("with", nullcontext()),
                ("without", patch.object(elpd, function, return_value=None)),
            ):
                with context:
                    row[label] = measure_fits(ResponseMatrix.from_scores(scores), model)
            rows.append(row)
    return rows


if __name__ == "__main__":
    publish_table("methods.md", "lpml", compare_shortcuts())
