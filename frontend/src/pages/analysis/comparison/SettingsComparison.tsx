import { Link } from "react-router";
import type { Schemas } from "@/api/client";
import { isDisconnected, listFlaggedItems } from "@/lib/findings";
import { formatDecimal, formatInteger, formatPercent } from "@/lib/format";
import { getModelLabel } from "@/lib/models";
import { Table } from "@/ui";
import type { Difference } from "./settings";

type Result = Schemas["Result"];
export type ResultPair = { current: Result; other: Result };

type Row = Pick<Difference, "label" | "current" | "other">;

const OUTCOMES: [label: string, format: (result: Result) => string][] = [
  ["Recommended model", ({ recommended }) => (recommended ? getModelLabel(recommended) : "None")],
  ["Reliability", ({ exam }) => formatDecimal(exam.reliability, 3)],
  ["Average score", (result) => formatPercent(isDisconnected(result) ? null : result.exam.mean_share, 1)],
  ["Students", ({ persons }) => formatInteger(persons)],
  ["Questions", ({ items }) => formatInteger(items)],
  ["Questions that need attention", ({ findings }) => formatInteger(listFlaggedItems(findings).length)],
];

type RowTableProps = { label: string; header: string; rows: Row[]; otherId: string };

function RowTable({ label, header, rows, otherId }: RowTableProps) {
  const renderCell = (side: "current" | "other") => (row: Row) =>
    row.current === row.other ? row[side] : <strong>{row[side]}</strong>;
  return (
    <Table<Row>
      label={label}
      rows={rows}
      columns={[
        { name: header, cell: (row) => row.label },
        { name: "This analysis", cell: renderCell("current") },
        {
          name: "The other",
          header: <Link to={`/analyses/${otherId}`}>The other</Link>,
          cell: renderCell("other"),
        },
      ]}
    />
  );
}

type SettingsComparisonProps = ResultPair & { otherId: string; differences: Difference[] };

export function SettingsComparison({ current, other, otherId, differences }: SettingsComparisonProps) {
  return (
    <div className="stack side-by-side">
      {differences.length > 0 ? (
        <RowTable
          label="Table of the settings that differ"
          header="Settings that differ"
          rows={differences}
          otherId={otherId}
        />
      ) : (
        <p className="prose">The key and the settings are the same.</p>
      )}
      <RowTable
        label="Table of the two analyses"
        header="Results, with differences in bold"
        rows={OUTCOMES.map(([label, format]) => ({ label, current: format(current), other: format(other) }))}
        otherId={otherId}
      />
    </div>
  );
}
