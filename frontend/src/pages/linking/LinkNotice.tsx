import { api, type Schemas } from "@/api/client";
import { useAnalysis } from "@/api/queries";
import { Button, ErrorNotice, Notice } from "@/ui";
import { useOwnedAnalysis } from "../analysis/context";

type LinkStatus = Schemas["LinkStatus"];

/** Replaces the link by one to `earlierId`, with those of its pairs that both exams still have. */
function RelinkButton({ earlierId, shared }: { earlierId: string; shared: LinkStatus["shared"] }) {
  const { id, result } = useOwnedAnalysis();
  const earlier = useAnalysis(earlierId).data?.result;
  const link = api.useMutation("put", "/api/v1/analyses/{analysis_id}/linking");
  if (!earlier) return null;
  const hasItem = ({ item_statistics }: Schemas["Result"], name: string) =>
    item_statistics.some((item) => item.name === name);
  const pairs = Object.entries(shared).filter(
    ([name, earlierName]) => hasItem(result, name) && hasItem(earlier, earlierName),
  );
  const body = { earlier_id: earlierId, shared: Object.fromEntries(pairs) };
  return (
    <>
      <div>
        <Button
          small
          icon="link"
          busy={link.isPending}
          onClick={() => link.mutate({ params: { path: { analysis_id: id } }, body })}
        >
          Link to its latest analysis
        </Button>
      </div>
      <ErrorNotice error={link.error} title="The link was not changed" />
    </>
  );
}

function describeStatus({ status, reason, earlier_name, earlier_change, replacement_id }: LinkStatus) {
  if (status === "failed") return { title: "This analysis is not linked", text: reason };
  const exam = `“${earlier_name}”`;
  switch (earlier_change) {
    case "corrected":
      return {
        title: `${exam} has been corrected`,
        text: `The link still uses its scores from before the correction.${replacement_id ? "" : " To update it, analyse that exam again and link anew."}`,
      };
    case "relinked":
      return {
        title: `The link of ${exam} has changed`,
        text: "This link still uses the scale that it had before.",
      };
    case "deleted":
      return {
        title: `The linked analysis of ${exam} was deleted`,
        text: "This link stays as it is, but a correction of this exam cannot carry it over.",
      };
    default:
      return null;
  }
}

/** Reports why a link was not carried over, or how the earlier exam has changed since. */
export function LinkNotice({ link }: { link: LinkStatus }) {
  const description = describeStatus(link);
  if (!description) return null;
  return (
    <Notice
      tone={link.status === "linked" && link.earlier_change === "deleted" ? "info" : "warning"}
      title={description.title}
    >
      <div className="stack tight">
        <p>{description.text}</p>
        {link.replacement_id && link.status === "linked" && (
          <RelinkButton earlierId={link.replacement_id} shared={link.shared} />
        )}
      </div>
    </Notice>
  );
}
