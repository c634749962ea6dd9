import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { api, buildMultipartBody, client, getResponseBody, type Schemas } from "@/api/client";
import { formatDateTime } from "@/lib/format";
import { getModelLabel, type ModelName } from "@/lib/models";
import { useOffset, useUrlChoice } from "@/lib/useUrlState";
import { ConvergenceWarning } from "@/results/ConvergenceWarning";
import {
  Button,
  buildNumberColumn,
  ErrorNotice,
  FileDrop,
  Notice,
  Pager,
  Section,
  SegmentedControl,
  Table,
} from "@/ui";
import { useOwnedAnalysis } from "../context";
import { ModelSelect, NoFitNotice, useSelectedFit } from "../ModelSelect";
import { SinglePersonForm } from "./SinglePersonForm";

const SCORINGS_PATH = "/api/v1/analyses/{analysis_id}/scorings";

type Files = [File, ...File[]];
type Upload = { files: Files; ignoreKeyFile?: boolean };

function ScoringUpload({ model }: { model: ModelName }) {
  const { id, base } = useOwnedAnalysis();
  const navigate = useNavigate();
  const score = useMutation({
    mutationFn: async ({ files: [file, ...files], ignoreKeyFile = false }: Upload) =>
      getResponseBody(
        client.POST(SCORINGS_PATH, {
          params: { path: { analysis_id: id } },
          ...buildMultipartBody({ file, files, model, ignore_key_file: `${ignoreKeyFile}` }),
        }),
      ),
    onSuccess: (scoring) => navigate(`${base}/students/new/${scoring.id}`),
  });
  // A key file overrides the exam's key and would undo its corrections, so the user confirms it first.
  const [files, setFiles] = useState<Files>();
  function selectFiles(selected: Files) {
    setFiles(selected);
    if (selected.length > 1) score.reset();
    else score.mutate({ files: selected });
  }
  return (
    <>
      <FileDrop
        multiple
        capturesPageDrops
        label="Drop the new students’ answers here"
        hint="Questions are matched by name, in any order, and marked as the class’s were, with your corrections."
        busy={score.isPending && "Scoring…"}
        onFiles={selectFiles}
      />
      {files && files.length > 1 && !score.isPending && (
        <Notice title="Which key marks these students?">
          <div className="stack tight">
            <p>
              This exam’s key includes your corrections. Use the key file only if these students had another
              key.
            </p>
            <div className="row">
              <Button variant="primary" onClick={() => score.mutate({ files, ignoreKeyFile: true })}>
                Use this exam’s key
              </Button>
              <Button onClick={() => score.mutate({ files })}>Use the key file</Button>
            </div>
          </div>
        </Notice>
      )}
      <ErrorNotice
        error={score.error}
        title={`${files?.length === 1 ? files[0].name : "These files"} could not be scored`}
      />
    </>
  );
}

function ScoringList() {
  const { id, base } = useOwnedAnalysis();
  const [offset, setOffset] = useOffset();
  const page = api.useQuery("get", SCORINGS_PATH, {
    params: { path: { analysis_id: id }, query: { offset } },
  }).data;
  if (!page?.total) return null;
  return (
    <Section title="Files scored earlier">
      <Table<Schemas["Scoring"]>
        label="Table of the scored files"
        rows={page.items}
        columns={[
          { name: "File", cell: (row) => <Link to={`${base}/students/new/${row.id}`}>{row.file_name}</Link> },
          { name: "Scored", cell: (row) => formatDateTime(row.created_at) },
          { name: "Model", cell: (row) => getModelLabel(row.model) },
          buildNumberColumn("Students", (row) => row.persons, { digits: 0 }),
        ]}
      />
      <Pager {...page} onChange={setOffset} />
    </Section>
  );
}

export function ScoringView() {
  const fit = useSelectedFit(useOwnedAnalysis().result.scoring_model);
  const inputMode = useUrlChoice("how", { file: "From a file", one: "Type in one student" });
  return (
    <div className="stack loose">
      <Section
        title="Score new students"
        lead="For a latecomer or another class. They get abilities on this exam’s scale, and nobody else’s score changes."
      >
        {fit ? (
          <>
            <div className="row spread">
              <SegmentedControl label="How to enter the answers" {...inputMode} />
              <ModelSelect fit={fit} />
            </div>
            <ConvergenceWarning fit={fit} />
            {inputMode.value === "file" ? (
              <ScoringUpload model={fit.model} />
            ) : (
              <SinglePersonForm model={fit.model} />
            )}
          </>
        ) : (
          <NoFitNotice />
        )}
      </Section>
      <ScoringList />
    </div>
  );
}
