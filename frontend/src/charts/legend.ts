import * as Plot from "@observablehq/plot";
import { measureTextWidth, truncateToWidth } from "./text";

/** A line, a dot, both, or a filled area. Spread `getSeriesStyle(index)` into it. */
export type LegendEntry = {
  label: string;
  line?: Plot.LineOptions;
  dot?: Plot.DotOptions;
  area?: string;
};

const ROW_HEIGHT = 20;
const SWATCH_WIDTH = 26;
const MAX_LABEL_WIDTH = 260;

/** Draw the legend under the plot, inside its SVG, so that a saved plot includes it. */
export function addLegend(svg: Element, entries: LegendEntry[], width: number) {
  let [x, y] = [0, ROW_HEIGHT / 2 + 6];
  const marks = entries.map(({ label, line, dot, area }) => {
    const text = truncateToWidth(label, Math.min(MAX_LABEL_WIDTH, width - SWATCH_WIDTH - 8));
    const entryWidth = SWATCH_WIDTH + 8 + measureTextWidth(text);
    if (x > 0 && x + entryWidth > width) [x, y] = [0, y + ROW_HEIGHT];
    const [left, middle, right] = [x + 1, x + 1 + SWATCH_WIDTH / 2, x + 1 + SWATCH_WIDTH].map((pointX) => [
      pointX,
      y,
    ]);
    x += entryWidth + 14;
    return [
      area ? Plot.line([left, right], { stroke: area, strokeWidth: 11, strokeLinecap: "butt" }) : null,
      line && Plot.line([left, right], line),
      dot && Plot.dot([middle], { r: 3.5, ...dot }),
      Plot.text([right], { text: () => text, textAnchor: "start", dx: 6 }),
    ];
  });
  const height = y + ROW_HEIGHT / 2;
  const legend = Plot.plot({
    width,
    height,
    margin: 0,
    x: { type: "identity" },
    y: { type: "identity" },
    axis: null,
    marks,
  });

  const plotHeight = Number(svg.getAttribute("height"));
  const group = document.createElementNS(svg.namespaceURI, "g");
  group.setAttribute("transform", `translate(0,${plotHeight})`);
  group.append(...legend.querySelectorAll(":scope > g"));
  svg.prepend(group);
  svg.setAttribute("height", `${plotHeight + height}`);
  svg.setAttribute("viewBox", `0 0 ${width} ${plotHeight + height}`);
}
