import { useQuery } from "@tanstack/react-query";
import type { FormEvent, ReactNode } from "react";
import { client, getResponseBody, IMMUTABLE, type Schemas } from "@/api/client";
import { useModelTable } from "@/api/queries";
import { BOUNDS, DEFAULTS } from "@/api/schema.gen";
import { listModels, type ModelName } from "@/lib/models";
import { Await, Checkbox, expandEnclosingDetails, Input, Select, Options as SelectOptions, Term } from "@/ui";
import { PriorFields, type PriorSets, readPriors } from "./PriorFields";

type Options = Schemas["AnalysisOptions"];
type Exam = Pick<Schemas["DatasetSummary"], "covariates" | "partial_credit">;

export const SAMPLER_CHOICES: Record<Options["sampler"], string> = {
  auto: "Automatic",
  gibbs: "Gibbs, for many questions",
  marginal: "Marginal, for many students",
  nuts: "NUTS, as a slow check",
};

export const usePriorSets = () =>
  useQuery({
    queryKey: ["priors"],
    queryFn: async () => (await getResponseBody(client.GET("/api/v1/priors"))) as PriorSets,
    ...IMMUTABLE,
  });

function readOptions(
  fields: FormData,
  priorSets: PriorSets,
  defaultModels: ModelName[],
  initial: Partial<Options>,
): Options {
  const group = (fields.get("group") as string | null) || null;
  const models = fields.getAll("models") as ModelName[];
  return {
    // With null, the default models follow the file if a correction adds or removes partial credit.
    models: `${models}` === `${defaultModels}` ? null : models,
    priors: readPriors(fields, priorSets),
    seed: Number(fields.get("seed")),
    sampling: { min_ess: Number(fields.get("min_ess")), max_draws: Number(fields.get("max_draws")) },
    sampler: fields.get("sampler") as Options["sampler"],
    harmonic_lpml: fields.has("harmonic_lpml"),
    group,
    reference_group: group === initial.group ? (initial.reference_group ?? null) : null,
  };
}

function ModelFields({ exam, selectedModels }: { exam: Exam; selectedModels: ModelName[] }) {
  function validateSelection(event: FormEvent<HTMLFieldSetElement>) {
    const checkboxes = [...event.currentTarget.querySelectorAll("input")];
    checkboxes[0]?.setCustomValidity(
      checkboxes.some((checkbox) => checkbox.checked) ? "" : "Choose at least one model.",
    );
  }
  const availableModels = listModels().filter(
    (spec) => exam.partial_credit || !spec.partial_credit || selectedModels.includes(spec.name),
  );
  return (
    <fieldset onChange={validateSelection}>
      <legend>
        <Term id="model">Models</Term>, and how each lets questions differ
      </legend>
      <div className="fields wide">
        {availableModels.map(({ name, label, varies, partial_credit }) => (
          <Checkbox
            key={name}
            name="models"
            value={name}
            label={label}
            hint={varies + (exam.partial_credit && !partial_credit ? "; full credit only" : "")}
            defaultChecked={selectedModels.includes(name)}
          />
        ))}
      </div>
    </fieldset>
  );
}

function SamplingFields({
  initial: { sampling, sampler = "auto", seed = DEFAULTS.AnalysisRequest.seed, harmonic_lpml },
}: {
  initial: Partial<Options>;
}) {
  const integerProps = { type: "number", required: true };
  return (
    <fieldset className="stack">
      <legend>
        <Term id="draws">Sampling</Term>
      </legend>
      <div className="fields wide">
        <Input
          {...integerProps}
          name="min_ess"
          label="Least effective sample size"
          hint="Sampling goes on until every parameter has this."
          {...BOUNDS.Sampling.min_ess}
          defaultValue={sampling?.min_ess ?? DEFAULTS.Sampling.min_ess}
        />
        <Input
          {...integerProps}
          name="max_draws"
          label="Most draws per chain"
          hint="Raise it if a fit does not converge."
          {...BOUNDS.Sampling.max_draws}
          defaultValue={sampling?.max_draws ?? DEFAULTS.Sampling.max_draws}
        />
        <Input
          {...integerProps}
          name="seed"
          label="Seed"
          hint="The same seed gives the same result."
          {...BOUNDS.AnalysisRequest.seed}
          defaultValue={seed}
        />
        <Select
          name="sampler"
          label="Sampler"
          hint="All give the same result. Automatic takes the quickest."
          defaultValue={sampler}
        >
          <SelectOptions labels={SAMPLER_CHOICES} />
        </Select>
      </div>
      <Checkbox
        name="harmonic_lpml"
        label="Also report the harmonic-mean LPML"
        hint="Only for comparison with published tables: it is too high."
        defaultChecked={harmonic_lpml}
      />
    </fieldset>
  );
}

type OptionsFormProps = {
  id?: string;
  exam: Exam;
  initial?: Partial<Options>;
  onSubmit: (options: Options) => void;
  /** Lays out the fields, with a submit button. `group` is null where the file has no column for it. */
  children: (fields: { group: ReactNode; settings: ReactNode }) => ReactNode;
};

export function OptionsForm({ id, exam, initial = {}, onSubmit, children }: OptionsFormProps) {
  const table = useModelTable().data;
  const defaultModels = (exam.partial_credit ? table?.default_with_partial_credit : table?.default) ?? [];
  const group = exam.covariates.length > 0 && (
    <Select name="group" label="Check fairness between groups" defaultValue={initial.group ?? ""}>
      <option value="">No groups</option>
      {exam.covariates.map((column) => (
        <option key={column} value={column}>
          By {column}
        </option>
      ))}
    </Select>
  );
  return (
    <Await query={usePriorSets()}>
      {(priors) => {
        const settings = (
          <div className="stack settings">
            <ModelFields
              key={`${exam.partial_credit}`}
              exam={exam}
              selectedModels={initial.models ?? defaultModels}
            />
            <PriorFields sets={priors} initial={initial.priors ?? "pooled"} />
            <SamplingFields initial={initial} />
          </div>
        );
        return (
          <form
            id={id}
            className="card stack"
            onInvalid={expandEnclosingDetails}
            onSubmit={(event) => {
              event.preventDefault();
              onSubmit(readOptions(new FormData(event.currentTarget), priors, defaultModels, initial));
            }}
          >
            {children({ group, settings })}
          </form>
        );
      }}
    </Await>
  );
}
