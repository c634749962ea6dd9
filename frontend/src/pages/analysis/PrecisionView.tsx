import { NO_ITEMS } from "@/api/queries";
import type { ModelName } from "@/lib/models";
import { ConvergenceWarning } from "@/results/ConvergenceWarning";
import { DisconnectedFormsNotice } from "@/results/DisconnectedFormsNotice";
import { PrecisionCharts } from "@/results/PrecisionCharts";
import { Await, Section } from "@/ui";
import { useCurves, useFitCheck, useFitWithItems, useOwnedAnalysis } from "./context";
import { ModelSelect, NoFitNotice, useSelectedFit } from "./ModelSelect";

function PrecisionPlots({ model }: { model: ModelName }) {
  const [fit, curves, check] = [
    useFitWithItems(model),
    useCurves(model, NO_ITEMS),
    useFitCheck(model, NO_ITEMS),
  ];
  return (
    <Await query={fit}>
      {(fit) => (
        <Await query={curves}>
          {(curves) => (
            <Await query={check}>{(check) => <PrecisionCharts {...{ fit, curves, check }} />}</Await>
          )}
        </Await>
      )}
    </Await>
  );
}

export function PrecisionView() {
  const { result } = useOwnedAnalysis();
  const fit = useSelectedFit(result.scoring_model);
  return (
    <Section
      title="How precisely the exam measures"
      lead={result.exam.targeting_text}
      actions={<ModelSelect fit={fit} />}
    >
      <ConvergenceWarning fit={fit} />
      <DisconnectedFormsNotice exam={result.exam} />
      {fit ? <PrecisionPlots model={fit.model} /> : <NoFitNotice />}
    </Section>
  );
}
