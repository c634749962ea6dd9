import type { Schemas } from "@/api/client";
import { DEFAULTS } from "@/api/schema.gen";
import { formatCount } from "./format";

export type ModelName = Schemas["Fit"]["model"];

export type Estimate = NonNullable<Schemas["ItemEstimates"]["slope"]>;

export const LOGIT_PER_PROBIT = 1.702;

export type ModelSpec = Schemas["ModelSpec"];

let registry = new Map<ModelName, ModelSpec>();

/** Set the registry before rendering: the app fetches it in `ModelGate`, and the report file embeds it. */
export function registerModels(specs: ModelSpec[]) {
  registry = new Map(specs.map((spec) => [spec.name, spec]));
}

export const listModels = () => [...registry.values()];

export const listModelNames = () => [...registry.keys()];

export function getModel(name: ModelName) {
  const spec = registry.get(name);
  if (!spec) throw new Error(`Model "${name}" is not in the registry.`);
  return spec;
}

export const getModelLabel = (model: ModelName) => getModel(model).label;

/** Whether all items have the same slope, fixed or estimated. */
export const hasSingleSlope = (model: ModelName) => getModel(model).slopes !== "free";

/** Return the parameters beyond slope, intercept and guessing that any of `models` has, each once. */
export function listExtraParameters(models = listModelNames()) {
  const parameters = models.flatMap((model) => getModel(model).extra_parameters);
  return [...new Map(parameters.map((parameter) => [parameter.name, parameter])).values()];
}

/** Return the model's formula for P(correct), with `curve` and the parameters' symbols substituted. */
export function fillFormula({ formula, extra_parameters }: ModelSpec, curve: string) {
  const symbols = new Map([
    ["curve", curve],
    ["guessing", "c"],
    ...extra_parameters.map(({ name, symbol }) => [name, symbol] as const),
  ]);
  return formula.replaceAll(" · ", " ").replace(/\{(\w+)\}/g, (_, name) => symbols.get(name) ?? name);
}

/** Return the lower-case name of an item parameter, for use within a sentence. */
export const formatParameterName = (name: string) =>
  listExtraParameters()
    .find((parameter) => parameter.name === name)
    ?.label.toLowerCase() ?? name;

/** Return an item's estimate of a scalar parameter, or null if it is fixed or absent. */
export const getEstimate = (item: Schemas["ItemEstimates"], parameter: string) =>
  (item[parameter as keyof typeof item] ?? null) as Estimate | null;

/** Return the model's label with its convergence status, for menus and legends, which have no badges. */
export const formatFitLabel = ({ model, convergence }: Schemas["Fit"]) =>
  convergence.converged ? getModelLabel(model) : `${getModelLabel(model)} (not converged)`;

export const findFit = ({ fits }: { fits: Schemas["Fit"][] }, model: string | null) =>
  fits.find((fit) => fit.model === model);

export const formatPriorsLabel = ({ priors }: Pick<Schemas["AnalysisOptions"], "priors">) =>
  ({ pooled: "pooled priors", paper: "the paper’s priors" })[priors as string] ?? "edited priors";

export function formatSettings({ models, options }: Schemas["AnalysisSummary"]) {
  const [firstModel] = models;
  return [
    firstModel && models.length === 1 ? getModelLabel(firstModel) : formatCount(models.length, "model"),
    formatPriorsLabel(options),
    options.seed !== DEFAULTS.AnalysisOptions.seed && `seed ${options.seed}`,
    options.group && `by ${options.group}`,
  ]
    .filter(Boolean)
    .join(", ");
}
