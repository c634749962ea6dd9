import * as Plot from "@observablehq/plot";
import type { Schemas } from "@/api/client";
import { Chart } from "./Chart";
import { buildAbilityAxis, buildProportionAxis } from "./marks";
import { getSeriesStyle } from "./theme";

type Props = {
  curves: Schemas["GroupCurves"];
  index: number;
  /** The groups to draw. A group's index selects its series style. */
  groups: string[];
  compact?: boolean;
};

export function GroupCurveChart({ curves, index, groups, compact }: Props) {
  const { name, curves: groupCurves } = curves.items[index] as Schemas["ItemGroupCurves"];
  const x = curves.abilities;
  const visibleCurves = groupCurves
    .filter(({ group }) => groups.includes(group))
    .map((curve) => ({ ...curve, style: getSeriesStyle(groups.indexOf(curve.group)) }));
  if (visibleCurves.length === 0) return null;
  return (
    <Chart
      compact={compact}
      title={`Curves of ${name} in each group`}
      caption="On a fair question the curves lie on top of each other. Where the shaded 95% bands part, equally able students do differently."
      buildSpec={() => ({
        ...(compact && { height: 180, marginTop: 10 }),
        x: buildAbilityAxis(x),
        y: buildProportionAxis(compact ? null : "Expected share of the marks"),
        marks: visibleCurves.map(({ mean, lower, upper, style }) => [
          Plot.areaY(x, { x, y1: lower, y2: upper, fill: style.color, fillOpacity: 0.14 }),
          Plot.line(x, { x, y: mean, ...style.line }),
        ]),
        legendEntries: visibleCurves.map(({ group, style }) => ({ label: group, line: style.line })),
      })}
    />
  );
}
