import * as Plot from "@observablehq/plot";
import type { Schemas } from "@/api/client";
import { Chart } from "@/charts/Chart";
import { buildAbilityAxis, buildProportionAxis } from "@/charts/marks";
import { getSeriesStyle } from "@/charts/theme";
import { LOGIT_PER_PROBIT } from "@/lib/models";

type Item = Schemas["ItemParameters"];

const ABILITIES = Array.from({ length: 161 }, (_, step) => step / 20 - 4);

function buildCurve({ a, b, c }: Item, seriesIndex: number) {
  if (!a || !b) return null;
  const guessing = c?.median ?? 0;
  const computeProbability = (ability: number) =>
    guessing + (1 - guessing) / (1 + Math.exp(-LOGIT_PER_PROBIT * a.median * (ability - b.median)));
  return Plot.line(ABILITIES, { x: ABILITIES, y: computeProbability, ...getSeriesStyle(seriesIndex).line });
}

export function ItemCurves({ neural, bayesian }: { neural: Item; bayesian?: Item }) {
  return (
    <Chart
      title={neural.name}
      buildSpec={() => ({
        height: 170,
        marginTop: 10,
        x: buildAbilityAxis(ABILITIES),
        y: buildProportionAxis(null),
        marks: [buildCurve(neural, 0), bayesian && buildCurve(bayesian, 1)],
        legendEntries: ["Neural", "Bayesian"]
          .slice(0, bayesian ? 2 : 1)
          .map((label, index) => ({ label, line: getSeriesStyle(index).line })),
      })}
    />
  );
}
