import type { Schemas } from "@/api/client";
import { formatPValue } from "@/lib/format";
import { Badge, buildNumberColumn, type Column, type Sorting, Table } from "@/ui";
import { ValueWithInterval } from "./estimates";
import { ITEM_COLUMN, ItemCell } from "./ItemLink";

type ItemFit = Schemas["ItemFit"];
type Pair = Schemas["ItemPair"];

function buildPValueColumn(name: string, getValue: (item: ItemFit) => number | undefined): Column<ItemFit> {
  return { ...buildNumberColumn(name, getValue), cell: (item) => formatPValue(getValue(item)) };
}

function buildMeanSquareColumn(name: string, field: "infit" | "outfit"): Column<ItemFit> {
  return {
    ...buildNumberColumn(name, (item) => item[field]?.observed, { term: "infit-outfit" }),
    numeric: "interval",
    cell: ({ [field]: statistic }) =>
      statistic ? <ValueWithInterval {...statistic} value={statistic.observed} /> : "–",
  };
}

export function ItemFitTable({ items, ...sorting }: Sorting & { items: ItemFit[] }) {
  const hasSX2 = items.some((item) => item.s_x2);
  const chiSquareColumns: Column<ItemFit>[] = hasSX2
    ? [
        buildNumberColumn("S\u2011X²", (item) => item.s_x2?.statistic, { term: "item-fit", digits: 1 }),
        buildNumberColumn("df", (item) => item.s_x2?.df, { digits: 0 }),
        buildPValueColumn("p", (item) => item.s_x2?.p_value),
      ]
    : [
        buildNumberColumn("Band X²", (item) => item.band_x2?.observed, { term: "item-fit", digits: 1 }),
        buildPValueColumn("p", (item) => item.band_x2?.p_value),
      ];
  return (
    <div className="stack tight">
      <p className="small muted">
        Beside infit and outfit stands the range of 95% of the simulated exams.
        {!hasSX2 && " S-X² needs raw scores that compare, so bands of ability take its place here."}
      </p>
      <Table<ItemFit>
        label="Table of item fit"
        rows={items}
        {...sorting}
        columns={[
          ITEM_COLUMN,
          ...chiSquareColumns,
          buildNumberColumn("RMSD", (item) => item.rmsd, { term: "rmsd", digits: 3 }),
          buildMeanSquareColumn("Infit", "infit"),
          buildMeanSquareColumn("Outfit", "outfit"),
          items.some((item) => item.misfit) && {
            name: "Verdict",
            cell: (item) => item.misfit && <Badge tone="warning">Misfit</Badge>,
            sortBy: (item) => Number(!item.misfit),
          },
        ]}
      />
    </div>
  );
}

export function PairTable({ pairs }: { pairs: Pair[] }) {
  return (
    <Table<Pair>
      label="Table of the most dependent pairs"
      rows={pairs}
      columns={[
        { name: "Question", cell: (pair) => <ItemCell name={pair.first} /> },
        { name: "With", cell: (pair) => <ItemCell name={pair.second} /> },
        buildNumberColumn("Q3", (pair) => pair.q3, { term: "q3" }),
        buildNumberColumn("Expected", (pair) => pair.expected),
        buildNumberColumn("z", (pair) => pair.z, { digits: 1 }),
        pairs.some((pair) => pair.dependent) && {
          name: "Verdict",
          cell: (pair) => pair.dependent && <Badge tone="warning">Dependent</Badge>,
        },
      ]}
    />
  );
}
