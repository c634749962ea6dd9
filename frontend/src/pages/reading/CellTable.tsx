import { useMutation } from "@tanstack/react-query";
import { Fragment, useState } from "react";
import { BOUNDS } from "@/api/schema.gen";
import { formatCount, formatInteger } from "@/lib/format";
import { Button, ErrorNotice, Input, Options, Pager, Section, TableScroll } from "@/ui";
import { omitKey, type ReadingEditor } from "./editor";
import {
  buildColumnRoleChange,
  buildRowRoleChange,
  type ColumnRole,
  PART_ROLES,
  PERSON_ROLES,
  ROW_ROLES,
  type RowRole,
} from "./roles";
import { useRowSearch } from "./rowSearch";

const COLUMNS_PER_PAGE = 60;
const MAX_MATCH_COUNT = BOUNDS.list_rows.limit.max;

type RowSearch = ReturnType<typeof useRowSearch>;

/** Leaves out every row that the search found: in a file with a row for each answer, a whole student. */
function IgnoreMatchesButton({ editor, rowSearch }: { editor: ReadingEditor; rowSearch: RowSearch }) {
  const ignoreRows = useMutation({
    async mutationFn() {
      const { items } = await rowSearch.fetchRows(0, MAX_MATCH_COUNT);
      const ignored = items.filter(({ role }) => role === "student").map(({ number }) => [number, "ignored"]);
      editor.change({ rows: { ...editor.reading.rows, ...Object.fromEntries(ignored) } });
    },
  });
  const { page, search, isCurrent } = rowSearch;
  if (!search || !isCurrent || !page?.items.some(({ role }) => role === "student")) return null;
  if (page.total > MAX_MATCH_COUNT) return null;
  return (
    <>
      <Button busy={ignoreRows.isPending} onClick={() => ignoreRows.mutate()}>
        Leave out {page.total === 1 ? "this row" : `these ${formatCount(page.total, "row")}`}
      </Button>
      <ErrorNotice error={ignoreRows.error} />
    </>
  );
}

export function CellTable({ editor }: { editor: ReadingEditor }) {
  const { reading, preview, change } = editor;
  const [requestedOffset, setOffset] = useState(0);
  const offset = requestedOffset < preview.columns.length ? requestedOffset : 0;
  const columns = preview.columns.slice(offset, offset + COLUMNS_PER_PAGE).map((column, pageIndex) => {
    const index = offset + pageIndex;
    return { ...column, index, title: column.heading || `Column ${index + 1}` };
  });
  const rowSearch = useRowSearch(editor);
  const { page } = rowSearch;
  const rows = page
    ? [
        ...preview.rows.filter(({ role }) => role === "header"),
        ...page.items.filter(({ role }) => role !== "header"),
      ]
    : preview.rows;
  const hasHiddenRows = (preview.rows.at(-1)?.number ?? 0) > preview.rows.length;
  const canAddHeader = (reading.header_rows?.length ?? 0) < BOUNDS.Reading.header_rows.maxItems;
  return (
    <Section
      title="How the file was read"
      lead={`${preview.layout}. If a column or a row was misjudged, change its role.`}
    >
      {hasHiddenRows && (
        <div className="row">
          <Input
            inline
            type="search"
            label="Find a row"
            placeholder="Name or ID"
            {...BOUNDS.list_rows.search}
            value={rowSearch.search}
            onChange={(event) => rowSearch.setSearch(event.target.value)}
          />
          <IgnoreMatchesButton editor={editor} rowSearch={rowSearch} />
        </div>
      )}
      <ErrorNotice error={rowSearch.error} />
      <TableScroll label={page ? "The file’s rows" : "The file’s first and last rows"}>
        <table className="cells">
          <thead>
            <tr>
              <th scope="col">Row</th>
              {columns.map((column) => (
                <th key={column.index} scope="col" data-role={column.item ? "question" : column.role}>
                  <select
                    aria-label={`Role of ${column.title}`}
                    value={column.role}
                    onChange={(event) =>
                      change(
                        buildColumnRoleChange(
                          reading,
                          preview,
                          column.index,
                          event.target.value as ColumnRole,
                        ),
                      )
                    }
                  >
                    <option value="response">Question</option>
                    <Options labels={PERSON_ROLES} />
                    <optgroup label="Part of the question beside it">
                      <Options labels={PART_ROLES} />
                    </optgroup>
                  </select>
                  <span className="visually-hidden">{column.title}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, rowIndex) => {
              const previousNumber = rows[rowIndex - 1]?.number ?? row.number;
              const skippedRowCount = page ? 0 : row.number - previousNumber - 1;
              return (
                <Fragment key={row.number}>
                  {skippedRowCount > 0 && (
                    <tr>
                      <td className="skipped" colSpan={columns.length + 1}>
                        <Button small variant="quiet" onClick={() => rowSearch.setOffset(0)}>
                          {formatInteger(skippedRowCount)} more: show all rows
                        </Button>
                      </td>
                    </tr>
                  )}
                  <tr data-role={row.role}>
                    <th scope="row">
                      <span className="number">{row.number}</span>
                      <select
                        aria-label={`Role of row ${row.number}`}
                        value={row.role}
                        onChange={(event) =>
                          change(buildRowRoleChange(reading, row.number, event.target.value as RowRole))
                        }
                      >
                        <Options
                          labels={
                            canAddHeader || row.role === "header" ? ROW_ROLES : omitKey(ROW_ROLES, "header")
                          }
                        />
                      </select>
                    </th>
                    {columns.map(({ index, item, role, heading }) => (
                      <td key={index} data-role={item ? "question" : role} title={row.cells[index]}>
                        {row.cells[index] ?? (row.role === "header" ? heading : "…")}
                      </td>
                    ))}
                  </tr>
                </Fragment>
              );
            })}
          </tbody>
        </table>
      </TableScroll>
      {page?.total === 0 && <p role="status">No row has “{rowSearch.search}”.</p>}
      {page && page.total > page.limit && (
        <nav className="stack tight" aria-label="Rows">
          <span className="small muted">Rows</span>
          <Pager {...page} onChange={rowSearch.setOffset} />
        </nav>
      )}
      {preview.columns.length > COLUMNS_PER_PAGE && (
        <nav className="stack tight" aria-label="Columns">
          <span className="small muted">Columns</span>
          <Pager
            offset={offset}
            limit={COLUMNS_PER_PAGE}
            total={preview.columns.length}
            onChange={setOffset}
          />
        </nav>
      )}
    </Section>
  );
}
