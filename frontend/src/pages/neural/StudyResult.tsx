import * as Plot from "@observablehq/plot";
import { client, type Schemas } from "@/api/client";
import { Chart } from "@/charts/Chart";
import { getSeriesStyle } from "@/charts/theme";
import { formatDecimal } from "@/lib/format";
import { Badge, buildNumberColumn, Card, DownloadButton, Section, Table, Term } from "@/ui";
import { PARAMETER_LABELS, type Parameter, SERIES_LABELS, type Series } from "./labels";

type Result = Schemas["StudyResult"];
type Measure = "mab" | "rmse";

const MEASURES: Measure[] = ["mab", "rmse"];
const STUDY_PARAMETERS: Parameter[] = ["a", "b", "theta"];
const VERDICT_BADGES = {
  held: <Badge tone="good">Held</Badge>,
  reversed: <Badge tone="warning">Reversed</Badge>,
  unclear: <Badge>Too close to call</Badge>,
};

export function StudyResult({ id, result }: { id: string; result: Result }) {
  const renderCsvButton = (table: Measure | "findings" | "conditions") => (
    <DownloadButton
      aria-label={`CSV of ${table}`}
      request={() =>
        client.GET("/api/v1/studies/{study_id}/download", {
          params: { path: { study_id: id }, query: { table } },
          parseAs: "blob",
        })
      }
    >
      CSV
    </DownloadButton>
  );
  const conditionCount = result.options.training_items.length;
  return (
    <>
      <Section
        title="The paper’s findings"
        lead="The advantage is how much less error the paper’s choice has than the other method, with its standard error."
        actions={renderCsvButton("findings")}
      >
        <Table
          label="The paper’s findings"
          rows={result.findings}
          columns={[
            {
              name: "The paper found",
              cell: (row) =>
                `${SERIES_LABELS[row.paper_prefers]} is better for ${PARAMETER_LABELS[row.parameter].toLowerCase()}`,
            },
            { name: "Here", cell: (row) => VERDICT_BADGES[row.verdict] },
            { name: "Measure", cell: (row) => row.measure.toUpperCase() },
            result.options.radial && {
              name: "Network",
              cell: (row) => (row.network === "radial" ? "Radial basis" : "10-7-3-1"),
            },
            {
              name: "Advantage",
              numeric: true,
              cell: (row) => `${formatDecimal(row.advantage, 4)} ± ${formatDecimal(row.standard_error, 4)}`,
            },
            {
              name: "Conditions won",
              numeric: true,
              cell: (row) => `${row.conditions_won} of ${conditionCount}`,
            },
          ]}
        />
      </Section>
      <Section
        title="Error against training questions"
        lead={
          result.options.references && (
            <>
              The refined method and the <Term id="floor">floor</Term> do not use the training exam, and vary
              only because each condition has its own test exams.
            </>
          )
        }
        actions={renderCsvButton("conditions")}
      >
        {MEASURES.map((measure) => (
          <Card key={measure}>
            <div className="columns narrow">
              {STUDY_PARAMETERS.map((parameter) => (
                <ErrorChart key={parameter} {...{ result, parameter, measure }} />
              ))}
            </div>
          </Card>
        ))}
      </Section>
      {MEASURES.map((measure) => (
        <Section
          key={measure}
          title={`${measure.toUpperCase()} over the conditions`}
          actions={renderCsvButton(measure)}
        >
          <Table<Schemas["TableRow"]>
            label={`Table of ${measure.toUpperCase()}`}
            rows={result[measure]}
            columns={[
              { name: "Parameter", cell: (row) => PARAMETER_LABELS[row.parameter] },
              { name: "Method", cell: (row) => SERIES_LABELS[row.series] },
              buildNumberColumn("Mean", (row) => row.mean, { digits: 3, term: measure }),
              buildNumberColumn("SD", (row) => row.sd, { digits: 3 }),
              buildNumberColumn("Least", (row) => row.least, { digits: 3 }),
              buildNumberColumn("Greatest", (row) => row.greatest, { digits: 3 }),
            ]}
          />
        </Section>
      ))}
    </>
  );
}

function ErrorChart({
  result,
  parameter,
  measure,
}: {
  result: Result;
  parameter: Parameter;
  measure: Measure;
}) {
  const lines = (Object.keys(SERIES_LABELS) as Series[])
    .map((name, index) => ({
      label: SERIES_LABELS[name],
      rows: result.conditions.filter((row) => row.parameter === parameter && row.series === name),
      line: { ...getSeriesStyle(index).line, strokeWidth: 1.5 },
      dot: result.options.training_items.length > 20 ? undefined : getSeriesStyle(index).dot,
    }))
    .filter(({ rows }) => rows.length > 0);
  const channels = { x: "training_items", y: measure };
  return (
    <Chart
      title={`${measure.toUpperCase()} of ${PARAMETER_LABELS[parameter].toLowerCase()}`}
      buildSpec={() => ({
        x: { label: "Training questions", zero: true, nice: true, ticks: 5 },
        y: { label: null, zero: true, nice: true, grid: true },
        marks: lines.map(({ rows, line, dot }) => [
          Plot.line(rows, { ...channels, ...line }),
          dot && Plot.dot(rows, { ...channels, r: 2.5, ...dot }),
        ]),
        legendEntries: lines,
      })}
    />
  );
}
