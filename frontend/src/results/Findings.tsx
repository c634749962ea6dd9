import { Fragment, type ReactNode } from "react";
import {
  type Finding,
  type FindingGroup,
  groupFindingsByKind,
  isKeyHint,
  needsAttention,
  prioritizeFindings,
} from "@/lib/findings";
import { formatCount } from "@/lib/format";
import { Badge, Notice, type Tone } from "@/ui";
import { ItemLink } from "./ItemLink";

const TONES = { problem: "danger", warning: "warning", note: "neutral" } satisfies Record<string, Tone>;
const SEVERITY_LABELS = { problem: "Affects scores", warning: "Worth a look", note: "Good to know" };

type FindingRenderers = {
  /** Render the correction buttons for an item's findings. */
  renderActions?: (findings: FindingGroup) => ReactNode;
  /** Render a compact chart for a finding. */
  renderChart?: (finding: Finding) => ReactNode;
};

export const FindingBadge = ({ finding }: { finding: Finding }) => (
  <Badge tone={TONES[finding.severity]}>{finding.title}</Badge>
);

/** `currentItem` is the item of the enclosing page, which may be only a related item of the finding. */
export function FindingText({ finding, currentItem }: { finding: Finding; currentItem?: string }) {
  const otherItem = currentItem !== undefined && finding.item !== currentItem && finding.item;
  return (
    <div className="stack tight prose">
      <div className="row">
        <strong>{finding.title}</strong>
        <Badge tone={TONES[finding.severity]}>{SEVERITY_LABELS[finding.severity]}</Badge>
      </div>
      <p>
        {otherItem && (
          <>
            About <ItemLink name={otherItem} />:{" "}
          </>
        )}
        {finding.message}
      </p>
      <p>
        <span className="muted">What to do:</span> {finding.advice}
      </p>
    </div>
  );
}

function AttentionList({
  groups,
  renderActions,
  renderChart,
}: FindingRenderers & { groups: FindingGroup[] }) {
  return (
    <ol className="card list findings">
      {groups.map((group) => {
        const { item, code, message } = group[0];
        return (
          <li key={item ?? code + message} className={item && item.length > 24 ? "long" : undefined}>
            <h3>
              {item === null ? (
                group[0].is_pooled ? (
                  "More questions"
                ) : (
                  "The whole exam"
                )
              ) : (
                <ItemLink name={item} />
              )}
            </h3>
            <div className="stack">
              {group.map((finding) => (
                <FindingText key={finding.code + finding.message} finding={finding} />
              ))}
              {renderActions?.(group)}
            </div>
            {renderChart?.(group[0])}
          </li>
        );
      })}
    </ol>
  );
}

function NoteList({
  groups,
  renderActions,
  expanded,
}: FindingRenderers & { groups: FindingGroup[]; expanded?: boolean }) {
  return (
    <ul className="card list notes">
      {groups.map((group) => (
        <li key={group[0].code + group[0].title}>
          <details open={expanded || isKeyHint(group[0])}>
            <summary>
              {group[0].title} <span className="muted">· {formatCount(group.length, "question")}</span>
            </summary>
            <ul className="stack tight">
              {group.map((finding) => (
                <li key={finding.item + finding.message} className="row spread">
                  <p className="prose">
                    <strong>
                      <ItemLink name={finding.item ?? ""} />
                    </strong>{" "}
                    {finding.message} {finding.advice !== group[0].advice && finding.advice}
                  </p>
                  {isKeyHint(finding) && renderActions?.([finding])}
                </li>
              ))}
            </ul>
            <p className="prose advice">
              <span className="muted">What to do:</span> {group[0].advice}
            </p>
          </details>
        </li>
      ))}
    </ul>
  );
}

function ExamNotes({ notes }: { notes: Finding[] }) {
  if (notes.length === 0) return null;
  return (
    <div className="columns">
      {notes.map(({ code, title, message, advice }) => (
        <Notice key={code + message} title={title}>
          <p className="prose">
            {message} {advice}
          </p>
        </Notice>
      ))}
    </div>
  );
}

type FindingsProps = FindingRenderers & { findings: Finding[]; expanded?: boolean; isProvisional?: boolean };

/** The flagged items, most severe first, followed by the exam-level and item-level notes. */
export function Findings({ findings, expanded, isProvisional, ...renderers }: FindingsProps) {
  const { first, rest } = prioritizeFindings(findings.filter(needsAttention));
  const notes = findings.filter((finding) => !needsAttention(finding));
  const examNotes = notes.filter((finding) => finding.item === null && !finding.is_pooled);
  const suspectKeyItems = new Set(
    findings.filter(({ code }) => code === "suspect_key").map(({ item }) => item),
  );
  const lists = {
    "More of the same kinds": rest,
    "Check these keys yourself": notes.filter(
      (finding) => finding.item !== null && isKeyHint(finding) && !suspectKeyItems.has(finding.item),
    ),
    "Also good to know": notes.filter((finding) => finding.item !== null && !isKeyHint(finding)),
  };
  return (
    <div className="stack">
      {first.length > 0 ? (
        <AttentionList groups={first} {...renderers} />
      ) : (
        <Notice tone={examNotes.length || isProvisional ? "info" : "good"}>
          No question stands out as faulty {isProvisional ? "so far" : "in these answers"}.
        </Notice>
      )}
      <ExamNotes notes={examNotes} />
      {Object.entries(lists).map(
        ([title, listFindings]) =>
          listFindings.length > 0 && (
            <Fragment key={title}>
              <h3>{title}</h3>
              <NoteList groups={groupFindingsByKind(listFindings)} {...renderers} expanded={expanded} />
            </Fragment>
          ),
      )}
      <ExamNotes notes={notes.filter((finding) => finding.is_pooled)} />
    </div>
  );
}
