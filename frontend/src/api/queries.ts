import { queryOptions, skipToken, useQuery } from "@tanstack/react-query";
import { registerModels } from "@/lib/models";
import {
  api,
  client,
  getResponseBody,
  IMMUTABLE,
  isTransientError,
  isUnfinished,
  POLL_WHILE_ANY_UNFINISHED,
  queryClient,
  type Schemas,
} from "./client";

/** Fetch the model table once, and fill the registry in `lib/models` from it. */
export const useModelTable = () =>
  useQuery({
    queryKey: ["models"],
    queryFn: async () => {
      const table = await getResponseBody(client.GET("/api/v1/models"));
      registerModels(table.models);
      return table;
    },
    ...IMMUTABLE,
  });

export const useDataset = (dataset_id: string) =>
  api.useQuery("get", "/api/v1/datasets/{dataset_id}", { params: { path: { dataset_id } } });

/** Return the ID of a dataset's current reading, without fetching its preview, which can be large. */
export const useCurrentReadingId = (dataset_id: string) =>
  api.useQuery("get", "/api/v1/datasets/{dataset_id}/readings", {
    params: { path: { dataset_id }, query: { limit: 1 } },
  }).data?.items[0]?.id;

/** Query a dataset's analyses, newest first. Cancelled rescores sort last, since they changed nothing. */
export const useAnalyses = (dataset_id: string, limit: number, offset = 0) =>
  api.useQuery(
    "get",
    "/api/v1/analyses",
    { params: { query: { dataset_id, limit, offset, withdrawn_last: true } } },
    POLL_WHILE_ANY_UNFINISHED,
  );

const LONG_POLL_TIMEOUT_SECONDS = 25;
const POLL_INTERVAL_MS = 100;
const RETRY_INTERVAL_MS = 2000;

/** An analysis without the fields that change with each progress report. Its fits have no `items`. */
export type Analysis = Omit<Schemas["Analysis"], "progress" | "revision" | "jobs">;

/** Long-polls for new revisions until the status is final. */
function buildAnalysisQuery(analysis_id: string | null) {
  const queryKey = ["analysis", analysis_id];
  function fetchAnalysis(analysis_id: string, signal: AbortSignal) {
    const cached = queryClient.getQueryData<Schemas["Analysis"]>(queryKey);
    const waiting = isUnfinished(cached) && { wait: LONG_POLL_TIMEOUT_SECONDS, seen: cached?.revision };
    const params = { path: { analysis_id }, query: { item_estimates: false, ...waiting } };
    return getResponseBody(client.GET("/api/v1/analyses/{analysis_id}", { params, signal }));
  }
  return queryOptions({
    queryKey,
    queryFn: analysis_id ? ({ signal }) => fetchAnalysis(analysis_id, signal) : skipToken,
    refetchInterval: ({ state }) =>
      isUnfinished(state.data) && (state.error ? RETRY_INTERVAL_MS : POLL_INTERVAL_MS),
    refetchIntervalInBackground: true,
  });
}

const omitProgress = ({ progress, revision, jobs, ...analysis }: Schemas["Analysis"]): Analysis => analysis;

/** Query an analysis. A progress report does not render the caller again. */
export const useAnalysis = (analysis_id: string | null) =>
  useQuery({ ...buildAnalysisQuery(analysis_id), select: omitProgress });

/** Observe every revision of an analysis that an ancestor polls with `useAnalysis`. */
export const useAnalysisProgress = (analysis_id: string) =>
  useQuery({ ...buildAnalysisQuery(analysis_id), enabled: false });

export const buildPreliminaryQuery = (analysis_id: string) =>
  queryOptions({
    queryKey: ["preliminary", analysis_id],
    queryFn: () =>
      getResponseBody(
        client.GET("/api/v1/analyses/{analysis_id}/preliminary", { params: { path: { analysis_id } } }),
      ),
    ...IMMUTABLE,
  });

/** Query an analysis's final result or, while it has none, its preliminary one. */
export function useAvailableResult(analysis: Analysis | undefined) {
  const { data, error, refetch } = useQuery({
    ...buildPreliminaryQuery(analysis?.id ?? ""),
    enabled: analysis?.result === null,
    refetchInterval: ({ state }) => isTransientError(state.error) && RETRY_INTERVAL_MS,
  });
  return { data: analysis?.result ?? data?.result, error, refetch };
}

/** The `items` of a document to fetch. By default, all. */
export type ItemRange = { offset?: number; limit?: number };

export const NO_ITEMS: ItemRange = { limit: 0 };

/** A page about one item fetches a block of this many, so that its neighbours open at once. */
export const ITEM_BLOCK_SIZE = 250;

/** Return the block that holds the item `index`, in which it is at `index % ITEM_BLOCK_SIZE`. */
export const getItemBlock = (index: number): ItemRange => ({
  offset: index - (index % ITEM_BLOCK_SIZE),
  limit: ITEM_BLOCK_SIZE,
});
