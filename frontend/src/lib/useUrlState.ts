import { useSearchParams } from "react-router";
import { BOUNDS } from "@/api/schema.gen";
import type { Sorting } from "@/ui/Table";

type Changes = Record<string, string | number | null>;

/** View state in the URL's query string, so that it survives reloading and sharing. Null deletes a key. */
export function useUrlState(): [URLSearchParams, (changes: Changes) => void] {
  const [query, setQuery] = useSearchParams();
  function update(changes: Changes) {
    const nextQuery = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) nextQuery.delete(name);
      else nextQuery.set(name, String(value));
    }
    setQuery(nextQuery, { replace: true, preventScrollReset: true, flushSync: true });
  }
  return [query, update];
}

/** Parse a URL parameter as a non-negative integer within the API's bounds. Invalid text gives 0. */
export const parseIndex = (text: string | null) =>
  Math.min(BOUNDS.list_datasets.offset.max, Math.max(0, Number.parseInt(text ?? "", 10) || 0));

/** A `Pager`'s offset, stored in the URL. */
export function useOffset(): [number, (offset: number) => void] {
  const [query, update] = useUrlState();
  return [parseIndex(query.get("offset")), (offset) => update({ offset: offset || null })];
}

/** One key of `options`, stored in the URL; the first is the default. Spread it into `SegmentedControl`. */
export function useUrlChoice<Value extends string>(name: string, options: Record<Value, string>) {
  const [query, update] = useUrlState();
  const values = Object.keys(options) as [Value, ...Value[]];
  return {
    options,
    value: values.find((value) => value === query.get(name)) ?? values[0],
    onChange: (value: Value) => update({ [name]: value === values[0] ? null : value }),
  };
}

/** A boolean stored in the URL. Spread it into `Checkbox`. */
export function useUrlFlag(name: string) {
  const [query, update] = useUrlState();
  return {
    checked: query.has(name),
    onChange: ({ target }: { target: HTMLInputElement }) =>
      update({ [name]: target.checked ? 1 : null, offset: null }),
  };
}

/** A `Table`'s sort order, search text and page, stored in the URL: `<Table {...useSort()} />`. */
export function useSort(name = "sort"): Sorting {
  const [query, update] = useUrlState();
  const sortParameter = query.get(name);
  return {
    sort: sortParameter
      ? { column: sortParameter.replace(/^-/, ""), descending: sortParameter.startsWith("-") }
      : undefined,
    onSort: ({ column, descending }) =>
      update({ [name]: descending ? `-${column}` : column, offset: null, row: null }),
    paging: {
      search: query.get("find") ?? "",
      offset: parseIndex(query.get("row")),
      onChange: ({ search, offset }) => update({ find: search || null, row: offset || null }),
    },
  };
}
