import { useMutation } from "@tanstack/react-query";
import { useEffect } from "react";
import { useNavigate } from "react-router";
import { buildMultipartBody, client, getResponseBody, type Schemas } from "@/api/client";
import { createTextFile } from "@/api/coalescing";
import { BOUNDS } from "@/api/schema.gen";
import { formatDateTime, truncateText } from "@/lib/format";
import { DialogButton, ErrorNotice, FileDrop, Input, readText, TextArea } from "@/ui";

type Upload = { files: [File, ...File[]]; isPasted?: boolean; name?: string };

const MAX_SUGGESTED_NAME_LENGTH = 60;

const createPastedUpload = (cells: string, name?: string): Upload => ({
  files: [createTextFile(cells, "Pasted cells.txt")],
  isPasted: true,
  name: name || undefined,
});

/** Return the title above the cells, or else the first question's text, or else the time. */
function suggestName({ preview, created_at }: Schemas["Dataset"]) {
  const [firstRow] = preview.rows;
  const titleCells = firstRow?.role === "ignored" ? firstRow.cells.filter(Boolean) : [];
  const title = titleCells.length === 1 ? titleCells[0] : undefined;
  const sentence = preview.item_details.find(({ name }) => name.split(" ").length > 3)?.name;
  const name = title ?? sentence ?? `Pasted on ${formatDateTime(created_at)}`;
  return truncateText(name.replace(/\s+/g, " "), MAX_SUGGESTED_NAME_LENGTH);
}

export function DatasetUpload() {
  const navigate = useNavigate();
  async function uploadFiles({ files: [file, ...files], isPasted, name }: Upload) {
    const dataset = await getResponseBody(
      client.POST("/api/v1/datasets", buildMultipartBody({ file, files, name })),
    );
    if (isPasted && !name) {
      const request = { params: { path: { dataset_id: dataset.id } }, body: { name: suggestName(dataset) } };
      // The exam is stored by now, and keeps its default name if this one is refused.
      await client.PATCH("/api/v1/datasets/{dataset_id}", request).catch(() => {});
    }
    await navigate(`/datasets/${dataset.id}`);
  }
  const { mutate, isPending, error, variables } = useMutation({ mutationFn: uploadFiles });

  useEffect(() => {
    function handlePaste(event: ClipboardEvent) {
      const cells = event.clipboardData?.getData("text/plain").replace(/[\r\n]+$/, "") ?? "";
      const isTyping = event.target instanceof HTMLInputElement && event.target.type === "search";
      if (cells.includes("\n") && !isPending && !isTyping && !document.querySelector("dialog"))
        mutate(createPastedUpload(cells));
    }
    document.addEventListener("paste", handlePaste);
    return () => document.removeEventListener("paste", handlePaste);
  }, [mutate, isPending]);

  return (
    <div className="stack">
      <FileDrop
        multiple
        capturesPageDrops
        label="Drop the students’ answers here"
        hint="Just as your quiz tool or gradebook exported them: CSV, Excel, ODS or text, and also SPSS, Stata, R or Parquet. Drop several together if the key or another class has its own file."
        busy={isPending && "Reading the file…"}
        onFiles={(files) => mutate({ files })}
      />
      <ErrorNotice
        error={error}
        title={`${variables?.files.length === 1 ? variables.files[0].name : "These files"} could not be read`}
      />
      <div className="row spread">
        <span className="small muted">
          Google Forms, Moodle, Canvas, ZipGrade, Gradescope, Blackboard and more
        </span>
        <DialogButton
          button={{ small: true, children: "Paste cells instead" }}
          title="Paste from a spreadsheet"
          confirmLabel="Read the cells"
          onConfirm={(fields) =>
            uploadFiles(createPastedUpload(`${fields.get("cells")}`, readText(fields, "name")))
          }
        >
          <TextArea name="cells" label="Cells, with their headings" rows={8} wrap="off" required />
          <Input
            name="name"
            label="Name of the exam (optional)"
            maxLength={BOUNDS.DatasetChange.name.maxLength}
          />
        </DialogButton>
      </div>
    </div>
  );
}
