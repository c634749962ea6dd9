import { formatCount } from "@/lib/format";
import { START_FORM_ID } from "@/pages/options/StartAnalysisForm";
import { Button, ErrorNotice } from "@/ui";
import type { ReadingEditor } from "./editor";
import { ITEMS_FORM_ID } from "./ItemEditTable";
import type { ItemEdits } from "./itemEdits";

function renderStatus({ busy, error, dismissError, preview }: ReadingEditor, edits: ItemEdits) {
  if (busy) {
    return (
      <span className="row" role="status">
        <span className="spinner" />
        Reading the file again…
      </span>
    );
  }
  if (error) {
    return (
      <>
        <ErrorNotice error={error} title="Nothing was changed" />
        <Button small onClick={dismissError}>
          Close
        </Button>
      </>
    );
  }
  if (edits.pendingCount > 0) {
    return (
      <>
        <span role="status">{formatCount(edits.pendingCount, "question")} changed.</span>
        <Button type="submit" form={ITEMS_FORM_ID} variant="primary">
          Apply changes
        </Button>
        <Button onClick={edits.discard}>Discard</Button>
      </>
    );
  }
  if (edits.applied && preview.questions.length === 0) {
    return (
      <>
        <span role="status">Saved.</span>
        <Button type="submit" form={START_FORM_ID} variant="primary">
          Analyse with the changes
        </Button>
      </>
    );
  }
}

/** A fixed bar with the status of the latest edit and the next action. */
export function StatusBar({ editor, edits }: { editor: ReadingEditor; edits: ItemEdits }) {
  const content = renderStatus(editor, edits);
  return content && <div className="reading-status card row">{content}</div>;
}
