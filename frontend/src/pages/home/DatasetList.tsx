import { keepPreviousData } from "@tanstack/react-query";
import { Link } from "react-router";
import { api, type Schemas } from "@/api/client";
import { useAnalyses } from "@/api/queries";
import { BOUNDS } from "@/api/schema.gen";
import { formatCount, formatDateTime } from "@/lib/format";
import { useCurrentAnalysis } from "@/lib/useCurrentAnalysis";
import { useOffset, useUrlChoice, useUrlState } from "@/lib/useUrlState";
import { Await, Badge, EmptyState, Input, Options, Pager, Section, Select, StatusBadge } from "@/ui";
import { DatasetActions } from "./DatasetActions";

const PAGE_SIZE = 12;
/** A shorter list is taken in at a glance. */
const MIN_SEARCHABLE_COUNT = 4;
const ORDERS = { newest: "Newest first", oldest: "Oldest first", name: "Name" };

function DatasetEntry({ dataset }: { dataset: Schemas["DatasetSummary"] }) {
  const analyses = useAnalyses(dataset.id, 1).data;
  const newest = analyses?.items[0];
  // A cancelled analysis does not hide the one that the exam had before it.
  const fallback = useCurrentAnalysis(
    dataset.id,
    newest?.status === "cancelled" ? dataset.reading_id : undefined,
  );
  const latest = fallback.isLoading ? undefined : (fallback.analysis ?? newest);
  const datasetUrl = `/datasets/${dataset.id}`;
  return (
    <li className="entry">
      <div>
        <Link className="name" to={latest ? `/analyses/${latest.id}` : datasetUrl}>
          {dataset.name}
        </Link>
        <p className="small muted">
          {formatCount(dataset.persons, "student")} · {formatCount(dataset.items, "question")} ·{" "}
          {formatDateTime(dataset.created_at)}
        </p>
      </div>
      <div className="row">
        {latest &&
          (latest.reading_id === dataset.reading_id ? (
            <StatusBadge task={latest} doneLabel="Analysed" />
          ) : (
            <Badge tone="warning">Changed since its analysis</Badge>
          ))}
        {analyses?.total === 0 && (
          <Badge>{dataset.questions.length ? "Needs your answer" : "Not analysed yet"}</Badge>
        )}
        {analyses && latest && (
          <Link className="small" to={datasetUrl}>
            File and {formatCount(analyses.total, "analysis", "analyses")}
          </Link>
        )}
        <span className="nowrap">
          <DatasetActions dataset={dataset} inList />
        </span>
      </div>
    </li>
  );
}

export function DatasetList() {
  const [offset, setOffset] = useOffset();
  const [searchParams, updateUrl] = useUrlState();
  const search = searchParams.get("search") ?? "";
  const order = useUrlChoice("order", ORDERS).value;
  const query = api.useQuery(
    "get",
    "/api/v1/datasets",
    { params: { query: { offset, limit: PAGE_SIZE, search, order } } },
    { placeholderData: keepPreviousData },
  );
  const controls = (
    <>
      <Input
        inline
        type="search"
        label="Find"
        placeholder="Name of an exam"
        {...BOUNDS.list_datasets.search}
        value={search}
        onChange={(event) => updateUrl({ search: event.target.value || null, offset: null })}
      />
      <Select
        inline
        label="Sort by"
        value={order}
        onChange={(event) => updateUrl({ order: event.target.value, offset: null })}
      >
        <Options labels={ORDERS} />
      </Select>
    </>
  );
  const isSearchable = search || query.isPlaceholderData || (query.data?.total ?? 0) >= MIN_SEARCHABLE_COUNT;
  return (
    <Section title="Your exams" actions={isSearchable && controls}>
      <Await query={query}>
        {(page) => (
          <>
            {page.total === 0 && search && <EmptyState title={`No exam matches “${search}”`} />}
            {page.total === 0 && !search && (
              <EmptyState title="No exams yet">What you upload is kept here with its results.</EmptyState>
            )}
            {page.items.length > 0 && (
              <ul className="card list">
                {page.items.map((dataset) => (
                  <DatasetEntry key={dataset.id} dataset={dataset} />
                ))}
              </ul>
            )}
            <Pager {...page} onChange={setOffset} />
          </>
        )}
      </Await>
    </Section>
  );
}
