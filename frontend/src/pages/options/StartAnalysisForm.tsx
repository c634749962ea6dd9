import type { Schemas } from "@/api/client";
import { useAnalyses } from "@/api/queries";
import { Button, ErrorNotice, Loading } from "@/ui";
import { OptionsForm } from "./OptionsForm";
import { startAnalysis, useStartAnalysis } from "./useStartAnalysis";

export const START_FORM_ID = "start-form";

type Props = {
  dataset: Schemas["DatasetSummary"];
  /** If set, the submit button is disabled and this text is shown. */
  disabledReason?: string;
};

/** Starts an analysis of a dataset's current reading. The options default to the last analysis's. */
export function StartAnalysisForm({ dataset, disabledReason }: Props) {
  const start = useStartAnalysis(startAnalysis);

  const previousAnalyses = useAnalyses(dataset.id, 1);
  if (previousAnalyses.isPending) return <Loading />;
  const initial = previousAnalyses.data?.items[0]?.options;
  return (
    <OptionsForm
      id={START_FORM_ID}
      initial={initial}
      exam={dataset}
      onSubmit={(options) => {
        // The status bar submits this form from anywhere on the page.
        if (start.isPending) return;
        start.mutate(
          { ...options, dataset_id: dataset.id, reading_id: dataset.reading_id },
          { onError: () => document.getElementById(START_FORM_ID)?.scrollIntoView() },
        );
      }}
    >
      {({ group, settings }) => (
        <>
          <div className="row bottom">
            {group}
            <Button type="submit" variant="primary" disabled={Boolean(disabledReason)} busy={start.isPending}>
              {initial ? "Analyse again" : "Analyse"}
            </Button>
            <span className="small muted beside-button">
              {disabledReason ?? "Ogive checks the questions, scores the students and compares the models."}
            </span>
          </div>
          <ErrorNotice error={start.error} />
          <details>
            <summary>For researchers: models, priors and sampling</summary>
            {settings}
          </details>
        </>
      )}
    </OptionsForm>
  );
}
