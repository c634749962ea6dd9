import * as Plot from "@observablehq/plot";
import type { Schemas } from "@/api/client";
import { formatParameterName } from "@/lib/models";
import { Chart } from "./Chart";
import { COLOR } from "./theme";

type Props = { trace: Schemas["Trace"]; item: string };

const formatChainName = (chain: number) => `Chain ${chain + 1}`;

/** Each chain has its own facet, so colours are not needed. */
const CHAIN_FACETS = {
  height: 260,
  marginTop: 8,
  marginRight: 58,
  fy: { label: null, axis: "right" as const, padding: 0.15 },
};

export function TracePlot({ trace, item }: Props) {
  const draws = trace.chains.flatMap((values, chain) =>
    values.map((value, index) => ({ chain: formatChainName(chain), draw: trace.iterations[index], value })),
  );
  const divergent = trace.divergent_iterations.flatMap((iterations, chain) =>
    iterations.map((draw) => ({ chain: formatChainName(chain), draw })),
  );
  const divergenceStyle = { fill: COLOR.contrast, symbol: "triangle" as const };
  return (
    <Chart
      title={`Trace of the ${formatParameterName(trace.parameter)}`}
      subject={item}
      buildSpec={() => ({
        ...CHAIN_FACETS,
        x: { label: "Draw", tickSpacing: 70 },
        y: { label: null, ticks: 2 },
        marks: [
          Plot.line(draws, { x: "draw", y: "value", fy: "chain", stroke: COLOR.accent, strokeWidth: 0.7 }),
          Plot.dot(divergent, { x: "draw", fy: "chain", frameAnchor: "bottom", r: 3, ...divergenceStyle }),
        ],
        legendEntries: divergent.length ? [{ label: "Divergence", dot: divergenceStyle }] : [],
      })}
    />
  );
}

export function RankPlot({ trace, item }: Props) {
  const counts = trace.rank_counts.flatMap((binCounts, chain) =>
    binCounts.map((count, bin) => ({
      chain: formatChainName(chain),
      from: bin / binCounts.length,
      to: (bin + 1) / binCounts.length,
      count,
    })),
  );
  const uniformCount = counts.reduce((sum, { count }) => sum + count, 0) / counts.length;
  return (
    <Chart
      title={`Ranks of the ${formatParameterName(trace.parameter)}`}
      subject={item}
      buildSpec={() => ({
        ...CHAIN_FACETS,
        marginLeft: 14,
        x: { label: "Rank among all draws", tickFormat: "%", ticks: 4 },
        y: { axis: null },
        marks: [
          Plot.rectY(counts, {
            x1: "from",
            x2: "to",
            y: "count",
            fy: "chain",
            fill: COLOR.soft,
            insetLeft: 1,
          }),
          Plot.ruleY([uniformCount], { stroke: COLOR.ink, strokeDasharray: "4 3" }),
        ],
      })}
    />
  );
}
