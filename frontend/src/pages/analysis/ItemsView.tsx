import type { Schemas } from "@/api/client";
import { useOffset, useSort, useUrlChoice } from "@/lib/useUrlState";
import { ConvergenceWarning } from "@/results/ConvergenceWarning";
import { CurveGallery, OptionGallery } from "@/results/Gallery";
import { ItemTable } from "@/results/ItemTable";
import { ParameterTable } from "@/results/ParameterTable";
import { Await, ErrorNotice, Pager, Section, SegmentedControl } from "@/ui";
import { useCurves, useDistributions, useFitWithItems, useResultSource } from "./context";
import { ModelSelect, NoFitNotice, useSelectedFit } from "./ModelSelect";
import { ParameterizationControls, useParameterization } from "./ParameterizationControls";

const CHARTS_PER_PAGE = 48;

function usePageOfItems() {
  const total = useResultSource().result.items;
  const [offset, onChange] = useOffset();
  const length = Math.max(0, Math.min(CHARTS_PER_PAGE, total - offset));
  return {
    range: { offset, limit: CHARTS_PER_PAGE },
    indices: Array.from({ length }, (_, index) => offset + index),
    pager: <Pager {...{ offset, total, onChange }} limit={CHARTS_PER_PAGE} />,
  };
}

function CurvePage({ fit }: { fit: Schemas["Fit"] }) {
  const { result } = useResultSource();
  const { range, indices, pager } = usePageOfItems();
  return (
    <>
      {pager}
      <Await query={useCurves(fit.model, range)}>
        {(curves) => <CurveGallery {...{ result, curves, indices }} offset={range.offset} />}
      </Await>
    </>
  );
}

function OptionPage() {
  const { result } = useResultSource();
  const { indices, pager } = usePageOfItems();
  return (
    <>
      {pager}
      <Await query={useDistributions()}>
        {({ options }) => <OptionGallery {...{ result, options, indices }} />}
      </Await>
    </>
  );
}

export function ItemsView() {
  const { result } = useResultSource();
  const display = useUrlChoice("show", {
    table: "Table",
    curves: "Curves",
    answers: "Answers",
    parameters: "Parameters",
  });
  const [fit, parameterization, sorting] = [useSelectedFit(), useParameterization(), useSort()];
  const usesFit = display.value !== "answers";
  const estimates = useFitWithItems(["table", "parameters"].includes(display.value) ? fit?.model : undefined);
  return (
    <Section title="The questions" lead="Open a question to see its curve and who gave which answer.">
      <div className="row spread">
        <SegmentedControl label="Show" {...display} />
        {usesFit && <ModelSelect fit={fit} />}
      </div>
      {display.value !== "parameters" && usesFit && <ConvergenceWarning fit={fit} />}
      {display.value === "table" && (
        <div className="stack" aria-busy={estimates.isLoading}>
          <ErrorNotice error={estimates.error} />
          <ItemTable result={result} fit={estimates.data ?? fit} {...sorting} />
        </div>
      )}
      {display.value === "curves" && (fit ? <CurvePage fit={fit} /> : <NoFitNotice />)}
      {display.value === "answers" && <OptionPage />}
      {display.value === "parameters" &&
        (fit ? (
          <>
            <ParameterizationControls />
            <Await query={estimates}>
              {(fit) => <ParameterTable {...{ fit, parameterization }} {...sorting} />}
            </Await>
          </>
        ) : (
          <NoFitNotice />
        ))}
    </Section>
  );
}
