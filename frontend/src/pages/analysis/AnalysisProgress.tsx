import type { ReactNode } from "react";
import { isUnfinished, type Schemas } from "@/api/client";
import { type Analysis, useAnalysisProgress } from "@/api/queries";
import { formatDuration } from "@/lib/format";
import { findFit, getModelLabel, type ModelName } from "@/lib/models";
import { Badge, Notice, Section } from "@/ui";
import { useOwnedAnalysis, useResultSource } from "./context";

function JobRow({ job, analysis }: { job: Schemas["JobState"]; analysis: Analysis }) {
  const model = analysis.models.includes(job.name as ModelName) && getModelLabel(job.name as ModelName);
  const label = model || "Findings and comparison";
  const fit = findFit(analysis, job.name);
  const statusContent = {
    queued: <span className="muted">Waiting</span>,
    running: job.stage?.split(": ")[0] ?? "Starting",
    cancelled: <Badge>Cancelled</Badge>,
    failed: <Badge tone="danger">Failed</Badge>,
    done:
      fit?.convergence.converged === false ? (
        <Badge tone="warning">Not converged</Badge>
      ) : (
        <Badge tone="good">
          Done{fit && ` in ${formatDuration(fit.cpu_seconds + fit.summary_cpu_seconds)}`}
        </Badge>
      ),
  };
  return (
    <li className="job">
      <strong>{label}</strong>
      <progress value={job.progress} aria-label={label} />
      <span className="small">{statusContent[job.status]}</span>
      {job.reason && <p className="small muted">{job.reason}</p>}
    </li>
  );
}

/** A stage has the form "name: explanation". Each distinct explanation is rendered once. */
function StageExplanations({ jobs }: { jobs: Schemas["JobState"][] }) {
  const stages = new Set(jobs.flatMap(({ status, stage }) => (status === "running" && stage) || []));
  return [...stages].map((stage) => {
    const [name, explanation] = stage.split(/: (.*)/);
    return (
      explanation && (
        <Notice key={name} title={name}>
          {explanation}.
        </Notice>
      )
    );
  });
}

/** The status of each job of the analysis. */
export function JobList() {
  const { analysis } = useOwnedAnalysis();
  const jobs = useAnalysisProgress(analysis.id).data?.jobs ?? [];
  return (
    <>
      <ul className="card list jobs">
        {jobs.map((job) => (
          <JobRow key={job.name} job={job} analysis={analysis} />
        ))}
      </ul>
      <StageExplanations jobs={jobs} />
    </>
  );
}

/** Renders `children` once there is a final result, and until then the jobs. */
export function FinalResultGate({ children }: { children: ReactNode }) {
  const { isPreliminary, analysis } = useResultSource();
  if (!isPreliminary) return children;
  return (
    <Section
      title="This needs the models"
      lead={
        isUnfinished(analysis ?? undefined)
          ? "It appears here as soon as they are fitted and compared."
          : "The analysis ended before they were compared."
      }
    >
      <JobList />
    </Section>
  );
}
