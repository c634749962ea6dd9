import { useState } from "react";
import type { Schemas } from "@/api/client";
import { BOUNDS } from "@/api/schema.gen";
import { Checkbox, Input, Options, SegmentedControl, Select, Term } from "@/ui";

export type Priors = Schemas["Priors-Output"];
type PriorSet = "pooled" | "paper";
export type PriorSets = Record<PriorSet, Priors>;

type Field = [name: keyof typeof BOUNDS.Priors, label: string];

const FIELD_GROUPS: { legend: string; fields: Field[] }[] = [
  {
    legend: "Intercepts (normal)",
    fields: [
      ["intercept_mean", "Mean"],
      ["intercept_sd", "SD of each item"],
      ["intercept_shared_sd", "SD of the exam’s level"],
      ["step_sd", "SD of a partial-credit step"],
    ],
  },
  {
    legend: "Log slopes (normal)",
    fields: [
      ["log_slope_mean", "Mean"],
      ["log_slope_sd", "SD of each item"],
      ["log_slope_shared_sd", "SD of the exam’s level"],
      ["common_log_slope_sd", "SD of a common slope"],
    ],
  },
  {
    legend: "Guessing (beta)",
    fields: [
      ["guessing_alpha", "Alpha"],
      ["guessing_beta", "Beta"],
    ],
  },
];

const CHECKBOX_LABELS = {
  guessing_from_options: "Centre guessing on 1/k instead, where a question has k known options",
  rescale_probit: "Divide by 1.702 under the probit link, so both links expect the same curves",
} as const;

const POPULATION_LABEL = "The items’ SDs";
const POPULATION_CHOICES: Record<Priors["item_population"], string> = {
  auto: "Learned where questions are many",
  fixed: "Fixed at these values",
  learned: "Learned, from these values",
};

export const PRIOR_LABELS = Object.fromEntries([
  ...FIELD_GROUPS.flatMap(({ legend, fields }) =>
    fields.map(([name, label]) => [name, `${legend}: ${label}`]),
  ),
  ...Object.entries(CHECKBOX_LABELS),
  ["item_population", POPULATION_LABEL],
]) as Record<keyof Priors, string>;

const PRIOR_SET_HINTS = {
  pooled: "Learns the exam’s overall difficulty and slope from the answers. Best for most exams.",
  paper: "The priors of Yu, Cao, Zhang and Li, which expect an exam of middling difficulty.",
  edited: "Your own numbers. An SD of 0 for the exam’s level makes the items independent.",
};

/** Return the name of the prior set that equals the form's values, or else the values. */
export function readPriors(fields: FormData, sets: PriorSets): PriorSet | Priors {
  const priors = Object.fromEntries([
    ...FIELD_GROUPS.flatMap((group) => group.fields.map(([name]) => [name, Number(fields.get(name))])),
    ...Object.keys(CHECKBOX_LABELS).map((name) => [name, fields.has(name)]),
    ["item_population", fields.get("item_population")],
  ]);
  const matchesSet = (set: Priors) => Object.entries(set).every(([name, value]) => priors[name] === value);
  return (["pooled", "paper"] as const).find((name) => matchesSet(sets[name])) ?? (priors as Priors);
}

export function PriorFields({ sets, initial }: { sets: PriorSets; initial: PriorSet | Priors }) {
  const isNamedSet = typeof initial === "string";
  const [selection, setSelection] = useState<PriorSet | "edited">(isNamedSet ? initial : "edited");
  const [values, setValues] = useState<Record<keyof Priors, string | number | boolean>>(
    isNamedSet ? sets[initial] : initial,
  );
  function selectSet(choice: typeof selection) {
    setSelection(choice);
    if (choice !== "edited") setValues(sets[choice]);
  }
  const setValue = (name: keyof Priors, value: string | boolean) => setValues({ ...values, [name]: value });
  return (
    <fieldset className="stack">
      <legend>
        <Term id="prior" />
      </legend>
      <div className="row">
        <SegmentedControl
          label="Set of priors"
          options={{ pooled: "Pooled", paper: "Paper", edited: "Edit the numbers" }}
          value={selection}
          onChange={selectSet}
        />
        <span className="small muted">{PRIOR_SET_HINTS[selection]}</span>
      </div>
      <div className="stack inset" hidden={selection !== "edited"}>
        {FIELD_GROUPS.map(({ legend, fields }) => (
          <fieldset key={legend}>
            <legend>{legend}</legend>
            <div className="fields">
              {fields.map(([name, label]) => (
                <Input
                  key={name}
                  {...{ name, label }}
                  {...BOUNDS.Priors[name]}
                  type="number"
                  step="any"
                  required
                  value={`${values[name]}`}
                  onChange={(event) => setValue(name, event.target.value)}
                />
              ))}
            </div>
          </fieldset>
        ))}
        <div className="fields wide">
          <Select
            name="item_population"
            label={POPULATION_LABEL}
            value={`${values.item_population}`}
            onChange={(event) => setValue("item_population", event.target.value)}
          >
            <Options labels={POPULATION_CHOICES} />
          </Select>
        </div>
        <div className="stack tight">
          {(Object.keys(CHECKBOX_LABELS) as (keyof typeof CHECKBOX_LABELS)[]).map((name) => (
            <Checkbox
              key={name}
              name={name}
              label={CHECKBOX_LABELS[name]}
              checked={values[name] === true}
              onChange={(event) => setValue(name, event.target.checked)}
            />
          ))}
        </div>
      </div>
    </fieldset>
  );
}
