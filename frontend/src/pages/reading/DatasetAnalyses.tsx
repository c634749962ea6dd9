import { useState } from "react";
import { Link } from "react-router";
import { api, client, type Schemas } from "@/api/client";
import { useAnalyses, useDataset } from "@/api/queries";
import { formatDateTime } from "@/lib/format";
import { formatSettings, getModelLabel } from "@/lib/models";
import { RevokeShareButton, useShares } from "@/pages/account/shares";
import { Badge, DeleteButton, Pager, Section, StatusBadge, Table } from "@/ui";

type Summary = Schemas["AnalysisSummary"];

function DeleteAnalysisButton({ analysis }: { analysis: Summary }) {
  const label = `Delete the analysis of ${formatDateTime(analysis.created_at)}`;
  return (
    <DeleteButton
      title="Delete this analysis?"
      button={{ variant: "quiet", small: true, children: null, title: "Delete", "aria-label": label }}
      onConfirm={() =>
        client.DELETE("/api/v1/analyses/{analysis_id}", { params: { path: { analysis_id: analysis.id } } })
      }
    >
      <p>
        Its results, shared link and scores of new students go with it. The exam and its other analyses stay.
      </p>
    </DeleteButton>
  );
}

function formatCorrection(correction?: Schemas["ReadingCorrection"]) {
  if (!correction) return "–";
  if (correction.number === 0) return "As first analysed";
  return `Correction ${correction.number}: ${correction.changes.join("; ") || "no change"}`;
}

const PAGE_SIZE = 10;

/** Renders nothing if the dataset has no analyses. */
export function DatasetAnalyses({ datasetId }: { datasetId: string }) {
  const [offset, setOffset] = useState(0);
  const page = useAnalyses(datasetId, PAGE_SIZE, offset).data;
  const dataset = useDataset(datasetId).data;
  const sharesByAnalysis = new Map(useShares(datasetId).map((share) => [share.analysis_id, share]));
  const corrections = api.useQuery(
    "get",
    "/api/v1/datasets/{dataset_id}/corrections",
    { params: { path: { dataset_id: datasetId } } },
    { enabled: (page?.total ?? 0) > 1 },
  ).data;
  if (!page?.total) return null;
  return (
    <Section title="Analyses of this exam" id="analyses">
      <Table<Summary>
        label="Table of the analyses"
        rows={page.items}
        columns={[
          {
            name: "Started",
            cell: (row) => (
              <Link className="nowrap" to={`/analyses/${row.id}`}>
                {formatDateTime(row.created_at)}
              </Link>
            ),
          },
          (corrections?.total ?? 0) > 1 && {
            name: "Correction",
            cell: (row) =>
              formatCorrection(corrections?.items.find(({ reading_id }) => reading_id === row.reading_id)),
          },
          { name: "Settings", cell: (row) => <span className="clamp">{formatSettings(row)}</span> },
          { name: "Recommended", cell: (row) => (row.recommended ? getModelLabel(row.recommended) : "–") },
          {
            name: "State",
            cell: (row) => (
              <span className="row">
                <StatusBadge task={row} doneLabel="Analysed" />
                {dataset && row.status !== "cancelled" && row.reading_id !== dataset.reading_id && (
                  <Badge>Before a correction</Badge>
                )}
              </span>
            ),
          },
          sharesByAnalysis.size > 0 && {
            name: "Sharing",
            cell: (row) => {
              const share = sharesByAnalysis.get(row.id);
              return (
                share && (
                  <span className="row">
                    <Badge tone="info">Shared</Badge>
                    <RevokeShareButton key={row.id} share={share} />
                  </span>
                )
              );
            },
          },
          {
            name: "Delete",
            numeric: true,
            cell: (row) => <DeleteAnalysisButton key={row.id} analysis={row} />,
          },
        ]}
      />
      <Pager {...page} onChange={setOffset} />
    </Section>
  );
}
