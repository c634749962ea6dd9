import * as Plot from "@observablehq/plot";
import type { Schemas } from "@/api/client";
import { Chart } from "@/charts/Chart";
import { getSeriesStyle } from "@/charts/theme";
import { Card, Section } from "@/ui";

export function LossCurves({ curves }: { curves: Schemas["LossCurve"][] }) {
  if (curves.length === 0) return null;
  return (
    <Section
      title="Loss curves"
      lead="Each network’s error on its training data. It should fall, then level off."
    >
      <Card>
        <div className="columns narrow">
          {curves.map(({ network, steps: x, losses: y }) => (
            <Chart
              key={network}
              title={`Loss for ${network.replace("theta", "θ")}`}
              buildSpec={() => ({
                height: 190,
                marginLeft: 52,
                x: { label: "Passes", domain: [0, Math.max(...x)], interval: 1, type: "linear", ticks: 4 },
                y: { grid: true, nice: true, ticks: 4, tickFormat: ".3~r" },
                marks: [
                  Plot.line(x, { x, y, ...getSeriesStyle(0).line }),
                  Plot.dot(x, { x, y, r: 2.5, ...getSeriesStyle(0).dot }),
                ],
              })}
            />
          ))}
        </div>
      </Card>
    </Section>
  );
}
