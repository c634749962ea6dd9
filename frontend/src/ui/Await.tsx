import type { ReactNode } from "react";
import { Button } from "./Button";
import { ErrorNotice } from "./Notice";

export function Loading({ children = "Loading…" }: { children?: ReactNode }) {
  return (
    <div className="loading row" role="status">
      <span className="spinner" />
      {children}
    </div>
  );
}

type Query<Data> = { data: Data | undefined; error: unknown; refetch: () => unknown };

/** Return one query for all of `queries`, which has data once each has. Pass it to `useQueries`. */
export const combineQueries = <Data,>(queries: Query<Data>[]): Query<Data[]> => ({
  data: queries.every(({ data }) => data) ? queries.map(({ data }) => data as Data) : undefined,
  error: queries.find(({ error }) => error)?.error,
  refetch: () => queries.map(({ refetch }) => refetch()),
});

/** Renders a query's loading state, error or data. Stale data is kept after a failed refetch. */
export function Await<Data>({
  query,
  children,
}: {
  query: Query<Data>;
  children: (data: Data) => ReactNode;
}) {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Loading />;
  return (
    <div className="stack">
      <ErrorNotice error={query.error} />
      <div>
        <Button onClick={() => query.refetch()}>Try again</Button>
      </div>
    </div>
  );
}
