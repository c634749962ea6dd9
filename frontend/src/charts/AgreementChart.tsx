import * as Plot from "@observablehq/plot";
import { formatDecimal, truncateText } from "@/lib/format";
import { Chart } from "./Chart";
import { buildDensityMark, DENSITY_SCALE, MAX_DOT_COUNT } from "./density";
import { getExtent } from "./marks";
import { COLOR } from "./theme";

type Point = { name: string; x: number; y: number };
type AgreementChartProps = {
  title: string;
  caption: string;
  labels: { x: string; y: string };
  points: Point[];
};

/** A scatter plot of two estimates of the same quantities, on equal axes with the identity line. */
export function AgreementChart({ title, caption, labels, points }: AgreementChartProps) {
  const [min, max] = getExtent(points.flatMap(({ x, y }) => [x, y]));
  const domain = [min - 0.05, max + 0.05];
  const isDense = points.length > MAX_DOT_COUNT;
  const axis = { domain: domain, grid: true, ticks: 5 };
  const formatTooltip = ({ name, x, y }: Point) =>
    `${truncateText(name, 40)}\n${labels.x} ${formatDecimal(x)}\n${labels.y} ${formatDecimal(y)}`;
  return (
    <Chart
      title={title}
      caption={isDense ? `${caption} The dots are merged: the darker a spot, the more it holds.` : caption}
      buildSpec={(width) => ({
        ...(isDense && DENSITY_SCALE),
        height: Math.min(width, 420),
        x: { ...axis, label: labels.x },
        y: { ...axis, label: labels.y },
        marks: [
          Plot.line(domain, { x: domain, y: domain, stroke: COLOR.faint }),
          isDense
            ? buildDensityMark(points, { x: "x", y: "y" })
            : Plot.dot(points, { x: "x", y: "y", r: 3.5, fill: COLOR.accent, fillOpacity: 0.7 }),
          Plot.tip(points, Plot.pointer({ x: "x", y: "y", title: formatTooltip })),
        ],
      })}
    />
  );
}
