import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { getResponseBody, type Schemas } from "@/api/client";
import { BOUNDS, DEFAULTS } from "@/api/schema.gen";
import { Card, Form, Input, Options, readNumber, Select } from "@/ui";

type StartFormProps = {
  submitLabel: string;
  /** The URL prefix of the created task's page. */
  baseUrl: string;
  onStart: (fields: FormData) => Promise<{ data?: { id: string } }>;
  children: ReactNode;
};

export function StartForm({ submitLabel, baseUrl, onStart, children }: StartFormProps) {
  const navigate = useNavigate();
  return (
    <Card>
      <Form
        submitLabel={submitLabel}
        onSubmit={async (fields) => navigate(`${baseUrl}/${(await getResponseBody(onStart(fields))).id}`)}
      >
        {children}
      </Form>
    </Card>
  );
}

export const SeedField = () => (
  <Input label="Seed" name="seed" type="number" {...BOUNDS.Recipe.seed} defaultValue={DEFAULTS.Recipe.seed} />
);

type Recipe = Partial<Schemas["Recipe"]>;

/** This bound depends on the method, so the OpenAPI document lacks it. */
const MIN_REFINED_EXAM_COUNT = 100;

const METHOD_HINTS = {
  refined: "The most exact, and the only one with intervals.",
  classical: "The paper’s first method: pass rate, correlation and score as inputs.",
  transformed: "The paper’s second method: the same, transformed to the model’s scale.",
};

export function RecipeFields() {
  const [method, setMethod] = useState<keyof typeof METHOD_HINTS>("refined");
  return (
    <div className="columns narrow">
      <Select
        label="Method"
        name="method"
        hint={METHOD_HINTS[method]}
        value={method}
        onChange={(event) => setMethod(event.target.value as keyof typeof METHOD_HINTS)}
      >
        <Options labels={{ refined: "Refined", classical: "Classical", transformed: "Transformed" }} />
      </Select>
      {method === "refined" ? (
        <Select key="model" label="Model" name="model">
          <option value="2pl">2PL</option>
          <option value="3pl">3PL, with guessing</option>
        </Select>
      ) : (
        <Select key="network" label="Network" name="network">
          <option value="backprop">10-7-3-1, as in the paper</option>
          <option value="radial">Radial basis</option>
        </Select>
      )}
      <Input
        label="Most simulated exams"
        name="exams"
        type="number"
        min={method === "refined" ? MIN_REFINED_EXAM_COUNT : BOUNDS.Recipe.exams.min}
        max={BOUNDS.Recipe.exams.max}
        hint="Left empty, Ogive chooses by the exam’s size."
      />
      <SeedField />
    </div>
  );
}

export function readRecipe(fields: FormData): Recipe {
  const [method, model, network] = ["method", "model", "network"].map(
    (name) => fields.get(name) ?? undefined,
  );
  return {
    method,
    model,
    network,
    exams: readNumber(fields, "exams"),
    seed: readNumber(fields, "seed"),
  } as Recipe;
}
