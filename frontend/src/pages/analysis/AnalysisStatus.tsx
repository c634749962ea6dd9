import { useEffect } from "react";
import { Link } from "react-router";
import { api, isUnfinished, queryClient } from "@/api/client";
import { type Analysis, useAnalysisProgress, useCurrentReadingId } from "@/api/queries";
import { useCurrentAnalysis } from "@/lib/useCurrentAnalysis";
import { useUrlState } from "@/lib/useUrlState";
import { useRefit } from "@/pages/options/useStartAnalysis";
import { Button, ErrorNotice, Notice } from "@/ui";

/** Has the same height before and after the result arrives, so that the page below it does not move. */
function ProgressBanner({ analysis }: { analysis: Analysis }) {
  const { id, models, message, result } = analysis;
  const { progress = 0, jobs = [] } = useAnalysisProgress(id).data ?? {};
  const cancel = api.useMutation("post", "/api/v1/analyses/{analysis_id}/cancel");
  const isRunning = isUnfinished(analysis);
  const stage = jobs.find(({ status }) => status === "running")?.stage?.split(": ")[0];
  const buildVisibility = (isVisible: boolean) =>
    isVisible ? {} : { style: { visibility: "hidden" as const } };
  return (
    <div className="stack tight screen-only">
      <div className="card stack tight banner">
        <strong role="status">
          {isRunning ? "Analysing" : "Finished"}: {(result ?? analysis).fits.length} of {models.length} models
          fitted
        </strong>
        <progress value={isRunning ? progress : 1} aria-label="The analysis" />
        <div className="overlay small muted">
          <p {...buildVisibility(!result)}>
            The numbers shown are final. The findings are provisional, as the models can add or withdraw some.
            You can leave this page.
          </p>
          <p {...buildVisibility(result !== null)}>The models are compared, and the findings are final.</p>
        </div>
        <div className="row">
          <p className="small muted stage">{isRunning && (message ?? stage)}</p>{" "}
          <Button
            small
            icon="close"
            busy={cancel.isPending}
            {...buildVisibility(isRunning)}
            onClick={() =>
              cancel.mutate({ params: { path: { analysis_id: id }, query: { item_estimates: false } } })
            }
          >
            Cancel
          </Button>
        </div>
      </div>
      <ErrorNotice error={cancel.error} />
    </div>
  );
}

/** Cancelling a rescore, here or elsewhere, restores the earlier reading, so cached responses are wrong. */
function discardCachedResponses() {
  queryClient.removeQueries({ type: "inactive" });
  void queryClient.resetQueries({ queryKey: ["get", "/api/v1/datasets/{dataset_id}/readings"] });
}

function StoppedStatus({ analysis }: { analysis: Analysis }) {
  const { status, message, dataset_id } = analysis;
  useEffect(discardCachedResponses, []);
  const from = useUrlState()[0].get("from") ?? undefined;
  const refit = useRefit(analysis, { from });
  const current = useCurrentAnalysis(dataset_id, useCurrentReadingId(dataset_id)).analysis;
  const isCurrentEarlier =
    current !== undefined && Date.parse(current.created_at) < Date.parse(analysis.created_at);
  const isWithdrawn = isCurrentEarlier && current.reading_id !== analysis.reading_id;
  const linkedId = from ?? current?.id;
  return (
    <div className="stack">
      <Notice
        tone={status === "failed" ? "danger" : "info"}
        title={status === "failed" ? "This analysis failed" : "This analysis was cancelled"}
      >
        {isWithdrawn && "The correction was undone, so the exam is as it was before. "}
        {message} The scores and the questions’ statistics below need no model, but the findings are
        incomplete.
        {analysis.fits.length > 0 && " The fits that had finished are kept on the Models tab."}
      </Notice>
      <div className="row">
        <Button variant="primary" busy={refit.isPending} onClick={() => refit.mutate({})}>
          Run it again
        </Button>
        {linkedId && (
          <Link className="button" to={`/analyses/${linkedId}`}>
            {from || isCurrentEarlier ? "Back to the earlier analysis" : "Open the current analysis"}
          </Link>
        )}
        <Link className="button" to={`/datasets/${dataset_id}`}>
          Go to the file and its settings
        </Link>
      </div>
      <ErrorNotice error={refit.error} />
    </div>
  );
}

/** The progress or the end of an analysis. Renders nothing if it had its result when the page was opened. */
export function AnalysisStatus({ analysis, wasUnfinished }: { analysis: Analysis; wasUnfinished: boolean }) {
  if (!analysis.result && !isUnfinished(analysis)) return <StoppedStatus analysis={analysis} />;
  return wasUnfinished && <ProgressBanner analysis={analysis} />;
}
