import { ScoreCheckChart } from "@/charts/CheckCharts";
import { ScoreDistribution, TargetingChart } from "@/charts/ExamCharts";
import { ItemMap } from "@/charts/ItemMap";
import { listFlaggedItems } from "@/lib/findings";
import { formatCount } from "@/lib/format";
import { findFit, getModelLabel, type ModelName } from "@/lib/models";
import { ItemFitTable } from "@/results/CheckTables";
import { ConvergenceWarning } from "@/results/ConvergenceWarning";
import { DisconnectedFormsNotice } from "@/results/DisconnectedFormsNotice";
import { CurveGallery, OptionGallery } from "@/results/Gallery";
import { ItemTable } from "@/results/ItemTable";
import { ConvergenceStats, MethodCard } from "@/results/Method";
import { ModelComparison } from "@/results/ModelComparison";
import { ParameterTable } from "@/results/ParameterTable";
import { PersonTable } from "@/results/PersonTable";
import { PrecisionCharts } from "@/results/PrecisionCharts";
import { Card, Section } from "@/ui";
import type { ReportProps } from "./Report";

/** Above this item count, only flagged items get charts. */
const MAX_CHARTED_ITEMS = 60;

/** Whether the report holds only a selection of the items. */
export const isAbridged = ({ result }: ReportProps["report"]) => result.item_statistics.length < result.items;

/** Return the fit, curves and check of `model`, or null if the report lacks any of them. */
function findModelData(
  { result, curves: modelCurves, checks }: ReportProps["report"],
  model: ModelName | null,
) {
  const fit = findFit(result, model);
  const curves = modelCurves.find((each) => each.model === model);
  const check = checks.find((each) => each.model === model);
  return fit && curves && check ? { fit, curves, check } : null;
}

const findScoringModelData = (report: ReportProps["report"]) =>
  findModelData(report, report.result.scoring_model);
const findRecommendedModelData = (report: ReportProps["report"]) =>
  findModelData(report, report.result.recommended) ?? findScoringModelData(report);

export function OverviewChartSection({ report }: ReportProps) {
  const { result, distributions } = report;
  const scoring = findScoringModelData(report);
  return (
    <Section title="The exam in pictures">
      <ConvergenceWarning fit={scoring?.fit} />
      <div className="columns">
        <ScoreDistribution scores={distributions.scores} />
        {scoring && result.exam.forms.length < 2 && (
          <Card>
            <TargetingChart curves={scoring.curves} abilities={scoring.check.abilities} />
          </Card>
        )}
      </div>
      {!isAbridged(report) && (
        <Card>
          <ItemMap items={result.item_statistics} flaggedNames={listFlaggedItems(result.findings)} />
        </Card>
      )}
    </Section>
  );
}

export function ItemSection({ report }: ReportProps) {
  return (
    <Section title="The questions">
      <ItemTable result={report.result} />
    </Section>
  );
}

export function PersonSection({ report }: ReportProps) {
  const { students, result, scoring_note } = report;
  if (students.length === 0) {
    return (
      <Section
        title="The students"
        lead={`${formatCount(result.persons, "student")} are too many to list here. Ogive gives their scores as a spreadsheet.`}
      />
    );
  }
  return (
    <Section id="report-students" title="The students" lead={scoring_note}>
      <ConvergenceWarning fit={findScoringModelData(report)?.fit} />
      <PersonTable persons={students} />
    </Section>
  );
}

export function ItemChartSections({ report }: ReportProps) {
  const { result, distributions } = report;
  const [model, flagged] = [
    findRecommendedModelData(report),
    listFlaggedItems(result.findings).slice(0, MAX_CHARTED_ITEMS),
  ];
  const isEveryItemCharted = result.items <= MAX_CHARTED_ITEMS;
  const indices = result.item_statistics.flatMap(({ name }, index) =>
    isEveryItemCharted || flagged.includes(name) ? [index] : [],
  );
  const multipleChoiceIndices = indices.filter((index) =>
    result.item_statistics[index]?.options.some(({ kind }) => kind === "distractor"),
  );
  const lead =
    !isEveryItemCharted &&
    `With ${formatCount(result.items, "question")}, only those that need attention are drawn.`;
  return (
    <>
      {multipleChoiceIndices.length > 0 && (
        <Section title="Who gave which answer" lead={lead}>
          <OptionGallery result={result} options={distributions.options} indices={multipleChoiceIndices} />
        </Section>
      )}
      {model && indices.length > 0 && (
        <Section title="The questions’ curves" lead={lead}>
          <ConvergenceWarning fit={model.fit} />
          <CurveGallery result={result} curves={model.curves} indices={indices} />
        </Section>
      )}
    </>
  );
}

export function PrecisionSection({ report }: ReportProps) {
  const scoring = findScoringModelData(report);
  if (!scoring) return null;
  return (
    <Section title="How precisely the exam measures">
      <ConvergenceWarning fit={scoring.fit} />
      <DisconnectedFormsNotice exam={report.result.exam} />
      <PrecisionCharts {...scoring} fit={isAbridged(report) ? undefined : scoring.fit} />
    </Section>
  );
}

export function ModelSections({ report }: ReportProps) {
  const { result } = report;
  const [model, checked] = [findRecommendedModelData(report), findModelData(report, result.checked_model)];
  return (
    <>
      <Section title="The models compared">
        <ModelComparison fits={result.fits} result={result} />
      </Section>
      {model && (
        <Section title={`The ${getModelLabel(model.fit.model)} fit`}>
          <MethodCard fit={model.fit} />
          <ConvergenceStats fit={model.fit} itemCount={result.items} />
          <ParameterTable fit={model.fit} parameterization={{ intercepts: false, scaled: false }} />
          {model.fit.partial_credit && (
            <ParameterTable fit={model.fit} parameterization={{ intercepts: true, scaled: false }} />
          )}
        </Section>
      )}
      {checked && (
        <Section title={`How well ${getModelLabel(checked.fit.model)} describes the answers`}>
          <Card>
            <ScoreCheckChart scores={checked.check.scores} />
          </Card>
          <ItemFitTable items={checked.check.items} />
        </Section>
      )}
    </>
  );
}
