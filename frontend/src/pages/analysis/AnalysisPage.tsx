import { useMemo, useState } from "react";
import { Link, useParams } from "react-router";
import { client, getResponseBody, isUnfinished, queryClient, type Schemas } from "@/api/client";
import { type Analysis, buildPreliminaryQuery, useAnalysis, useAvailableResult } from "@/api/queries";
import { formatDateTime } from "@/lib/format";
import { ShareButton } from "@/pages/account/ShareButton";
import { EarlierShares } from "@/pages/account/shares";
import { AwaitPage } from "@/shell/ErrorPages";
import { Await, Page } from "@/ui";
import { AllFitsFailedNotice } from "./AllFitsFailedNotice";
import { AnalysisStatus } from "./AnalysisStatus";
import { ChangeNotice } from "./ChangeNotice";
import type { ResultSource } from "./context";
import { ResultFrame } from "./ResultFrame";
import { VIEWS } from "./views";

function buildSource(analysis: Analysis, result: Schemas["Result"]): ResultSource {
  const path = { analysis_id: analysis.id };
  const isPreliminary = analysis.result === null;
  return {
    base: `/analyses/${analysis.id}`,
    result: isPreliminary ? { ...result, fits: analysis.fits } : result,
    isPreliminary,
    analysis,
    loadFit: (model, query) =>
      getResponseBody(
        client.GET("/api/v1/analyses/{analysis_id}/fits/{model}", {
          params: { path: { ...path, model }, query },
        }),
      ),
    loadCurves: (model, query) =>
      getResponseBody(
        client.GET("/api/v1/analyses/{analysis_id}/fits/{model}/curves", {
          params: { path: { ...path, model }, query },
        }),
      ),
    loadDistributions: async () =>
      isPreliminary
        ? (await queryClient.fetchQuery(buildPreliminaryQuery(analysis.id))).distributions
        : getResponseBody(client.GET("/api/v1/analyses/{analysis_id}/distributions", { params: { path } })),
  };
}

/** The preliminary and the final result share one element tree, so the views keep their state and focus. */
function OwnedAnalysis({ analysis }: { analysis: Analysis }) {
  const [wasUnfinished] = useState(isUnfinished(analysis));
  const resultQuery = useAvailableResult(analysis);
  const result = resultQuery.data;
  const source = useMemo(() => result && buildSource(analysis, result), [analysis, result]);
  const title = analysis.dataset_name;
  const subtitle = <span className="nowrap">{formatDateTime(analysis.created_at)}</span>;
  const status = <AnalysisStatus {...{ analysis, wasUnfinished }} />;
  const actions = (
    <>
      <Link className="button" to={`/datasets/${analysis.dataset_id}`}>
        File and key
      </Link>
      <ShareButton analysisId={analysis.id} disabled={!analysis.result} />
    </>
  );
  if (!source) {
    return (
      <Page {...{ title, actions }} lead={subtitle}>
        {status}
        <Await query={resultQuery}>{() => null}</Await>
      </Page>
    );
  }
  return (
    <ResultFrame views={VIEWS} {...{ source, title, subtitle, actions, status }}>
      {(analysis.result || isUnfinished(analysis)) && <ChangeNotice />}
      <EarlierShares analysis={analysis} />
      <AllFitsFailedNotice />
    </ResultFrame>
  );
}

export function AnalysisPage() {
  const query = useAnalysis(useParams().analysisId as string);
  return (
    <AwaitPage query={query}>
      {(analysis) => (
        <>
          <OwnedAnalysis key={analysis.id} analysis={analysis} />
          <div className="visually-hidden" aria-live="polite">
            {analysis.result && "The results are ready."}
          </div>
        </>
      )}
    </AwaitPage>
  );
}
