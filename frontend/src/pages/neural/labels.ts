import type { Schemas } from "@/api/client";
import { formatInteger, formatPercent } from "@/lib/format";

export type Parameter = Schemas["ConditionRow"]["parameter"];
export type Series = Schemas["ConditionRow"]["series"];

export const PARAMETER_LABELS: Record<Parameter, string> = {
  a: "Discrimination a",
  b: "Difficulty b",
  c: "Guessing c",
  theta: "Ability θ",
};

export const SERIES_LABELS: Record<Series, string> = {
  classical: "Classical",
  transformed: "Transformed",
  refined: "Refined",
  floor: "Floor",
  "classical-radial": "Classical, radial basis",
  "transformed-radial": "Transformed, radial basis",
};

/** Return the parameters present in `values`, in the order of `PARAMETER_LABELS`. */
export const listByParameter = <Value>(values: Record<string, Value>) =>
  (Object.keys(PARAMETER_LABELS) as Parameter[]).flatMap((name) => {
    const value = values[name];
    return value ? [{ name, value }] : [];
  });

type Size = { persons: number; items: number; missing?: number };

export const formatExamSize = ({ persons, items, missing }: Size) =>
  `${formatInteger(persons)} students and ${formatInteger(items)} questions${missing ? `, ${formatPercent(missing)} of answers missing` : ""}`;

export const formatEstimatorName = (design: Schemas["Estimator"]["design"]) =>
  `${SERIES_LABELS[design.method]} ${design.model.toUpperCase()}${design.network === "radial" ? ", radial basis" : ""}, ${formatInteger(design.persons)} × ${formatInteger(design.items)}`;
