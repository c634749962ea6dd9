import * as Plot from "@observablehq/plot";
import type { Schemas } from "@/api/client";
import { formatDecimal, formatInteger } from "@/lib/format";
import { getModelLabel } from "@/lib/models";
import { Chart } from "./Chart";
import { buildBins } from "./marks";
import { formatItemLabel, measureTextWidth } from "./text";
import { COLOR } from "./theme";

const LINE_HEIGHT = 17;
const HEADER_HEIGHT = 30;
const LABEL_GAP = 14;
const MAX_LABEL_WIDTH = 150;
/** Difficulties are clamped to this absolute value. */
const MAX_ABS_DIFFICULTY = 6;
/** Above this item count, labels would distort the row heights, so counts are drawn instead. */
const MAX_LABELLED_ITEMS = 120;

/** Return one row per histogram bin, by descending ability, extended to cover every item. */
function buildRows(fit: Schemas["Fit"], abilities: Schemas["Histogram"]) {
  const personBins = buildBins(abilities);
  const origin = personBins[0]?.from ?? 0;
  const binWidth = (personBins[0]?.to ?? 0.25) - origin;
  const getLevel = (value: number) =>
    Math.floor((Math.max(-MAX_ABS_DIFFICULTY, Math.min(MAX_ABS_DIFFICULTY, value)) - origin) / binWidth);
  const items = fit.items.flatMap(({ name, difficulty }, index) =>
    difficulty ? [{ name, index, level: getLevel(difficulty.median) }] : [],
  );
  const itemsByLevel = Map.groupBy(items, ({ level }) => level);
  const occupiedLevels = [
    ...itemsByLevel.keys(),
    ...personBins.flatMap(({ count }, index) => (count ? [index] : [])),
  ];
  const maxLevel = Math.max(...occupiedLevels);
  return Array.from({ length: maxLevel - Math.min(...occupiedLevels) + 1 }, (_, rowIndex) => ({
    upper: origin + (maxLevel - rowIndex + 1) * binWidth,
    count: personBins[maxLevel - rowIndex]?.count ?? 0,
    items: itemsByLevel.get(maxLevel - rowIndex) ?? [],
  }));
}

/** Position the item labels from left to right, wrapping a row's labels onto further lines. */
function layOutRows(
  rows: ReturnType<typeof buildRows>,
  left: number,
  right: number,
  showItemCounts: boolean,
) {
  let y = HEADER_HEIGHT;
  const names: { text: string; x: number; y: number }[] = [];
  const positionedRows = rows.map((row) => {
    const top = y;
    let x = left;
    for (const { name, index } of showItemCounts ? [] : row.items) {
      const text = formatItemLabel(name, index, MAX_LABEL_WIDTH);
      const length = measureTextWidth(text);
      if (x > left && x + length > right) [x, y] = [left, y + LINE_HEIGHT];
      names.push({ text, x, y: y + LINE_HEIGHT / 2 });
      x += length + LABEL_GAP;
    }
    y += LINE_HEIGHT;
    return { ...row, top, y: top + LINE_HEIGHT / 2 };
  });
  return { placed: positionedRows, names, height: y + 2 };
}

/** Return a bar for each count, starting at `start`. A negative `pixelsPerCount` extends it leftwards. */
function buildCountBars(
  counts: number[],
  rows: { top: number; y: number }[],
  start: number,
  pixelsPerCount: number,
) {
  const nonEmptyRows = rows.flatMap((row, index) => {
    const count = counts[index] ?? 0;
    return count > 0 ? [{ ...row, count, end: start + count * pixelsPerCount }] : [];
  });
  return [
    Plot.rect(nonEmptyRows, {
      x1: "end",
      x2: () => start,
      y1: "top",
      y2: (row) => row.top + LINE_HEIGHT,
      inset: 1,
      fill: COLOR.soft,
    }),
    Plot.text(nonEmptyRows, {
      x: "end",
      y: "y",
      text: (row) => formatInteger(row.count),
      textAnchor: pixelsPerCount < 0 ? "end" : "start",
      dx: 3 * Math.sign(pixelsPerCount),
      fontSize: 11,
    }),
  ];
}

export function WrightMap({ fit, abilities }: { fit: Schemas["Fit"]; abilities: Schemas["Histogram"] }) {
  const rows = buildRows(fit, abilities);
  const showItemCounts = fit.items.length > MAX_LABELLED_ITEMS;
  const maxItemCount = Math.max(...rows.map(({ items }) => items.length));
  const maxPersonCount = Math.max(...abilities.counts);
  const hasOutliers = fit.items.some(
    ({ difficulty }) => Math.abs(difficulty?.median ?? 0) > MAX_ABS_DIFFICULTY,
  );
  function buildSpec(width: number) {
    const axisX = Math.round(Math.max(105, width * (showItemCounts ? 0.5 : 0.34)));
    const [barsEnd, namesStart] = [axisX - 22, axisX + 22];
    const { placed: positionedRows, names, height } = layOutRows(rows, namesStart, width, showItemCounts);
    const maxBarLength =
      barsEnd -
      12 -
      measureTextWidth(formatInteger(Math.max(maxPersonCount, showItemCounts ? maxItemCount : 0)));
    const ticks = positionedRows.filter(({ upper }) => Math.abs(2 * upper - Math.round(2 * upper)) < 1e-6);
    const headerStyle = { y: 10, fontWeight: 600, fill: COLOR.ink, text: (text: string) => text };
    return {
      height,
      marginTop: 0,
      marginLeft: 0,
      marginBottom: 0,
      axis: null,
      x: { type: "identity" as const },
      y: { type: "identity" as const },
      marks: [
        Plot.ruleY(ticks, { y: "top", x1: () => 0, x2: () => width, stroke: COLOR.grid }),
        buildCountBars(
          positionedRows.map((row) => row.count),
          positionedRows,
          barsEnd,
          -maxBarLength / maxPersonCount,
        ),
        showItemCounts
          ? buildCountBars(
              positionedRows.map((row) => row.items.length),
              positionedRows,
              namesStart,
              maxBarLength / maxItemCount,
            )
          : null,
        Plot.text(ticks, {
          x: axisX,
          y: "top",
          text: (row) => formatDecimal(row.upper, 1),
          fill: COLOR.muted,
          stroke: "white",
          strokeWidth: 8,
        }),
        Plot.text(names, { x: "x", y: "y", text: "text", textAnchor: "start", fill: COLOR.ink }),
        Plot.text(["Students"], { ...headerStyle, x: barsEnd, textAnchor: "end" }),
        Plot.text(["Questions"], { ...headerStyle, x: namesStart, textAnchor: "start" }),
      ],
    };
  }
  return (
    <Chart
      title={`Wright map (${getModelLabel(fit.model)})`}
      term="wright-map"
      caption={`Stronger students and harder questions are at the top. Guessing aside, students have an even chance on the questions beside them. A stretch with students but no questions is where the exam has a gap.${hasOutliers ? ` Questions beyond ±${MAX_ABS_DIFFICULTY} stand in the outermost row.` : ""}`}
      buildSpec={buildSpec}
    />
  );
}
