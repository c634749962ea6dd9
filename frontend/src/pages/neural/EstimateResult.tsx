import type { Schemas } from "@/api/client";
import { AgreementChart } from "@/charts/AgreementChart";
import { formatDecimal, formatRange } from "@/lib/format";
import { getModelLabel } from "@/lib/models";
import { useOffset, useSort } from "@/lib/useUrlState";
import { Card, type Column, Notice, Pager, Section, Table } from "@/ui";
import { ItemCurves } from "./ItemCurves";
import { listByParameter, PARAMETER_LABELS, type Parameter } from "./labels";

type Item = Schemas["ItemParameters"];
type Comparison = Schemas["NeuralComparison"];
type Row = { neural: Item; bayesian?: Item };
type ItemParameter = Exclude<Parameter, "theta">;

const CURVES_PER_PAGE = 12;

function buildColumn(name: ItemParameter, side: keyof Row): Column<Row> {
  return {
    name: `${side === "neural" ? "Neural" : "Bayesian"} ${name}`,
    numeric: true,
    sortBy: (row) => row[side]?.[name]?.median,
    cell(row) {
      const value = row[side]?.[name];
      return (
        <>
          {formatDecimal(value?.median)}
          {value?.lower != null && <div className="small muted">{formatRange(value.lower, value.upper)}</div>}
        </>
      );
    },
  };
}

function buildPoints(name: Parameter, rows: Row[], comparison: Comparison) {
  if (name === "theta") {
    return comparison.abilities.map(({ neural, bayesian }) => ({
      name: "A student",
      x: bayesian,
      y: neural,
    }));
  }
  return rows.flatMap((row) => {
    const [neural, bayesian] = [row.neural[name], row.bayesian?.[name]];
    return neural && bayesian ? [{ name: row.neural.name, x: bayesian.median, y: neural.median }] : [];
  });
}

type ResultProps = {
  design: Schemas["DatasetEstimate"]["design"];
  items: Item[];
  comparison: Comparison | null;
};

export function EstimateResult({ design, items, comparison }: ResultProps) {
  const [offset, setOffset] = useOffset();
  const sorting = useSort();
  const rows: Row[] = items.map((neural, index) => ({ neural, bayesian: comparison?.items[index] }));
  const names: ItemParameter[] = design.model === "3pl" ? ["a", "b", "c"] : ["a", "b"];
  return (
    <>
      {comparison && (
        <Section
          title={`Beside the Bayesian ${getModelLabel(comparison.bayesian_model)}`}
          lead="Each dot is a question or a student. The nearer it lies to the line, the better the two agree."
        >
          {!comparison.converged && (
            <Notice tone="warning">The Bayesian fit did not converge, so its values may be off.</Notice>
          )}
          <Card>
            <div className="columns narrow">
              {listByParameter(comparison.agreement).map(({ name, value }) => (
                <AgreementChart
                  key={name}
                  title={PARAMETER_LABELS[name]}
                  caption={`Correlation ${formatDecimal(value.correlation, 3)}; mean difference ${formatDecimal(value.mean_absolute_difference, 3)}.`}
                  labels={{ x: "Bayesian", y: "Neural" }}
                  points={buildPoints(name, rows, comparison)}
                />
              ))}
            </div>
          </Card>
        </Section>
      )}
      <Section title="Curves" lead="The chance of a right answer at each ability.">
        <Card>
          <div className="columns narrow">
            {rows.slice(offset, offset + CURVES_PER_PAGE).map((row) => (
              <ItemCurves key={row.neural.name} {...row} />
            ))}
          </div>
        </Card>
        <Pager offset={offset} limit={CURVES_PER_PAGE} total={rows.length} onChange={setOffset} />
      </Section>
      <Section
        title="Parameters"
        lead="Medians, with 90% intervals where the method gives them. Discrimination a is the logit slope divided by 1.702, b is the difficulty, and c is guessing."
      >
        <Table
          label="Parameters of each question"
          rows={rows}
          {...sorting}
          columns={[
            { name: "Question", cell: (row) => row.neural.name, sortBy: (row) => row.neural.name },
            ...names.flatMap((name) => [
              buildColumn(name, "neural"),
              comparison !== null && buildColumn(name, "bayesian"),
            ]),
          ]}
        />
      </Section>
    </>
  );
}
