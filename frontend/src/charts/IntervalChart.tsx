import * as Plot from "@observablehq/plot";
import { formatDecimal, formatRange } from "@/lib/format";
import type { Estimate } from "@/lib/models";
import { Chart } from "./Chart";
import { formatItemLabel, measureMaxWidth } from "./text";
import { COLOR } from "./theme";

type IntervalRow = { name: string; estimate: Estimate | null; flagged?: boolean };

type IntervalChartProps = {
  title: string;
  caption: string;
  axisLabel: string;
  rows: IntervalRow[];
  /** The legend's label for flagged rows. */
  flagLabel?: string;
};

const MAX_ROWS = 40;
const DEFAULT_STYLE = { fill: COLOR.accent };
const FLAGGED_STYLE = { fill: COLOR.contrast, symbol: "diamond2" as const, r: 5.5 };

/** Estimates with 95% intervals. Above `MAX_ROWS`, the flagged and the largest are kept. */
export function IntervalChart({ title, caption, axisLabel, rows, flagLabel }: IntervalChartProps) {
  const estimates = rows.flatMap(({ name, estimate, flagged = false }, rowIndex) =>
    estimate ? [{ ...estimate, name, flagged, rowIndex }] : [],
  );
  if (estimates.length === 0) return null;
  const visibleRows = estimates
    .toSorted((a, b) => Number(b.flagged) - Number(a.flagged) || Math.abs(b.mean) - Math.abs(a.mean))
    .slice(0, MAX_ROWS)
    .sort((a, b) => a.rowIndex - b.rowIndex);
  const axisLimit = Math.max(...visibleRows.flatMap(({ lower, upper }) => [-lower, upper]));
  const channels = {
    x: "median",
    y: "rowIndex",
    title: ({ name, median, lower, upper }: (typeof estimates)[number]) =>
      `${name}: ${formatDecimal(median)} (${formatRange(lower, upper)})`,
  };
  return (
    <Chart
      title={title}
      caption={
        estimates.length > MAX_ROWS
          ? `${caption} These are the ${MAX_ROWS} largest of ${estimates.length}.`
          : caption
      }
      buildSpec={(width) => {
        const formatRowLabel = (rowIndex: number) =>
          formatItemLabel(rows[rowIndex]?.name ?? "", rowIndex, width / 3);
        return {
          height: 56 + (visibleRows.length > 12 ? 16 : 28) * visibleRows.length,
          marginTop: 8,
          marginLeft: 20 + measureMaxWidth(visibleRows.map(({ rowIndex }) => formatRowLabel(rowIndex))),
          x: { label: axisLabel, domain: [-axisLimit, axisLimit], grid: true, nice: true, tickSpacing: 60 },
          y: {
            label: null,
            type: "band",
            domain: visibleRows.map(({ rowIndex }) => rowIndex),
            tickFormat: formatRowLabel,
          },
          marks: [
            Plot.ruleX([0], { stroke: COLOR.muted }),
            Plot.ruleY(visibleRows, {
              y: "rowIndex",
              x1: "lower",
              x2: "upper",
              stroke: ({ flagged }) => (flagged ? COLOR.contrast : COLOR.soft),
              strokeWidth: 2.5,
            }),
            Plot.dot(visibleRows, {
              ...channels,
              r: 3.5,
              filter: ({ flagged }) => !flagged,
              ...DEFAULT_STYLE,
            }),
            Plot.dot(visibleRows, { ...channels, filter: "flagged", ...FLAGGED_STYLE }),
          ],
          legendEntries: [
            {
              label: "Estimate and 95% interval",
              dot: DEFAULT_STYLE,
              line: { stroke: COLOR.soft, strokeWidth: 2.5 },
            },
            ...(flagLabel && visibleRows.some(({ flagged }) => flagged)
              ? [{ label: flagLabel, dot: FLAGGED_STYLE }]
              : []),
          ],
        };
      }}
    />
  );
}
