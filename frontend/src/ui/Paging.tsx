import { createContext, use, useState } from "react";
import { formatInteger } from "@/lib/format";
import { Button } from "./Button";
import { Input } from "./Field";

/** Above this page count, a `Pager` has an input for the page number. */
const MAX_PAGES_WITHOUT_INPUT = 10;

type PagerProps = { offset: number; limit: number; total: number; onChange: (offset: number) => void };

function PageNumberInput({ offset, limit, total, onChange }: PagerProps) {
  // The text is kept while it is being edited, since it may be empty or out of range.
  const [draft, setDraft] = useState<string | null>(null);
  const pageCount = Math.ceil(total / limit);
  return (
    <Input
      inline
      className="page-number"
      label="Page"
      inputMode="numeric"
      value={draft ?? Math.floor(offset / limit) + 1}
      onBlur={() => setDraft(null)}
      onChange={({ target: { value } }) => {
        setDraft(value);
        const pageNumber = Number.parseInt(value, 10);
        if (pageNumber >= 1) onChange((Math.min(pageNumber, pageCount) - 1) * limit);
      }}
    />
  );
}

/** Renders nothing if all rows fit on one page. */
export function Pager({ offset, limit, total, onChange }: PagerProps) {
  if (offset === 0 && total <= limit) return null;
  return (
    <div className="row spread">
      <span className="small muted" role="status">
        {formatInteger(Math.min(offset + 1, total))}–{formatInteger(Math.min(offset + limit, total))} of{" "}
        {formatInteger(total)}
      </span>
      <div className="row screen-only">
        {total > MAX_PAGES_WITHOUT_INPUT * limit && (
          <PageNumberInput {...{ offset, limit, total, onChange }} />
        )}
        <Button small disabled={offset === 0} onClick={() => onChange(Math.max(0, offset - limit))}>
          Previous
        </Button>
        <Button small disabled={offset + limit >= total} onClick={() => onChange(offset + limit)}>
          Next
        </Button>
      </div>
    </div>
  );
}

/** The row count above which a list in the browser's memory is split into pages. */
export const PageSizeContext = createContext(200);

type PagingState = { search: string; offset: number };

/** The search text and offset of a list, for a caller that stores them. */
export type Paging = PagingState & { onChange: (state: PagingState) => void };

/**
 * Return the current page of `rows`, and the controls that select it, which are null if one page holds all.
 * `getText` enables searching. Without `storedPaging`, the state is local.
 */
export function usePagedRows<Row>(
  rows: readonly Row[],
  getText?: (row: Row) => string,
  storedPaging?: Paging,
) {
  const limit = use(PageSizeContext);
  const [localState, setLocalState] = useState<PagingState>({ search: "", offset: 0 });
  const { search, offset, onChange } = storedPaging ?? { ...localState, onChange: setLocalState };
  if (rows.length <= limit) return { visibleRows: rows, controls: null };
  const term = search.trim().toLowerCase();
  const matches = term && getText ? rows.filter((row) => getText(row).toLowerCase().includes(term)) : rows;
  const start = offset < matches.length ? offset : 0;
  return {
    visibleRows: matches.slice(start, start + limit),
    controls: (
      <div className="row paging">
        {getText && (
          <div className="screen-only">
            <Input
              inline
              type="search"
              label="Find"
              placeholder="Part of a name"
              defaultValue={search}
              onChange={(event) => onChange({ search: event.target.value, offset: 0 })}
              // Enter would submit an enclosing form.
              onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
            />
          </div>
        )}
        {matches.length > limit ? (
          <Pager
            {...{ limit }}
            offset={start}
            total={matches.length}
            onChange={(offset) => onChange({ search, offset })}
          />
        ) : (
          <span className="small muted" role="status">
            {formatInteger(matches.length)} of {formatInteger(rows.length)} match
          </span>
        )}
      </div>
    ),
  };
}
