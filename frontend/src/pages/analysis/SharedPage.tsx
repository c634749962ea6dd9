import { useParams } from "react-router";
import { api, client, getResponseBody } from "@/api/client";
import { formatDateTime } from "@/lib/format";
import { OutdatedNotice } from "@/report/OutdatedNotice";
import { AwaitPage } from "@/shell/ErrorPages";
import { Badge, Notice } from "@/ui";
import { useFitWithItems, useResultSource } from "./context";
import { ResultFrame } from "./ResultFrame";
import { SHARED_VIEWS } from "./views";

/** Explains the empty tables and charts that suppression leaves. Renders nothing if there are none. */
function SuppressionNotice() {
  const { result } = useResultSource();
  const lacksEstimates = useFitWithItems(result.fits[0]?.model, { limit: 1 }).data?.items.length === 0;
  const lacksItems = result.item_statistics.some(
    ({ answered, options }) => answered > 0 && options.length === 0,
  );
  if (!lacksEstimates && !lacksItems) return null;
  return (
    <Notice title="Some figures are not shared">
      {lacksEstimates ? "The questions’ curves and parameters are" : "The figures of some questions are"} left
      out, because they would show how a few students did.
    </Notice>
  );
}

/** The page of a read-only link: the summary, the items and the model comparison. */
export function SharedPage() {
  const secret = useParams().secret as string;
  return (
    <AwaitPage
      query={api.useQuery("get", "/api/v1/shared/{secret}", {
        params: { path: { secret }, query: { item_estimates: false } },
      })}
    >
      {({ title, created_at, result, distributions, outdated }) => (
        <ResultFrame
          source={{
            base: `/shared/${secret}`,
            result,
            analysis: null,
            isPreliminary: false,
            loadFit: (model, query) =>
              getResponseBody(
                client.GET("/api/v1/shared/{secret}/fits/{model}", {
                  params: { path: { secret, model }, query },
                }),
              ),
            loadCurves: (model, query) =>
              getResponseBody(
                client.GET("/api/v1/shared/{secret}/fits/{model}/curves", {
                  params: { path: { secret, model }, query },
                }),
              ),
            loadDistributions: async () => distributions,
          }}
          views={SHARED_VIEWS}
          title={title}
          subtitle={<span className="nowrap">{formatDateTime(created_at)}</span>}
          actions={<Badge tone="info">Shared with you, read-only</Badge>}
        >
          {outdated && <OutdatedNotice />}
          <SuppressionNotice />
        </ResultFrame>
      )}
    </AwaitPage>
  );
}
