import { useUrlChoice, useUrlFlag } from "@/lib/useUrlState";
import type { Parameterization } from "@/results/ParameterTable";
import { Checkbox, SegmentedControl } from "@/ui";

const useParameterizationChoice = () =>
  useUrlChoice("form", { difficulty: "Slope and difficulty", intercept: "Slope and intercept" });

/** Return the parameterization stored in the URL. */
export function useParameterization(): Parameterization {
  return {
    intercepts: useParameterizationChoice().value === "intercept",
    scaled: useUrlFlag("scaled").checked,
  };
}

export function ParameterizationControls() {
  return (
    <div className="row">
      <SegmentedControl label="Form of the parameters" {...useParameterizationChoice()} />
      <Checkbox label="With the factor 1.702" {...useUrlFlag("scaled")} />
    </div>
  );
}
