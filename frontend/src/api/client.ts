import { MutationCache, QueryClient } from "@tanstack/react-query";
import createFetchClient from "openapi-fetch";
import createHooks from "openapi-react-query";
import { formatProblem } from "@/lib/messages";
import { fetchCoalesced, KeyedRequest } from "./coalescing";
import type { components, paths } from "./schema.gen";

export type Schemas = components["schemas"];

const MAX_RETRY_COUNT = 2;
const RESOURCE_POLL_INTERVAL_MS = 400;
const LIST_POLL_INTERVAL_MS = 1000;

/** An error response, with a message from `formatProblem`. Status 0 means a network failure. */
class ApiError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** For one-off calls: `await client.GET(path)`. Every failure is thrown as an `ApiError`. */
export const client = createFetchClient<paths>({ Request: KeyedRequest, fetch: fetchCoalesced });

client.use({
  async onResponse({ response }) {
    if (response.ok) return;
    const problem = await response.json().catch(() => null);
    const message = problem?.detail ? formatProblem(problem) : `The server answered ${response.status}.`;
    throw new ApiError(response.status, message);
  },
  onError: () => new ApiError(0, "Ogive cannot be reached. Check that it is still running."),
});

/** Return the response body, which is always defined because failures are thrown. */
export const getResponseBody = async <Body>(call: Promise<{ data?: Body }>) => (await call).data as Body;

/** Typed hooks: `api.useQuery("get", path, init)` and `api.useMutation("post", path)`. */
export const api = createHooks(client);

export const isNotFoundError = (error: unknown): error is ApiError =>
  error instanceof ApiError && error.status === 404;

export const isTransientError = (error: unknown) =>
  error instanceof ApiError && (error.status === 0 || error.status >= 502);

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    // The server is often on localhost, so requests must not pause while the browser is offline.
    queries: {
      networkMode: "always",
      retry: (failureCount, error) => failureCount < MAX_RETRY_COUNT && isTransientError(error),
    },
    mutations: { networkMode: "always" },
  },
  // Any mutation may affect any list, and refetching the active queries is cheap.
  mutationCache: new MutationCache({ onSuccess: () => void queryClient.invalidateQueries() }),
});

/** Return the request options for an upload: `client.POST(path, buildMultipartBody({ file }))`. */
export function buildMultipartBody(fields: Record<string, Blob | Blob[] | string | undefined>) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    for (const part of [value ?? []].flat()) body.append(name, part);
  }
  // The generated types describe a file as a string; the client passes FormData through as it is.
  return { body: body as never };
}

export const isUnfinished = (job?: { status: string }) =>
  job?.status === "queued" || job?.status === "running";

/** Query options that poll a resource until its `status` is final. */
export const POLL_UNTIL_FINISHED = {
  refetchInterval: (query: { state: { data?: { status: string } } }) =>
    isUnfinished(query.state.data) && RESOURCE_POLL_INTERVAL_MS,
};

/** Query options that poll a list while any of its items is unfinished. */
export const POLL_WHILE_ANY_UNFINISHED = {
  refetchInterval: (query: { state: { data?: { items: { status: string }[] } } }) =>
    Boolean(query.state.data?.items.some(isUnfinished)) && LIST_POLL_INTERVAL_MS,
};

/** Query options for an immutable resource. */
export const IMMUTABLE = { staleTime: "static" } as const;
