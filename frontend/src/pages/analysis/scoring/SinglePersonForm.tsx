import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { client, getResponseBody, type Schemas } from "@/api/client";
import { BOUNDS } from "@/api/schema.gen";
import { formatDecimal, formatRange, formatScore, truncateText } from "@/lib/format";
import { listAnswerOptions } from "@/lib/items";
import { getModelLabel, type ModelName } from "@/lib/models";
import { Button, ErrorNotice, Input, Notice, Select, Stat, Stats, Term, usePagedRows } from "@/ui";
import { useOwnedAnalysis } from "../context";

type Item = Schemas["ItemStatistics"];

type Choice = { id: string; label: string; field: "answers" | "points"; value: string | number };

// An answer's ID is its text, which is trimmed. The other IDs start with a space, so that none equals one.
const OTHER_SCORE_ID = " other";
const BLANK_CHOICE: Choice = { id: " blank", label: "Left blank", field: "answers", value: "" };

/** Scores are sent as `points`, since the analysed file may have coded them differently. */
function listChoices(item: Item, isBlankWrong: boolean): Choice[] {
  const buildScoreChoice = (label: string, value: number): Choice => ({
    id: ` ${value}`,
    label,
    field: "points",
    value,
  });
  const answers = listAnswerOptions(item).map(
    ({ label }): Choice => ({ id: label, label: truncateText(label, 60), field: "answers", value: label }),
  );
  if (answers.length > 0) {
    return [
      ...answers,
      ...(isBlankWrong
        ? [buildScoreChoice("Blank or other", 0)]
        : [buildScoreChoice("Other", 0), BLANK_CHOICE]),
    ];
  }
  const categories = Array.from({ length: item.max_score + 1 }, (_, score) => {
    const value = item.marks[score] ?? score;
    return buildScoreChoice(item.max_score > 1 ? `${value}` : score ? "Right" : "Wrong", value);
  });
  return [...categories, BLANK_CHOICE];
}

/** The ID of an item's selected choice, and the text of the mark that `OTHER_SCORE_ID` asks for. */
type Entry = { id: string; mark: string };

const EMPTY_ENTRY: Entry = { id: "", mark: "" };

/** Build the request's person from `entries`, by item index. An item without a choice was not asked, and is omitted. */
function buildPerson(items: Item[], isBlankWrong: boolean, entries: Map<number, Entry>) {
  const choices = [...entries].flatMap(([index, entry]) => {
    const item = items[index] as Item;
    const choice =
      entry.id === OTHER_SCORE_ID && entry.mark
        ? { field: "points", value: Number(entry.mark) }
        : listChoices(item, isBlankWrong).find(({ id }) => id === entry.id);
    return choice ? [{ name: item.name, ...choice }] : [];
  });
  const selectField = (field: Choice["field"]) => choices.filter((choice) => choice.field === field);
  return {
    answers: Object.fromEntries(selectField("answers").map(({ name, value }) => [name, value])),
    points: Object.fromEntries(selectField("points").map(({ name, value }) => [name, Number(value)])),
  };
}

type ItemFieldProps = {
  item: Item;
  index: number;
  isBlankWrong: boolean;
  entry: Entry;
  onChange: (entry: Entry) => void;
};

function ItemField({ item, index, isBlankWrong, entry, onChange }: ItemFieldProps) {
  const label = item.name.length > 80 ? `${index + 1}. ${truncateText(item.name, 80)}` : item.name;
  const maxScore = item.marks.at(-1) ?? item.max_score;
  return (
    <div className="stack tight">
      <Select
        name="answer"
        label={label}
        value={entry.id}
        onChange={(event) => onChange({ ...entry, id: event.target.value })}
      >
        <option value="">Not asked</option>
        {listChoices(item, isBlankWrong).map((choice) => (
          <option key={choice.id} value={choice.id}>
            {choice.label}
          </option>
        ))}
        {(item.max_score > 1 || maxScore > 1) && listAnswerOptions(item).length === 0 && (
          <option value={OTHER_SCORE_ID}>Other…</option>
        )}
      </Select>
      {entry.id === OTHER_SCORE_ID && (
        <Input
          name={`mark-${index}`}
          label={`Mark for ${label}`}
          type="number"
          {...BOUNDS.StudentAnswers.points}
          step="any"
          required
          value={entry.mark}
          onChange={(event) => onChange({ ...entry, mark: event.target.value })}
        />
      )}
    </div>
  );
}

function PersonScore({ page: { model, items } }: { page: Schemas["StudentPage"] }) {
  const person = items[0] as Schemas["Student"];
  return (
    <>
      <Stats>
        <Stat
          label={<Term id="raw-score" />}
          value={`${formatScore(person.raw_score)} of ${formatScore(person.max_score)}`}
          note="on the questions you entered"
        />
        {person.points !== null && (
          <Stat
            label={<Term id="points" />}
            value={`${formatScore(person.points)} of ${formatScore(person.max_points)}`}
          />
        )}
        <Stat
          label={<Term id="ability" />}
          value={formatDecimal(person.ability)}
          note={model && `by ${getModelLabel(model)}`}
        />
        <Stat
          label={<Term id="interval" />}
          value={formatRange(person.ability_lower, person.ability_upper)}
        />
        {person.percentile !== null && (
          <Stat
            label={<Term id="percentile" />}
            value={formatDecimal(person.percentile, 0)}
            note="among this exam’s students"
          />
        )}
      </Stats>
      {person.note && <Notice>{person.note}</Notice>}
    </>
  );
}

export function SinglePersonForm({ model }: { model: ModelName }) {
  const { id, result } = useOwnedAnalysis();
  const items = result.item_statistics;
  const isBlankWrong = result.scoring_rules?.blanks === "wrong";
  // A long exam's fields are split into pages, so the entries cannot be read from the form.
  const [entries, setEntries] = useState(new Map<number, Entry>());
  const { visibleRows, controls } = usePagedRows([...items.entries()], ([, { name }]) => name);
  const score = useMutation({
    mutationFn: () =>
      getResponseBody(
        client.POST("/api/v1/analyses/{analysis_id}/scores", {
          params: { path: { analysis_id: id } },
          body: { model, students: [buildPerson(items, isBlankWrong, entries)] },
        }),
      ),
  });
  return (
    <>
      <form
        className="card stack"
        onChange={score.reset}
        onSubmit={(event) => {
          event.preventDefault();
          score.mutate();
        }}
      >
        {controls}
        <div className={items.some(({ name }) => name.length > 14) ? "fields wide" : "fields tight"}>
          {visibleRows.map(([index, item]) => (
            <ItemField
              key={item.name}
              {...{ item, index, isBlankWrong }}
              entry={entries.get(index) ?? EMPTY_ENTRY}
              onChange={(entry) => setEntries(new Map(entries).set(index, entry))}
            />
          ))}
        </div>
        <div className="row">
          <Button type="submit" variant="primary" busy={score.isPending}>
            Score this student
          </Button>
          <Button
            onClick={() => {
              score.reset();
              setEntries(new Map());
            }}
          >
            Clear
          </Button>
          <span className="small muted">
            “Not asked” leaves a question out of the score. A blank counts as it did for the class. Nothing is
            stored.
          </span>
        </div>
      </form>
      <ErrorNotice error={score.error} />
      <div className="stack" role="status">
        {score.data && <PersonScore page={score.data} />}
      </div>
    </>
  );
}
