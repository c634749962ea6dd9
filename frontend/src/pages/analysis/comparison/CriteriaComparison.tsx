import type { Schemas } from "@/api/client";
import type { Analysis } from "@/api/queries";
import { formatDecimal } from "@/lib/format";
import { findFit, getModelLabel, listModelNames, type ModelName } from "@/lib/models";
import { Badge, buildNumberColumn, type Column, Notice, Section, Table, Term } from "@/ui";
import type { ResultPair } from "./SettingsComparison";
import type { Difference } from "./settings";

/** The fits of one analysis in a table. `suffix` ends the headers of its columns. */
type Side = { suffix: string; fits: Schemas["Fit"][] };

const CRITERIA = [
  ["lpml", "LPML"],
  ["dic", "DIC"],
] as const;

/** Whether both analyses were fitted to the same response matrix, with the same groups and criteria unit. */
export function haveSameResponses(current: Analysis, other: Analysis, differences: Difference[]) {
  if (current.options.group !== other.options.group) return false;
  if (current.result?.fits[0]?.criteria.unit !== other.result?.fits[0]?.criteria.unit) return false;
  if (current.reading_id === other.reading_id) return true;
  // Equal readings can give different matrices if another release of Ogive made one of them.
  const [currentCounts, otherCounts] = [current, other].map(({ result }) =>
    JSON.stringify(result?.item_statistics.map((item) => [item.name, item.answered, item.pass_rate])),
  );
  return currentCounts === otherCounts && differences.every(({ document }) => document !== "reading");
}

/** All fits in `sides` must have the same responses. Two sides get a column for their difference. */
function CriteriaTable({ title, sides }: { title: string; sides: Side[] }) {
  const [current, other] = sides;
  const columns = CRITERIA.flatMap(([id, name]): (Column<ModelName> | false)[] => {
    const getValue = (side: Side, model: ModelName) => findFit(side, model)?.criteria[id] ?? Number.NaN;
    const buildColumn = (side: Side): Column<ModelName> => ({
      name: name + side.suffix,
      header: (
        <>
          <Term id={id} />
          {side.suffix}
        </>
      ),
      numeric: true,
      cell: (model) => (
        <>
          {findFit(side, model)?.convergence.converged === false && (
            <Badge tone="warning">Not converged</Badge>
          )}{" "}
          {formatDecimal(getValue(side, model), 1)}
        </>
      ),
    });
    return [
      ...sides.map(buildColumn),
      current !== undefined &&
        other !== undefined &&
        buildNumberColumn(`Change in ${name}`, (model) => getValue(current, model) - getValue(other, model), {
          digits: 1,
        }),
    ];
  });
  return (
    <div className="stack tight">
      {title && <h3>{title}</h3>}
      <Table<ModelName>
        label={["Table of criteria", title].filter(Boolean).join(": ")}
        rows={listModelNames().filter((model) => sides.some((side) => findFit(side, model)))}
        columns={[
          { name: "Model", cell: (model) => <span className="nowrap">{getModelLabel(model)}</span> },
          ...columns,
        ]}
      />
    </div>
  );
}

/** One table for each set of responses: criteria compare only within a table. */
export function CriteriaComparison({
  current,
  other,
  sameResponses,
}: ResultPair & { sameResponses: boolean }) {
  const hasBothScorings = new Set([...current.fits, ...other.fits].map((fit) => fit.partial_credit)).size > 1;
  const bothSides = [
    { suffix: ", this", fits: current.fits },
    { suffix: ", other", fits: other.fits },
  ];
  const matrices = sameResponses
    ? [{ title: "", sides: bothSides }]
    : [
        { title: "This analysis", sides: [{ suffix: "", fits: current.fits }] },
        { title: "The other analysis", sides: [{ suffix: "", fits: other.fits }] },
      ];
  const tables = matrices.flatMap(({ title, sides }) =>
    [true, false].map((partialCredit) => ({
      title: [title, hasBothScorings && (partialCredit ? "With partial credit" : "Right or wrong")]
        .filter(Boolean)
        .join(" · "),
      sides: sides.map(({ suffix, fits }) => ({
        suffix,
        fits: fits.filter((fit) => fit.partial_credit === partialCredit),
      })),
    })),
  );
  const nonEmptyTables = tables.filter(({ sides }) => sides.some(({ fits }) => fits.length > 0));
  if (nonEmptyTables.length === 0) return null;
  return (
    <Section title="Their criteria">
      {nonEmptyTables.length > 1 && (
        <Notice title="Compare criteria only within a table">
          {!sameResponses && "The two analyses read, mark, group or leave out the answers differently. "}
          {hasBothScorings && "Some models see partial credit, and others only right or wrong. "}A better LPML
          or DIC in another table does not mean a better fit.
        </Notice>
      )}
      {nonEmptyTables.map((table) => (
        <CriteriaTable key={table.title} {...table} />
      ))}
    </Section>
  );
}
