import { Link } from "react-router";
import { api, client, type Schemas } from "@/api/client";
import type { Analysis } from "@/api/queries";
import { BOUNDS } from "@/api/schema.gen";
import { formatDateTime } from "@/lib/format";
import { DialogButton, Notice } from "@/ui";

type DatasetShare = Schemas["DatasetShare"];

/** The shared analyses of a dataset, newest first. Empty while they load. */
export const useShares = (dataset_id: string) =>
  api.useQuery("get", "/api/v1/datasets/{dataset_id}/shares", {
    params: { path: { dataset_id }, query: { limit: BOUNDS.list_shares.limit.max } },
  }).data?.items ?? [];

export function RevokeShareButton({ share }: { share: DatasetShare }) {
  const { analysis_id, analysis_created_at } = share;
  const label = `Revoke the link to the analysis of ${formatDateTime(analysis_created_at)}`;
  return (
    <DialogButton
      button={{ small: true, children: "Revoke the link", "aria-label": label }}
      title="Revoke this link?"
      confirmLabel="Revoke for good"
      danger
      onConfirm={() =>
        client.DELETE("/api/v1/analyses/{analysis_id}/share", { params: { path: { analysis_id } } })
      }
    >
      <p>
        The link to the analysis of {formatDateTime(analysis_created_at)} stops working for everyone who has
        it. The analysis stays.
      </p>
    </DialogButton>
  );
}

/** Lists the earlier analyses of the same dataset that are still shared. Renders nothing if there are none. */
export function EarlierShares({ analysis }: { analysis: Analysis }) {
  const createdAt = Date.parse(analysis.created_at);
  const shares = useShares(analysis.dataset_id).filter(
    (share) => Date.parse(share.analysis_created_at) < createdAt,
  );
  if (shares.length === 0) return null;
  const subject =
    shares.length === 1 ? "An earlier analysis of this exam is" : "Earlier analyses of this exam are";
  return (
    <div className="screen-only">
      <Notice
        tone={shares.some(({ outdated }) => outdated) ? "warning" : "info"}
        title={`${subject} still shared`}
      >
        <div className="stack tight">
          {shares.map((share) => (
            <div className="row" key={share.analysis_id}>
              <span>
                A link still opens{" "}
                <Link to={`/analyses/${share.analysis_id}`}>
                  the analysis of {formatDateTime(share.analysis_created_at)}
                </Link>
                {share.outdated && ", whose results may be out of date"}.
              </span>
              <RevokeShareButton share={share} />
            </div>
          ))}
        </div>
      </Notice>
    </div>
  );
}
