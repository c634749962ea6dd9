import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { Button, Dialog } from "@/ui";
import { TermDialogContext } from "@/ui/Term";
import { Definition } from "./EntryList";
import { getEntry, type TermId } from "./terms";

/** Opens the definitions of descendant terms in a dialog, which preserves scroll position and form state. */
export function TermDialogProvider({ children }: { children: ReactNode }) {
  const [id, setId] = useState<TermId>();
  const closeDialog = () => setId(undefined);
  return (
    <TermDialogContext value={setId}>
      {children}
      {id && (
        <Dialog title={getEntry(id).name} onClose={closeDialog} closedby="any">
          <Definition entry={getEntry(id)} />
          <div className="row spread">
            <Button onClick={closeDialog}>Close</Button>
            <Link className="small" to={`/glossary#${id}`} onClick={closeDialog}>
              See the whole glossary
            </Link>
          </div>
        </Dialog>
      )}
    </TermDialogContext>
  );
}
