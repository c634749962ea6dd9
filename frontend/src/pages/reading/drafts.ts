/** Unsaved edits in local storage, by user and dataset. They last until the user signs out. */

import { useState } from "react";
import { client, type Schemas } from "@/api/client";
import { useAccess } from "@/pages/account/access";

const PREFIX = "ogive-draft/";

const getUserPrefix = (access?: Schemas["Access"]) => `${PREFIX}${access?.user?.id ?? ""}/`;

/** Storage may be disabled or full. Drafts then last only as long as the page. */
function withStorage<Value>(action: (storage: Storage) => Value) {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

function removeDrafts(isSelected: (key: string) => boolean) {
  withStorage((storage) => {
    for (const key of Object.keys(storage)) {
      if (key.startsWith(PREFIX) && isSelected(key)) storage.removeItem(key);
    }
  });
}

export const removeDatasetDrafts = (datasetId: string) =>
  removeDrafts((key) => key.includes(`/${datasetId}/`));

// After a session expires, its drafts wait for the same user. Any other user's sign-in removes them.
client.use({
  async onResponse({ request, response, schemaPath }) {
    if (schemaPath !== "/api/v1/session" || !response.ok) return;
    if (request.method === "DELETE") return removeDrafts(() => true);
    const access: Schemas["Access"] = await response.clone().json();
    if (access.user) removeDrafts((key) => !key.startsWith(getUserPrefix(access)));
  },
});

/** Like `useState` for a map, which is restored when the dataset's page is opened again. */
export function useDraft<Value>(datasetId: string, name: string) {
  const key = `${getUserPrefix(useAccess().data)}${datasetId}/${name}`;
  const [draft, setDraft] = useState(
    () =>
      withStorage((storage) => new Map<string, Value>(JSON.parse(storage.getItem(key) ?? "[]"))) ??
      new Map<string, Value>(),
  );
  function saveDraft(entries: Map<string, Value>) {
    setDraft(entries);
    withStorage((storage) =>
      entries.size > 0 ? storage.setItem(key, JSON.stringify([...entries])) : storage.removeItem(key),
    );
  }
  return [draft, saveDraft] as const;
}
