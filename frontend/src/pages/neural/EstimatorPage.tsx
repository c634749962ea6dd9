import { useNavigate, useParams } from "react-router";
import { api, client, POLL_UNTIL_FINISHED, type Schemas } from "@/api/client";
import { formatCount, formatPercent } from "@/lib/format";
import { AwaitPage } from "@/shell/ErrorPages";
import { buildNumberColumn, DeleteButton, DownloadButton, Page, Section, Table } from "@/ui";
import { EstimateForm } from "./Estimates";
import { LossCurves } from "./LossCurves";
import {
  formatEstimatorName,
  formatExamSize,
  listByParameter,
  PARAMETER_LABELS,
  type Parameter,
} from "./labels";
import { TaskStatus } from "./tasks";

export function EstimatorPage() {
  const navigate = useNavigate();
  const id = useParams().estimatorId as string;
  const request = { params: { path: { estimator_id: id } } };
  const query = api.useQuery("get", "/api/v1/estimators/{estimator_id}", request, POLL_UNTIL_FINISHED);
  async function deleteEstimator() {
    await client.DELETE("/api/v1/estimators/{estimator_id}", request);
    await navigate("/neural/estimators");
  }
  return (
    <AwaitPage query={query}>
      {(estimator) => (
        <Page
          title={formatEstimatorName(estimator.design)}
          back={{ to: "/neural/estimators", label: "Estimators" }}
          lead={`For exams of ${formatExamSize(estimator.design)}. Seed ${estimator.design.seed}.`}
          actions={
            <>
              {estimator.summary && (
                <DownloadButton
                  request={() =>
                    client.GET("/api/v1/estimators/{estimator_id}/file", { ...request, parseAs: "blob" })
                  }
                >
                  Download
                </DownloadButton>
              )}
              <DeleteButton title="Delete this estimator?" onConfirm={deleteEstimator}>
                <p>The estimates that it has made stay.</p>
              </DeleteButton>
            </>
          }
        >
          <TaskStatus
            task={estimator}
            formUrl="/neural/estimators"
            title="Training"
            stage={estimator.stage}
            onCancel={() => client.POST("/api/v1/estimators/{estimator_id}/cancel", request)}
          />

          {estimator.summary && (
            <>
              <HeldOutErrors summary={estimator.summary} />
              <Section title="Apply it to an exam">
                <EstimateForm estimatorId={id} />
              </Section>
            </>
          )}
          <LossCurves curves={estimator.loss_curves} />
        </Page>
      )}
    </AwaitPage>
  );
}

function HeldOutErrors({ summary }: { summary: Schemas["EstimatorSummary"] }) {
  const { design, trained_on, tested_on, errors } = summary;
  return (
    <Section
      title="Error on new simulated exams"
      lead={`Trained on ${formatCount(trained_on.exams, "simulated exam")} of ${formatExamSize(trained_on)}, then tested on ${formatCount(tested_on.exams, "other")}.`}
    >
      <Table<{ name: Parameter; value: Schemas["Errors"] }>
        label="Error on new simulated exams"
        rows={listByParameter(errors)}
        columns={[
          { name: "Parameter", cell: (row) => PARAMETER_LABELS[row.name] },
          buildNumberColumn("MAB", (row) => row.value.mab, { digits: 3, term: "mab" }),
          buildNumberColumn("RMSE", (row) => row.value.rmse, { digits: 3, term: "rmse" }),
          design.method === "refined" && {
            name: "True values inside the 90% interval",
            numeric: true,
            cell: (row) => formatPercent(row.value.coverage, 1),
          },
        ]}
      />
    </Section>
  );
}
