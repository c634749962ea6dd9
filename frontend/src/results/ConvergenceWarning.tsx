import type { Schemas } from "@/api/client";
import { formatDecimal, formatInteger } from "@/lib/format";
import { getModelLabel } from "@/lib/models";
import { Notice, Term } from "@/ui";

/** Place above anything derived from a fit. Renders nothing if the fit converged. */
export function ConvergenceWarning({ fit }: { fit: Schemas["Fit"] | undefined }) {
  if (!fit || fit.convergence.converged) return null;
  const { max_rhat, min_ess, divergences } = fit.convergence;
  return (
    <Notice
      tone="warning"
      title={`${getModelLabel(fit.model)} has not converged: do not rely on its numbers`}
    >
      The computation did not <Term id="convergence">settle</Term> (R-hat {formatDecimal(max_rhat, 3)},
      effective sample size {formatInteger(min_ess)}, {formatInteger(divergences)} divergences). Choose
      another model, or refit with more draws on the Models tab.
    </Notice>
  );
}
