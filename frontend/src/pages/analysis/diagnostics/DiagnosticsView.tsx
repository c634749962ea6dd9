import type { ComponentType } from "react";
import type { Schemas } from "@/api/client";
import { NO_ITEMS } from "@/api/queries";
import { useUrlChoice } from "@/lib/useUrlState";
import { ConvergenceWarning } from "@/results/ConvergenceWarning";
import { Await, Section, SegmentedControl } from "@/ui";
import { useFitCheck, useOwnedAnalysis } from "../context";
import { ModelSelect, NoFitNotice, useSelectedFit } from "../ModelSelect";
import {
  type CheckPanelProps,
  DependencePanel,
  DimensionalityPanel,
  ItemFitPanel,
  PersonFitPanel,
} from "./checks";
import { SamplingPanel } from "./SamplingPanel";

type Fit = Schemas["Fit"];

const CHECK_LABELS = {
  sampling: "Sampling",
  items: "Item fit",
  students: "Scores",
  pairs: "Dependence",
  dimensions: "Dimensions",
};
const CHECK_PANELS: Record<keyof typeof CHECK_LABELS, ComponentType<CheckPanelProps>> = {
  sampling: SamplingPanel,
  items: ItemFitPanel,
  students: PersonFitPanel,
  pairs: DependencePanel,
  dimensions: DimensionalityPanel,
};

const PANELS_WITHOUT_ITEMS: (keyof typeof CHECK_LABELS)[] = ["sampling", "students"];

function CheckPanels({ fit }: { fit: Fit }) {
  const selection = useUrlChoice("show", CHECK_LABELS);
  const Panel = CHECK_PANELS[selection.value];
  return (
    <>
      <div className="row spread">
        <SegmentedControl label="Check" {...selection} />
        <ModelSelect fit={fit} />
      </div>
      <ConvergenceWarning fit={fit} />
      <Await query={useFitCheck(fit.model, PANELS_WITHOUT_ITEMS.includes(selection.value) ? NO_ITEMS : {})}>
        {(check) => <Panel fit={fit} check={check} />}
      </Await>
    </>
  );
}

export function DiagnosticsView() {
  const fit = useSelectedFit(useOwnedAnalysis().result.checked_model);
  return (
    <Section
      title="Can the model be trusted?"
      lead="Whether the sampler converged, and how well the model describes the answers."
    >
      {fit ? <CheckPanels fit={fit} /> : <NoFitNotice />}
    </Section>
  );
}
