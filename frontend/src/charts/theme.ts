/** Literal colours rather than CSS variables, so that a saved SVG stands alone. */
export const COLOR = {
  ink: "#1c2329",
  muted: "#59626a",
  grid: "#e6e4dd",
  faint: "#b9bdc0",
  accent: "#1d5c7a",
  soft: "#a9c7d6",
  contrast: "#b4530a",
};

/** Return the style of a series: `line` for a line mark, `dot` for a dot mark. */
export function getSeriesStyle(index: number) {
  const colors = [COLOR.accent, COLOR.contrast, "#2f7d4f", "#7b4b9e", "#b3305c", "#6b6410", "#3d4650"];
  const dashes = [undefined, "7 4", "1.5 4", "10 4 2 4", "3 4", "14 5", "8 4 1.5 4 1.5 4"];
  const symbols = ["circle", "square", "triangle", "diamond", "cross", "star", "wye"] as const;
  // Each cycle of colours shifts the shapes by one, so that the combinations stay distinct.
  const color = colors[index % 7] as string;
  const shapeIndex = (index + Math.floor(index / 7)) % 7;
  return {
    color,
    line: { stroke: color, strokeDasharray: dashes[shapeIndex], strokeWidth: 2 },
    dot: { fill: color, symbol: symbols[shapeIndex] },
  };
}
