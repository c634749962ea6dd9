import * as Plot from "@observablehq/plot";
import type { Schemas } from "@/api/client";
import { formatDecimal, formatPercent, truncateText } from "@/lib/format";
import { Chart } from "./Chart";
import { buildDensityMark, DENSITY_SCALE, MAX_DOT_COUNT } from "./density";
import { buildProportionAxis, getExtent } from "./marks";
import { measureTextWidth } from "./text";
import { COLOR } from "./theme";

/** An exam with at most this many items has all labelled; a longer one has only flagged items labelled. */
const MAX_LABELS = 12;

/** Below this width in pixels, labels would cover the dots, so well-discriminating items get none. */
const MIN_WIDTH_FOR_ALL_LABELS = 480;
const MAX_MARKS_OVER_DENSITY = 40;
const MIN_USEFUL_CORRELATION = 0.2;

type Label = { text: string; x: number; y: number };

/** Return labels for the flagged items, then by ascending correlation, skipping overlapping ones. */
function selectLabels(items: Schemas["ItemStatistics"][], flaggedNames: string[], width: number) {
  const correlations = items.map((item) => item.item_rest_correlation ?? 0);
  const [lowest, highest] = getExtent([0, ...correlations]);
  const lineHeight = 0.1 * (highest - lowest);
  const areDisjoint = (a: Label, b: Label) =>
    Math.abs(a.y - b.y) > lineHeight ||
    Math.abs(a.x - b.x) * 0.7 * width > (measureTextWidth(a.text) + measureTextWidth(b.text)) / 2;
  const labels: Label[] = [];
  const sortedItems = items.toSorted(
    (a, b) => (a.item_rest_correlation ?? 1) - (b.item_rest_correlation ?? 1),
  );
  const candidates = sortedItems.filter(
    (item) => width > MIN_WIDTH_FOR_ALL_LABELS || (item.item_rest_correlation ?? 1) < MIN_USEFUL_CORRELATION,
  );
  const labelledNames =
    items.length <= MAX_LABELS
      ? new Set([...flaggedNames, ...candidates.map(({ name }) => name)])
      : flaggedNames;
  for (const name of [...labelledNames].slice(0, MAX_LABELS)) {
    const index = items.findIndex((item) => item.name === name);
    const { pass_rate: x, item_rest_correlation: y } = items[index] ?? {};
    if (x == null || y == null) continue;
    const label = {
      text: measureTextWidth(name) <= Math.max(60, width / 7) ? name : `No. ${index + 1}`,
      x,
      y,
    };
    if (labels.every((other) => areDisjoint(label, other))) labels.push(label);
  }
  return labels;
}

type ItemMapProps = {
  items: Schemas["ItemStatistics"][];
  /** The names of the flagged items, most severe first. */
  flaggedNames: string[];
};

export function ItemMap({ items, flaggedNames }: ItemMapProps) {
  const plottedItems = items.filter((item) => item.pass_rate !== null && item.item_rest_correlation !== null);
  if (plottedItems.length === 0)
    return <p className="muted">Too few answers differ to compare the questions.</p>;
  const isDense = plottedItems.length > MAX_DOT_COUNT;
  const markedNames = new Set(isDense ? flaggedNames.slice(0, MAX_MARKS_OVER_DENSITY) : flaggedNames);
  const markedItems = plottedItems.filter(({ name }) => markedNames.has(name));
  const channels = { x: "pass_rate", y: "item_rest_correlation" };
  const defaultStyle = { fill: COLOR.accent, fillOpacity: 0.65 };
  const flaggedStyle = { fill: COLOR.contrast, symbol: "triangle" as const };
  const formatTooltip = (item: Schemas["ItemStatistics"]) =>
    `${truncateText(item.name, 40)}\nPass rate ${formatPercent(item.pass_rate)}\nItem-rest ${formatDecimal(item.item_rest_correlation)}`;
  return (
    <Chart
      title="The questions at a glance"
      term="item-rest"
      caption={`${isDense ? "The darker a spot, the more questions lie there. The higher a question" : "Each dot is a question. The higher it"} lies, the better it separates strong from weak students. Below the line, weaker students did better on it.`}
      buildSpec={(width) => ({
        ...(isDense && DENSITY_SCALE),
        x: { ...buildProportionAxis("Harder  ←  Pass rate  →  Easier"), grid: false, inset: 8 },
        y: { label: "Separates (item-rest correlation)", grid: true, zero: true, nice: true, insetTop: 14 },
        marks: [
          Plot.ruleY([0], { stroke: COLOR.muted }),
          isDense
            ? buildDensityMark(plottedItems, channels)
            : Plot.dot(plottedItems, {
                ...channels,
                r: 4,
                filter: ({ name }) => !markedNames.has(name),
                ...defaultStyle,
              }),
          Plot.dot(markedItems, { ...channels, r: 4.5, ...flaggedStyle }),
          Plot.text(selectLabels(items, flaggedNames, width), {
            x: "x",
            y: "y",
            text: "text",
            dy: -13,
            fill: COLOR.ink,
            stroke: "white",
          }),
          Plot.tip(isDense ? markedItems : plottedItems, Plot.pointer({ ...channels, title: formatTooltip })),
        ],
        legendEntries: flaggedNames.length
          ? [
              { label: "Question", dot: defaultStyle },
              {
                label: markedNames.size < flaggedNames.length ? "Needs attention most" : "Needs attention",
                dot: flaggedStyle,
              },
            ]
          : [],
      })}
    />
  );
}
