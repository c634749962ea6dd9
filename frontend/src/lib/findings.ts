import type { Schemas } from "@/api/client";
import { formatCount } from "./format";

export type Finding = Schemas["Finding"];

export const needsAttention = (finding: Finding) => finding.severity !== "note";
const listItemNames = (finding: Finding) =>
  finding.item === null ? finding.related_items : [finding.item, ...finding.related_items];

/** The title of a pooled finding, as it applies to one of its items. */
const POOLED_TITLES: Partial<Record<Finding["code"], string>> = {
  suspect_key: "The key may be wrong",
  no_variance: "Tells no students apart",
  weak_discrimination: "Does not separate strong from weak",
  attractive_distractor: "A wrong answer draws strong students",
  dependence: "Goes together with another question",
  misfit: "Does not behave like the others",
  dif: "Favours one group",
  too_hard: "Very hard",
  too_easy: "Very easy",
  distractor_outdrew_key: "A wrong answer outdrew the key",
  unused_distractor: "Hardly anyone picks a wrong answer",
};

/** Return `finding` as it applies to the item `name`, which is one of its items. */
export function narrowFinding(finding: Finding, name: string): Finding {
  if (!finding.is_pooled) return finding;
  return {
    ...finding,
    item: name,
    title: POOLED_TITLES[finding.code] ?? finding.title,
    message: `It is one of ${formatCount(finding.related_items.length, "question")} for which this is not described singly.`,
    advice: "Look at its curve and its answers below.",
    related_items: [],
    suggested_key: Object.hasOwn(finding.suggested_key, name)
      ? { [name]: finding.suggested_key[name] as string }
      : {},
  };
}

/** Return the names of the flagged items, most severe first, and those of pooled findings last. */
export function listFlaggedItems(findings: Finding[]) {
  const flagged = findings.filter(needsAttention);
  const pooledNames = flagged.flatMap((finding) => (finding.is_pooled ? finding.related_items : []));
  return [...new Set([...flagged.flatMap((finding) => finding.item ?? []), ...pooledNames])];
}

/** Return the index in `findings` of each item's most severe finding, by the item's name. */
export function indexWorstFindings(findings: Finding[]) {
  const indices = new Map<string, number>();
  for (const [index, finding] of findings.entries()) {
    for (const name of listItemNames(finding)) if (!indices.has(name)) indices.set(name, index);
  }
  return indices;
}

export const filterFindingsByItem = (findings: Finding[], name: string) =>
  findings.flatMap((finding) => (listItemNames(finding).includes(name) ? narrowFinding(finding, name) : []));

/** Whether the exam has forms that share no item. A shared result may lack `forms`, but keeps the finding. */
export const isDisconnected = ({ exam, findings }: Schemas["Result"]) =>
  exam.forms.length > 1 || findings.some(({ code }) => code === "disconnected_design");

export type FindingGroup = [Finding, ...Finding[]];

const groupFindings = (findings: Finding[], getKey: (finding: Finding) => unknown) =>
  [...Map.groupBy(findings, getKey).values()] as FindingGroup[];

// This is a small class's only evidence of a wrong key, so it is never collapsed and has actions.
export const isKeyHint = (finding: Finding) => finding.code === "distractor_outdrew_key";

const MAX_ITEMS_PER_CODE = 3;

/** Split into `first`, the items with a problem or among the first few of their code, and the `rest`. */
export function prioritizeFindings(findings: Finding[]) {
  const itemGroups = groupFindings(findings, (finding) => finding.item ?? finding);
  const countsByCode = new Map<string, number>();
  const first = itemGroups.filter(([{ code, severity, item }]) => {
    countsByCode.set(code, (countsByCode.get(code) ?? 0) + 1);
    return (
      severity === "problem" || item === null || (countsByCode.get(code) as number) <= MAX_ITEMS_PER_CODE
    );
  });
  const rest = itemGroups.filter((group) => !first.includes(group));
  // A single remaining item takes less space expanded than collapsed.
  return rest.length > 1 ? { first, rest: rest.flat() } : { first: itemGroups, rest: [] };
}

export const groupFindingsByKind = (findings: Finding[]) =>
  groupFindings(findings, ({ code, title }) => code + title);
