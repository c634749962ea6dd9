import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { client } from "@/api/client";
import { BOUNDS } from "@/api/schema.gen";
import { formatCount } from "@/lib/format";
import { Button, DialogButton, ErrorNotice, Input, readText, Section, Term } from "@/ui";
import { removeDatasetDrafts } from "./drafts";
import type { Change, ReadingEditor } from "./editor";

type Props = { editor: ReadingEditor };

/** Replaces the joined exam with one exam for each file, and opens the list of exams. */
export function SplitButton({ editor: { datasetId } }: Props) {
  const navigate = useNavigate();
  const split = useMutation({
    async mutationFn() {
      await client.POST("/api/v1/datasets/{dataset_id}/split", {
        params: { path: { dataset_id: datasetId } },
      });
      removeDatasetDrafts(datasetId);
      await navigate("/", { replace: true });
    },
  });
  return (
    <>
      <Button small busy={split.isPending} onClick={() => split.mutate()}>
        Separate exams
      </Button>
      <ErrorNotice error={split.error} />
    </>
  );
}

/** A class's corrections are stored under its label, or under "label, version", and move with it. */
function buildRenameChange({ reading, preview }: ReadingEditor, fileIndex: number, label: string): Change {
  const file = preview.files[fileIndex];
  const suffixes = ["", ...(file?.preview.versions ?? []).map((version) => `, ${version}`)];
  const renamed = new Map(suffixes.map((suffix) => [`${file?.label}${suffix}`, `${label}${suffix}`]));
  return {
    files: reading.files?.map((each, index) => (index === fileIndex ? { ...each, label } : each)),
    version_keys: Object.fromEntries(
      Object.entries(reading.version_keys).map(([name, key]) => [renamed.get(name) ?? name, key]),
    ),
  };
}

/** The files of a joined exam. Renders nothing for a single file. */
export function ClassFiles({ editor }: Props) {
  const { files } = editor.preview;
  if (files.length === 0) return null;
  return (
    <Section
      title={editor.reading.joined ? "Classes" : "Files"}
      lead={
        editor.reading.joined && (
          <>
            Analysed together as <Term id="joined-classes">joined classes</Term>.
          </>
        )
      }
    >
      <ul className="card list">
        {files.map(({ name, label, preview }, index) => (
          <li key={label} className="row spread">
            <div>
              <strong>{label}</strong>
              <p className="small muted">
                {formatCount(preview.persons, "student")} · {formatCount(preview.items, "question")} · {name}
              </p>
            </div>
            {editor.reading.joined && (
              <DialogButton
                button={{
                  variant: "quiet",
                  small: true,
                  icon: "edit",
                  title: "Rename",
                  "aria-label": `Rename ${label}`,
                }}
                title="Rename this class"
                confirmLabel="Rename"
                onConfirm={async (fields) =>
                  editor.change(buildRenameChange(editor, index, readText(fields, "label")))
                }
              >
                <Input label="Name" name="label" defaultValue={label} required {...BOUNDS.Reading.label} />
              </DialogButton>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
