import { Link } from "react-router";
import { BOUNDS } from "@/api/schema.gen";
import { formatPriorsLabel } from "@/lib/models";
import { useSort, useUrlFlag } from "@/lib/useUrlState";
import { useRefit } from "@/pages/options/useStartAnalysis";
import { ConvergenceWarning } from "@/results/ConvergenceWarning";
import { MethodCard } from "@/results/Method";
import { ModelComparison } from "@/results/ModelComparison";
import { Button, Checkbox, ErrorNotice, Section } from "@/ui";
import { JobList } from "./AnalysisProgress";
import { useOwnedAnalysis, useResultSource } from "./context";
import { ModelSelect, useSelectedFit } from "./ModelSelect";

const DRAW_BUDGET_FACTOR = 4;

function RefitSection() {
  const { id, base, analysis, result } = useOwnedAnalysis();
  const { options, dataset_id } = analysis;
  const refit = useRefit(analysis, { from: id, view: "models" });
  const max_draws = Math.min(BOUNDS.Sampling.max_draws.max, DRAW_BUDGET_FACTOR * options.sampling.max_draws);
  const moreDraws = { sampling: { ...options.sampling, max_draws } };
  const hasUnconvergedFit = result.fits.some((fit) => !fit.convergence.converged);
  const priors = options.priors === "pooled" ? "paper" : "pooled";
  return (
    <Section
      title="Try other settings"
      lead={`This analysis uses ${formatPriorsLabel(options)} and seed ${options.seed}. Each refit is a new analysis, and this one is kept.`}
    >
      <div className="row">
        {hasUnconvergedFit && max_draws > options.sampling.max_draws && (
          <Button variant="primary" busy={refit.isPending} onClick={() => refit.mutate(moreDraws)}>
            Refit with more draws
          </Button>
        )}
        <Button busy={refit.isPending} onClick={() => refit.mutate({ priors })}>
          Refit with {formatPriorsLabel({ priors })}
        </Button>
        <Link className="button" to={`${base}/models/refit`}>
          Edit models, priors and sampling
        </Link>
        <Link className="button" to={`${base}/models/beside`}>
          Compare with another analysis
        </Link>
        <Link className="button" to={`/datasets/${dataset_id}/neural`}>
          Neural estimate
        </Link>
      </div>
      <ErrorNotice error={refit.error} />
    </Section>
  );
}

export function ModelsView() {
  const { result, analysis, isPreliminary } = useResultSource();
  const [fit, sorting, allCriteria] = [useSelectedFit(), useSort(), useUrlFlag("all")];
  return (
    <div className="stack loose">
      <Section
        title={isPreliminary ? "The models so far" : "The models compared"}
        actions={(fit || isPreliminary) && <Checkbox label="Show all criteria" {...allCriteria} />}
      >
        {isPreliminary && <JobList />}
        <ModelComparison
          fits={result.fits}
          result={isPreliminary ? null : result}
          allCriteria={allCriteria.checked}
          {...sorting}
        />
      </Section>
      {analysis && !isPreliminary && <RefitSection />}
      {fit && (
        <Section title="How it was fitted" actions={<ModelSelect fit={fit} />}>
          <ConvergenceWarning fit={fit} />
          <MethodCard fit={fit} />
        </Section>
      )}
    </div>
  );
}
