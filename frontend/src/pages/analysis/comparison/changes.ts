import type { Schemas } from "@/api/client";
import { formatInteger, formatList, truncateText } from "@/lib/format";
import { formatPriorsLabel } from "@/lib/models";
import { type Difference, formatKey } from "./settings";

type Result = Schemas["Result"];
type Item = Schemas["ItemStatistics"];

const formatItemName = (name: string) => (name.includes(" ") ? `“${truncateText(name, 80)}”` : name);
const formatCorrectCount = ({ pass_rate, answered }: Item) => formatInteger((pass_rate ?? 0) * answered);

function describeKeyChange(before: Item | undefined, after: Item) {
  const [oldKey, newKey] = [formatKey(before?.key ?? []), formatKey(after.key)];
  if (!before || !oldKey || !newKey || oldKey === newKey) return false;
  const change = `The key of ${formatItemName(after.name)} is now ${newKey}, not ${oldKey}.`;
  if (after.max_score > 1) return change;
  return `${change} Right answers went from ${formatCorrectCount(before)} to ${formatCorrectCount(after)}.`;
}

/** Return sentences that describe how the key, items and settings differ between two results. */
export function describeChanges(before: Result, after: Result, differences: Difference[]): string[] {
  const indexItemsByName = (result: Result) =>
    new Map(result.item_statistics.map((item) => [item.name, item]));
  const [oldItems, newItems] = [indexItemsByName(before), indexItemsByName(after)];
  const describeExclusiveItems = (items: typeof oldItems, otherItems: typeof oldItems, predicate: string) => {
    const names = [...items.keys()].filter((name) => !otherItems.has(name));
    return (
      names.length > 0 &&
      `${formatList(names.map(formatItemName))} ${names.length > 1 ? "are" : "is"} ${predicate}.`
    );
  };
  const [oldPriors, newPriors] = [formatPriorsLabel(before.options), formatPriorsLabel(after.options)];
  const keyChanges = after.item_statistics.flatMap(
    (item) => describeKeyChange(oldItems.get(item.name), item) || [],
  );
  // The fields that have a sentence of their own.
  const describedFields = ["dropped", keyChanges.length > 0 && "key", oldPriors !== newPriors && "priors"];
  return [
    ...keyChanges,
    describeExclusiveItems(oldItems, newItems, "left out"),
    describeExclusiveItems(newItems, oldItems, "included"),
    before.persons !== after.persons && `There are ${after.persons} students, not ${before.persons}.`,
    oldPriors !== newPriors && `It uses ${newPriors}, not ${oldPriors}.`,
    ...differences
      .filter(({ field }) => !describedFields.includes(field))
      .map(({ label, current, other }) => `${label}: ${current} (was ${other}).`),
  ].filter((sentence) => typeof sentence === "string");
}
