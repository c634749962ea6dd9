import type { Schemas } from "@/api/client";

type Item = Schemas["ItemStatistics"];

/** Above this many score categories, a line for each is unreadable, so charts aggregate them. */
export const MAX_CHARTED_CATEGORIES = 6;

/** Whether the file has only 0/1 scores for the item, and not the chosen options. */
export const isPrescoredDichotomous = (item: Item) =>
  item.max_score === 1 && item.options.some(({ kind }) => kind === "mark");

/** Return an item's options, with text labels for 0/1 scores. `right` is true for full credit. */
export function listOptions(item: Item) {
  const maxScoreOption = item.options.findLast(({ kind }) => kind === "mark");
  return item.options.map((option) => {
    const isCorrect = option.kind === "key" || option === maxScoreOption;
    const hasTextLabel = option.kind === "mark" && isPrescoredDichotomous(item);
    return {
      ...option,
      right: isCorrect,
      label: hasTextLabel ? (isCorrect ? "Right" : "Wrong") : option.label,
    };
  });
}

/** Return the key and distractor options. Empty if the file has only scores. */
export const listAnswerOptions = (item: Item) =>
  item.options.filter(({ kind }) => kind === "key" || kind === "distractor");
