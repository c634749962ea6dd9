import type { ReactNode } from "react";
import type { TermId } from "@/glossary/terms";
import { formatDecimal } from "@/lib/format";
import { Icon } from "./Icon";
import { type Paging, usePagedRows } from "./Paging";
import { Term } from "./Term";

export type Column<Row> = {
  /** Plain text, unique in the table. */
  name: string;
  /** Shown in place of the name, such as a `Term`. */
  header?: ReactNode;
  cell: (row: Row) => ReactNode;
  /** Right-aligned if true, and centred for "interval". */
  numeric?: boolean | "interval";
  /** The sort key: a function of the row or, for server-side sorting, the API's field name. */
  sortBy?: ((row: Row) => number | string | null | undefined) | string;
};

export type Sort = { column: string; descending: boolean };

export type Sorting = { sort?: Sort; onSort?: (sort: Sort) => void; paging?: Paging };

type TableProps<Row> = Sorting & {
  label: string;
  /** The first column is the row header. A column that is `false` is omitted. */
  columns: (Column<Row> | false)[];
  rows: readonly Row[];
  isHighlighted?: (row: Row) => boolean;
};

const getAlignmentClass = ({ numeric }: Pick<Column<unknown>, "numeric">) =>
  numeric === "interval" ? "numeric centred" : numeric ? "numeric" : undefined;

const collator = new Intl.Collator("en", { numeric: true });

/** Rows without a value come last in both directions. */
function sortRows<Row>(rows: readonly Row[], columns: Column<Row>[], sort?: Sort) {
  const indexedRows = rows.map((row, position) => ({ row, position }));
  const getSortKey = columns.find((column) => column.name === sort?.column)?.sortBy;
  if (typeof getSortKey !== "function") return indexedRows;
  const keyedRows = indexedRows.map(({ row, position }) => ({ row, position, key: getSortKey(row) }));
  return keyedRows.sort(({ key: a }, { key: b }) => {
    if (a == null || b == null) return Number(a == null) - Number(b == null);
    const order = typeof a === "number" && typeof b === "number" ? a - b : collator.compare(`${a}`, `${b}`);
    return sort?.descending ? -order : order;
  });
}

/** Scrolls sideways where a table is wider than the screen. */
export function TableScroll({ label, children }: { label: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section className="table-scroll" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

/** A long table has pages. It has a search field too if its first column sorts by text. */
export function Table<Row>({
  label,
  columns: optionalColumns,
  rows,
  isHighlighted,
  sort,
  onSort,
  paging,
}: TableProps<Row>) {
  const columns = optionalColumns.filter((column) => column !== false);
  const getKey = columns[0]?.sortBy;
  const { visibleRows, controls } = usePagedRows(
    sortRows(rows, columns, sort),
    typeof getKey === "function" ? ({ row }) => `${getKey(row)}` : undefined,
    paging,
  );
  const table = (
    <TableScroll label={label}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <HeaderCell key={column.name} {...{ column, sort, onSort }} />
            ))}
          </tr>
        </thead>
        <tbody>
          {visibleRows.map(({ row, position }) => (
            <tr key={position} className={isHighlighted?.(row) ? "marked" : undefined}>
              {columns.map((column, index) => {
                const Cell = index === 0 ? "th" : "td";
                return (
                  <Cell
                    key={column.name}
                    scope={index === 0 ? "row" : undefined}
                    className={getAlignmentClass(column)}
                  >
                    {column.cell(row)}
                  </Cell>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </TableScroll>
  );
  return controls ? (
    <div className="stack tight">
      {controls}
      {table}
    </div>
  ) : (
    table
  );
}

function HeaderCell<Row>({ column, sort, onSort }: { column: Column<Row> } & Sorting) {
  const isActive = sort?.column === column.name;
  const [order, icon] = sort?.descending ? (["descending", "down"] as const) : (["ascending", "up"] as const);
  const title = column.header ?? column.name;
  return (
    <th scope="col" className={getAlignmentClass(column)} aria-sort={isActive ? order : undefined}>
      {onSort && column.sortBy ? (
        <span className="sortable">
          <span>{title}</span>
          <button
            type="button"
            className="sort"
            aria-label={`Sort by ${column.name}`}
            onClick={() => onSort({ column: column.name, descending: isActive && !sort.descending })}
          >
            <Icon name={isActive ? icon : "sort"} />
          </button>
        </span>
      ) : (
        title
      )}
    </th>
  );
}

/** Return a sortable column of numbers. */
export function buildNumberColumn<Row>(
  name: string,
  getValue: (row: Row) => number | null | undefined,
  { digits = 2, term }: { digits?: number; term?: TermId } = {},
): Column<Row> {
  const header = term && <Term id={term}>{name}</Term>;
  return {
    name,
    header,
    numeric: true,
    sortBy: getValue,
    cell: (row) => formatDecimal(getValue(row), digits),
  };
}
