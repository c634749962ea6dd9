import { api, IMMUTABLE, type Schemas } from "@/api/client";
import { AgreementChart } from "@/charts/AgreementChart";
import type { Estimate, ModelName } from "@/lib/models";
import { findFit, getEstimate, getModel, getModelLabel } from "@/lib/models";
import { useSort, useUrlChoice } from "@/lib/useUrlState";
import { ConvergenceWarning } from "@/results/ConvergenceWarning";
import { ValueWithInterval } from "@/results/estimates";
import { ITEM_COLUMN } from "@/results/ItemLink";
import {
  Await,
  buildNumberColumn,
  Card,
  type Column,
  EmptyState,
  Section,
  SegmentedControl,
  Table,
} from "@/ui";
import { useFitWithItems } from "../context";
import { ModelSelect, useSelectedFit } from "../ModelSelect";
import type { ResultPair } from "./SettingsComparison";

type Fit = Schemas["Fit"];

const CORE_PARAMETER_LABELS = {
  difficulty: "Difficulty",
  slope: "Slope",
  intercept: "Intercept",
  guessing: "Guessing",
};

function pairEstimates(current: Fit, other: Fit, parameter: string) {
  const otherEstimates = new Map(other.items.map((item) => [item.name, getEstimate(item, parameter)]));
  const addPointEstimate = (estimate: Estimate) => ({
    ...estimate,
    value: parameter === "difficulty" ? estimate.median : estimate.mean,
  });
  return current.items.flatMap((item) => {
    const { name } = item;
    const currentEstimate = getEstimate(item, parameter);
    const otherEstimate = otherEstimates.get(name);
    return currentEstimate && otherEstimate
      ? [{ name, current: addPointEstimate(currentEstimate), other: addPointEstimate(otherEstimate) }]
      : [];
  });
}

function ParameterComparison({ current, other }: { current: Fit; other: Fit }) {
  const labels = [
    ...Object.entries(CORE_PARAMETER_LABELS),
    ...getModel(current.model).extra_parameters.map(({ name, label }) => [name, label] as const),
  ];
  const choice = useUrlChoice(
    "parameter",
    Object.fromEntries(labels.filter(([name]) => pairEstimates(current, other, name).length > 0)),
  );
  const rows = pairEstimates(current, other, choice.value);
  type Row = (typeof rows)[number];
  const buildColumn = (name: string, side: "current" | "other"): Column<Row> => ({
    ...buildNumberColumn<Row>(name, (row) => row[side].value),
    numeric: "interval",
    cell: (row) => <ValueWithInterval {...row[side]} />,
  });
  return (
    <>
      <ConvergenceWarning fit={current.convergence.converged ? other : current} />
      <div>
        <SegmentedControl label="Parameter" {...choice} />
      </div>
      <div className="with-aside top">
        <Table<Row>
          label="Table of the two analyses’ parameters"
          rows={rows}
          {...useSort()}
          columns={[
            ITEM_COLUMN,
            buildColumn("This analysis", "current"),
            buildColumn("The other", "other"),
            buildNumberColumn("Change", (row) => row.current.value - row.other.value),
          ]}
        />
        <Card>
          <AgreementChart
            title={`${choice.options[choice.value]} in both analyses (${getModelLabel(current.model)})`}
            caption="Each dot is a question. On the line, the two analyses agree."
            labels={{ x: "The other analysis", y: "This analysis" }}
            points={rows.map((row) => ({ name: row.name, x: row.other.value, y: row.current.value }))}
          />
        </Card>
      </div>
    </>
  );
}

function FitComparison({ model, otherId }: { model: ModelName; otherId: string }) {
  const currentQuery = useFitWithItems(model);
  const otherQuery = api.useQuery(
    "get",
    "/api/v1/analyses/{analysis_id}/fits/{model}",
    { params: { path: { analysis_id: otherId, model } } },
    IMMUTABLE,
  );
  return (
    <Await query={currentQuery}>
      {(current) => (
        <Await query={otherQuery}>{(other) => <ParameterComparison {...{ current, other }} />}</Await>
      )}
    </Await>
  );
}

export function ItemComparison({ current, other, otherId }: ResultPair & { otherId: string }) {
  const commonModels = current.fits.map(({ model }) => model).filter((model) => findFit(other, model));
  const fit = useSelectedFit(commonModels.find((model) => model === current.recommended) ?? commonModels[0]);
  const otherFit = fit && findFit(other, fit.model);
  return (
    <Section
      title="Their item parameters"
      lead="With 95% intervals, and without the factor 1.702."
      actions={<ModelSelect fit={fit} />}
    >
      {fit && otherFit ? (
        <FitComparison model={fit.model} otherId={otherId} />
      ) : (
        <EmptyState title="The other analysis has no fit of this model" />
      )}
    </Section>
  );
}
