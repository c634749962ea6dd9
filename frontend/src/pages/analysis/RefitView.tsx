import { Link } from "react-router";
import { api, IMMUTABLE } from "@/api/client";
import { OptionsForm } from "@/pages/options/OptionsForm";
import { useRefit } from "@/pages/options/useStartAnalysis";
import { Await, Button, ErrorNotice, Section } from "@/ui";
import { useOwnedAnalysis } from "./context";

export function RefitView() {
  const { id, base, analysis } = useOwnedAnalysis();
  const { options, dataset_id, reading_id } = analysis;
  const refit = useRefit(analysis, { from: id, view: "models" });
  const reading = api.useQuery(
    "get",
    "/api/v1/datasets/{dataset_id}/readings/{reading_id}",
    { params: { path: { dataset_id, reading_id } } },
    IMMUTABLE,
  );
  return (
    <Section
      title="Fit again with other settings"
      lead="The same answers and key, in a new analysis. This one is kept."
    >
      <Await query={reading}>
        {(exam) => (
          <OptionsForm exam={exam} initial={options} onSubmit={refit.mutate}>
            {({ group, settings }) => (
              <>
                {settings}
                <ErrorNotice error={refit.error} />
                <div className="row bottom">
                  {group}
                  <Button type="submit" variant="primary" busy={refit.isPending}>
                    Fit again
                  </Button>
                  <Link className="button" to={`${base}/models`}>
                    Cancel
                  </Link>
                </div>
              </>
            )}
          </OptionsForm>
        )}
      </Await>
    </Section>
  );
}
