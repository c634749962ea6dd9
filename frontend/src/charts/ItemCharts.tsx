import * as Plot from "@observablehq/plot";
import type { Schemas } from "@/api/client";
import { formatScore as marksText } from "@/lib/format";
import { MAX_CHARTED_CATEGORIES } from "@/lib/items";
import { getModelLabel, hasSingleSlope } from "@/lib/models";
import { Chart } from "./Chart";
import { buildAbilityAxis, buildBaseline, buildProportionAxis } from "./marks";
import { COLOR, getSeriesStyle } from "./theme";

type Curves = Schemas["Curves"];
type ItemCurves = Schemas["ItemCurves"];

/** Return dots for the observed proportion in each ability band, sized by the band's person count. */
function buildObservedDots(
  item: ItemCurves,
  proportions: number[],
  style: Plot.DotOptions,
  maxExtraRadius: number,
) {
  const maxPersonCount = Math.max(...item.band_persons);
  const dots = item.band_abilities.map((ability, band) => ({
    ability,
    proportion: proportions[band],
    radius: 1.5 + maxExtraRadius * Math.sqrt((item.band_persons[band] ?? 0) / maxPersonCount),
  }));
  return Plot.dot(dots, {
    x: "ability",
    y: "proportion",
    r: "radius",
    stroke: "white",
    strokeWidth: 0.75,
    clip: false,
    ...style,
  });
}

/** Return reading guidance. Under a single-slope model, even a miskeyed item has a steep curve. */
export const getCurveGuidance = ({ model }: Curves) =>
  hasSingleSlope(model)
    ? `${getModelLabel(model)} draws every question equally steep, so judge by the dots: on a sound question they rise with the curve.`
    : "The steeper the curve, the better the question separates students. The dots should lie near it.";

type ItemCurveProps = {
  curves: Curves;
  index: number;
  /** The score of each category, where it differs from the category's index. */
  categoryScores?: number[];
  compact?: boolean;
};

/** The curve of each score category, or the expected score where there are too many categories. */
export function ItemCurve(props: ItemCurveProps) {
  const categoryCount = props.curves.items[props.index]?.categories.length ?? 0;
  return categoryCount > MAX_CHARTED_CATEGORIES ? (
    <ExpectedItemScore {...props} />
  ) : (
    <CategoryCurves {...props} />
  );
}

function ExpectedItemScore({ curves, index, categoryScores, compact }: ItemCurveProps) {
  const item = curves.items[index] as ItemCurves;
  const x = curves.abilities;
  const getScore = (category: number) => categoryScores?.[category] ?? category;
  const scores = item.categories.map(({ category }) => getScore(category));
  return (
    <Chart
      compact={compact}
      title={`Expected mark (${getModelLabel(curves.model)})`}
      subject={item.name}
      term="curve"
      caption={`The average mark at each ability. ${getCurveGuidance(curves)}`}
      buildSpec={() => ({
        ...(compact && { height: 160, marginTop: 10 }),
        x: buildAbilityAxis(x),
        y: {
          label: compact ? null : "Average mark",
          domain: [Math.min(...scores), Math.max(...scores)],
          grid: true,
        },
        r: { type: "identity" },
        marks: [
          Plot.line(x, { x, y: computeExpectedScores(item, "mean", getScore), ...getSeriesStyle(0).line }),
          buildObservedDots(
            item,
            computeExpectedScores(item, "observed", getScore),
            { fill: COLOR.ink },
            compact ? 2 : 3,
          ),
        ],
        legendEntries: [
          { label: compact ? "Average mark" : "Model", line: getSeriesStyle(0).line },
          { label: "Students", dot: { fill: COLOR.ink } },
        ],
      })}
    />
  );
}

function CategoryCurves({ curves, index, categoryScores, compact }: ItemCurveProps) {
  const item = curves.items[index] as ItemCurves;
  const x = curves.abilities;
  const isPolytomous = item.categories.length > 1;
  const getCategoryStyle = (seriesIndex: number) => getSeriesStyle(item.categories.length - 1 - seriesIndex);
  const lines = item.categories.flatMap((curve, seriesIndex) => {
    const style = getCategoryStyle(seriesIndex);
    return [
      Plot.areaY(x, {
        x,
        y1: curve.lower,
        y2: curve.upper,
        fill: style.color,
        fillOpacity: isPolytomous ? 0.1 : 0.17,
      }),
      Plot.line(x, { x, y: curve.mean, ...style.line }),
      buildObservedDots(
        item,
        curve.observed,
        isPolytomous ? style.dot : { fill: COLOR.ink },
        compact || isPolytomous ? 2 : 3,
      ),
    ];
  });
  const legendEntries = isPolytomous
    ? item.categories.map(({ category }, seriesIndex) => ({
        label: marksText(categoryScores?.[category] ?? category),
        ...getCategoryStyle(seriesIndex),
      }))
    : [
        { label: "Model", line: getSeriesStyle(0).line },
        { label: "95% band", area: "#d9e3e8" },
        { label: "Students", dot: { fill: COLOR.ink } },
      ];
  return (
    <Chart
      compact={compact}
      title={`${isPolytomous ? "Category curves" : "Item curve"} (${getModelLabel(curves.model)})`}
      subject={item.name}
      term="curve"
      caption={
        isPolytomous
          ? "One curve for each mark, with its 95% band. Dots show what the students did. Higher marks should take over as ability rises."
          : `The chance of a right answer at each ability. ${getCurveGuidance(curves)}`
      }
      buildSpec={() => ({
        ...(compact && { height: 160, marginTop: 10 }),
        x: buildAbilityAxis(x),
        y: buildProportionAxis(
          compact ? null : isPolytomous ? "Chance of each mark" : "Chance of a right answer",
        ),
        r: { type: "identity" },
        marks: lines,
        legendEntries: compact && !isPolytomous ? [] : legendEntries,
      })}
    />
  );
}

/** Return the probability-weighted sum of `getScore(category)` at each ability or in each observed band. */
function computeExpectedScores(
  item: ItemCurves,
  source: "mean" | "observed",
  getScore: (category: number) => number,
) {
  return (item.categories[0]?.[source] ?? []).map((_, index) =>
    item.categories.reduce((sum, curve) => sum + getScore(curve.category) * (curve[source][index] ?? 0), 0),
  );
}

/** Return the expected scores as proportions of the maximum score. */
function computeExpectedProportions(item: ItemCurves, source: "mean" | "observed") {
  const maxCategory = item.categories.at(-1)?.category ?? 1;
  return computeExpectedScores(item, source, (category) => category / maxCategory);
}

type OverlaidCurvesProps = {
  modelCurves: Curves[];
  labels: string[];
  /** The index in `modelCurves` of the model whose observed proportions are drawn. */
  observedModelIndex: number;
  index: number;
};

export function OverlaidCurves({ modelCurves, labels, observedModelIndex, index }: OverlaidCurvesProps) {
  const { abilities, items } = modelCurves[observedModelIndex] as Curves;
  const item = items[index] as ItemCurves;
  return (
    <Chart
      title="Item curve under each model"
      subject={item.name}
      caption="Where the curves part, the choice of model matters for this question."
      buildSpec={() => ({
        x: buildAbilityAxis(abilities),
        y: buildProportionAxis(
          item.categories.length > 1 ? "Expected share of the marks" : "Chance of a right answer",
        ),
        r: { type: "identity" },
        marks: [
          modelCurves.map(({ abilities: x, items }, seriesIndex) =>
            Plot.line(x, {
              x,
              y: computeExpectedProportions(items[index] as ItemCurves, "mean"),
              clip: true,
              ...getSeriesStyle(seriesIndex).line,
            }),
          ),
          buildObservedDots(item, computeExpectedProportions(item, "observed"), { fill: COLOR.ink }, 3),
        ],
        legendEntries: [
          ...labels.map((label, seriesIndex) => ({ label, line: getSeriesStyle(seriesIndex).line })),
          { label: "Students", dot: { fill: COLOR.ink } },
        ],
      })}
    />
  );
}

type ItemInformationProps = { curves: Curves; index: number; hasAllItems: boolean };

export function ItemInformation({ curves, index, hasAllItems }: ItemInformationProps) {
  const { name, information } = curves.items[index] as ItemCurves;
  const x = curves.abilities;
  // All items share one y domain, so that low information is visible as such.
  const maxInformation = Math.max(...curves.items.map((item) => Math.max(...item.information)));
  return (
    <Chart
      title="Information"
      subject={name}
      term="information"
      caption={`Which students it tells most about, by ${getModelLabel(curves.model)}. ${hasSingleSlope(curves.model) ? "It takes every question to be equally good." : hasAllItems ? "Every question has the same scale." : ""}`}
      buildSpec={() => ({
        height: 170,
        x: buildAbilityAxis(x),
        marginTop: 10,
        y: { label: null, domain: [0, maxInformation], grid: true, nice: true },
        marks: [buildBaseline(), Plot.line(x, { x, y: information, ...getSeriesStyle(0).line })],
      })}
    />
  );
}
