import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Schemas } from "@/api/client";
import { NO_ITEMS } from "@/api/queries";
import { ScoreDistribution, TargetingChart } from "@/charts/ExamCharts";
import { ItemMap } from "@/charts/ItemMap";
import { listFlaggedItems } from "@/lib/findings";
import { findFit } from "@/lib/models";
import { ConvergenceWarning } from "@/results/ConvergenceWarning";
import { FindingChart } from "@/results/FindingChart";
import { Findings } from "@/results/Findings";
import { Overview } from "@/results/Overview";
import { Await, Badge, Card, EmptyState, Section } from "@/ui";
import { Corrections } from "./Corrections";
import { useCurves, useDistributions, useFitCheck, useResultSource } from "./context";

function TargetingCard({ fit }: { fit: Schemas["Fit"] }) {
  const [curves, check] = [useCurves(fit.model, NO_ITEMS), useFitCheck(fit.model, NO_ITEMS)];
  return (
    <Card>
      <Await query={curves}>
        {(curves) => (
          <Await query={check}>{({ abilities }) => <TargetingChart {...{ curves, abilities }} />}</Await>
        )}
      </Await>
    </Card>
  );
}

function LinkCard({ to, title, children }: { to: string; title: string; children: ReactNode }) {
  return (
    <div className="card stack tight">
      <h3>
        <Link to={to}>{title}</Link>
      </h3>
      <p className="small muted">{children}</p>
    </div>
  );
}

function NextSteps() {
  const { base, result } = useResultSource();
  return (
    <Section title="Next">
      <div className="columns thirds">
        <LinkCard to={`${base}/students`} title="See the students’ scores">
          Marks, abilities and percentiles, to search or to save as a spreadsheet.
        </LinkCard>
        <LinkCard to={`${base}/report`} title="Print the report">
          The findings and the scores, on paper or in one file, with or without names.
        </LinkCard>
        <LinkCard to={`${base}/models`} title="Compare the models">
          For researchers. {result.comparison.recommendation}
        </LinkCard>
      </div>
    </Section>
  );
}

export function SummaryView() {
  const { result, analysis, isPreliminary } = useResultSource();
  const distributions = useDistributions();
  const fit = findFit(result, result.scoring_model);
  return (
    <div className="stack loose">
      <Overview {...{ result, isPreliminary }} />
      <Section
        title="What needs your attention"
        actions={isPreliminary && <Badge tone="info">Provisional</Badge>}
      >
        <Findings
          findings={result.findings}
          isProvisional={isPreliminary}
          renderActions={(findings) =>
            analysis && <Corrections name={findings[0].item} findings={findings} />
          }
          renderChart={(finding) => (
            <FindingChart {...{ finding, result }} distributions={distributions.data} />
          )}
        />
      </Section>
      <Section title="The exam in pictures">
        <ConvergenceWarning fit={fit} />
        <div className="columns thirds">
          <Await query={distributions}>{({ scores }) => <ScoreDistribution scores={scores} />}</Await>
          {isPreliminary && result.exam.forms.length < 2 && (
            <EmptyState title="Whom the exam measures well">This chart needs the models.</EmptyState>
          )}
          {analysis && fit && result.exam.forms.length < 2 && <TargetingCard fit={fit} />}
          <Card>
            <ItemMap items={result.item_statistics} flaggedNames={listFlaggedItems(result.findings)} />
          </Card>
        </div>
      </Section>
      {analysis && <NextSteps />}
    </div>
  );
}
