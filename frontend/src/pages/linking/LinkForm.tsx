import { useId, useState } from "react";
import { Link } from "react-router";
import { api, type Schemas } from "@/api/client";
import { useAnalysis } from "@/api/queries";
import { BOUNDS } from "@/api/schema.gen";
import { formatCount, formatDateTime, truncateText } from "@/lib/format";
import { getModelLabel, type ModelName } from "@/lib/models";
import { Await, Button, Card, Checkbox, EmptyState, ErrorNotice, Section, Select, Table, Term } from "@/ui";
import { useOwnedAnalysis } from "../analysis/context";

type Pairs = Map<string, string>;
type NameMatch = Schemas["NameMatch"];

const MIN_PAIR_COUNT = 4;
const MAX_SUGGESTION_COUNT = 500;

const listItemNames = (result: Schemas["Result"]) => result.item_statistics.map(({ name }) => name);

type PairingTableProps = { pairs: Pairs; earlier: string[]; onChange: (pairs: Pairs) => void };

function PairingTable({ pairs, earlier, onChange }: PairingTableProps) {
  const datalistId = useId();
  const [typedText, setTypedText] = useState("");
  const suggestions = earlier
    .filter((name) => name.toLowerCase().includes(typedText.toLowerCase()))
    .slice(0, MAX_SUGGESTION_COUNT);
  return (
    <div className="stack">
      <div className="row spread">
        <p className="small muted prose">
          Beside each question that was used before, give its earlier name. Leave the others empty.
        </p>
        <Button small onClick={() => onChange(new Map([...pairs.keys()].map((name) => [name, ""])))}>
          Clear all
        </Button>
      </div>
      <datalist id={datalistId}>
        {suggestions.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Table
        label="Table for pairing the questions"
        rows={[...pairs]}
        columns={[
          {
            name: "In this exam",
            cell: ([name]) => <span className="clamp">{name}</span>,
            sortBy: ([name]) => name,
          },
          {
            name: "In the earlier exam",
            cell: ([name, earlierName]) => (
              <input
                list={datalistId}
                aria-label={`Earlier name of ${name}`}
                value={earlierName}
                onFocus={() => setTypedText(earlierName)}
                onChange={({ target: { value } }) => {
                  setTypedText(value);
                  onChange(new Map(pairs).set(name, value));
                }}
              />
            ),
          },
        ]}
      />
    </div>
  );
}

type LinkOptionsProps = { earlierId: string; earlier: Schemas["Result"]; matches: NameMatch[] };

function LinkOptions({ earlierId, earlier, matches }: LinkOptionsProps) {
  const { id, result } = useOwnedAnalysis();
  const [editedPairs, setEditedPairs] = useState<Pairs | null>(null);
  const [sameNumbers, setSameNumbers] = useState(false);
  const [model, setModel] = useState<ModelName | "">("");
  const link = api.useMutation("put", "/api/v1/analyses/{analysis_id}/linking");
  const numberedMatches = matches.filter((match) => match.numbered);
  const pairs: Pairs = editedPairs ?? new Map(listItemNames(result).map((name) => [name, ""]));
  if (!editedPairs) {
    for (const match of matches)
      if (sameNumbers || !match.numbered) pairs.set(match.name, match.earlier_name);
  }
  const completePairs = [...pairs].filter(([, earlierName]) => earlierName.trim());
  // The server also rejects this case, but with a message for API clients.
  const needsConfirmation =
    !editedPairs && !sameNumbers && numberedMatches.length > 0 && completePairs.length < MIN_PAIR_COUNT;
  function confirmNumbers(isConfirmed: boolean) {
    setSameNumbers(isConfirmed);
    if (!editedPairs) return;
    const nextPairs = new Map(editedPairs);
    for (const { name, earlier_name } of numberedMatches) {
      if (nextPairs.get(name) === (isConfirmed ? "" : earlier_name))
        nextPairs.set(name, isConfirmed ? earlier_name : "");
    }
    setEditedPairs(nextPairs);
  }
  function submitLink() {
    const shared = editedPairs && Object.fromEntries(completePairs);
    link.mutate({
      params: { path: { analysis_id: id } },
      body: { earlier_id: earlierId, model: model || null, shared, same_numbers: sameNumbers },
    });
  }
  return (
    <>
      {numberedMatches[0] && (
        <div className="stack tight">
          <p className="prose">
            The exams have {formatCount(numberedMatches.length, "question number")} in common, such as “
            {truncateText(numberedMatches[0].name, 30)}”. Two different exams would too, so Ogive pairs these
            only if you say so.
          </p>
          <Checkbox
            label="The same numbers are the same questions"
            checked={sameNumbers}
            onChange={(event) => confirmNumbers(event.target.checked)}
          />
        </div>
      )}
      <p role="status" className="prose">
        {editedPairs || numberedMatches.length > 0
          ? `${formatCount(completePairs.length, "question is", "questions are")} paired.`
          : `${formatCount(completePairs.length, "question has", "questions have")} the same name in both exams.`}
        {needsConfirmation && " Tick the box, or pair the questions yourself."}
      </p>
      <details open={matches.length === 0 || undefined}>
        <summary>Pair the questions yourself</summary>
        <PairingTable pairs={pairs} earlier={listItemNames(earlier)} onChange={setEditedPairs} />
      </details>
      <details>
        <summary>Choose the model</summary>
        <Select
          label="The earlier exam’s model"
          value={model}
          onChange={(event) => setModel(event.target.value as ModelName | "")}
        >
          <option value="">Let Ogive choose</option>
          {earlier.fits.map((fit) => (
            <option key={fit.model} value={fit.model}>
              {getModelLabel(fit.model)}
            </option>
          ))}
        </Select>
      </details>
      <ErrorNotice error={link.error} title="The exams were not linked" />
      <div>
        <Button
          variant="primary"
          icon="link"
          busy={link.isPending}
          disabled={needsConfirmation}
          onClick={submitLink}
        >
          Link the exams
        </Button>
      </div>
    </>
  );
}

function LinkOptionsLoader(props: Omit<LinkOptionsProps, "matches">) {
  const matches = api.useQuery("get", "/api/v1/analyses/{analysis_id}/linking/matches/{earlier_id}", {
    params: { path: { analysis_id: useOwnedAnalysis().id, earlier_id: props.earlierId } },
  });
  return <Await query={matches}>{(data) => <LinkOptions {...props} matches={data} />}</Await>;
}

function EarlierAnalysisSelect({ analyses }: { analyses: Schemas["AnalysisSummary"][] }) {
  const [earlierId, setEarlierId] = useState("");
  const earlier = useAnalysis(earlierId || null);
  const analysesByDataset = [...Map.groupBy(analyses, ({ dataset_id }) => dataset_id).values()];
  const [newest, older] = [
    analysesByDataset.flatMap((group) => group.slice(0, 1)),
    analysesByDataset.flatMap((group) => group.slice(1)),
  ];
  const renderOption = ({ id, dataset_name, created_at }: Schemas["AnalysisSummary"]) => (
    <option key={id} value={id}>
      {dataset_name} ({formatDateTime(created_at)})
    </option>
  );
  return (
    <Card>
      <Select label="Earlier exam" value={earlierId} onChange={(event) => setEarlierId(event.target.value)}>
        <option value="">Choose one…</option>
        {newest.map(renderOption)}
        {older.length > 0 && (
          <optgroup label="Older analyses of these exams">{older.map(renderOption)}</optgroup>
        )}
      </Select>
      {earlierId && (
        <Await query={earlier}>
          {({ result }) =>
            result && <LinkOptionsLoader key={earlierId} earlierId={earlierId} earlier={result} />
          }
        </Await>
      )}
    </Card>
  );
}

export function LinkForm() {
  const { dataset_id } = useOwnedAnalysis().analysis;
  const analyses = api.useQuery("get", "/api/v1/analyses", {
    params: { query: { limit: BOUNDS.list_analyses.limit.max } },
  });
  return (
    <Section
      title="Compare with an earlier exam"
      lead={
        <>
          If this exam repeats some questions of an earlier one, <Term id="linking">linking</Term> shows
          whether this class is stronger or the exam easier, and what each score is worth on the other.
        </>
      }
    >
      <Await query={analyses}>
        {({ items }) => {
          const others = items.filter((other) => other.status === "done" && other.dataset_id !== dataset_id);
          return others.length > 0 ? (
            <EarlierAnalysisSelect analyses={others} />
          ) : (
            <EmptyState title="There is no other exam yet">
              <Link to="/">Upload and analyse the earlier exam</Link>, then come back here.
            </EmptyState>
          );
        }}
      </Await>
    </Section>
  );
}
