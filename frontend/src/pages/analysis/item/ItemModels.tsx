import { useQueries } from "@tanstack/react-query";
import { Link } from "react-router";
import type { Schemas } from "@/api/client";
import { getItemBlock, ITEM_BLOCK_SIZE } from "@/api/queries";
import { ItemCurve, ItemInformation, OverlaidCurves } from "@/charts/ItemCharts";
import { formatFitLabel } from "@/lib/models";
import { useUrlFlag } from "@/lib/useUrlState";
import { ConvergenceWarning } from "@/results/ConvergenceWarning";
import { ModelCell } from "@/results/ModelComparison";
import { buildParameterColumns, FormulaNote } from "@/results/ParameterTable";
import { Await, Card, Checkbox, combineQueries, Section, Table } from "@/ui";
import { buildCurvesQuery, buildFitQuery, useCurves, useResultSource } from "../context";
import { ModelSelect } from "../ModelSelect";
import { ParameterizationControls, useParameterization } from "../ParameterizationControls";

type Props = { fit: Schemas["Fit"]; index: number };

function ModelOverlay({ fit, index }: Props) {
  const source = useResultSource();
  // Dichotomous and partial-credit fits model different responses, so their curves do not compare.
  const fits = source.result.fits.filter((each) => each.partial_credit === fit.partial_credit);
  const query = useQueries({
    queries: fits.map(({ model }) => buildCurvesQuery(source, model, getItemBlock(index))),
    combine: combineQueries,
  });
  return (
    <Await query={query}>
      {(modelCurves) => (
        <OverlaidCurves
          modelCurves={modelCurves}
          labels={fits.map(formatFitLabel)}
          observedModelIndex={fits.indexOf(fit)}
          index={index % ITEM_BLOCK_SIZE}
        />
      )}
    </Await>
  );
}

export function CurveCard({ fit, index }: Props) {
  const { result } = useResultSource();

  const curves = useCurves(fit.model, getItemBlock(index));
  const overlay = useUrlFlag("overlay");
  return (
    <Card>
      <ConvergenceWarning fit={fit} />
      {overlay.checked ? (
        <ModelOverlay fit={fit} index={index} />
      ) : (
        <Await query={curves}>
          {(curves) => (
            <ItemCurve
              curves={curves}
              index={index % ITEM_BLOCK_SIZE}
              categoryScores={result.item_statistics[index]?.marks}
            />
          )}
        </Await>
      )}
      <div className="row spread">
        <ModelSelect fit={fit} />
        {result.fits.length > 1 && <Checkbox label="Overlay all models" {...overlay} />}
      </div>
    </Card>
  );
}

export function InformationCard({ fit, index }: Props) {
  const itemCount = useResultSource().result.items;
  return (
    <Card>
      <Await query={useCurves(fit.model, getItemBlock(index))}>
        {(curves) => (
          <ItemInformation
            curves={curves}
            index={index % ITEM_BLOCK_SIZE}
            hasAllItems={curves.items.length === itemCount}
          />
        )}
      </Await>
    </Card>
  );
}

function EstimateTable({ fit, index }: Props) {
  const source = useResultSource();
  const { result } = source;
  const parameterization = useParameterization();
  const query = useQueries({
    queries: result.fits.map(({ model }) => buildFitQuery(source, model, getItemBlock(index))),
    combine: combineQueries,
  });
  return (
    <Await query={query}>
      {(fits) => {
        const getItem = ({ items }: Schemas["Fit"]) =>
          items[index % ITEM_BLOCK_SIZE] as Schemas["ItemEstimates"];
        const rows = fits.map((each) => ({ ...getItem(each), fit: each }));
        const isSelected = (row: (typeof rows)[number]) => row.fit.model === fit.model;
        return (
          <>
            <Table
              label="Table of this question’s parameters"
              rows={rows}
              isHighlighted={isSelected}
              columns={[
                { name: "Model", cell: (row) => <ModelCell fit={row.fit} result={result} /> },
                ...buildParameterColumns(rows, parameterization),
              ]}
            />
            <FormulaNote
              fit={{ ...fit, items: rows.filter(isSelected) }}
              parameterization={parameterization}
            />
          </>
        );
      }}
    </Await>
  );
}

export function ParameterSection({ fit, index }: Props) {
  const { base, analysis } = useResultSource();
  return (
    <Section title="Its parameters under each model" actions={<ParameterizationControls />}>
      <EstimateTable {...{ fit, index }} />
      {analysis && (
        <Link className="small" to={`${base}/diagnostics?model=${fit.model}&item=${index}`}>
          Trace and rank plots of this question
        </Link>
      )}
    </Section>
  );
}
