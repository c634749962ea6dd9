import { type Change, ITEM_RESET, omitKey, type Preview, type Reading } from "./editor";

export type ColumnRole = Preview["columns"][number]["role"];
export type RowRole = Preview["rows"][number]["role"];

export const PERSON_ROLES = {
  id: "Student ID",
  name: "Name",
  covariate: "Group",
  total: "Total",
  attempt: "Attempt",
  version: "Exam version",
  frequency: "Number of students",
  ignored: "Not used",
} satisfies Partial<Record<ColumnRole, string>>;

/** The roles of an item's auxiliary columns. */
export const PART_ROLES = {
  points: "Its points",
  override: "Its manual points",
  key: "Its key",
  maximum: "Its full marks",
  label: "Its text",
} satisfies Partial<Record<ColumnRole, string>>;

export const ROW_ROLES: Record<RowRole, string> = {
  header: "Headings",
  student: "Student",
  key: "Key",
  maximum: "Full marks",
  ignored: "Not used",
};

/** An auxiliary column joins the nearest preceding item, or else the next. A new ID replaces the old. */
export function buildColumnRoleChange(
  reading: Reading,
  preview: Preview,
  index: number,
  role: ColumnRole,
): Change {
  const items = preview.columns.map((column) => column.item);
  const currentItem = items[index] ?? null;
  const nearestItem = items.slice(0, index).findLast(Boolean) ?? items.slice(index + 1).find(Boolean) ?? null;
  const lacksAnswers = !preview.columns.some(
    (column) => column.item === currentItem && column.role === "response",
  );
  const isOnlyColumn = items.filter((item) => item === currentItem).length === 1;
  let item: string | null = null;
  if (role in PART_ROLES) item = currentItem && !isOnlyColumn ? currentItem : nearestItem;
  if (role === "response" && lacksAnswers) item = currentItem;

  const columns = preview.columns.map((column, columnIndex) => {
    if (columnIndex === index) return { role, item };
    const isReplaced = column.role === role && (role === "id" || (item !== null && column.item === item));
    return isReplaced ? { role: "ignored" as const, item: null } : { role: column.role, item: column.item };
  });
  if (
    currentItem === null ||
    columns.some((column) => column.item === currentItem && column.role === "response")
  ) {
    return { columns };
  }
  return {
    columns,
    key: omitKey(reading.key, currentItem),
    maxima: omitKey(reading.maxima, currentItem),
    marked_out_of: omitKey(reading.marked_out_of, currentItem),
    version_keys: Object.fromEntries(
      Object.entries(reading.version_keys).map(([version, key]) => [version, omitKey(key, currentItem)]),
    ),
    dropped: reading.dropped.filter((name) => name !== currentItem),
  };
}

/** Changing the header rows resets the columns, which the server then infers again. */
export function buildRowRoleChange(reading: Reading, rowNumber: number, role: RowRole): Change {
  const headers = (reading.header_rows ?? []).filter((row) => row !== rowNumber);
  const otherRows = omitKey(reading.rows ?? {}, String(rowNumber));
  const rows = role === "header" || role === "student" ? otherRows : { ...otherRows, [rowNumber]: role };
  if (role !== "header" && headers.length === reading.header_rows?.length) return { rows };
  return {
    ...ITEM_RESET,
    header_rows: role === "header" ? [...headers, rowNumber] : headers,
    rows,
    columns: null,
  };
}
