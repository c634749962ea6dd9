import * as Plot from "@observablehq/plot";
import type { ReactNode } from "react";
import type { Schemas } from "@/api/client";
import { Chart } from "@/charts/Chart";
import { IntervalChart } from "@/charts/IntervalChart";
import { getSeriesStyle } from "@/charts/theme";
import { formatScore } from "@/lib/format";
import { Badge, buildNumberColumn, Card, Section, Table, Term } from "@/ui";
import { AnnotatedValue, buildEstimateColumn, ValueWithInterval } from "./estimates";
import { ITEM_COLUMN } from "./ItemLink";
import { Sentences } from "./Sentences";

type Linking = Omit<Schemas["StoredLinking"], "earlier_id" | "created_at">;
type Props = { linking: Linking; actions?: ReactNode };

export function LinkSummary({ linking, actions }: Props) {
  const createFixedCell = (value: number) => ({
    absent: () => <AnnotatedValue value={value} note="sets the scale" />,
  });
  return (
    <Section title={`On the scale of ${linking.scale}`} actions={actions}>
      <Sentences sentences={linking.summary} />
      <Table<Schemas["Form"]>
        label="Table of the two classes"
        rows={[linking.new, linking.earlier]}
        columns={[
          { name: "Exam", cell: ({ title }) => <span className="clamp">{title}</span> },
          buildNumberColumn("Students", (form) => form.persons, { digits: 0 }),
          buildEstimateColumn("Mean ability", (form) => form.mean, createFixedCell(0)),
          buildEstimateColumn("Spread", (form) => form.sd, createFixedCell(1)),
        ]}
      />
    </Section>
  );
}

function ScoreTable({ form, other }: { form: Schemas["Form"]; other: string }) {
  return (
    <div className="stack tight">
      <h3 className="clamp">{form.title}</h3>
      <Table<Schemas["ScoreRow"]>
        label={`Table of the scores on ${form.title}`}
        rows={form.scores}
        columns={[
          { name: "Raw score", numeric: true, cell: (row) => formatScore(row.raw_score) },
          {
            name: "Ability",
            header: <Term id="ability" />,
            numeric: "interval",
            cell: (row) => (
              <ValueWithInterval value={row.ability} lower={row.ability_lower} upper={row.ability_upper} />
            ),
          },
          buildNumberColumn(`On the ${other} exam`, (row) => row.equivalent, {
            digits: 1,
            term: "equivalent-score",
          }),
        ]}
      />
    </div>
  );
}

export function ScoreTables({ linking, actions }: Props) {
  const forms = [linking.new, linking.earlier].map((form, index) => ({
    ...form,
    line: getSeriesStyle(index).line,
  }));
  return (
    <Section
      title="From raw score to ability"
      lead="For a student who saw every question. The same ability means the same on both exams."
      actions={actions}
    >
      <Card>
        <Chart
          title="The ability that each raw score stands for"
          caption="Where one line lies above the other, the same score is worth more on that exam."
          buildSpec={() => ({
            x: { label: "Raw score" },
            y: { label: "Ability", grid: true, nice: true },
            marks: forms.map(({ scores, line }) =>
              Plot.line(scores, { x: "raw_score", y: "ability", ...line }),
            ),
            legendEntries: forms.map(({ title, line }) => ({ label: title, line })),
          })}
        />
      </Card>
      <div className="columns top">
        <ScoreTable form={linking.new} other="earlier" />
        <ScoreTable form={linking.earlier} other="new" />
      </div>
    </Section>
  );
}

export function SharedItems({ linking: { shared } }: Props) {
  return (
    <Section
      title="The shared questions"
      lead={
        <>
          The <Term id="linking">link</Term> rests on those that behave as they did before.
        </>
      }
    >
      <Card>
        <IntervalChart
          title="How much easier each shared question has become"
          caption="At equal ability, and judged against the other shared questions."
          axisLabel="← harder · log odds · easier →"
          flagLabel="Drifted"
          rows={shared.map(({ name, drift, drifted }) => ({ name, estimate: drift, flagged: drifted }))}
        />
      </Card>
      <Table<Schemas["SharedItem"]>
        label="Table of the shared questions"
        rows={shared}
        isHighlighted={(item) => item.drifted}
        columns={[
          ITEM_COLUMN,
          shared.some(({ name, earlier_name }) => name !== earlier_name) && {
            name: "Earlier name",
            cell: (item) => <span className="clamp">{item.earlier_name}</span>,
          },
          {
            name: "In the link",
            cell: ({ anchor, drifted }) => (
              <Badge tone={drifted ? "warning" : "neutral"}>
                {anchor ? "Used" : drifted ? "Drifted" : "Left out"}
              </Badge>
            ),
          },
          buildEstimateColumn("Drift", (item) => item.drift, { header: <Term id="drift" /> }),
          shared.some((item) => item.slope_ratio) &&
            buildEstimateColumn("Slope ratio", (item) => item.slope_ratio, {
              header: <Term id="slope-ratio" />,
            }),
          shared.some(({ note }) => note) && {
            name: "Note",
            cell: ({ note }) => note && <span className="small clamp">{note}</span>,
          },
        ]}
      />
    </Section>
  );
}

export function LinkReport({ report: { linking } }: { report: Schemas["Report"] }) {
  if (!linking) return null;
  return (
    <>
      <LinkSummary linking={linking} />
      <SharedItems linking={linking} />
      <ScoreTables linking={linking} />
    </>
  );
}
