import { useNavigate, useParams } from "react-router";
import { api, client, getResponseBody, IMMUTABLE } from "@/api/client";
import { formatCount, formatDateTime } from "@/lib/format";
import { removeCommandLineHints } from "@/lib/messages";
import { findFit } from "@/lib/models";
import { ConvergenceWarning } from "@/results/ConvergenceWarning";
import { Await, DeleteButton, DownloadButton, Notice, Section } from "@/ui";
import { useOwnedAnalysis } from "../context";
import { PersonList } from "../PersonList";

const SCORING_PATH = "/api/v1/scorings/{scoring_id}";

export function ScoredFile() {
  const { base, result } = useOwnedAnalysis();
  const path = { scoring_id: useParams().scoringId as string };
  const navigate = useNavigate();
  async function deleteScoring() {
    await client.DELETE(SCORING_PATH, { params: { path } });
    await navigate(`${base}/students/new`);
  }
  const actions = (
    <>
      {(["xlsx", "csv"] as const).map((format) => (
        <DownloadButton
          key={format}
          request={() =>
            client.GET(`${SCORING_PATH}/download`, { params: { path, query: { format } }, parseAs: "blob" })
          }
        >
          {format === "csv" ? "CSV" : "Excel"}
        </DownloadButton>
      ))}
      <DeleteButton title="Delete these scores?" onConfirm={deleteScoring}>
        <p>The exam and its own students stay as they are.</p>
      </DeleteButton>
    </>
  );
  return (
    <Await query={api.useQuery("get", SCORING_PATH, { params: { path } }, IMMUTABLE)}>
      {({ file_name, persons, created_at, model, assumptions }) => (
        <Section
          title={`New students in ${file_name}`}
          lead={`${formatCount(persons, "student")}, scored on ${formatDateTime(created_at)}. Abilities and percentiles place them among this exam’s own students.`}
          actions={actions}
        >
          <ConvergenceWarning fit={findFit(result, model)} />
          {assumptions.map(
            ({ warning, message }) =>
              warning && (
                <Notice key={message} tone="warning">
                  {removeCommandLineHints(message)}
                </Notice>
              ),
          )}
          <PersonList
            queryKey={[path.scoring_id]}
            fetchPage={(query, signal) =>
              getResponseBody(client.GET(`${SCORING_PATH}/students`, { params: { path, query }, signal }))
            }
          />
          {assumptions.length > 0 && (
            <details>
              <summary>How the file was read</summary>
              <ul className="prose">
                {assumptions.map(({ message }) => (
                  <li key={message}>{removeCommandLineHints(message)}</li>
                ))}
              </ul>
            </details>
          )}
        </Section>
      )}
    </Await>
  );
}
