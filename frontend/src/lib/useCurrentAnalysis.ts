import { api } from "@/api/client";

const SEARCH_LIMIT = 50;

/** Query a reading's newest analysis that is not failed or cancelled. Disabled without `readingId`. */
export function useCurrentAnalysis(datasetId: string, readingId: string | undefined) {
  const { data, isLoading } = api.useQuery(
    "get",
    "/api/v1/analyses",
    { params: { query: { dataset_id: datasetId, limit: SEARCH_LIMIT } } },
    { enabled: readingId !== undefined },
  );
  const analysis = data?.items.find(
    ({ reading_id, status }) => reading_id === readingId && status !== "cancelled" && status !== "failed",
  );
  return { analysis, isLoading };
}
