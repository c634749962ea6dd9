import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { client, getResponseBody } from "@/api/client";
import type { ReadingEditor } from "./editor";

const ROWS_PER_PAGE = 25;
const SEARCH_DEBOUNCE_MS = 250;

/** Pages and searches all rows of a file. `page` is undefined until the user asks for more than the preview. */
export function useRowSearch({ datasetId, fileIndex = 0 }: ReadingEditor) {
  const [{ search, offset }, setState] = useState<{ search: string; offset?: number }>({ search: "" });
  const fetchRows = (offset: number, limit: number, signal?: AbortSignal) =>
    getResponseBody(
      client.GET("/api/v1/datasets/{dataset_id}/rows", {
        params: { path: { dataset_id: datasetId }, query: { search, offset, limit, file_index: fileIndex } },
        signal,
      }),
    );
  const query = useQuery({
    queryKey: ["rows", datasetId, fileIndex, search, offset],
    async queryFn({ signal }) {
      // Debounce: the next keystroke aborts this query before it is sent.
      if (search) await new Promise((resolve) => setTimeout(resolve, SEARCH_DEBOUNCE_MS));
      return fetchRows(offset ?? 0, ROWS_PER_PAGE, signal);
    },
    enabled: offset !== undefined,
    placeholderData: keepPreviousData,
  });
  return {
    search,
    page: offset === undefined ? undefined : query.data,
    isCurrent: !query.isPlaceholderData,
    error: query.error,
    fetchRows,
    setSearch: (text: string) => setState({ search: text, offset: text ? 0 : undefined }),
    setOffset: (nextOffset: number) => setState({ search, offset: nextOffset }),
  };
}
