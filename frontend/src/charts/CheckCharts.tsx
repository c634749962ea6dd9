import * as Plot from "@observablehq/plot";
import type { Schemas } from "@/api/client";
import type { TermId } from "@/glossary/terms";
import { formatDecimal, truncateText } from "@/lib/format";
import { Chart } from "./Chart";
import { buildScoreAxis } from "./ExamCharts";
import { buildBars, buildBaseline, buildBins, buildCountAxis } from "./marks";
import { formatItemLabel, measureMaxWidth } from "./text";
import { COLOR } from "./theme";

export function ScoreCheckChart({ scores }: { scores: Schemas["ScoreCheck"] }) {
  const observed = buildBins(scores);
  const x = observed.map((bin) => bin.middle);
  const simulatedStyle = { line: { stroke: COLOR.ink, strokeWidth: 1.25 }, dot: { fill: COLOR.ink, r: 2.2 } };
  return (
    <Chart
      title="Scores, observed and simulated"
      term="predictive-check"
      caption={`Nearly every bar should end within its line. Posterior predictive p = ${formatDecimal(scores.p_value)}.`}
      buildSpec={() => ({
        x: buildScoreAxis(scores),
        y: buildCountAxis("Students"),
        marks: [
          buildBars(observed),
          buildBaseline(),
          Plot.ruleX(x, { x, y1: scores.lower, y2: scores.upper, ...simulatedStyle.line }),
          Plot.dot(x, { x, y: scores.expected, ...simulatedStyle.dot }),
        ],
        legendEntries: [
          { label: "Observed", area: COLOR.soft },
          { label: "Simulated, with 95% interval", ...simulatedStyle },
        ],
      })}
    />
  );
}

type HistogramProps = {
  title: string;
  term: TermId;
  caption: string;
  label: string;
  histogram: Schemas["Histogram"];
  /** The x value of the dashed line. */
  threshold: number;
};

export function PersonHistogram({ title, term, caption, label, histogram, threshold }: HistogramProps) {
  return (
    <Chart
      title={title}
      term={term}
      caption={caption}
      buildSpec={() => ({
        x: { label, tickSpacing: 60 },
        y: buildCountAxis("Students"),
        marks: [
          buildBars(buildBins(histogram)),
          buildBaseline(),
          Plot.ruleX([threshold], { stroke: COLOR.ink, strokeDasharray: "4 3" }),
        ],
      })}
    />
  );
}

const formatItemTick = (name: string, index: number) => formatItemLabel(name, index, 84);

/** Return a band scale of items, with as many tick labels as fit in `lengthPixels`. */
function buildItemAxis(names: string[], lengthPixels: number): Plot.ScaleOptions {
  const tickInterval = Math.ceil((names.length * 14) / lengthPixels);
  const domain = names.map((_, index) => index);
  return {
    type: "band",
    label: null,
    domain,
    ticks: domain.filter((index) => index % tickInterval === 0),
    tickFormat: (index: number) => formatItemTick(names[index] ?? "", index),
  };
}

const computeLabelMargin = (names: string[]) => 16 + measureMaxWidth(names.map(formatItemTick));

const Q3_THRESHOLDS = [0, 0.1, 0.2, 0.3];
const Q3_COLORS = ["#f3f3ef", "#d5e4ec", "#8db6ca", "#3f809f", "#123c50"];
const Q3_LABELS = ["Below 0", "0 to 0.1", "0.1 to 0.2", "0.2 to 0.3", "Above 0.3"];

export function Q3Heatmap({ names, q3 }: { names: string[]; q3: (number | null)[][] }) {
  const cells = q3.flatMap((row, y) => row.flatMap((value, x) => (value === null ? [] : [{ x, y, value }])));
  const margin = computeLabelMargin(names);
  const formatTooltip = ({ x, y, value }: (typeof cells)[number]) =>
    `${truncateText(names[x] ?? "", 30)} and ${truncateText(names[y] ?? "", 30)}\nQ3 = ${formatDecimal(value)}`;
  return (
    <Chart
      title="Q3 of every pair of questions"
      term="q3"
      caption="The darker a square, the more two questions go together beyond what ability explains."
      buildSpec={(width) => {
        const sideLength = Math.min(width - margin - 4, 40 * names.length);
        const axis = {
          ...buildItemAxis(names, sideLength),
          padding: names.length > 60 ? 0 : 0.06,
          round: false,
        };
        return {
          height: sideLength + margin + 4,
          marginTop: 4,
          marginLeft: margin,
          marginBottom: margin,
          marginRight: width - margin - sideLength,
          x: { ...axis, tickRotate: -90, tickSize: 0 },
          y: axis,
          color: { type: "threshold", domain: Q3_THRESHOLDS, range: Q3_COLORS },
          marks: [
            Plot.cell(cells, { x: "x", y: "y", fill: "value" }),
            Plot.tip(cells, Plot.pointer({ x: "x", y: "y", title: formatTooltip })),
          ],
          legendEntries: Q3_LABELS.map((label, index) => ({ label, area: Q3_COLORS[index] })),
        };
      }}
    />
  );
}

/** Above this item count, a bar for each item would be narrower than a pixel. */
const MAX_LOADING_BARS = 300;

function LoadingHistogram({ loadings }: { loadings: number[] }) {
  return (
    <Chart
      title="Loadings on the strongest pattern left over"
      caption="If there is a second dimension, it sets the questions on the right against those on the left."
      buildSpec={() => ({
        x: { label: "Loading" },
        y: buildCountAxis("Questions"),
        marks: [Plot.rectY(loadings, { ...Plot.binX({ y: "count" }), fill: COLOR.soft }), buildBaseline()],
      })}
    />
  );
}

export function LoadingChart({ names, loadings }: { names: string[]; loadings: number[] }) {
  if (loadings.length > MAX_LOADING_BARS) return <LoadingHistogram loadings={loadings} />;
  return (
    <Chart
      title="Loadings on the strongest pattern left over"
      caption="If there is a second dimension, it sets the questions with tall bars above the line against those below."
      buildSpec={(width) => ({
        height: 200 + computeLabelMargin(names),
        marginBottom: computeLabelMargin(names),
        x: { ...buildItemAxis(names, width - 64), tickRotate: -90, round: false },
        y: { label: "Loading", grid: true, nice: true },
        marks: [
          Plot.barY(loadings, { x: (_, index) => index, y: loadings, fill: COLOR.soft, title: names }),
          Plot.ruleY([0], { stroke: COLOR.muted }),
        ],
      })}
    />
  );
}
