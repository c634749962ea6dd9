import { useState } from "react";
import { saveFile } from "@/lib/save";
import { Button, type ButtonProps } from "./Button";
import { Dialog } from "./Dialog";
import { ErrorNotice } from "./Notice";

type DownloadProps = ButtonProps & {
  /** A call of the API's client with `parseAs: "blob"`. */
  request: () => Promise<{ data?: Blob; response: Response }>;
};

/** Unlike a link, it shows a busy state during a slow download, and the error if it fails. */
export function DownloadButton({ request, ...button }: DownloadProps) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>(null);
  async function downloadFile() {
    const { data, response } = await request();
    const name = response.headers.get("Content-Disposition")?.split("''")[1];
    saveFile(decodeURIComponent(name ?? "download"), data as Blob);
  }
  return (
    <>
      <Button
        icon="download"
        {...button}
        busy={busy}
        onClick={() => {
          setBusy(true);
          downloadFile()
            .catch(setError)
            .finally(() => setBusy(false));
        }}
      />
      {error !== null && (
        <Dialog title="The file could not be made" onClose={() => setError(null)}>
          <ErrorNotice error={error} />
          <div>
            <Button onClick={() => setError(null)}>Close</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
