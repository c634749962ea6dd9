import type { Schemas } from "@/api/client";
import {
  ExpectedScoreChart,
  StandardErrorChart,
  TargetingChart,
  TestInformationChart,
} from "@/charts/ExamCharts";
import { WrightMap } from "@/charts/WrightMap";
import { Card } from "@/ui";

type Props = {
  /** With all its items, for the Wright map. */
  fit?: Schemas["Fit"];
  curves: Schemas["Curves"];
  check: Schemas["FitCheck"];
};

export function PrecisionCharts({ fit, curves, check: { abilities } }: Props) {
  return (
    <>
      <div className="columns">
        <Card>
          <TargetingChart curves={curves} abilities={abilities} />
        </Card>
        <Card>
          <ExpectedScoreChart curves={curves} />
        </Card>
      </div>
      {fit && (
        <Card>
          <WrightMap fit={fit} abilities={abilities} />
        </Card>
      )}
      <div className="columns">
        <Card>
          <TestInformationChart curves={curves} />
        </Card>
        <Card>
          <StandardErrorChart curves={curves} />
        </Card>
      </div>
    </>
  );
}
