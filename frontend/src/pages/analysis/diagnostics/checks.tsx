import type { Schemas } from "@/api/client";
import { LoadingChart, PersonHistogram, Q3Heatmap, ScoreCheckChart } from "@/charts/CheckCharts";
import { formatCount, formatDecimal, formatRange } from "@/lib/format";
import { useSort } from "@/lib/useUrlState";
import { ItemFitTable, PairTable } from "@/results/CheckTables";
import { ITEM_COLUMN } from "@/results/ItemLink";
import { buildNumberColumn, Card, EmptyState, Notice, Table, Term } from "@/ui";

export type CheckPanelProps = { fit: Schemas["Fit"]; check: Schemas["FitCheck"] };

export function ItemFitPanel({ check }: CheckPanelProps) {
  return <ItemFitTable items={check.items} {...useSort()} />;
}

export function PersonFitPanel({ fit, check }: CheckPanelProps) {
  return (
    <>
      <p className="small muted prose">
        The <Term id="predictive-check">predictive check</Term> rests on{" "}
        {formatCount(check.replicates, "exam")} of {formatCount(check.replicated_persons, "student")},
        simulated from the posterior. The Students tab names those with an{" "}
        <Term id="person-fit">unusual pattern</Term>.
      </p>
      <Card>
        <ScoreCheckChart scores={check.scores} />
      </Card>
      <div className="columns">
        <Card>
          <PersonHistogram
            title="Person fit"
            term="person-fit"
            caption="lz* should be about standard normal, with one student in forty left of the dashed line."
            label="lz*"
            histogram={check.person_fit}
            threshold={-1.96}
          />
        </Card>
        <Card>
          <PersonHistogram
            title="Pareto k"
            term="pareto-k"
            caption={
              fit.criteria.unit === "response"
                ? "Each student counts with their most influential answer. Right of the dashed line, that answer’s part of LPML is unsure."
                : "Students right of the dashed line sway the fit so much that their part of LPML is unsure."
            }
            label="Pareto k"
            histogram={check.pareto_k}
            threshold={fit.criteria.pareto_k_threshold}
          />
        </Card>
      </div>
    </>
  );
}

export function DependencePanel({ check: { items, pairs, q3 } }: CheckPanelProps) {
  if (pairs.length === 0)
    return <EmptyState title="Too few students answered any two questions to compare them" />;
  return (
    <>
      <p className="small muted prose">
        The pairs that go together most. z compares <Term id="q3">Q3</Term> with its value in simulated exams;
        a pair is called dependent only if it is both beyond chance and large enough to matter.
      </p>
      <div className="columns top">
        <PairTable pairs={pairs} />
        {q3 && (
          <Card>
            <Q3Heatmap names={items.map(({ name }) => name)} q3={q3} />
          </Card>
        )}
      </div>
    </>
  );
}

export function DimensionalityPanel({ check: { items, dimensionality } }: CheckPanelProps) {
  const sorting = useSort();
  if (!dimensionality)
    return <EmptyState title="There are too few questions or answers to look for a second dimension" />;
  const { eigenvalue, loadings, second_dimension } = dimensionality;
  return (
    <>
      <Notice
        tone={second_dimension ? "warning" : "info"}
        title={second_dimension ? "There are signs of a second dimension" : "No second dimension was found"}
      >
        The residuals’ correlations have a largest eigenvalue of {formatDecimal(eigenvalue.observed)}. In 95%
        of the exams simulated with one <Term id="dimension">dimension</Term> it is{" "}
        {formatRange(eigenvalue.lower, eigenvalue.upper)}.
      </Notice>
      <div className="with-aside top">
        <Card>
          <LoadingChart names={items.map(({ name }) => name)} loadings={loadings} />
        </Card>
        <Table<{ name: string; loading?: number }>
          label="Table of the loadings"
          rows={items.map(({ name }, index) => ({ name, loading: loadings[index] }))}
          columns={[ITEM_COLUMN, buildNumberColumn("Loading", (row) => row.loading)]}
          {...sorting}
        />
      </div>
    </>
  );
}
