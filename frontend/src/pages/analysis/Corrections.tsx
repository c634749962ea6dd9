import { client, getResponseBody, type Schemas } from "@/api/client";
import { useDataset } from "@/api/queries";
import type { Finding } from "@/lib/findings";
import { formatCount, formatPercent, truncateText } from "@/lib/format";
import { listAnswerOptions } from "@/lib/items";
import { useStartAnalysis } from "@/pages/options/useStartAnalysis";
import { Button, Checkbox, DialogButton, ErrorNotice, Input } from "@/ui";
import { formatKey } from "./comparison/settings";
import { useIsOutdated, useOwnedAnalysis } from "./context";

type Item = Schemas["ItemStatistics"];

const RESCORE_HINT = "Everyone is rescored in a new analysis. This one is kept as it is.";

function useRescore() {
  const { id, analysis } = useOwnedAnalysis();
  const params = { path: { analysis_id: id } };
  return useStartAnalysis(
    // The server refuses to correct an outdated analysis, which would undo the corrections made since.
    (correction: Schemas["Correction"]) =>
      getResponseBody(
        client.POST("/api/v1/analyses/{analysis_id}/rescore", {
          params,
          body: { ...correction, base_reading_id: analysis.reading_id },
        }),
      ),
    { from: id },
  );
}

/** Return each version's accepted answers to `item`. Empty if all students have the same key. */
function useVersionKeys(item: Item) {
  const examRules = useOwnedAnalysis().result.scoring_rules;
  const rules = examRules?.item_rules[examRules.rule_indices[examRules.item_names.indexOf(item.name)] ?? -1];
  return rules && rules.key.length === 0 ? Object.entries(rules.version_keys) : [];
}

const isSameAnswer = (first: string, second: string) => first.toLowerCase() === second.toLowerCase();

type AnswerChoice = { label: string; isAccepted: boolean; hint?: string };

const listItemChoices = (item: Item): AnswerChoice[] =>
  listAnswerOptions(item).map(({ label, kind, count, share }) => ({
    label,
    isAccepted: kind === "key",
    hint: `${formatCount(count, "student")}, ${formatPercent(share)}`,
  }));

function listVersionChoices(options: string[], accepted: string[]): AnswerChoice[] {
  const unlisted = accepted.filter((answer) => !options.some((option) => isSameAnswer(option, answer)));
  return [...options, ...unlisted].map((label) => ({
    label,
    isAccepted: accepted.some((answer) => isSameAnswer(label, answer)),
  }));
}

function AnswerFields({ legend, name, choices }: { legend: string; name: string; choices: AnswerChoice[] }) {
  return (
    <fieldset className="stack tight">
      <legend>{legend}</legend>
      <div className={choices.some(({ hint }) => hint) ? "stack tight" : "row"}>
        {choices.map(({ label, isAccepted, hint }) => (
          <Checkbox
            key={label}
            name={name}
            value={label}
            label={label}
            hint={hint}
            defaultChecked={isAccepted}
          />
        ))}
      </div>
      <Input name={name} label="An answer that is not listed" />
    </fieldset>
  );
}

function readAnswers(fields: FormData, name: string) {
  const accepted = fields.getAll(name).flatMap((answer) => `${answer}`.trim() || []);
  if (accepted.length === 0) throw new Error("Choose at least one answer that counts as right.");
  return accepted;
}

function ChangeKeyButton({ item }: { item: Item }) {
  const rescore = useRescore();
  const versionKeys = useVersionKeys(item);
  // A result has no options for an item whose key differs between versions.
  const preview = useDataset(useOwnedAnalysis().analysis.dataset_id).data?.preview;
  if (versionKeys.length === 0 && listAnswerOptions(item).length === 0) return null;
  const options = preview?.item_details.find(({ name }) => name === item.name)?.options ?? [];
  const legend = `Answers to ${item.name} that count as right`;
  async function submitKey(fields: FormData) {
    if (versionKeys.length === 0)
      return rescore.mutateAsync({ key: { [item.name]: readAnswers(fields, "accepted") } });
    const changed = versionKeys.flatMap(([version, before], index) => {
      const after = readAnswers(fields, `accepted-${index}`);
      const isSame =
        after.length === before.length &&
        after.every((answer) => before.some((each) => isSameAnswer(each, answer)));
      return isSame ? [] : [[version, { [item.name]: after }]];
    });
    return rescore.mutateAsync({ version_keys: Object.fromEntries(changed) });
  }
  return (
    <DialogButton
      button={{ small: true, icon: "edit", children: "Change the key" }}
      title="Change the key"
      confirmLabel="Rescore"
      onConfirm={submitKey}
    >
      {versionKeys.length === 0 && (
        <AnswerFields legend={legend} name="accepted" choices={listItemChoices(item)} />
      )}
      {versionKeys.map(([version, accepted], index) => (
        <AnswerFields
          key={version}
          legend={`${legend} in ${version}`}
          name={`accepted-${index}`}
          choices={listVersionChoices(options, accepted)}
        />
      ))}
      <p className="small muted">{RESCORE_HINT}</p>
    </DialogButton>
  );
}

function DropItemButton({ item }: { item: Item }) {
  const rescore = useRescore();
  return (
    <DialogButton
      button={{ small: true, icon: "close", children: "Leave it out" }}
      title="Leave this question out?"
      confirmLabel="Leave it out and rescore"
      onConfirm={() => rescore.mutateAsync({ dropped: [item.name] })}
    >
      <p>
        <strong>{item.name}</strong> will count for nobody. {RESCORE_HINT}
      </p>
    </DialogButton>
  );
}

/** Buttons that correct the item `name`, or the whole key if `name` is null. */
export function Corrections({ name, findings }: { name: string | null; findings: Finding[] }) {
  const item = useOwnedAnalysis().result.item_statistics.find((each) => each.name === name);
  const rescore = useRescore();
  const key = findings.map((finding) => finding.suggested_key).find((each) => Object.keys(each).length > 0);
  // Correcting an outdated analysis would undo the corrections made since.
  const outdated = useIsOutdated();
  if (outdated || (!key && !item)) return null;
  return (
    <>
      <div className="row">
        {key && (
          <Button
            small
            variant="primary"
            icon="check"
            busy={rescore.isPending}
            onClick={() => rescore.mutate({ key })}
          >
            {item
              ? `Rescore with ${formatKey(Object.values(key).map((answer) => truncateText(answer, 30)))} as the key`
              : "Rescore with the corrected key"}
          </Button>
        )}
        {item && <ChangeKeyButton item={item} />}
        {item && <DropItemButton item={item} />}
      </div>
      <ErrorNotice error={rescore.error} />
    </>
  );
}
