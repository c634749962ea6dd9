import * as Plot from "@observablehq/plot";
import { COLOR } from "./theme";

/** Above this count, a scatter plot shows the density of its points. */
export const MAX_DOT_COUNT = 1000;

const HEXAGON_WIDTH = 9;

/** Return hexagons whose opacity grows with the number of `points` in them. Use with `DENSITY_SCALE`. */
export const buildDensityMark = (points: Plot.Data, channels: { x: string; y: string }) =>
  Plot.dot(
    points,
    Plot.hexbin({ fillOpacity: "count" }, { ...channels, binWidth: HEXAGON_WIDTH, fill: COLOR.accent }),
  );

export const DENSITY_SCALE: Plot.PlotOptions = { opacity: { type: "sqrt", range: [0.15, 1] } };
