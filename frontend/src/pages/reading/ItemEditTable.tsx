import { useId, useState } from "react";
import { BOUNDS } from "@/api/schema.gen";
import { formatPercent } from "@/lib/format";
import { ItemCell } from "@/results/ItemLink";
import { type Column, Input, Pager, Section, Table } from "@/ui";
import type { Preview, ReadingEditor } from "./editor";
import type { ItemEdits } from "./itemEdits";
import { KeyForm } from "./KeyForm";

type Item = Preview["item_details"][number];

const ITEMS_PER_PAGE = 50;

export const ITEMS_FORM_ID = "items-form";

export function ItemEditTable({ editor, edits }: { editor: ReadingEditor; edits: ItemEdits }) {
  const { preview } = editor;
  const [search, setSearch] = useState("");
  const allItems = preview.item_details;
  const searchText = search.trim().toLowerCase();
  const items = searchText
    ? allItems.filter(({ name }) => name.toLowerCase().includes(searchText))
    : allItems;
  const [requestedOffset, setOffset] = useState(0);
  const offset = requestedOffset < items.length ? requestedOffset : 0;
  const isKeyable = allItems.some((item) => item.keyable);
  const hasVersionKeys = (item: Item) => Object.keys(item.version_keys).length > 0;
  const versions = allItems.some(hasVersionKeys) ? preview.versions : [];

  function renderKey(item: Item) {
    if (!item.keyable || hasVersionKeys(item)) return null;
    return (
      <KeyInput
        item={item}
        label={`Key for ${item.name}`}
        value={edits.getEdit(item.name)?.key ?? item.key.join("|")}
        onChange={(key) => edits.setEdit(item.name, { key })}
      />
    );
  }

  function renderVersionKey(item: Item, version: string) {
    const [accepted, versionKeys] = [item.version_keys[version], edits.getEdit(item.name)?.versionKeys];
    if (!accepted) return version === versions[0] && renderKey(item);
    return (
      <KeyInput
        item={item}
        label={`Key for ${item.name} in ${version}`}
        value={versionKeys?.[version] ?? accepted.join("|")}
        onChange={(text) => edits.setEdit(item.name, { versionKeys: { ...versionKeys, [version]: text } })}
      />
    );
  }

  const columns: (Column<Item> | false)[] = [
    { name: "Question", cell: (item) => <ItemCell name={item.name} /> },
    isKeyable && versions.length === 0 && { name: "Key", cell: renderKey },
    ...versions.map((version) => ({
      name: `Key: ${version}`,
      cell: (item: Item) => renderVersionKey(item, version),
    })),
    {
      name: "Full marks",
      cell: (item) => (
        <input
          className="maximum"
          type="number"
          name={`maxima.${item.name}`}
          {...BOUNDS.Reading.maxima}
          step="any"
          aria-label={`Full marks for ${item.name}`}
          value={edits.getEdit(item.name)?.maximum ?? item.maximum ?? ""}
          onChange={(event) => edits.setEdit(item.name, { maximum: event.target.value })}
        />
      ),
    },
    { name: "Average", numeric: true, cell: (item) => formatPercent(item.mean) },
    {
      name: "Use",
      cell: (item) => (
        <input
          type="checkbox"
          aria-label={`Use ${item.name}`}
          checked={edits.getEdit(item.name)?.used ?? !item.dropped}
          onChange={(event) => edits.setEdit(item.name, { used: event.target.checked })}
        />
      ),
    },
  ];

  return (
    <Section
      id="questions"
      title="Questions and key"
      lead="Correct a key, change full marks to weight a question, or untick one to leave it out. To accept two answers, write B|D. Earlier analyses stay as they were."
    >
      {allItems.length > ITEMS_PER_PAGE && (
        <div className="row">
          <Input
            inline
            type="search"
            label="Find a question"
            value={search}
            onChange={(event) => {
              setSearch(event.target.value);
              setOffset(0);
            }}
          />
        </div>
      )}
      <form
        className="items stack"
        id={ITEMS_FORM_ID}
        onSubmit={(event) => {
          event.preventDefault();
          edits.apply();
        }}
      >
        <Table
          label="Questions"
          columns={columns}
          rows={items.slice(offset, offset + ITEMS_PER_PAGE)}
          isHighlighted={(item) => edits.getEdit(item.name) !== undefined}
        />
        <Pager offset={offset} limit={ITEMS_PER_PAGE} total={items.length} onChange={setOffset} />
      </form>
      {isKeyable && !preview.questions.some((question) => question.code === "key") && (
        <details>
          <summary>Give a whole new key</summary>
          <KeyForm editor={editor} />
        </details>
      )}
    </Section>
  );
}

function KeyInput({
  item,
  label,
  value,
  onChange,
}: {
  item: Item;
  label: string;
  value: string;
  onChange: (key: string) => void;
}) {
  const datalistId = useId();
  return (
    <>
      <input
        className="key"
        aria-label={label}
        list={datalistId}
        autoComplete="off"
        placeholder={item.needs_key ? "needed" : undefined}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
      <datalist id={datalistId}>
        {item.options.map((option) => (
          <option key={option} value={option} />
        ))}
      </datalist>
    </>
  );
}
