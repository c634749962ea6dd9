import type { Schemas } from "@/api/client";
import { formatCount, formatDecimal, formatDuration, formatInteger, formatRange } from "@/lib/format";
import { Badge, Card, DefinitionItem, DefinitionList, Stat, Stats, Term } from "@/ui";

type Fit = Schemas["Fit"];

const SAMPLER_LABELS: Record<string, string> = { nuts: "NUTS", gibbs: "Gibbs" };

const POPULATION_LABELS: Record<keyof Schemas["ItemPopulation"], string> = {
  log_slope_mean: "Mean of the log slopes",
  log_slope_sd: "SD of the log slopes",
  location_mean: "Mean of the intercepts",
  location_sd: "SD of the intercepts",
  correlation: "Correlation of slopes with intercepts",
};

function ItemPopulation({ population }: { population: Schemas["ItemPopulation"] }) {
  return (Object.keys(POPULATION_LABELS) as (keyof typeof POPULATION_LABELS)[]).map((name) => {
    const estimate = population[name];
    return (
      estimate && (
        <div key={name}>
          {POPULATION_LABELS[name]}: {formatDecimal(estimate.mean)}{" "}
          <span className="small muted nowrap">({formatRange(estimate.lower, estimate.upper)})</span>
        </div>
      )
    );
  });
}

/** The formula, priors, sampler settings and versions that reproduce a fit. */
export function MethodCard({ fit }: { fit: Fit }) {
  const { formula, priors, seed, sampler, grid_nodes, grid_spacing, versions } = fit.method;
  const { chains, draws } = fit.convergence;
  return (
    <Card>
      <DefinitionList>
        <DefinitionItem label={<Term id="model">Formula</Term>}>
          <code className="lines">{formula}</code>
        </DefinitionItem>
        <DefinitionItem label={<Term id="prior" />}>
          <code className="lines">{priors.join("\n")}</code>
        </DefinitionItem>
        {fit.item_population && (
          <DefinitionItem label={<Term id="item-population" />}>
            <ItemPopulation population={fit.item_population} />
          </DefinitionItem>
        )}
        <DefinitionItem label={<Term id="draws">Sampling</Term>}>
          {formatCount(chains, "chain")} of {formatCount(draws, "draw")} by the{" "}
          {SAMPLER_LABELS[sampler] ?? sampler} <Term id="sampler">sampler</Term>, in{" "}
          {formatDuration(fit.cpu_seconds)} of CPU time.{" "}
          {sampler === "gibbs"
            ? "Abilities and item parameters are drawn in turn."
            : `Ability is integrated out on ${grid_nodes} nodes, ${formatDecimal(grid_spacing)} apart.`}
        </DefinitionItem>
        <DefinitionItem label={<Term id="criteria-unit" />}>
          One {fit.criteria.unit === "response" ? "answer" : "student"} at a time, for LPML and WAIC
        </DefinitionItem>
        <DefinitionItem label={<Term id="seed" />}>{seed}</DefinitionItem>
        <DefinitionItem label="Versions">
          {Object.entries(versions)
            .map((version) => version.join(" "))
            .join(", ")}
        </DefinitionItem>
      </DefinitionList>
    </Card>
  );
}

/** Above this item count, 1% of the item parameters may miss the usual limits by a little. */
const MAX_ITEMS_WITH_STRICT_LIMITS = 1000;

export function ConvergenceStats({ fit, itemCount }: { fit: Fit; itemCount: number }) {
  const hasTolerance = itemCount > MAX_ITEMS_WITH_STRICT_LIMITS;
  const { converged, max_rhat, min_ess, divergences, chains, draws } = fit.convergence;
  return (
    <Stats>
      <Stat
        label={<Term id="convergence" />}
        value={converged ? "Yes" : "No"}
        note={
          converged ? <Badge tone="good">Converged</Badge> : <Badge tone="warning">Do not rely on it</Badge>
        }
      />
      <Stat
        label={<Term id="rhat">Largest R-hat</Term>}
        value={formatDecimal(max_rhat, 3)}
        note={hasTolerance ? "1.05 or less, and 1.01 for 99%" : "should be 1.01 or less"}
      />
      <Stat
        label={<Term id="ess">Least ESS</Term>}
        value={formatInteger(min_ess)}
        note={hasTolerance ? "100 or more, and 400 for 99%" : "should be 400 or more"}
      />
      <Stat
        label={<Term id="divergences" />}
        value={formatInteger(divergences)}
        note={`in ${formatCount(chains * draws, "draw")}`}
      />
      <Stat
        label={<Term id="pareto-k" />}
        value={formatInteger(fit.criteria.high_pareto_k)}
        note={`${fit.criteria.unit === "response" ? "answers" : "students"} above ${formatDecimal(fit.criteria.pareto_k_threshold)}`}
      />
    </Stats>
  );
}
