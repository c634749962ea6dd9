"""The comparison of models as a LaTeX table. It holds none of the user's text, so nothing needs escaping."""

from ogive.data.fits import rank_fits
from ogive.schemas.fit import Fit
from ogive.schemas.models import MODELS
from ogive.schemas.result import Result

_HEADERS = ["Model", "Parameters", "DIC", "$p_D$", "WAIC", "LPML (SE)", r"$\Delta$LPML (SE)"]


def render_comparison_latex(result: Result) -> str:
    fits = rank_fits(result)
    caption = [
        f"Comparison of models for {result.exam.scored:,} persons and {result.items:,} items.",
        "DIC is conditional on ability; WAIC and LPML leave out one response at a time."
        if any(fit.criteria.unit == "response" for fit in fits)
        else "DIC is conditional on ability; WAIC and LPML have ability integrated out.",
    ]
    if result.recommended:
        caption.append("The recommended model is in bold.")
    if not all(fit.convergence.converged for fit in fits):
        caption.append(r"$\dagger$ Did not converge.")
    rows = [_format_row(fit, fit.model == result.recommended) for fit in fits]
    partial_credit_count = sum(fit.partial_credit for fit in fits)
    if 0 < partial_credit_count < len(fits):
        rows.insert(partial_credit_count, r"\midrule")
        caption.append(
            "Models below the middle rule count only full credit and do not compare with those above."
        )
    table = [r"\toprule", " & ".join(_HEADERS) + r" \\", r"\midrule", *rows, r"\bottomrule"]
    lines = [
        r"% Needs \usepackage{booktabs}",
        r"\begin{table}",
        r"  \centering",
        rf"  \caption{{{' '.join(caption)}}}",
        r"  \begin{tabular}{lrrrrrr}",
        *(f"    {line}" for line in table),
        r"  \end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _format_row(fit: Fit, is_recommended: bool) -> str:
    criteria, label = fit.criteria, MODELS[fit.model].label
    cells = [
        (rf"\textbf{{{label}}}" if is_recommended else label)
        + ("" if fit.convergence.converged else r"$^\dagger$"),
        str(fit.parameters),
        *(f"${value:.1f}$" for value in (criteria.dic, criteria.p_d, criteria.waic)),
        f"${criteria.lpml:.1f}$ ({criteria.lpml_se:.1f})",
        f"${criteria.lpml_diff or 0:z.1f}$ ({criteria.lpml_diff_se or 0:.1f})",
    ]
    return " & ".join(cells) + r" \\"
