import { Link, useParams } from "react-router";
import { useDataset } from "@/api/queries";
import { formatCount } from "@/lib/format";
import { parseIndex, useUrlState } from "@/lib/useUrlState";
import { DatasetActions } from "@/pages/home/DatasetActions";
import { StartAnalysisForm } from "@/pages/options/StartAnalysisForm";
import { AwaitPage } from "@/shell/ErrorPages";
import { Page, Select } from "@/ui";
import { CellTable } from "./CellTable";
import { ClassFiles } from "./ClassFiles";
import { CodeSection } from "./CodeSection";
import { DatasetAnalyses } from "./DatasetAnalyses";
import { type Dataset, selectFile, useReadingEditor } from "./editor";
import { FileSettings } from "./FileSettings";
import { ItemEditTable } from "./ItemEditTable";
import { type ItemEdits, useItemEdits } from "./itemEdits";
import { Assumptions, OpenPrompts, Warnings } from "./Notes";
import { StatusBar } from "./StatusBar";
import "./reading.css";

export function DatasetPage() {
  const query = useDataset(useParams().datasetId as string);
  return (
    <AwaitPage query={query}>{(dataset) => <DatasetView key={dataset.id} dataset={dataset} />}</AwaitPage>
  );
}

function getDisabledReason({ questions }: Dataset, edits: ItemEdits) {
  if (questions.length > 0) return "First answer what Ogive asks about this file.";
  if (edits.pendingCount > 0) return "First apply or discard your changes to the questions.";
}

function DatasetView({ dataset }: { dataset: Dataset }) {
  const editor = useReadingEditor(dataset);
  const edits = useItemEdits(editor);
  const { preview } = editor;
  const [query, updateUrl] = useUrlState();
  const fileIndex = Math.min(parseIndex(query.get("file")), preview.files.length - 1);
  const fileEditor = selectFile(editor, fileIndex);
  const isJoined = preview.files.length > 0;
  const itemTable = <ItemEditTable editor={editor} edits={edits} />;
  if (preview.questions.some(({ code }) => code === "join")) {
    return (
      <Page
        title="One exam or several?"
        back={{ to: "/", label: "All exams" }}
        actions={<DatasetActions dataset={dataset} />}
      >
        <div className="reading stack loose" aria-busy={editor.busy}>
          <OpenPrompts editor={editor} />
          <ClassFiles editor={editor} />
        </div>
        <StatusBar editor={editor} edits={edits} />
      </Page>
    );
  }
  return (
    <Page
      title={dataset.name}
      back={{ to: "/", label: "All exams" }}
      lead={
        <span role="status">
          Found {formatCount(preview.persons, "student")} and {formatCount(preview.items, "question")} in{" "}
          {dataset.file_name}.
        </span>
      }
      actions={
        <>
          {preview.questions.length === 0 && (
            <Link className="button quiet" to={`/datasets/${dataset.id}/neural`}>
              Neural estimate
            </Link>
          )}
          <DatasetActions dataset={dataset} />
        </>
      }
    >
      <div className="reading stack loose" aria-busy={editor.busy}>
        <div className="stack">
          <OpenPrompts editor={editor} />
          <Warnings editor={editor} />
          <fieldset disabled={editor.busy}>
            <StartAnalysisForm dataset={dataset} disabledReason={getDisabledReason(dataset, edits)} />
          </fieldset>
        </div>
        <DatasetAnalyses datasetId={dataset.id} />
        <Assumptions editor={editor} />
        <ClassFiles editor={editor} />
        {isJoined && (
          <>
            {itemTable}
            <div className="row">
              <Select
                inline
                label="Show the file"
                value={fileIndex}
                onChange={(event) => updateUrl({ file: event.target.value })}
              >
                {preview.files.map(({ name, label }, index) => (
                  <option key={label} value={index}>
                    {name}
                  </option>
                ))}
              </Select>
            </div>
            <Assumptions editor={fileEditor} title="What Ogive assumed about this file" />
          </>
        )}
        <CellTable key={fileIndex} editor={fileEditor} />
        {!isJoined && itemTable}
        <CodeSection editor={fileEditor} />
        <FileSettings editor={fileEditor} />
      </div>
      <StatusBar editor={editor} edits={edits} />
    </Page>
  );
}
