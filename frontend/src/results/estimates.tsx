import { formatDecimal, formatRange } from "@/lib/format";
import type { Estimate } from "@/lib/models";
import type { Column } from "@/ui";

/** A number with a note in the position of its interval. */
export function AnnotatedValue({ value, note = "" }: { value: number | null; note?: string }) {
  return (
    <>
      <span className="estimate">{formatDecimal(value)}</span>{" "}
      <span className="small muted bounds">{note}</span>
    </>
  );
}

export function ValueWithInterval({ value, lower, upper }: { value: number; lower: number; upper: number }) {
  return <AnnotatedValue value={value} note={formatRange(lower, upper)} />;
}

type ColumnOptions<Row> = Pick<Column<Row>, "header"> & { absent?: Column<Row>["cell"] };

/** Return a sortable column of medians with intervals. `absent` renders a missing estimate. */
export function buildEstimateColumn<Row>(
  name: string,
  selectEstimate: (row: Row) => Estimate | null,
  { header, absent }: ColumnOptions<Row> = {},
): Column<Row> {
  return {
    name,
    header,
    numeric: "interval",
    sortBy: (row) => selectEstimate(row)?.median,
    cell(row) {
      const estimate = selectEstimate(row);
      if (estimate) return <ValueWithInterval value={estimate.median} {...estimate} />;
      return absent?.(row) || <AnnotatedValue value={null} />;
    },
  };
}
