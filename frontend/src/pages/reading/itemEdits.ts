import { useState } from "react";
import { useDraft } from "./drafts";
import { type Change, omitKey, type Reading, type ReadingEditor } from "./editor";

type Edit = { key?: string; versionKeys?: Record<string, string>; maximum?: string; used?: boolean };
type Key = Reading["key"];

/** Return `key` with the answers in `text` for the item `name`. An empty text restores the file's own. */
function replaceAnswers(key: Key | undefined, name: string, text: string): Key {
  const accepted = text.split("|").flatMap((answer) => answer.trim() || []);
  return accepted.length > 0 ? { ...key, [name]: accepted } : omitKey(key ?? {}, name);
}

function applyEdits({ reading, preview }: ReadingEditor, edits: [name: string, edit: Edit][]): Change {
  let { key, maxima, dropped } = reading;
  const versionKeys = new Map(Object.entries(reading.version_keys));
  for (const [name, change] of edits) {
    if (change.key !== undefined) key = replaceAnswers(key, name, change.key);
    if (change.versionKeys) {
      // An entry for all versions would outrank the edit, so each version gets a copy of it instead.
      const sharedText = Object.hasOwn(key, name) ? key[name]?.join("|") : undefined;
      key = omitKey(key, name);
      for (const version of preview.versions) {
        const text = change.versionKeys[version] ?? sharedText;
        if (text !== undefined)
          versionKeys.set(version, replaceAnswers(versionKeys.get(version), name, text));
      }
    }
    if (change.maximum !== undefined) {
      maxima = change.maximum ? { ...maxima, [name]: Number(change.maximum) } : omitKey(maxima, name);
    }
    if (change.used !== undefined) {
      dropped = [...dropped.filter((other) => other !== name), ...(change.used ? [] : [name])];
    }
  }
  return { key, version_keys: Object.fromEntries(versionKeys), maxima, dropped };
}

export type ItemEdits = ReturnType<typeof useItemEdits>;

/** Buffers item edits across other changes and visits, and applies them as one new reading. */
export function useItemEdits(editor: ReadingEditor) {
  const [edits, setEdits] = useDraft<Edit>(editor.datasetId, "items");
  const [applied, setApplied] = useState(false);
  const pending = editor.preview.item_details.flatMap(({ name }): [string, Edit][] => {
    const edit = edits.get(name);
    return edit ? [[name, edit]] : [];
  });
  const discardEdits = () => setEdits(new Map());
  return {
    pendingCount: pending.length,
    applied,
    discard: discardEdits,
    getEdit: (name: string) => edits.get(name),
    setEdit: (name: string, edit: Edit) =>
      setEdits(new Map(edits).set(name, { ...edits.get(name), ...edit })),
    apply: () =>
      editor.change(applyEdits(editor, pending), () => {
        discardEdits();
        setApplied(true);
      }),
  };
}
