import { useMutation } from "@tanstack/react-query";
import { buildMultipartBody, client, queryClient, type Schemas } from "@/api/client";

export type Dataset = Schemas["Dataset"];
export type Reading = Dataset["reading"];
export type Preview = Dataset["preview"];
export type Change = Partial<Reading>;

/** Resets of the fields that are specific to one table and its items, so that the server infers them again. */
export const TABLE_RESET: Change = { adapter: null, header_rows: null, rows: null, columns: null };
export const ITEM_RESET: Change = { key: {}, version_keys: {}, maxima: {}, marked_out_of: {}, dropped: [] };

export type ReadingEditor = {
  datasetId: string;
  /** Set if the editor is that of one of several files. */
  fileIndex?: number;
  reading: Reading;
  preview: Preview;
  busy: boolean;
  error: Error | null;
  dismissError: () => void;
  change: (change: Change, onSuccess?: () => void) => void;
  uploadKey: (key: Blob, fileIndex?: number) => void;
};

/** Each change stores a new reading, so earlier analyses keep theirs. */
export function useReadingEditor(dataset: Dataset): ReadingEditor {
  const path = { dataset_id: dataset.id };
  // The server refuses a change to a reading that another tab has since replaced.
  const query = { base_reading_id: dataset.reading_id };
  const mutation = useMutation({
    mutationFn: (sendRequest: () => Promise<unknown>) => sendRequest(),
    // Stays busy until the page shows the current reading, on which the next change builds.
    onSettled: () => queryClient.invalidateQueries(undefined, { cancelRefetch: false }),
  });
  function submit(sendRequest: () => Promise<unknown>, onSuccess?: () => void) {
    // A promise, since a callback of `mutate` is skipped once the page has been left.
    if (!mutation.isPending) mutation.mutateAsync(sendRequest).then(onSuccess, () => {});
  }
  return {
    datasetId: dataset.id,
    reading: dataset.reading,
    preview: dataset.preview,
    busy: mutation.isPending,
    error: mutation.error,
    dismissError: mutation.reset,
    change: (change, onSuccess) =>
      submit(
        () =>
          client.POST("/api/v1/datasets/{dataset_id}/readings", {
            params: { path, query },
            body: { ...dataset.reading, ...change },
          }),
        onSuccess,
      ),
    uploadKey: (key, file_index) =>
      submit(() =>
        client.POST("/api/v1/datasets/{dataset_id}/key", {
          params: { path, query: { ...query, file_index } },
          ...buildMultipartBody({ key }),
        }),
      ),
  };
}

/** Return the editor of one file of a joined exam, or `editor` itself if there is only one file. */
export function selectFile(editor: ReadingEditor, fileIndex: number | null): ReadingEditor {
  const { files } = editor.reading;
  const [reading, file] = [files?.[fileIndex ?? -1], editor.preview.files[fileIndex ?? -1]];
  if (fileIndex === null || !files || !reading || !file) return editor;
  return {
    ...editor,
    fileIndex,
    reading,
    preview: file.preview,
    // All classes have the same rule for blanks.
    change: ({ blanks = editor.reading.blanks, ...change }, onSuccess) =>
      editor.change({ blanks, files: files.with(fileIndex, { ...reading, ...change }) }, onSuccess),
  };
}

export function omitKey<Value>(entries: Record<string, Value>, name: string) {
  return Object.fromEntries(Object.entries(entries).filter(([key]) => key !== name));
}
