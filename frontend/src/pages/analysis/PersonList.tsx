import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { IMMUTABLE, type Schemas } from "@/api/client";
import { BOUNDS } from "@/api/schema.gen";
import { formatCount } from "@/lib/format";
import { useOffset, useSort, useUrlFlag, useUrlState } from "@/lib/useUrlState";
import { PERSON_SORT_FIELDS, PersonTable } from "@/results/PersonTable";
import { Await, Checkbox, EmptyState, Input, Pager } from "@/ui";

const PAGE_SIZE = 50;
const SEARCH_DEBOUNCE_MS = 150;

function usePersonQuery() {
  const [searchParams] = useUrlState();
  const { sort } = useSort();
  return {
    search: searchParams.get("search") ?? "",
    order: PERSON_SORT_FIELDS[sort?.column as keyof typeof PERSON_SORT_FIELDS] ?? "row",
    descending: sort?.descending ?? false,
    unusual_only: searchParams.has("unusual"),
    offset: useOffset()[0],
    limit: PAGE_SIZE,
  };
}

type PersonListProps = {
  /** Identifies this list in the query cache. */
  queryKey: unknown[];
  fetchPage: (
    query: ReturnType<typeof usePersonQuery>,
    signal: AbortSignal,
  ) => Promise<Schemas["StudentPage"]>;
  /** False while no pattern has been checked. */
  hasPersonFit?: boolean;
  /** Additional controls, at the end of the toolbar. */
  children?: ReactNode;
};

/** The server searches, sorts and paginates, so rendering time is independent of the person count. */
export function PersonList({ queryKey, fetchPage, hasPersonFit = true, children }: PersonListProps) {
  const [searchParams, update] = useUrlState();
  const [query, sorting, [, setOffset]] = [
    { ...usePersonQuery(), ...(!hasPersonFit && { unusual_only: false }) },
    useSort(),
    useOffset(),
  ];
  const page = useQuery({
    queryKey: ["students", queryKey, query],
    queryFn: async ({ signal }) => {
      // Debounce: the next keystroke aborts this query before it is sent.
      if (query.search) await new Promise((resolve) => setTimeout(resolve, SEARCH_DEBOUNCE_MS));
      return fetchPage(query, signal);
    },
    placeholderData: keepPreviousData,
    ...IMMUTABLE,
  });
  return (
    <>
      <div className="row spread">
        <div className="row">
          <Input
            inline
            type="search"
            label="Find"
            placeholder="Name or ID"
            {...BOUNDS.list_students.search}
            defaultValue={searchParams.get("search") ?? ""}
            onChange={(event) => update({ search: event.target.value || null, offset: null })}
          />
          <Checkbox label="Unusual patterns only" disabled={!hasPersonFit} {...useUrlFlag("unusual")} />
        </div>
        {children}
      </div>
      <Await query={page}>
        {(persons) => (
          <div className="stack" aria-busy={page.isPlaceholderData}>
            <p className="small muted scoring-note">
              {persons.scoring_note ||
                "These totals are final. Abilities and unusual patterns need the models."}
            </p>
            <span className="visually-hidden" role="status">
              {formatCount(persons.total, "student")}
            </span>
            {persons.items.length > 0 ? (
              <PersonTable personFit persons={persons.items} {...sorting} />
            ) : (
              <EmptyState
                title={query.search || !query.unusual_only ? "No student matches" : "No pattern is unusual"}
              >
                {query.search && "Try a part of the name or ID."}
              </EmptyState>
            )}
            <Pager {...persons} onChange={setOffset} />
          </div>
        )}
      </Await>
    </>
  );
}
