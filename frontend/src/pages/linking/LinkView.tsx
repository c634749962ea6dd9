import { api, client, getResponseBody, type Schemas } from "@/api/client";
import { useUrlChoice } from "@/lib/useUrlState";
import { LinkSummary, ScoreTables, SharedItems } from "@/results/Linking";
import { Await, DialogButton, DownloadButton, Loading, Section, SegmentedControl } from "@/ui";
import { useOwnedAnalysis } from "../analysis/context";
import { PersonList } from "../analysis/PersonList";
import { LinkForm } from "./LinkForm";
import { LinkNotice } from "./LinkNotice";

const LINKING_PATH = "/api/v1/analyses/{analysis_id}/linking";
const POLL_INTERVAL_MS = 500;
const PARTS = { scores: "Scores", shared: "Shared questions", students: "Students" };

function LinkResult({ linking }: { linking: Schemas["StoredLinking"] }) {
  const path = { analysis_id: useOwnedAnalysis().id };
  const part = useUrlChoice("part", PARTS);
  const renderDownloadButton = (table: "scores" | "students") => (
    <DownloadButton
      request={() =>
        client.GET(`${LINKING_PATH}/downloads/${table}`, {
          params: { path, query: { format: "xlsx" } },
          parseAs: "blob",
        })
      }
    >
      Spreadsheet
    </DownloadButton>
  );
  const removeButton = (
    <DialogButton
      button={{ icon: "close", children: "Remove the link" }}
      title="Remove the link?"
      confirmLabel="Remove"
      onConfirm={() => client.DELETE(LINKING_PATH, { params: { path } })}
    >
      <p>Both analyses stay as they are, and you can link this one again.</p>
    </DialogButton>
  );
  return (
    <div className="stack loose">
      <LinkSummary linking={linking} actions={removeButton} />
      <div>
        <SegmentedControl label="Part of the link" {...part} />
      </div>
      {part.value === "scores" && <ScoreTables linking={linking} actions={renderDownloadButton("scores")} />}
      {part.value === "shared" && <SharedItems linking={linking} />}
      {part.value === "students" && (
        <Section title="The students on the common scale" actions={renderDownloadButton("students")}>
          <PersonList
            queryKey={[LINKING_PATH, path, linking.created_at]}
            fetchPage={(query, signal) =>
              getResponseBody(client.GET(`${LINKING_PATH}/students`, { params: { path, query }, signal }))
            }
          />
        </Section>
      )}
    </div>
  );
}

function StoredLink() {
  const linking = api.useQuery("get", LINKING_PATH, {
    params: { path: { analysis_id: useOwnedAnalysis().id } },
  });
  return <Await query={linking}>{(data) => <LinkResult linking={data} />}</Await>;
}

export function LinkView() {
  const status = api.useQuery(
    "get",
    `${LINKING_PATH}/status`,
    { params: { path: { analysis_id: useOwnedAnalysis().id } } },
    { refetchInterval: ({ state }) => state.data?.status === "pending" && POLL_INTERVAL_MS },
  );
  return (
    <Await query={status}>
      {(link) =>
        link.status === "pending" ? (
          <Loading>Carrying over the link to “{link.earlier_name}”…</Loading>
        ) : (
          <div className="stack loose">
            <LinkNotice link={link} />
            {link.status === "linked" ? <StoredLink /> : <LinkForm />}
          </div>
        )
      }
    </Await>
  );
}
