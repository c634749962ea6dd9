import * as Plot from "@observablehq/plot";
import type { Schemas } from "@/api/client";
import type { TermId } from "@/glossary/terms";
import { formatDecimal } from "@/lib/format";
import { getModelLabel } from "@/lib/models";
import { Card } from "@/ui";
import { Chart } from "./Chart";
import { type Bin, buildAbilityAxis, buildBars, buildBaseline, buildBins, buildCountAxis } from "./marks";
import { COLOR, getSeriesStyle } from "./theme";

type Curves = Schemas["Curves"];

export const buildScoreAxis = ({
  unit,
  in_points,
  edges,
}: Schemas["ScoreDistribution"]): Plot.ScaleOptions => ({
  ...buildCountAxis(
    unit === "marks" ? (in_points ? "Points" : "Raw score") : "Percent of the possible marks",
  ),
  grid: false,
  zero: false,
  tickSpacing: (edges.at(-1) ?? 0) < 1000 ? 50 : 90,
});

const MAX_FORM_CHARTS = 6;

type ScoreDistributionProps = { scores: Schemas["ScoreDistribution"] };

/** Suppression can leave a single bin or none, which shows no distribution. */
const hasDistribution = ({ counts }: Schemas["Histogram"]) => counts.length > 1 && counts.some(Boolean);

/** A card with one histogram, or one for each form of a disconnected design. Null if there is none to draw. */
export function ScoreDistribution({ scores }: ScoreDistributionProps) {
  const histograms = (
    scores.by_form.length === 0
      ? [{ scores, title: "How the students scored" }]
      : scores.by_form
          .slice(0, MAX_FORM_CHARTS)
          .map((scores, index) => ({ scores, title: `How the students scored on form ${index + 1}` }))
  ).filter(({ scores }) => hasDistribution(scores));
  if (histograms.length === 0) return null;
  return (
    <Card>
      {histograms.map((histogram) => (
        <ScoreHistogram key={histogram.title} {...histogram} />
      ))}
      {scores.by_form.length > MAX_FORM_CHARTS && (
        <p className="small muted">
          The first {MAX_FORM_CHARTS} of {scores.by_form.length} forms are drawn.
        </p>
      )}
    </Card>
  );
}

function ScoreHistogram({ scores, title }: ScoreDistributionProps & { title: string }) {
  return (
    <Chart
      title={title}
      caption="The number of students at each score."
      buildSpec={() => ({
        x: buildScoreAxis(scores),
        y: buildCountAxis("Students"),
        marks: [buildBars(buildBins(scores)), buildBaseline()],
      })}
    />
  );
}

const mergeBinPairs = (bins: Bin[]) =>
  bins.flatMap((bin, index) => {
    const next = bins[index + 1];
    return index % 2 || !next
      ? []
      : { from: bin.from, to: next.to, middle: bin.to, count: bin.count + next.count };
  });

/** The ability histogram, overlaid with the test information function. */
export function TargetingChart({ curves, abilities }: { curves: Curves; abilities: Schemas["Histogram"] }) {
  const x = curves.abilities;
  // Equal scores give equal abilities, so narrow bins would show spurious gaps.
  const personBins = mergeBinPairs(buildBins(abilities)).filter(({ count }) => count > 0);
  const scale = Math.max(...personBins.map(({ count }) => count)) / Math.max(...curves.information);
  const line = { ...getSeriesStyle(0).line, strokeWidth: 2.5 };
  return (
    <Chart
      title="Whom the exam measures well"
      caption="The exam is most precise where the line is highest. It suits the class when the line is high over the tall bars."
      buildSpec={() => ({
        x: {
          ...buildAbilityAxis([...x, ...personBins.flatMap(({ from, to }) => [from, to])]),
          label: "Weaker  ←  Ability  →  Stronger",
        },
        y: buildCountAxis("Students"),
        marks: [
          buildBars(personBins),
          buildBaseline(),
          Plot.line(x, { x, y: curves.information.map((value) => value * scale), ...line }),
        ],
        legendEntries: [
          { label: "Students", area: COLOR.soft },
          { label: "The exam’s precision", line },
        ],
      })}
    />
  );
}

type AbilityLineChartProps = {
  curves: Curves;
  title: string;
  term: TermId;
  caption: string;
  y: number[];
  axis: Plot.ScaleOptions;
};

function AbilityLineChart({ curves, title, term, caption, y, axis }: AbilityLineChartProps) {
  const x = curves.abilities;
  const tooltips = x.map(
    (ability, index) => `Ability ${formatDecimal(ability, 1)}\n${axis.label} ${formatDecimal(y[index])}`,
  );
  return (
    <Chart
      title={`${title} (${getModelLabel(curves.model)})`}
      term={term}
      caption={caption}
      buildSpec={() => ({
        x: buildAbilityAxis(x),
        y: { grid: true, zero: true, nice: true, ...axis },
        marks: [
          buildBaseline(),
          Plot.line(x, { x, y, clip: true, ...getSeriesStyle(0).line }),
          Plot.tip(x, Plot.pointerX({ x, y, title: tooltips })),
        ],
      })}
    />
  );
}

export function TestInformationChart({ curves }: { curves: Curves }) {
  return (
    <AbilityLineChart
      curves={curves}
      title="Test information"
      term="information"
      caption="How much the whole exam reveals about students at each ability. Higher is better."
      y={curves.information}
      axis={{ label: "Information" }}
    />
  );
}

export function StandardErrorChart({ curves }: { curves: Curves }) {
  const errors = curves.information.map((information) => 1 / Math.sqrt(information));
  // The error is unbounded at extreme abilities, which would flatten the central range.
  const maxError = Math.min(Math.max(...errors), 4 * Math.min(...errors));
  return (
    <AbilityLineChart
      curves={curves}
      title="Standard error"
      term="standard-error"
      caption="How far an ability is typically off, for a student who saw every question. Lower is better."
      y={errors}
      axis={{ label: "Standard error", domain: [0, maxError] }}
    />
  );
}

export function ExpectedScoreChart({ curves }: { curves: Curves }) {
  return (
    <AbilityLineChart
      curves={curves}
      title="Expected score"
      term="expected-score"
      caption="The score that students of each ability earn on average, over all the questions. Use it to turn an ability into marks."
      y={curves.expected_score}
      axis={{ label: "Expected score" }}
    />
  );
}
