import type { Schemas } from "@/api/client";
import { isDisconnected, listFlaggedItems } from "@/lib/findings";
import { formatCount, formatDecimal, formatInteger, formatPercent, formatScore } from "@/lib/format";
import { Stat, Stats, Term } from "@/ui";

/** Emphasises the first sentence of `text`, which is the conclusion. */
function Verdict({ text }: { text: string }) {
  const [first, ...rest] = text.split(/(?<=\.) /);
  return (
    <div className="stack tight">
      <p className="verdict">{first}</p>
      {rest.length > 0 && <p className="muted prose">{rest.join(" ")}</p>}
    </div>
  );
}

const MAX_FORM_STATS = 4;

function describeReliability(result: Schemas["Result"]) {
  const { reliability, alpha, adaptive } = result.exam;
  if (reliability === null) return "cannot be given";
  const scope = isDisconnected(result) ? "within a form" : "from 0 to 1";
  if (alpha === null || adaptive) return scope;
  return (
    <>
      {scope}; <Term id="alpha">alpha</Term> {formatDecimal(alpha)}
    </>
  );
}

/** The exam's reliability and targeting texts, and its summary statistics. */
export function Overview({ result, isPreliminary }: { result: Schemas["Result"]; isPreliminary?: boolean }) {
  const { exam, persons, items, findings } = result;
  const flaggedCount = listFlaggedItems(findings).length;
  return (
    <div className="stack">
      <div className="columns verdicts">
        <Verdict text={exam.reliability_text} />
        {isPreliminary && <p className="verdict muted">Whom the exam measures well needs the models.</p>}
        {exam.targeting_text && <Verdict text={exam.targeting_text} />}
      </div>
      <Stats>
        <Stat
          label="Students"
          value={formatInteger(persons)}
          note={exam.scored < persons && `${formatInteger(persons - exam.scored)} answered nothing`}
        />
        <Stat
          label="Questions"
          value={formatInteger(items)}
          note={
            flaggedCount > 0 &&
            `${formatCount(flaggedCount, "needs", "need")} attention${isPreliminary ? " so far" : ""}`
          }
        />
        {isDisconnected(result) ? (
          exam.forms
            .slice(0, MAX_FORM_STATS)
            .map((form) => (
              <Stat
                key={form.number}
                label={<Term id="form">Form {form.number}</Term>}
                value={formatPercent(form.mean_share)}
                note={`average score of ${formatCount(form.persons, "student")}`}
              />
            ))
        ) : (
          <Stat
            label="Average score"
            value={formatPercent(exam.mean_share)}
            note={
              exam.complete
                ? `${formatDecimal(exam.mean_score, 1)} of ${formatScore(exam.max_score)} ${exam.in_points ? "points" : "marks"}`
                : "of the marks each could earn"
            }
          />
        )}
        <Stat
          label={<Term id="reliability" />}
          value={formatDecimal(exam.reliability)}
          note={
            isPreliminary && exam.forms.some(({ ranked_by }) => ranked_by !== "total")
              ? "needs the models"
              : describeReliability(result)
          }
        />
      </Stats>
    </div>
  );
}
