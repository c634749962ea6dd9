import { Link } from "react-router";
import { useAnalysis, useAvailableResult, useCurrentReadingId } from "@/api/queries";
import { formatCount, formatDecimal } from "@/lib/format";
import { useCurrentAnalysis } from "@/lib/useCurrentAnalysis";
import { useUrlState } from "@/lib/useUrlState";
import { Notice } from "@/ui";
import { describeChanges } from "./comparison/changes";
import { useDifferences } from "./comparison/settings";
import { useIsOutdated, useOwnedAnalysis } from "./context";

const MAX_LISTED_CHANGES = 4;

function OutdatedAnalysisNotice() {
  const { dataset_id } = useOwnedAnalysis().analysis;
  const latest = useCurrentAnalysis(dataset_id, useCurrentReadingId(dataset_id)).analysis;
  return (
    <div className="outdated">
      <Notice tone="warning" title="The key or the reading of the file was changed after this analysis">
        The scores here may be out of date.{" "}
        <Link className="screen-only" to={latest ? `/analyses/${latest.id}` : `/datasets/${dataset_id}`}>
          {latest ? "Open the latest analysis" : "Analyse it again"}
        </Link>
      </Notice>
    </div>
  );
}

/** Lists the changes since the source analysis, or warns that a correction has outdated this one. */
export function ChangeNotice() {
  const { base, analysis, result, isPreliminary } = useOwnedAnalysis();
  const [query] = useUrlState();
  const earlier = useAnalysis(query.get("from")).data;
  const earlierResult = useAvailableResult(earlier).data;
  const differences = useDifferences(analysis, earlier).data;
  const outdated = useIsOutdated();
  if (outdated) return <OutdatedAnalysisNotice />;
  if (!earlier || !earlierResult) return null;
  const isRescored = earlier.reading_id !== analysis.reading_id;
  const changes = describeChanges(earlierResult, result, differences ?? []);
  const [before, after] = [earlierResult, result].map(({ exam }) => formatDecimal(exam.reliability));
  return (
    <Notice
      tone="good"
      title={isRescored ? "Rescored" : isPreliminary ? "Being fitted again" : "Fitted again"}
    >
      {changes.slice(0, MAX_LISTED_CHANGES).join(" ")}{" "}
      {changes.length > MAX_LISTED_CHANGES &&
        `And ${formatCount(changes.length - MAX_LISTED_CHANGES, "more change")}. `}
      {before !== after &&
        earlierResult.exam.reliability !== null &&
        result.exam.reliability !== null &&
        `Reliability went from ${before} to ${after}. `}
      The earlier analysis is kept.{" "}
      <Link to={`${base}/models/beside?other=${earlier.id}`}>Compare the two side by side</Link>
    </Notice>
  );
}
