import { api, client, getResponseBody, IMMUTABLE, type Schemas } from "@/api/client";
import { startAnalysis, useStartAnalysis } from "@/pages/options/useStartAnalysis";
import { Await, Button, ErrorNotice, Page } from "@/ui";
import { DatasetList } from "./DatasetList";
import { DatasetUpload } from "./DatasetUpload";

async function analyseExample({ name, group }: Schemas["Example"]) {
  const dataset = await getResponseBody(
    client.POST("/api/v1/examples/{name}", { params: { path: { name } } }),
  );
  return startAnalysis({ dataset_id: dataset.id, group });
}

function ExampleList() {
  const openExample = useStartAnalysis(analyseExample);
  return (
    <section className="stack examples">
      <h2>No file at hand?</h2>
      <Await query={api.useQuery("get", "/api/v1/examples", undefined, IMMUTABLE)}>
        {(examples) =>
          examples.map((example) => (
            <div key={example.name} className="stack tight">
              <div>
                <Button
                  busy={openExample.isPending && openExample.variables === example}
                  onClick={() => openExample.mutate(example)}
                >
                  Open “{example.title}”
                </Button>
              </div>
              <p className="small muted">{example.description}</p>
            </div>
          ))
        }
      </Await>
      <ErrorNotice error={openExample.error} />
    </section>
  );
}

export function HomePage() {
  return (
    <Page
      title="See how well your exam worked"
      lead="Ogive finds wrong keys and weak questions, scores every student, and fits and compares item response models."
    >
      <div className="stack loose">
        <div className="with-aside">
          <DatasetUpload />
          <ExampleList />
        </div>
        <DatasetList />
      </div>
    </Page>
  );
}
