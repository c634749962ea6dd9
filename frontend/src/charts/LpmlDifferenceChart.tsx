import * as Plot from "@observablehq/plot";
import type { Schemas } from "@/api/client";
import { formatFitLabel } from "@/lib/models";
import { Chart } from "./Chart";
import { measureMaxWidth } from "./text";
import { COLOR } from "./theme";

type Props = { fits: Schemas["Fit"][]; recommended: Schemas["Result"]["recommended"] };

/** `fits` must be of the same responses. */
export function LpmlDifferenceChart({ fits, recommended }: Props) {
  const rows = fits.map((fit) => ({
    label: formatFitLabel(fit),
    difference: fit.criteria.lpml_diff ?? Number.NaN,
    error: fit.criteria.lpml_diff_se ?? 0,
    isRecommended: fit.model === recommended,
  }));
  const buildErrorBar = (errorMultiple: number) => ({
    y: "label",
    x1: (row: (typeof rows)[number]) => row.difference - errorMultiple * row.error,
    x2: (row: (typeof rows)[number]) => row.difference + errorMultiple * row.error,
  });
  const thickLine = { stroke: COLOR.accent, strokeWidth: 4 };
  const thinLine = { stroke: COLOR.accent, strokeWidth: 1.25 };
  const defaultDot = { fill: "white", stroke: COLOR.accent, strokeWidth: 2 };
  const recommendedDot = { fill: COLOR.contrast, symbol: "diamond2" as const, stroke: COLOR.contrast };
  const channels = { x: "difference", y: "label" };
  return (
    <Chart
      title="How far each model is behind the best"
      caption="Further right is better. Where a thin line reaches 0, the data cannot tell that model from the best."
      buildSpec={() => ({
        height: 56 + 32 * rows.length,
        marginTop: 8,
        marginLeft: 16 + measureMaxWidth(rows.map((row) => row.label)),
        x: { label: "Difference in LPML", grid: true, inset: 12, tickSpacing: 80 },
        y: { label: null, type: "band", domain: rows.map((row) => row.label) },
        marks: [
          Plot.ruleX([0], { stroke: COLOR.muted }),
          Plot.ruleY(rows, { ...buildErrorBar(2), ...thinLine }),
          Plot.ruleY(rows, { ...buildErrorBar(1), ...thickLine }),
          Plot.dot(rows, { ...channels, r: 4.5, filter: (row) => !row.isRecommended, ...defaultDot }),
          Plot.dot(rows, { ...channels, r: 7, filter: "isRecommended", ...recommendedDot }),
        ],
        legendEntries: [
          ...(rows.some((row) => row.isRecommended)
            ? [{ label: "Recommended", dot: { ...recommendedDot, r: 6 } }]
            : []),
          { label: "1 standard error", line: thickLine },
          { label: "2 standard errors", line: thinLine },
        ],
      })}
    />
  );
}
