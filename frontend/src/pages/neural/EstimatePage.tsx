import { Link, useNavigate, useParams } from "react-router";
import { api, client, isUnfinished, POLL_UNTIL_FINISHED, type Schemas } from "@/api/client";
import { formatDecimal, formatDuration } from "@/lib/format";
import { AwaitPage } from "@/shell/ErrorPages";
import { DeleteButton, DownloadButton, Notice, Page } from "@/ui";
import { EstimateResult } from "./EstimateResult";
import { LossCurves } from "./LossCurves";
import { formatEstimatorName } from "./labels";
import { TaskStatus } from "./tasks";

type Estimate = Schemas["DatasetEstimate"];

export function EstimatePage() {
  const navigate = useNavigate();
  const id = useParams().estimateId as string;
  const request = { params: { path: { estimate_id: id } } };
  const query = api.useQuery("get", "/api/v1/estimates/{estimate_id}", request, POLL_UNTIL_FINISHED);
  async function deleteEstimate() {
    await client.DELETE("/api/v1/estimates/{estimate_id}", request);
    await navigate("/neural");
  }
  const createCsvRequest = (table: "items" | "students") => () =>
    client.GET("/api/v1/estimates/{estimate_id}/download", {
      params: { ...request.params, query: { table } },
      parseAs: "blob",
    });
  return (
    <AwaitPage query={query}>
      {(estimate) => (
        <Page
          title={`Neural estimate of ${estimate.dataset_name}`}
          back={{ to: `/datasets/${estimate.dataset_id}`, label: estimate.dataset_name }}
          lead={<EstimatorSummary estimate={estimate} />}
          actions={
            <>
              {estimate.neural && (
                <>
                  <DownloadButton request={createCsvRequest("items")}>Questions</DownloadButton>
                  <DownloadButton request={createCsvRequest("students")}>Students</DownloadButton>
                </>
              )}
              <DeleteButton title="Delete this estimate?" onConfirm={deleteEstimate}>
                <p>The exam and the estimator stay.</p>
              </DeleteButton>
            </>
          }
        >
          <EstimateProgress
            estimate={estimate}
            onCancel={() => client.POST("/api/v1/estimates/{estimate_id}/cancel", request)}
          />
          {estimate.neural && (
            <>
              {estimate.neural.warnings.length > 0 && (
                <Notice tone="warning" title="This exam is unlike those that the estimator was trained on">
                  {estimate.neural.warnings.map((warning) => (
                    <p key={warning}>{warning}</p>
                  ))}
                  <p>Where the two estimates differ, trust the Bayesian one.</p>
                </Notice>
              )}
              <EstimateResult
                design={estimate.design}
                items={estimate.neural.items}
                comparison={estimate.comparison}
              />
            </>
          )}
        </Page>
      )}
    </AwaitPage>
  );
}

function EstimatorSummary({
  estimate: { estimator_id, design, reused, neural, comparison },
}: {
  estimate: Estimate;
}) {
  const name = formatEstimatorName(design);
  return (
    <>
      Estimator: {estimator_id ? <Link to={`/neural/estimators/${estimator_id}`}>{name}</Link> : name} (
      {!estimator_id ? "since deleted" : reused ? "reused" : "trained for this exam"}).
      {neural && ` Applying it took ${formatDecimal(1000 * neural.seconds, 1)} ms.`}
      {comparison && ` The Bayesian fit took ${formatDuration(comparison.seconds)}.`}
    </>
  );
}

/** The progress of the estimator's training until it ends, then that of the estimate. */
function EstimateProgress({ estimate, onCancel }: { estimate: Estimate; onCancel: () => Promise<unknown> }) {
  const formUrl = `/datasets/${estimate.dataset_id}/neural`;
  const isQueued = estimate.status === "queued" && estimate.estimator_id !== null;
  const { data: estimator } = api.useQuery(
    "get",
    "/api/v1/estimators/{estimator_id}",
    { params: { path: { estimator_id: estimate.estimator_id ?? "" } } },
    { ...POLL_UNTIL_FINISHED, enabled: isQueued },
  );
  if (isQueued && estimator && isUnfinished(estimator)) {
    return (
      <>
        <TaskStatus
          task={estimator}
          formUrl={formUrl}
          title="Training the estimator"
          stage={estimator.stage}
          onCancel={onCancel}
        />
        <LossCurves curves={estimator.loss_curves} />
      </>
    );
  }
  return (
    <TaskStatus
      task={estimate}
      formUrl={formUrl}
      title={estimate.neural ? "Fitting the Bayesian model" : "Applying the estimator"}
      stage={estimate.jobs.find((job) => job.stage)?.stage}
      onCancel={onCancel}
    />
  );
}
