import { Link } from "react-router";
import { useAnalyses, useAnalysis } from "@/api/queries";
import { formatDateTime } from "@/lib/format";
import { formatSettings } from "@/lib/models";
import { useUrlState } from "@/lib/useUrlState";
import { Await, EmptyState, Section, Select } from "@/ui";
import { useOwnedAnalysis } from "../context";
import { CriteriaComparison, haveSameResponses } from "./CriteriaComparison";
import { ItemComparison } from "./ItemComparison";
import { SettingsComparison } from "./SettingsComparison";
import { useDifferences } from "./settings";

const MAX_LISTED_ANALYSES = 200;

function AnalysisComparison({ otherId }: { otherId: string }) {
  const { analysis, result } = useOwnedAnalysis();
  const otherQuery = useAnalysis(otherId);
  const differencesQuery = useDifferences(analysis, otherQuery.data?.result ? otherQuery.data : undefined);
  return (
    <Await query={otherQuery}>
      {(other) => {
        if (!other.result) return <EmptyState title="That analysis has no result" />;
        const pair = { current: result, other: other.result };
        return (
          <Await query={differencesQuery}>
            {(differences) => (
              <div className="stack loose">
                <SettingsComparison {...pair} otherId={other.id} differences={differences} />
                <CriteriaComparison
                  {...pair}
                  sameResponses={haveSameResponses(analysis, other, differences)}
                />
                <ItemComparison {...pair} otherId={other.id} />
              </div>
            )}
          </Await>
        );
      }}
    </Await>
  );
}

/** Compares this analysis with another of the same dataset. */
export function ComparisonView() {
  const { id, base, analysis } = useOwnedAnalysis();
  const [query, update] = useUrlState();
  return (
    <Await query={useAnalyses(analysis.dataset_id, MAX_LISTED_ANALYSES)}>
      {({ items }) => {
        const others = items.filter((each) => each.id !== id && each.status === "done");
        const other = others.find((each) => each.id === query.get("other")) ?? others[0];
        if (!other) {
          return (
            <EmptyState title="This exam has no other analysis to compare with">
              <Link to={`${base}/models/refit`}>Fit it again with other settings</Link>
            </EmptyState>
          );
        }
        return (
          <Section
            title="Two analyses side by side"
            actions={
              <Select
                inline
                label="The other"
                value={other.id}
                onChange={(event) => update({ other: event.target.value })}
              >
                {others.map((each) => (
                  <option key={each.id} value={each.id}>
                    {formatDateTime(each.created_at)}: {formatSettings(each)}
                    {each.reading_id !== analysis.reading_id && ", marked differently"}
                  </option>
                ))}
              </Select>
            }
          >
            <AnalysisComparison otherId={other.id} />
          </Section>
        );
      }}
    </Await>
  );
}
