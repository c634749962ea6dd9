import type { Schemas } from "@/api/client";
import { indexWorstFindings, narrowFinding } from "@/lib/findings";
import { formatPercent } from "@/lib/format";
import { listOptions } from "@/lib/items";
import { Badge, buildNumberColumn, type Column, type Sorting, Table, Term } from "@/ui";
import { FindingBadge } from "./Findings";
import { ITEM_COLUMN } from "./ItemLink";

function ProportionBar({ value }: { value: number | null }) {
  return (
    <>
      {formatPercent(value)}
      <progress className="meter" value={value ?? 0} aria-hidden="true" />
    </>
  );
}

const MAX_INLINE_KEY_LENGTH = 12;
const formatItemKey = ({ key, version_keys }: Schemas["ItemStatistics"]) =>
  key.join(" or ") ||
  Object.entries(version_keys)
    .map(([version, accepted]) => `${version}: ${accepted.join(" or ")}`)
    .join("; ");

type ItemTableProps = Sorting & { result: Schemas["Result"]; fit?: Schemas["Fit"] };

/** The classical statistics and the most severe finding of each item. */
export function ItemTable({ result, fit, ...sorting }: ItemTableProps) {
  const findingIndices = indexWorstFindings(result.findings);
  const rows = result.item_statistics.map((item, index) => ({
    ...item,
    number: index + 1,
    difficulty: fit?.items[index]?.difficulty?.median,
    worstFinding: result.findings[findingIndices.get(item.name) ?? -1],
  }));
  type Row = (typeof rows)[number];
  const hasLongKeys = rows.some((row) => formatItemKey(row).length > MAX_INLINE_KEY_LENGTH);
  const itemWithKeyColumn: Column<Row> = {
    ...ITEM_COLUMN,
    cell: (row) => (
      <>
        {ITEM_COLUMN.cell(row)}
        {formatItemKey(row) && <span className="small muted clamp key-below">Key: {formatItemKey(row)}</span>}
      </>
    ),
  };
  const findingColumn: Column<Row> = {
    name: "Finding",
    cell: ({ worstFinding, name }) =>
      worstFinding && <FindingBadge finding={narrowFinding(worstFinding, name)} />,
    sortBy: ({ name }) => findingIndices.get(name),
  };
  return (
    <Table<Row>
      label="Table of the questions"
      rows={rows}
      {...sorting}
      columns={[
        hasLongKeys ? itemWithKeyColumn : ITEM_COLUMN,
        // Charts label an item with a long name by its number.
        rows.length === result.items &&
          rows.some((row) => row.name.length > 10) &&
          buildNumberColumn("No.", (row) => row.number, { digits: 0 }),
        !hasLongKeys &&
          rows.some(formatItemKey) && {
            name: "Key",
            header: <Term id="key" />,
            cell: formatItemKey,
          },
        rows.some((row) => row.answered !== rows[0]?.answered) &&
          buildNumberColumn("Students", (row) => row.answered, { digits: 0 }),
        {
          ...buildNumberColumn("Pass rate", (row) => row.pass_rate, { term: "pass-rate" }),
          cell: (row) => <ProportionBar value={row.pass_rate} />,
        },
        buildNumberColumn("Item-rest correlation", (row) => row.item_rest_correlation, { term: "item-rest" }),
        rows.some((row) => row.reliability_without != null)
          ? buildNumberColumn("Reliability without it", (row) => row.reliability_without, {
              term: "reliability-without",
              digits: 3,
            })
          : buildNumberColumn("Alpha without it", (row) => row.alpha_without, { term: "alpha", digits: 3 }),
        fit !== undefined && buildNumberColumn("Difficulty", (row) => row.difficulty, { term: "difficulty" }),
        rows.some((row) => row.worstFinding) && findingColumn,
      ]}
    />
  );
}

export function OptionTable({ item }: { item: Schemas["ItemStatistics"] }) {
  type Row = Schemas["OptionStatistics"];
  const hasScoreOptions = item.max_score > 1 && item.options.some((option) => option.kind === "mark");
  return (
    <Table<Row>
      label="Table of the answers"
      rows={listOptions(item)}
      isHighlighted={(option) => option.kind === "key"}
      columns={[
        {
          name: hasScoreOptions ? "Mark" : "Answer",
          cell: ({ label, kind }) => (
            <>
              {label}{" "}
              {kind === "key" && (
                <Badge tone="good">
                  <Term id="key" />
                </Badge>
              )}
            </>
          ),
        },
        buildNumberColumn("Students", (option) => option.count, { digits: 0 }),
        { name: "Share", numeric: true, cell: (option) => <ProportionBar value={option.share} /> },
        buildNumberColumn("Correlation with the rest", (option) => option.rest_correlation, {
          term: "item-rest",
        }),
      ]}
    />
  );
}
