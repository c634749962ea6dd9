import { FindingChart } from "@/results/FindingChart";
import "./report.css";
import { type ReactNode, useCallback, useState } from "react";
import type { Schemas } from "@/api/client";
import { EntryList } from "@/glossary/EntryList";
import { listEntries, type TermId } from "@/glossary/terms";
import { formatCount, formatDateTime, formatInteger } from "@/lib/format";
import { Findings } from "@/results/Findings";
import { GroupsReport } from "@/results/Groups";
import { ItemUrlContext } from "@/results/ItemLink";
import { LinkReport } from "@/results/Linking";
import { Overview } from "@/results/Overview";
import { Button, Checkbox, Notice, PageSizeContext, Section } from "@/ui";
import { TermRegistryContext } from "@/ui/Term";
import { OutdatedNotice } from "./OutdatedNotice";
import {
  ItemChartSections,
  ItemSection,
  isAbridged,
  ModelSections,
  OverviewChartSection,
  PersonSection,
  PrecisionSection,
} from "./parts";

export type ReportProps = { report: Schemas["Report"] };

export type ReportPart = Schemas["ReportPart"];

/** The parts that can be left out of a printout or a file. */
const PART_LABELS: Record<ReportPart, string> = {
  questions: "Questions",
  students: "Students",
  charts: "A chart for each question",
  precision: "Precision",
  models: "Models (technical)",
  glossary: "Glossary",
};

/** A table with at most this many rows is printed whole. */
const PRINTED_ROW_COUNT = 2000;

/** Track the mounted terms. `entries` has their definitions, in glossary order. */
function useTermRegistry() {
  const [useCounts, setUseCounts] = useState<Partial<Record<string, number>>>({});
  const registerTerm = useCallback((id: TermId) => {
    const adjustCount = (delta: number) =>
      setUseCounts((counts) => ({ ...counts, [id]: (counts[id] ?? 0) + delta }));
    adjustCount(1);
    return () => adjustCount(-1);
  }, []);
  return { note: registerTerm, entries: listEntries().filter(([id]) => useCounts[id]) };
}

type GlossaryScopeProps = { isVisible: boolean; children: ReactNode; appendix: ReactNode };

function GlossaryScope({ isVisible, children, appendix }: GlossaryScopeProps) {
  const { note: registerTerm, entries } = useTermRegistry();
  return (
    <TermRegistryContext value={registerTerm}>
      {children}
      {isVisible && (
        <Section title="Glossary">
          <EntryList entries={entries} />
        </Section>
      )}
      {appendix}
    </TermRegistryContext>
  );
}

type Props = ReportProps & {
  /** True in the report file, where the report's title is the `h1`. */
  standalone?: boolean;
  omitted: ReportPart[];
  onOmittedChange: (omitted: ReportPart[]) => void;
  /** The omitted parts whose data `report` lacks. They get no checkbox. */
  unavailable?: ReportPart[];
  /** True while `report` is the response for earlier choices of students and names. */
  isLoading?: boolean;
  /** Additional controls, beside the print button. */
  children?: ReactNode;
};

export function Report(props: Props) {
  const { report, standalone, omitted, onOmittedChange, unavailable = [], isLoading, children } = props;
  const { title, created, result, distributions } = report;
  const parts = (Object.keys(PART_LABELS) as ReportPart[]).filter((part) => !unavailable.includes(part));
  const isShown = (part: ReportPart) => !omitted.includes(part);
  const togglePart = (part: ReportPart) =>
    onOmittedChange(isShown(part) ? [...omitted, part] : omitted.filter((other) => other !== part));
  const Title = standalone ? "h1" : "h2";
  return (
    <div className="report stack">
      <div className="stack screen-only">
        <div className="row">
          <Button variant="primary" icon="print" disabled={isLoading} onClick={() => print()}>
            Print
          </Button>
          {children}
        </div>
        {parts.length > 0 && (
          <fieldset className="row parts small">
            <legend>{standalone ? "Parts to print" : "Parts to print or save"}</legend>
            {parts.map((part) => (
              <Checkbox
                key={part}
                label={PART_LABELS[part]}
                checked={isShown(part)}
                onChange={() => togglePart(part)}
              />
            ))}
          </fieldset>
        )}
      </div>
      <ItemUrlContext value={null}>
        <PageSizeContext value={PRINTED_ROW_COUNT}>
          <article className="sheet stack loose">
            <GlossaryScope
              isVisible={isShown("glossary")}
              appendix={isShown("students") && !isLoading && <PersonSection report={report} />}
            >
              <header className="stack tight">
                <Title className="title">{title}</Title>
                <p className="muted">
                  Exam report · {formatCount(result.persons, "student")} ·{" "}
                  {formatCount(result.items, "question")} · made by Ogive on {formatDateTime(created)}
                </p>
              </header>
              {report.outdated && <OutdatedNotice />}
              {isAbridged(report) && (
                <Notice>
                  Tables and charts show {formatInteger(result.item_statistics.length)} of the{" "}
                  {formatCount(result.items, "question")}: those with findings, then the least discriminating.
                  Ogive’s pages and downloads have all.
                </Notice>
              )}
              <Overview result={result} />
              <Section title="What needs your attention">
                <Findings
                  expanded
                  findings={result.findings}
                  renderChart={(finding) => <FindingChart {...{ finding, result, distributions }} />}
                />
              </Section>
              <OverviewChartSection report={report} />
              {isShown("questions") && <ItemSection report={report} />}
              <GroupsReport report={report} />
              <LinkReport report={report} />

              {isShown("charts") && <ItemChartSections report={report} />}
              {isShown("precision") && <PrecisionSection report={report} />}
              {isShown("models") && <ModelSections report={report} />}
            </GlossaryScope>
          </article>
        </PageSizeContext>
      </ItemUrlContext>
    </div>
  );
}
