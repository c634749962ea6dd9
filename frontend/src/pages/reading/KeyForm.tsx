import { type FormEvent, type ReactNode, useState } from "react";
import { formatCount } from "@/lib/format";
import { Button, Checkbox, Input } from "@/ui";
import { useDraft } from "./drafts";
import type { Change, Preview, ReadingEditor } from "./editor";

/** One key of the exam. Its `version` is "" where a file has only one. */
type KeyField = { label: string; version: string; fileIndex?: number };

const SINGLE_FIELD: KeyField = { label: "Type or paste the key", version: "" };

function listKeyFields({ files, versions }: Preview, isByClass: boolean): KeyField[] {
  if (files.length > 0 && isByClass) {
    return files.flatMap(({ label, preview }, fileIndex) =>
      (preview.versions.length > 0 ? preview.versions : [""]).map((version) => ({
        label: `Key of ${label}${version && `, version ${version}`}`,
        version,
        fileIndex,
      })),
    );
  }
  const labels = files[0]?.preview.versions ?? versions;
  return labels.length > 0
    ? labels.map((version) => ({ label: `Key of version ${version}`, version }))
    : [SINGLE_FIELD];
}

/** Replaces whole keys: one for each version or class that has its own. The server parses the text. */
export function KeyForm({ editor, children }: { editor: ReadingEditor; children?: ReactNode }) {
  const { preview, reading } = editor;
  const [texts, setTexts] = useDraft<string>(editor.datasetId, `key/${editor.fileIndex ?? ""}`);
  const [isByClass, setIsByClass] = useState(() => {
    const classFields = listKeyFields(preview, true);
    return classFields.some(({ label }) => texts.has(label)) || preview.versions.length > 0;
  });
  const fields = listKeyFields(preview, isByClass);
  const filledFields = fields.filter(({ label }) => texts.get(label)?.trim());
  const items = preview.item_details;
  const answerCount = items.filter((item) => item.needs_key).length || items.length;

  function submitKeys(event: FormEvent) {
    event.preventDefault();
    const collectTexts = (fileIndex?: number) =>
      Object.fromEntries(
        filledFields
          .filter((field) => field.fileIndex === fileIndex)
          .map(({ label, version }) => [version, texts.get(label) ?? ""]),
      );
    const change: Change = {
      pasted_keys: collectTexts(),
      files: reading.files?.map((file, index) => ({ ...file, pasted_keys: collectTexts(index) })) ?? null,
    };
    editor.change(change, () => setTexts(new Map()));
  }

  return (
    <form className="key-form stack tight" onSubmit={submitKeys}>
      {preview.files.length > 0 && (
        <Checkbox
          label="Each class has a key of its own"
          checked={isByClass}
          onChange={(event) => setIsByClass(event.target.checked)}
        />
      )}
      {fields.map(({ label }, index) => (
        <Input
          key={label}
          label={label}
          hint={
            index === fields.length - 1 &&
            `${formatCount(answerCount, "answer")} in order, such as DCAB or 1. D, 2. C. With commas between them, BD asks for both options and B|D accepts either.`
          }
          value={texts.get(label) ?? ""}
          onChange={(event) => setTexts(new Map(texts).set(label, event.target.value))}
          autoComplete="off"
          spellCheck={false}
        />
      ))}
      <div className="row">
        <Button type="submit" variant="primary" small disabled={filledFields.length === 0}>
          {filledFields.length > 1 ? "Use these keys" : "Use this key"}
        </Button>
        <label className="button small">
          {preview.files.length > 0 ? "Choose a key file for all classes" : "Choose a key file"}
          <input
            className="visually-hidden"
            type="file"
            onChange={(event) => {
              const [file] = event.target.files ?? [];
              if (file) editor.uploadKey(file, editor.fileIndex);
              event.target.value = "";
            }}
          />
        </label>
        {children}
        <a className="small" href="#questions">
          or set it question by question
        </a>
      </div>
    </form>
  );
}
