import { useNavigate, useParams } from "react-router";
import { api, client, POLL_UNTIL_FINISHED } from "@/api/client";
import { formatInteger } from "@/lib/format";
import { AwaitPage } from "@/shell/ErrorPages";
import { DeleteButton, Page } from "@/ui";
import { formatExamSize } from "./labels";
import { formatStudyName } from "./Studies";
import { StudyResult } from "./StudyResult";
import { TaskStatus } from "./tasks";

export function StudyPage() {
  const navigate = useNavigate();
  const id = useParams().studyId as string;
  const request = { params: { path: { study_id: id } } };
  const query = api.useQuery("get", "/api/v1/studies/{study_id}", request, POLL_UNTIL_FINISHED);
  async function deleteStudy() {
    await client.DELETE("/api/v1/studies/{study_id}", request);
    await navigate("/neural/studies");
  }
  return (
    <AwaitPage query={query}>
      {({ options, jobs, result, ...task }) => (
        <Page
          title={formatStudyName(options)}
          back={{ to: "/neural/studies", label: "Studies" }}
          lead={`Each network is trained on one exam of ${formatInteger(options.training_persons)} students, and tested on a new one of ${formatExamSize({ persons: options.test_persons, items: options.test_items })}. Seed ${options.seed}.`}
          actions={
            <DeleteButton title="Delete this study?" onConfirm={deleteStudy}>
              <p>Running it again with the same seed gives the same result.</p>
            </DeleteButton>
          }
        >
          <TaskStatus
            task={task}
            formUrl="/neural/studies"
            title="Running the study"
            stage={`${jobs.filter((job) => job.status === "done").length} of ${jobs.length} parts are done`}
            onCancel={() => client.POST("/api/v1/studies/{study_id}/cancel", request)}
          />
          {result && <StudyResult id={id} result={result} />}
        </Page>
      )}
    </AwaitPage>
  );
}
