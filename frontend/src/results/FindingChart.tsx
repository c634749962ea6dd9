import type { Schemas } from "@/api/client";
import { OptionProportionChart } from "@/charts/OptionProportionChart";
import type { Finding } from "@/lib/findings";

/** The codes of the findings that are visible in an option chart. */
const CHARTED_FINDING_CODES = ["suspect_key", "weak_discrimination", "attractive_distractor", "misfit"];

type Props = { finding: Finding; result: Schemas["Result"]; distributions?: Schemas["Distributions"] };

/** A compact option chart for a finding's item. */
export function FindingChart({ finding, result: { item_statistics: items }, distributions }: Props) {
  const index = items.findIndex(({ name }) => name === finding.item);
  const [item, curves] = [items[index], distributions?.options[index]];
  if (!item || !CHARTED_FINDING_CODES.includes(finding.code)) return null;
  return (
    <div className="evidence">
      <p className="small muted">Who gave which answer</p>
      {curves && <OptionProportionChart compact item={item} curves={curves} />}
    </div>
  );
}
