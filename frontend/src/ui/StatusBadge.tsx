import type { Schemas } from "@/api/client";
import { formatPercent } from "@/lib/format";
import { Badge } from "./Notice";

type Props = {
  task: Pick<Schemas["JobState"], "status" | "progress">;
  /** The label for the status "done". Without it, a finished task has no badge. */
  doneLabel?: string;
};

export function StatusBadge({ task: { status, progress }, doneLabel }: Props) {
  if (status === "done") return doneLabel && <Badge tone="good">{doneLabel}</Badge>;
  if (status === "failed") return <Badge tone="danger">Failed</Badge>;
  if (status === "cancelled") return <Badge>Cancelled</Badge>;
  return <Badge tone="info">{status === "queued" ? "Waiting" : `Running, ${formatPercent(progress)}`}</Badge>;
}
