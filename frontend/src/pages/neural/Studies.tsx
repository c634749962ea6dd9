import { useState } from "react";
import { Link } from "react-router";
import { api, client, POLL_WHILE_ANY_UNFINISHED, type Schemas } from "@/api/client";
import { BOUNDS, DEFAULTS } from "@/api/schema.gen";
import { formatCount } from "@/lib/format";
import { useOffset } from "@/lib/useUrlState";
import { Checkbox, Input, readNumber, Section, SegmentedControl } from "@/ui";
import { SeedField, StartForm } from "./forms";
import { TaskList } from "./tasks";

const PRESETS = { quick: "Quick", paper: "As in the paper" };
const PRESET_DETAILS = {
  quick: {
    description: "8 conditions of 8 repetitions: some seconds.",
    items: "10, 20, 50, …, 600",
    repetitions: "8",
  },
  paper: {
    description: "60 conditions of 30 repetitions: a few minutes.",
    items: "10, 20, 30, …, 600",
    repetitions: "30",
  },
};
const NUMBER_FIELDS = [
  "repetitions",
  "training_persons",
  "test_persons",
  "test_items",
  "least_biserial",
  "seed",
];

const getNumberProps = (name: keyof typeof DEFAULTS.StudyOptions) => ({
  name,
  type: "number",
  ...BOUNDS.StudyOptions[name],
  defaultValue: DEFAULTS.StudyOptions[name],
});

export const formatStudyName = ({ training_items, repetitions }: Schemas["StudySummary"]["options"]) =>
  `Study of ${formatCount(training_items.length, "condition")} × ${repetitions} repetitions`;

export function Studies() {
  const [preset, setPreset] = useState<keyof typeof PRESETS>("quick");
  const params = { query: { offset: useOffset()[0] } };
  const studies = api.useQuery("get", "/api/v1/studies", { params }, POLL_WHILE_ANY_UNFINISHED);

  function startStudy(fields: FormData) {
    const body = {
      preset,
      training_items: String(fields.get("training_items")).match(/\d+/g)?.map(Number),
      radial: fields.has("radial"),
      references: fields.has("references"),
      ...Object.fromEntries(NUMBER_FIELDS.map((name) => [name, readNumber(fields, name)])),
    };
    return client.POST("/api/v1/studies", { body });
  }

  return (
    <>
      <StartForm submitLabel="Run the study" baseUrl="/neural/studies" onStart={startStudy}>
        <p className="prose">
          Liu, Bian, Chen and Yang compared two kinds of input for their networks. This repeats their study:
          it trains on exams of more and more questions, and tests each network on a new exam.
        </p>
        <div className="row">
          <SegmentedControl label="Design" options={PRESETS} value={preset} onChange={setPreset} />
          <span className="small muted">{PRESET_DETAILS[preset].description}</span>
        </div>
        <Checkbox name="radial" label="Also try radial-basis networks" />
        <Checkbox
          name="references"
          label="Show the refined method and the floor for reference"
          defaultChecked
        />
        <details>
          <summary>Sizes</summary>
          <div className="columns narrow">
            <Input
              label="Training questions"
              name="training_items"
              placeholder={PRESET_DETAILS[preset].items}
              pattern="[0-9,; ]*"
              title="Whole numbers, with commas between"
              hint={`One condition for each number from ${BOUNDS.StudyOptions.training_items.min} to ${BOUNDS.StudyOptions.training_items.max}, with commas between.`}
            />
            <Input
              label="Repetitions"
              name="repetitions"
              type="number"
              {...BOUNDS.StudyOptions.repetitions}
              placeholder={PRESET_DETAILS[preset].repetitions}
            />
            <Input label="Training students" {...getNumberProps("training_persons")} />
            <Input label="Test students" {...getNumberProps("test_persons")} />
            <Input label="Test questions" {...getNumberProps("test_items")} />
            <Input
              label="Least biserial correlation"
              {...getNumberProps("least_biserial")}
              step="any"
              hint="The transformed inputs are held at or above it."
            />
            <SeedField />
          </div>
        </details>
      </StartForm>
      <Section title="Your studies">
        <TaskList
          query={studies}
          emptyTitle="No studies yet"
          renderLink={({ id, options }) => (
            <Link to={`/neural/studies/${id}`}>{formatStudyName(options)}</Link>
          )}
          formatNote={({ options }) =>
            `Seed ${options.seed}${options.radial ? " · with radial-basis networks" : ""}`
          }
        />
      </Section>
    </>
  );
}
