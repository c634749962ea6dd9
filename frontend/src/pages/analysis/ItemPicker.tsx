import { useState } from "react";
import { truncateText } from "@/lib/format";
import { Input, Select } from "@/ui";
import { useResultSource } from "./context";

const MAX_OPTION_COUNT = 200;

/** Selects an item by its index. On a long exam, a search field narrows the options. */
export function ItemPicker({ index, onChange }: { index: number; onChange: (index: number) => void }) {
  const items = useResultSource().result.item_statistics;
  const [search, setSearch] = useState("");
  function listMatches(text: string) {
    const term = text.trim().toLowerCase();
    return items.flatMap(({ name }, itemIndex) => (name.toLowerCase().includes(term) ? itemIndex : []));
  }
  const optionIndices = [...new Set([...listMatches(search).slice(0, MAX_OPTION_COUNT), index])];
  return (
    <div className="row">
      {items.length > MAX_OPTION_COUNT && (
        <Input
          inline
          type="search"
          label="Find"
          placeholder="Part of a name"
          value={search}
          onChange={({ target: { value } }) => {
            setSearch(value);
            const [firstMatch] = listMatches(value);
            if (value.trim() && firstMatch !== undefined) onChange(firstMatch);
          }}
        />
      )}
      <Select
        inline
        label="Question"
        value={index}
        onChange={(event) => onChange(Number(event.target.value))}
      >
        {optionIndices.map((itemIndex) => (
          <option key={itemIndex} value={itemIndex}>
            {truncateText(items[itemIndex]?.name ?? "", 50)}
          </option>
        ))}
      </Select>
    </div>
  );
}
