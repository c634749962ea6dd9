import * as Plot from "@observablehq/plot";
import type { Schemas } from "@/api/client";
import { formatPercent } from "@/lib/format";
import { isPrescoredDichotomous, listOptions, MAX_CHARTED_CATEGORIES } from "@/lib/items";
import { Chart } from "./Chart";
import { buildProportionAxis } from "./marks";
import { getSeriesStyle } from "./theme";

type Item = Schemas["ItemStatistics"];

/** A compact chart omits the "omitted" and "other" options below this proportion. */
const MIN_PROPORTION = 0.05;

const SCORE_RANGE_COUNT = 4;

type OptionSeries = ReturnType<typeof listOptions>[number] & { y: number[] | undefined };

/** Sum adjacent score categories into `SCORE_RANGE_COUNT` ranges if there are too many to draw. */
function mergeScoreCategories(options: OptionSeries[]): OptionSeries[] {
  const categories = options.filter(({ kind }) => kind === "mark");
  if (categories.length <= MAX_CHARTED_CATEGORIES) return options;
  const ranges = Map.groupBy(categories, (_, index) =>
    Math.floor((index * SCORE_RANGE_COUNT) / categories.length),
  );
  const merged = [...ranges.values()].map((members) => {
    const [first, last] = [members[0], members.at(-1)] as [OptionSeries, OptionSeries];
    return {
      ...last,
      label: first === last ? last.label : `${first.label} to ${last.label}`,
      y: last.y?.map((_, band) => members.reduce((sum, { y }) => sum + (y?.[band] ?? 0), 0)),
    };
  });
  return [...merged, ...options.filter(({ kind }) => kind !== "mark")];
}

function buildLines(item: Item, proportions: number[][], compact?: boolean) {
  const options = mergeScoreCategories(
    listOptions(item).map((option, index) => ({ ...option, y: proportions[index] })),
  );
  const visibleOptions = isPrescoredDichotomous(item)
    ? options.filter(({ right }) => right)
    : options.filter(
        ({ kind, share }) => !compact || share >= MIN_PROPORTION || (kind !== "omitted" && kind !== "other"),
      );
  // The key always has the first style, and each score has the style of its category curve.
  const orderedOptions = item.max_score > 1 ? visibleOptions.toReversed() : visibleOptions;
  const getStyleRank = ({ right, kind }: (typeof visibleOptions)[number]) =>
    right ? 0 : kind === "omitted" ? 2 : 1;
  const styleOrder = orderedOptions.toSorted((a, b) => getStyleRank(a) - getStyleRank(b));
  return visibleOptions.map((option) => {
    const { line, dot } = getSeriesStyle(styleOrder.indexOf(option));
    return {
      label: option.kind === "key" ? `Key: ${option.label}` : option.label,
      y: option.y,
      line: { ...line, strokeWidth: option.right ? 3 : 1.6 },
      dot,
    };
  });
}

type OptionProportionChartProps = { item: Item; curves: Schemas["OptionCurves"]; compact?: boolean };

export function OptionProportionChart({ item, curves, compact }: OptionProportionChartProps) {
  const x = curves.band_percentiles;
  const lines = buildLines(item, curves.shares, compact);
  const guidance = item.key.length
    ? "The right answer should rise towards the strongest, and every wrong one should fall."
    : "Full marks should become more common towards the strongest.";
  return (
    <Chart
      compact={compact}
      title="Answers, from the weakest students to the strongest"
      subject={item.name}
      caption={`Students are grouped by their score on the other questions. ${guidance}`}
      buildSpec={() => ({
        ...(compact && { height: 144, marginTop: 10, marginBottom: 22 }),
        marginRight: 32,
        x: {
          label: compact ? null : "Students, by their score on the other questions",
          domain: [0, 100],
          ticks: [0, 50, 100],
          tickFormat: (percentile: number) => ["Weakest", "Middle", "Strongest"][percentile / 50],
        },
        y: buildProportionAxis(compact ? null : "Share who gave the answer"),
        marks: lines.map(({ label, y, line, dot }) => [
          Plot.line(x, { x, y, ...line }),
          Plot.dot(x, {
            x,
            y,
            r: 3.2,
            title: y?.map((proportion) => `${label}: ${formatPercent(proportion)}`),
            ...dot,
          }),
        ]),
        legendEntries: lines,
      })}
    />
  );
}
