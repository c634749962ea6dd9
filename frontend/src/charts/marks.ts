import * as Plot from "@observablehq/plot";
import type { Schemas } from "@/api/client";
import { formatInteger, formatPercent } from "@/lib/format";
import { COLOR } from "./theme";

export const buildProportionAxis = (label: string | null): Plot.ScaleOptions => ({
  label,
  domain: [0, 1],
  ticks: [0, 0.25, 0.5, 0.75, 1],
  tickFormat: (proportion: number) => formatPercent(proportion),
  grid: true,
});

export const buildAbilityAxis = (abilities: number[]): Plot.ScaleOptions => ({
  label: "Ability",
  domain: [Math.min(...abilities), Math.max(...abilities)],
  ticks: [-6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6].filter(
    (tick) => Math.min(...abilities) <= tick && tick <= Math.max(...abilities),
  ),
  tickFormat: (tick: number) => formatInteger(tick),
});

/** Return a scale for counts, which labels integer ticks only. */
export const buildCountAxis = (label: string): Plot.ScaleOptions => ({
  label,
  grid: true,
  zero: true,
  tickFormat: (value: number) => (Number.isInteger(value) ? value.toLocaleString("en") : ""),
});

export const buildBaseline = () => Plot.ruleY([0], { stroke: COLOR.faint });

export type Bin = { from: number; to: number; middle: number; count: number };

export function buildBins({ edges, counts }: Schemas["Histogram"]): Bin[] {
  return counts.map((count, index) => {
    const [from, to] = edges.slice(index, index + 2) as [number, number];
    return { from, to, middle: (from + to) / 2, count };
  });
}

export const buildBars = (bins: Bin[]) =>
  Plot.rectY(bins, { x1: "from", x2: "to", y: "count", fill: COLOR.soft, insetLeft: 0.5, insetRight: 0.5 });

/** Return the minimum and maximum. `Math.min(...values)` overflows the stack for a long array. */
export const getExtent = (values: number[]): [number, number] => [
  values.reduce((min, value) => Math.min(min, value), Infinity),
  values.reduce((max, value) => Math.max(max, value), -Infinity),
];
