import { fillFormula, listExtraParameters, listModels } from "@/lib/models";
import type { Entry } from "./entry";
import { EXAM_TERMS, ITEM_TERMS } from "./exam";
import { GROUP_TERMS } from "./groups";
import { CHECK_TERMS, MODEL_TERMS } from "./models";
import { NEURAL_TERMS } from "./neural";

const STATIC_TERMS = {
  ...EXAM_TERMS,
  ...ITEM_TERMS,
  ...MODEL_TERMS,
  ...CHECK_TERMS,
  ...GROUP_TERMS,
  ...NEURAL_TERMS,
};

/** The ID of the entry that the model registry supplies for an extra item parameter. */
export const getParameterTermId = (name: string) => `parameter-${name}` as const;

export type TermId = keyof typeof STATIC_TERMS | ReturnType<typeof getParameterTermId>;

function buildParameterTerms(): Record<string, Entry> {
  return Object.fromEntries(
    listExtraParameters().map(({ name, label, symbol, description }) => {
      const formulas = listModels()
        .filter((spec) => spec.extra_parameters.some((parameter) => parameter.name === name))
        .map((spec) => `${spec.label}: P(correct) = ${fillFormula(spec, "F(slope · θ + intercept)")}`);
      const exact = `Written ${symbol}. ${formulas.join("; ")}.`;
      return [getParameterTermId(name), { name: label, plain: description, exact }];
    }),
  );
}

const getStaticEntry = (id: string) => (STATIC_TERMS as Record<string, Entry>)[id];

export const getEntry = (id: TermId) => (getStaticEntry(id) ?? buildParameterTerms()[id]) as Entry;

export const buildTopics = (): Record<string, Record<string, Entry>> => ({
  "Students and the exam": EXAM_TERMS,
  Questions: { ...ITEM_TERMS, ...buildParameterTerms() },
  Models: MODEL_TERMS,
  "Checks on a model": CHECK_TERMS,
  "Groups and linked exams": GROUP_TERMS,
  "Neural estimation": NEURAL_TERMS,
});

export const listEntries = () => Object.values(buildTopics()).flatMap((terms) => Object.entries(terms));
