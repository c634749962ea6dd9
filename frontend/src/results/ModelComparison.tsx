import type { Schemas } from "@/api/client";
import { LpmlDifferenceChart } from "@/charts/LpmlDifferenceChart";
import { getParameterTermId, type TermId } from "@/glossary/terms";
import { formatDuration } from "@/lib/format";
import { getModel, getModelLabel, type ModelName } from "@/lib/models";
import { Badge, buildNumberColumn, Card, type Column, Notice, type Sorting, Table, Term } from "@/ui";

type Fit = Schemas["Fit"];
type Result = Schemas["Result"];

const sortByLpml = (fits: Fit[]) => fits.toSorted((a, b) => b.criteria.lpml - a.criteria.lpml);

/** Group fits by response matrix, since criteria compare only within one. */
function groupByResponses(fits: Fit[]) {
  const groups = [true, false].map((isPartialCredit) =>
    sortByLpml(fits.filter((fit) => fit.partial_credit === isPartialCredit)),
  );
  const nonEmptyGroups = groups.filter((group) => group.length > 0);
  return nonEmptyGroups.map((group) => ({
    fits: group,
    title:
      nonEmptyGroups.length > 1 &&
      (group[0]?.partial_credit ? "Fitted to all marks" : "Fitted to full credit only"),
  }));
}

function RankBadge({ fit, result }: { fit: Fit; result?: Result | null }) {
  if (!fit.convergence.converged) return <Badge tone="warning">Not converged</Badge>;
  if (fit.model === result?.recommended) return <Badge tone="good">Recommended</Badge>;
  if (fit.model === result?.comparison.best) return <Badge>Highest LPML</Badge>;
  return result?.comparison.too_close.includes(fit.model) && <Badge>Too close to call</Badge>;
}

function getModelTermId(model: ModelName): TermId {
  const {
    partial_credit,
    extra_parameters: [extraParameter],
    guessing,
    slopes,
  } = getModel(model);
  if (partial_credit) return "partial-credit";
  if (extraParameter) return getParameterTermId(extraParameter.name);
  if (guessing) return "3pl";
  return slopes === "free" ? "2pl" : "rasch";
}

export function ModelCell({ fit, result }: { fit: Fit; result?: Result | null }) {
  return (
    <span className="row standing">
      <span className="nowrap">
        <Term id={getModelTermId(fit.model)}>{getModelLabel(fit.model)}</Term>
      </span>
      <RankBadge fit={fit} result={result} />
    </span>
  );
}

type TableProps = Sorting & { fits: Fit[]; result?: Result | null; allCriteria?: boolean };

function CriteriaTable({ fits, result, allCriteria, ...sorting }: TableProps) {
  const buildCriterionColumn = (
    name: string,
    field: Exclude<keyof Fit["criteria"], "unit">,
    term: "dic" | "pd" | "lpml" | "waic",
  ) =>
    fits.some((fit) => fit.criteria[field] !== null) &&
    buildNumberColumn<Fit>(name, (fit) => fit.criteria[field], { term, digits: 1 });
  const extraColumns: (Column<Fit> | false)[] = [
    buildCriterionColumn("SE of LPML", "lpml_se", "lpml"),
    buildCriterionColumn("Marginal DIC", "dic_marginal", "dic"),
    buildCriterionColumn("Marginal pD", "p_d_marginal", "pd"),
    buildCriterionColumn("WAIC", "waic", "waic"),
    buildNumberColumn("High Pareto k", (fit) => fit.criteria.high_pareto_k, { term: "pareto-k", digits: 0 }),
    {
      ...buildNumberColumn<Fit>("CPU time", (fit) => fit.cpu_seconds),
      cell: (fit) => formatDuration(fit.cpu_seconds),
    },
  ];
  return (
    <Table<Fit>
      label={`Table of the ${fits[0]?.partial_credit ? "partial-credit" : "right-or-wrong"} models`}
      rows={fits}
      isHighlighted={(fit) => fit.model === result?.recommended}
      {...sorting}
      columns={[
        {
          name: "Model",
          cell: (fit) => <ModelCell fit={fit} result={result} />,
        },
        buildCriterionColumn("LPML", "lpml", "lpml"),
        fits.some(hasVisibleDifference) && buildCriterionColumn("Difference", "lpml_diff", "lpml"),
        fits.some(hasVisibleDifference) && buildCriterionColumn("SE of difference", "lpml_diff_se", "lpml"),
        buildCriterionColumn("DIC", "dic", "dic"),
        buildCriterionColumn("pD", "p_d", "pd"),
        buildNumberColumn("Parameters", (fit) => fit.parameters, { digits: 0 }),
        buildCriterionColumn("Harmonic LPML", "lpml_harmonic", "lpml"),
        ...(allCriteria ? extraColumns : []),
      ]}
    />
  );
}

/** The table rounds differences to one decimal, so a smaller one reads as 0. */
const MIN_VISIBLE_LPML_DIFFERENCE = 0.05;

const hasVisibleDifference = ({ criteria }: Fit) =>
  Math.abs(criteria.lpml_diff ?? 0) >= MIN_VISIBLE_LPML_DIFFERENCE;

/** Without a `result`, the fits that have finished so far. */
export function ModelComparison({ fits, result, ...table }: TableProps) {
  return (
    <div className="stack">
      {result && <p className="verdict">{result.comparison.recommendation}</p>}
      {groupByResponses(fits).map(({ title, fits }) => {
        const comparedFits = fits.filter((fit) => fit.criteria.lpml_diff !== null);
        return (
          <div className="stack" key={`${title}`}>
            {title && <h3>{title}</h3>}
            <CriteriaTable fits={fits} result={result} {...table} />
            {result && comparedFits.length > 1 && comparedFits.some(hasVisibleDifference) && (
              <Card>
                <LpmlDifferenceChart fits={comparedFits} recommended={result.recommended} />
              </Card>
            )}
          </div>
        );
      })}
      {result && result.comparison.notes.length > 0 && (
        <ul className="prose remarks">
          {result.comparison.notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      {result?.failed.map(({ model, reason }) => (
        <Notice key={model} tone="warning" title={`${getModelLabel(model)} could not be fitted`}>
          {reason}
        </Notice>
      ))}
    </div>
  );
}
