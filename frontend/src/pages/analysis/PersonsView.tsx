import { Link } from "react-router";
import { client, getResponseBody } from "@/api/client";
import { ConvergenceWarning } from "@/results/ConvergenceWarning";
import { DownloadButton, Icon, Section } from "@/ui";
import { useOwnedAnalysis } from "./context";
import { createDownloadRequests } from "./downloads";
import { ModelSelect, useSelectedFit } from "./ModelSelect";
import { PersonList } from "./PersonList";

export function PersonsView() {
  const { id, base, result, isPreliminary } = useOwnedAnalysis();
  const fit = useSelectedFit(result.scoring_model);
  const model = fit?.model;
  return (
    <Section
      title="The students"
      actions={
        <>
          {(fit || isPreliminary) && (
            <Link className="button" to={`${base}/students/new`}>
              <Icon name="plus" />
              Score new students
            </Link>
          )}
          <DownloadButton
            disabled={isPreliminary}
            request={() => createDownloadRequests(id).students("xlsx", model)}
          >
            Spreadsheet
          </DownloadButton>
        </>
      }
    >
      <ConvergenceWarning fit={fit} />
      <PersonList
        hasPersonFit={!isPreliminary}
        queryKey={[id, model, isPreliminary]}
        fetchPage={(query, signal) =>
          getResponseBody(
            client.GET(
              `/api/v1/analyses/{analysis_id}/${isPreliminary ? "preliminary/students" : "students"}`,
              {
                params: { path: { analysis_id: id }, query: { ...query, model } },
                signal,
              },
            ),
          )
        }
      >
        <ModelSelect fit={fit} />
      </PersonList>
    </Section>
  );
}
