/** Lists the differences between the options and readings of two analyses. */

import { skipToken, useQuery } from "@tanstack/react-query";
import { client, getResponseBody, IMMUTABLE, type Schemas } from "@/api/client";
import type { Analysis } from "@/api/queries";
import { formatIdentifier, formatList } from "@/lib/format";
import { formatPriorsLabel, getModelLabel, listModelNames } from "@/lib/models";
import { SAMPLER_CHOICES, usePriorSets } from "@/pages/options/OptionsForm";
import { PRIOR_LABELS, type PriorSets } from "@/pages/options/PriorFields";
import { MEANINGS } from "@/pages/reading/CodeSection";
import { ENCODINGS, SEPARATORS } from "@/pages/reading/FileSettings";
import { PART_ROLES, PERSON_ROLES, ROW_ROLES } from "@/pages/reading/roles";

type StoredReading = Schemas["StoredReading"];
type Source = { analysis: Analysis; stored: StoredReading; priorSets: PriorSets };

/** `key` identifies a setting within its `field`, such as an item name within the reading's `maxima`. */
type Setting = {
  key?: string;
  label: string;
  value: string;
  /** True if the value is derived from the file and the other settings. */
  isDefault?: boolean;
  /** The value of an analysis that lacks this `key`. */
  absentValue?: string;
};
type Formatter<Value> = (value: Value, source: Source) => Setting[];
type Formatters<Fields> = { [Field in keyof Fields]?: Formatter<Fields[Field]> };

export type Difference = {
  document: "options" | "reading";
  field: string;
  label: string;
  current: string;
  other: string;
};

const NOT_SET = "Not set";
const BLANK_RULES = { wrong: MEANINGS.wrong, missing: MEANINGS.missing };
const COLUMN_ROLES = { response: "Question", ...PERSON_ROLES, ...PART_ROLES };
const CODES = {
  ratings: "Ratings",
  options: "Chosen options",
  "wrong-right": "1 is wrong and 2 is right",
  "right-wrong": "1 is right and 2 is wrong",
  marks: "Marks",
};

export const formatKey = (key: string[]) => key.map((answer) => `“${answer}”`).join(" or ");

function formatValue(value: unknown, labels: Record<string, string> = {}): string {
  if (value == null) return NOT_SET;
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (Array.isArray(value)) return formatList(value.map((entry) => formatValue(entry))) || "None";
  if (typeof value === "object") return JSON.stringify(value);
  return Object.hasOwn(labels, `${value}`) ? (labels[`${value}`] as string) : `${value}`;
}

const createScalarFormatter = (label: string, labels?: Record<string, string>) => (value: unknown) => [
  { label, value: formatValue(value, labels) },
];

const formatEntries = (values: object, labels: Record<string, string>): Setting[] =>
  Object.entries(values).map(([key, value]) => ({
    key,
    label: labels[key] ?? formatIdentifier(key),
    value: formatValue(value),
  }));

/** One setting for each item: its entry in `overrides`, or else the value that the file gave it. */
function formatOverrides(label: string, overrides: [string, string][], fromFile: [string, string][]) {
  const buildSetting = (key: string, value: string) => ({ key, label: `${label} ${key}`, value });
  return [
    ...fromFile.map(([key, value]) => ({ ...buildSetting(key, `${value}, from the file`), isDefault: true })),
    ...overrides.map(([key, value]) => buildSetting(key, value)),
  ];
}

const OPTION_FORMATTERS: Formatters<Analysis["options"]> = {
  models: (_, { analysis }) =>
    createScalarFormatter("Models")(
      listModelNames()
        .filter((model) => analysis.models.includes(model))
        .map(getModelLabel),
    ),
  priors: (priors, { priorSets }) => [
    { label: "Priors", value: formatPriorsLabel({ priors }) },
    ...formatEntries(typeof priors === "string" ? priorSets[priors] : priors, PRIOR_LABELS),
  ],
  seed: createScalarFormatter("Seed"),
  sampling: (sampling) =>
    formatEntries(sampling, { min_ess: "Least effective sample size", max_draws: "Most draws per chain" }),
  sampler: createScalarFormatter("Sampler", SAMPLER_CHOICES),
  harmonic_lpml: createScalarFormatter("Harmonic-mean LPML"),
  group: (group) => createScalarFormatter("Groups")(group ? `By ${group}` : "No groups"),
  reference_group: (group, { analysis }) =>
    createScalarFormatter("Reference group")(analysis.result?.groups?.reference ?? group),
};

const READING_FORMATTERS: Formatters<StoredReading["reading"]> = {
  sheet: createScalarFormatter("Sheet"),
  encoding: (encoding) => createScalarFormatter("Encoding", ENCODINGS)(encoding?.toLowerCase()),
  separator: createScalarFormatter("Cells are set apart by", SEPARATORS),
  transposed: (transposed) =>
    createScalarFormatter("Students are")(`The file’s ${transposed ? "columns" : "rows"}`),
  header_rows: createScalarFormatter("Rows with headings"),
  rows: (rows, { stored }) => [
    ...stored.preview.rows.map(({ number, role }) => ({
      key: `${number}`,
      label: `Role of row ${number}`,
      value: ROW_ROLES[role],
      isDefault: true,
    })),
    ...Object.entries(rows ?? {}).map(([key, role]) => ({
      key,
      label: `Role of row ${key}`,
      value: ROW_ROLES[role],
      absentValue: ROW_ROLES.student,
    })),
  ],
  columns: (_, { stored }) =>
    stored.preview.columns.map(({ heading, role, item }, index) => ({
      key: `${index}`,
      label: `Role of column ${index + 1}${heading && `, ${heading}`}`,
      value: formatValue(role, COLUMN_ROLES) + (item && item !== heading ? ` (${item})` : ""),
    })),
  key: (key, { stored }) =>
    formatOverrides(
      "Key for",
      Object.entries(key).map(([name, accepted]) => [name, formatKey(accepted)]),
      stored.preview.item_details.map(({ name, key }) => [name, formatKey(key) || "Marks"]),
    ),
  match: createScalarFormatter("Questions of the files are paired by"),
  files: (readings, source) =>
    (readings ?? []).flatMap((reading, index) => {
      const { name, preview } = source.stored.preview.files[index] as Schemas["PreviewFile"];
      const fileSource = { ...source, stored: { ...source.stored, reading, preview } };
      return (Object.keys(reading) as (keyof typeof reading)[]).flatMap((field) => {
        const format = READING_FORMATTERS[field] ?? createScalarFormatter(formatIdentifier(field));
        return format(reading[field] as never, fileSource).map((setting: Setting) => ({
          ...setting,
          key: JSON.stringify([index, field, setting.key]),
          label: `${setting.label} (${name})`,
        }));
      });
    }),
  version_keys: (keys, { stored }) => {
    const buildSetting = (version: string, name: string, accepted: string[], isDefault: boolean) => ({
      key: JSON.stringify([version, name]),
      label: `Key for ${name} in version ${version}`,
      value: formatKey(accepted),
      isDefault,
    });
    return [
      ...stored.preview.item_details.flatMap(({ name, version_keys }) =>
        Object.entries(version_keys).map(([version, accepted]) =>
          buildSetting(version, name, accepted, true),
        ),
      ),
      ...Object.entries(keys).flatMap(([version, key]) =>
        Object.entries(key).map(([name, accepted]) => buildSetting(version, name, accepted, false)),
      ),
    ];
  },
  maxima: (maxima, { stored }) =>
    formatOverrides(
      "Full marks for",
      Object.entries(maxima).map(([name, maximum]) => [name, `${maximum}`]),
      stored.preview.item_details.map(({ name, maximum }) => [name, formatValue(maximum)]),
    ),
  pasted_keys: () => [],
  marked_out_of: (maxima) =>
    formatOverrides(
      "Marks out of, for",
      Object.entries(maxima).map(([name, maximum]) => [name, `${maximum}`]),
      [],
    ),
  date_order: createScalarFormatter("Dates", { "day-first": "Day first", "month-first": "Month first" }),
  file_totals: createScalarFormatter("The file’s own totals", { ignore: "Ignored" }),
  dropped: (dropped) => createScalarFormatter("Questions left out")([...new Set(dropped)].sort()),
  meanings: (meanings, { stored }) =>
    formatOverrides(
      "Meaning of",
      Object.entries(meanings).map(([text, meaning]) => [`“${text}”`, MEANINGS[meaning]]),
      stored.preview.codes.map(({ text, meaning }) => [`“${text}”`, formatValue(meaning, MEANINGS)]),
    ),
  codes: createScalarFormatter("Small whole numbers are", CODES),
  blanks: (_, { stored }) => createScalarFormatter("An empty answer", BLANK_RULES)(stored.preview.blanks),
  not_presented: (rule) =>
    createScalarFormatter("A question that was not given", BLANK_RULES)(rule ?? "missing"),
  absent: (rule) => createScalarFormatter("A student who answered nothing", BLANK_RULES)(rule ?? "missing"),
  attempts: createScalarFormatter("Attempt that counts", {
    first: "First",
    last: "Last",
    best: "Best",
    all: "All",
  }),
  versions: createScalarFormatter("Questions of the exam’s versions", {
    same: "The same",
    separate: "Separate",
  }),
};

/** Iterates over the document's own fields, so a field without a formatter is still compared and shown. */
function diffDocuments<Fields extends object>(
  document: Difference["document"],
  formatters: Formatters<Fields>,
  [current, other]: [Source, Source],
  selectFields: (source: Source) => Fields,
): Difference[] {
  return (Object.keys(selectFields(current)) as (keyof Fields & string)[]).flatMap((field) => {
    const format = formatters[field] ?? createScalarFormatter(formatIdentifier(field));
    const indexSettings = (source: Source) =>
      new Map<string | undefined, Setting>(
        format(selectFields(source)[field], source).map((setting: Setting) => [setting.key, setting]),
      );
    const [currentSettings, otherSettings] = [indexSettings(current), indexSettings(other)];
    return [...new Map([...otherSettings, ...currentSettings])].flatMap(
      ([key, { label, absentValue = NOT_SET }]) => {
        const pair = [currentSettings.get(key), otherSettings.get(key)];
        const [currentValue = absentValue, otherValue = absentValue] = pair.map((setting) => setting?.value);
        // Two defaults differ only as a result of another setting, which is listed.
        const isDerived = pair.every((setting) => !setting || setting.isDefault);
        if (isDerived || currentValue === otherValue) return [];
        return [{ document, field, label, current: currentValue, other: otherValue }];
      },
    );
  });
}

/** A query for the settings that differ. It is pending while `other` is undefined. */
export function useDifferences(current: Analysis, other: Analysis | undefined) {
  const priorsQuery = usePriorSets();
  const priorSets = priorsQuery.data;
  // A result holds resolved settings, which compare only with those of another result.
  const hasBothResults = Boolean(current.result && other?.result);
  async function loadDifferences(analyses: Analysis[], priorSets: PriorSets) {
    const sources = (await Promise.all(
      analyses.map(async (analysis) => {
        const path = { dataset_id: analysis.dataset_id, reading_id: analysis.reading_id };
        const request = client.GET("/api/v1/datasets/{dataset_id}/readings/{reading_id}", {
          params: { path },
        });
        return {
          analysis: hasBothResults ? analysis : { ...analysis, result: null },
          priorSets,
          stored: await getResponseBody(request),
        };
      }),
    )) as [Source, Source];
    return [
      ...diffDocuments("reading", READING_FORMATTERS, sources, ({ stored }) => stored.reading),
      ...diffDocuments("options", OPTION_FORMATTERS, sources, ({ analysis }) => analysis.options),
    ];
  }
  const query = useQuery({
    queryKey: ["differences", current.id, other?.id, hasBothResults],
    placeholderData: (previous, previousQuery) =>
      previousQuery?.queryKey[2] === other?.id ? previous : undefined,
    queryFn: other && priorSets ? () => loadDifferences([current, other], priorSets) : skipToken,
    ...IMMUTABLE,
  });
  return priorSets ? query : { data: undefined, error: priorsQuery.error, refetch: priorsQuery.refetch };
}
