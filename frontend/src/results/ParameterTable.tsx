import type { Schemas } from "@/api/client";
import { getParameterTermId, type TermId } from "@/glossary/terms";
import type { Estimate } from "@/lib/models";
import {
  fillFormula,
  getEstimate,
  getModel,
  getModelLabel,
  LOGIT_PER_PROBIT,
  listExtraParameters,
} from "@/lib/models";
import { type Column, type Sorting, Table, Term } from "@/ui";
import { ConvergenceWarning } from "./ConvergenceWarning";
import { AnnotatedValue, ValueWithInterval } from "./estimates";
import { ITEM_COLUMN } from "./ItemLink";

type Item = Schemas["ItemEstimates"];

export type Parameterization = {
  /** Slope and intercept, in place of slope and difficulty. */
  intercepts: boolean;
  /** Whether the formula has the factor 1.702. It applies to logit models only. */
  scaled: boolean;
};

const isScaled = (fit: Schemas["Fit"], parameterization: Parameterization) =>
  parameterization.scaled && getModel(fit.model).link === "logit";

/** Return the columns of the parameters that any of `rows` has. */
export function buildParameterColumns<Row extends Item & { fit: Schemas["Fit"] }>(
  rows: Row[],
  parameterization: Parameterization,
) {
  function buildColumn(
    name: string,
    term: TermId,
    selectEstimate: (item: Item) => Estimate | null | undefined,
  ): Column<Row> {
    const getDivisor = (row: Row) =>
      (term === "slope" || term === "intercept") && isScaled(row.fit, parameterization)
        ? LOGIT_PER_PROBIT
        : 1;
    function getScaledEstimate(row: Row) {
      const estimate = selectEstimate(row);
      if (!estimate) return null;
      const value = term === "difficulty" ? estimate.median : estimate.mean;
      return {
        value: value / getDivisor(row),
        lower: estimate.lower / getDivisor(row),
        upper: estimate.upper / getDivisor(row),
      };
    }
    function renderMissing(row: Row) {
      const isFixed = term === "slope" && getModel(row.fit.model).slopes === "fixed";
      return <AnnotatedValue value={isFixed ? 1 / getDivisor(row) : null} note={isFixed ? "fixed" : ""} />;
    }
    return {
      name,
      header: <Term id={term}>{name}</Term>,
      numeric: "interval",
      sortBy: (row) => getScaledEstimate(row)?.value,
      cell: (row) => {
        const estimate = getScaledEstimate(row);
        return estimate ? <ValueWithInterval {...estimate} /> : renderMissing(row);
      },
    };
  }
  const stepCount = Math.max(1, ...rows.map((row) => row.intercepts?.length ?? 1));
  const intercepts = Array.from({ length: stepCount }, (_, step) =>
    buildColumn(
      stepCount > 1 ? `Intercept d${step + 1}` : "Intercept d",
      "intercept",
      (item) => (item.intercepts ?? [item.intercept])[step],
    ),
  );
  return [
    buildColumn("Slope a", "slope", (item) => item.slope),
    ...(parameterization.intercepts
      ? intercepts
      : [buildColumn("Difficulty b", "difficulty", (item) => item.difficulty)]),
    rows.some((row) => row.guessing) && buildColumn("Guessing c", "guessing", (item) => item.guessing),
    ...listExtraParameters(rows.map((row) => row.fit.model)).map(
      ({ name, label, symbol }) =>
        rows.some((row) => getEstimate(row, name)) &&
        buildColumn(`${label} ${symbol}`, getParameterTermId(name), (item) => getEstimate(item, name)),
    ),
  ];
}

function formatFormula(fit: Schemas["Fit"], parameterization: Parameterization) {
  const spec = getModel(fit.model);
  const factor = isScaled(fit, parameterization) ? "1.702 " : "";
  const linear = parameterization.intercepts
    ? factor
      ? `${factor}(a θ + d)`
      : "a θ + d"
    : `${factor}a (θ − b)`;
  const curve = `${spec.link === "probit" ? "Φ" : "logistic"}(${linear})`;
  const isEstimated = (name: string) => fit.items.some((item) => getEstimate(item, name));
  const hasAsymptote = isEstimated("guessing") || spec.extra_parameters.some(({ name }) => isEstimated(name));
  if (!hasAsymptote) return `P(right) = ${curve}`;
  return `P(right) = ${fillFormula(spec, curve)}${spec.guessing && !isEstimated("guessing") ? ", c = 0" : ""}`;
}

function describeSteps(fit: Schemas["Fit"], parameterization: Parameterization) {
  if (!parameterization.intercepts) return "With several marks, b is the mean over the question’s steps.";
  const applyScaling = (linear: string) => (isScaled(fit, parameterization) ? `1.702 (${linear})` : linear);
  return getModel(fit.model).partial_credit === "cumulative"
    ? `With several marks, the chance of reaching step k is logistic(${applyScaling("a θ + dₖ")}).`
    : `With several marks, the log-odds of step k against step 0 are ${applyScaling("k a θ + dₖ")}.`;
}

/** States the parameterisation of `fit.items`. P(right) applies only to the dichotomous ones. */
export function FormulaNote({
  fit,
  parameterization,
}: {
  fit: Schemas["Fit"];
  parameterization: Parameterization;
}) {
  return (
    <p className="small muted">
      {getModelLabel(fit.model)}
      {fit.items.some((item) => !item.intercepts) && (
        <>
          : <code>{formatFormula(fit, parameterization)}</code>
        </>
      )}
      , {isScaled(fit, parameterization) ? "with" : "without"} <Term id="scaling">the factor 1.702</Term>.{" "}
      {fit.items.some((item) => item.intercepts) && describeSteps(fit, parameterization)} Posterior means (for
      difficulty, the median) with <Term id="interval">95% intervals</Term>.
    </p>
  );
}

export function ParameterTable({
  fit,
  parameterization,
  ...sorting
}: Sorting & { fit: Schemas["Fit"]; parameterization: Parameterization }) {
  const rows = fit.items.map((item) => ({ ...item, fit }));
  return (
    <div className="stack tight">
      <ConvergenceWarning fit={fit} />
      <FormulaNote fit={fit} parameterization={parameterization} />
      <Table
        label={`Table of the parameters of ${getModelLabel(fit.model)}`}
        rows={rows}
        columns={[ITEM_COLUMN, ...buildParameterColumns(rows, parameterization)]}
        {...sorting}
      />
    </div>
  );
}
