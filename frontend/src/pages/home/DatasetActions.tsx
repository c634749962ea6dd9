import { useNavigate } from "react-router";
import { client, type Schemas } from "@/api/client";
import { BOUNDS } from "@/api/schema.gen";
import { removeDatasetDrafts } from "@/pages/reading/drafts";
import { DeleteButton, DialogButton, Input, readText } from "@/ui";

const DATASET_PATH = "/api/v1/datasets/{dataset_id}";

type Props = { dataset: Pick<Schemas["DatasetSummary"], "id" | "name">; inList?: boolean };

export function DatasetActions({ dataset: { id, name }, inList }: Props) {
  const navigate = useNavigate();
  const params = { path: { dataset_id: id } };
  const getButtonProps = (label: string) =>
    inList
      ? ({ variant: "quiet", small: true, title: label, "aria-label": `${label} ${name}` } as const)
      : { children: label };
  async function deleteDataset() {
    await client.DELETE(DATASET_PATH, { params });
    removeDatasetDrafts(id);
    if (!inList) await navigate("/");
  }
  return (
    <>
      <DialogButton
        button={{ icon: "edit", ...getButtonProps("Rename") }}
        title="Rename this exam"
        confirmLabel="Rename"
        onConfirm={(fields) =>
          client.PATCH(DATASET_PATH, { params, body: { name: readText(fields, "name") } })
        }
      >
        <Input label="Name" name="name" defaultValue={name} required {...BOUNDS.DatasetChange.name} />
      </DialogButton>
      <DeleteButton
        button={{ children: null, ...getButtonProps("Delete") }}
        title="Delete this exam?"
        onConfirm={deleteDataset}
      >
        <p>
          This removes <strong>{name}</strong> from Ogive, with all its analyses, scores and shared links. The
          file on your computer stays as it is.
        </p>
      </DeleteButton>
    </>
  );
}
