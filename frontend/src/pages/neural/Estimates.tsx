import { useState } from "react";
import { Link, useParams } from "react-router";
import { api, client, POLL_WHILE_ANY_UNFINISHED } from "@/api/client";
import { useDataset } from "@/api/queries";
import { BOUNDS } from "@/api/schema.gen";
import { useOffset } from "@/lib/useUrlState";
import { AwaitPage } from "@/shell/ErrorPages";
import { Await, EmptyState, Page, Section, Select } from "@/ui";
import { RecipeFields, readRecipe, StartForm } from "./forms";
import { formatEstimatorName, formatExamSize } from "./labels";
import { isTrainableSize } from "./limits";
import { TaskList } from "./tasks";

const MAX_PAGE_REQUEST = { params: { query: { limit: BOUNDS.list_datasets.limit.max } } };

/** Has a select for each of `datasetId` and `estimatorId` that is undefined. */
export function EstimateForm({ datasetId, estimatorId }: { datasetId?: string; estimatorId?: string }) {
  const datasets = api.useQuery("get", "/api/v1/datasets", MAX_PAGE_REQUEST, { enabled: !datasetId });
  const estimators = api.useQuery("get", "/api/v1/estimators", MAX_PAGE_REQUEST, { enabled: !estimatorId });
  const [selectedId, setSelectedId] = useState("");
  const estimator = estimatorId ?? selectedId;

  function startEstimate(fields: FormData) {
    const dataset_id = datasetId ?? String(fields.get("dataset"));
    const choice = estimator ? { estimator_id: estimator } : { recipe: readRecipe(fields) };
    return client.POST("/api/v1/estimates", { body: { dataset_id, ...choice } });
  }

  const eligibleDatasets = datasets.data?.items.filter(
    (dataset) => dataset.questions.length === 0 && (estimator || isTrainableSize(dataset)),
  );
  if (!datasetId && !eligibleDatasets?.length) {
    return (
      <Await query={datasets}>
        {() => (
          <EmptyState title="There is no exam to estimate yet">
            <Link to="/">Upload one</Link> with at least {BOUNDS.Design.persons.min} students and{" "}
            {BOUNDS.Design.items.min} questions, and answer what Ogive asks about it.
          </EmptyState>
        )}
      </Await>
    );
  }
  return (
    <StartForm submitLabel="Neural estimate" baseUrl="/neural/estimates" onStart={startEstimate}>
      <div className="columns">
        {!datasetId && (
          <Select label="Exam" name="dataset">
            {eligibleDatasets?.map((dataset) => (
              <option key={dataset.id} value={dataset.id}>
                {dataset.name} ({formatExamSize(dataset)})
              </option>
            ))}
          </Select>
        )}
        {!estimatorId && (
          <Select
            label="Estimator"
            value={selectedId}
            onChange={(event) => setSelectedId(event.target.value)}
          >
            <option value="">Reuse one that suits the exam, or train one</option>
            {estimators.data?.items
              .filter(({ status }) => status === "done")
              .map(({ id, design }) => (
                <option key={id} value={id}>
                  {formatEstimatorName(design)}, seed {design.seed}
                </option>
              ))}
          </Select>
        )}
      </div>
      {!estimator && (
        <details>
          <summary>Method and model</summary>
          <RecipeFields />
        </details>
      )}
    </StartForm>
  );
}

export function Estimates({ datasetId }: { datasetId?: string }) {
  const params = { query: { dataset_id: datasetId, offset: useOffset()[0] } };
  const estimates = api.useQuery("get", "/api/v1/estimates", { params }, POLL_WHILE_ANY_UNFINISHED);
  return (
    <>
      <EstimateForm datasetId={datasetId} />
      <Section title="Earlier estimates">
        <TaskList
          query={estimates}
          emptyTitle="No estimates yet"
          renderLink={({ id, dataset_name }) => <Link to={`/neural/estimates/${id}`}>{dataset_name}</Link>}
          formatNote={({ design }) => formatEstimatorName(design)}
        />
      </Section>
    </>
  );
}

export function DatasetEstimatesPage() {
  const dataset_id = useParams().datasetId as string;
  const dataset = useDataset(dataset_id);
  return (
    <AwaitPage query={dataset}>
      {({ name }) => (
        <Page
          title="Neural estimate"
          view={name}
          back={{ to: `/datasets/${dataset_id}`, label: name }}
          lead="A neural network estimates each question and student, and the Bayesian fit is shown beside it. The first exam of a size waits some seconds while the network trains."
        >
          <Estimates datasetId={dataset_id} />
        </Page>
      )}
    </AwaitPage>
  );
}
