import { createContext, use } from "react";
import { Link } from "react-router";

/** Maps an item's name to its page's URL. Null in the report, which shows plain names. */
export const ItemUrlContext = createContext<((name: string) => string) | null>(null);

export function ItemLink({ name }: { name: string }) {
  const getItemUrl = use(ItemUrlContext);
  return getItemUrl ? <Link to={getItemUrl(name)}>{name}</Link> : name;
}

/** An item link for a table cell, clamped so that a long name leaves room for the numbers. */
export function ItemCell({ name }: { name: string }) {
  return (
    <span className={name.length > 14 ? "clamp" : "nowrap"} title={name.length > 40 ? name : undefined}>
      <ItemLink name={name} />
    </span>
  );
}

export const ITEM_COLUMN = {
  name: "Question",
  cell: ({ name }: { name: string }) => <ItemCell name={name} />,
  sortBy: ({ name }: { name: string }) => name,
};
