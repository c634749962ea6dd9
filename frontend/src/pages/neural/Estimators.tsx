import { useMutation } from "@tanstack/react-query";
import { Link, useNavigate } from "react-router";
import { api, buildMultipartBody, client, POLL_WHILE_ANY_UNFINISHED } from "@/api/client";
import { BOUNDS } from "@/api/schema.gen";
import { formatDecimal, formatPercent } from "@/lib/format";
import { useOffset } from "@/lib/useUrlState";
import { ErrorNotice, FileDrop, Input, readNumber, Section } from "@/ui";
import { RecipeFields, readRecipe, StartForm } from "./forms";
import { formatEstimatorName } from "./labels";
import { TaskList } from "./tasks";

function startTraining(fields: FormData) {
  const size = {
    persons: Number(fields.get("persons")),
    items: Number(fields.get("items")),
    missing: (readNumber(fields, "missing") ?? 0) / 100,
  };
  return client.POST("/api/v1/estimators", { body: { ...readRecipe(fields), ...size } });
}

export function Estimators() {
  const navigate = useNavigate();
  const params = { query: { offset: useOffset()[0] } };
  const estimators = api.useQuery("get", "/api/v1/estimators", { params }, POLL_WHILE_ANY_UNFINISHED);
  const upload = useMutation({
    mutationFn: (file: File) => client.POST("/api/v1/estimators/files", buildMultipartBody({ file })),
    onSuccess: ({ data }) => navigate(`/neural/estimators/${data?.id}`),
  });
  const integerProps = { type: "number", required: true };
  return (
    <>
      <StartForm submitLabel="Train" baseUrl="/neural/estimators" onStart={startTraining}>
        <div className="columns narrow">
          <Input
            label="Students"
            name="persons"
            {...BOUNDS.Design.persons}
            defaultValue={100}
            {...integerProps}
          />
          <Input
            label="Questions"
            name="items"
            {...BOUNDS.Design.items}
            defaultValue={20}
            {...integerProps}
          />
          <Input
            label="Missing answers, in %"
            name="missing"
            min={100 * BOUNDS.Design.missing.min}
            max={Math.round(100 * BOUNDS.Design.missing.max)}
            defaultValue={0}
            {...integerProps}
          />
        </div>
        <RecipeFields />
      </StartForm>
      <Section title="Your estimators">
        <TaskList
          query={estimators}
          emptyTitle="No estimators yet"
          renderLink={({ id, design }) => (
            <Link to={`/neural/estimators/${id}`}>{formatEstimatorName(design)}</Link>
          )}
          formatNote={({ design, summary }) =>
            [
              `Seed ${design.seed}`,
              design.missing && `${formatPercent(design.missing)} missing`,
              summary && `RMSE of θ ${formatDecimal(summary.errors.theta?.rmse, 3)}`,
            ]
              .filter(Boolean)
              .join(" · ")
          }
        />
        <FileDrop
          label="Add an estimator from a file"
          hint="One that was downloaded from Ogive, or trained on its command line."
          busy={upload.isPending && "Checking the file…"}
          onFiles={([file]) => upload.mutate(file)}
        />
        <ErrorNotice error={upload.error} />
      </Section>
    </>
  );
}
