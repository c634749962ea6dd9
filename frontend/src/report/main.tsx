import "@/styles/index.css";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import type { Schemas } from "@/api/client";
import { registerModels } from "@/lib/models";
import { Report, type ReportPart } from "./Report";

/** The values that only the `omitted` parts show are absent: see `dump_report` in the back end. */
type EmbeddedReport = Schemas["Report"] & { omitted: ReportPart[] };

const report: EmbeddedReport = JSON.parse(document.getElementById("report-data")?.textContent ?? "");
registerModels(report.models);
document.title = `${report.title}: exam report`;

function ReportFile() {
  const [omitted, setOmitted] = useState(report.omitted);
  return (
    <main className="report-file">
      <Report standalone {...{ report, omitted }} unavailable={report.omitted} onOmittedChange={setOmitted} />
    </main>
  );
}

createRoot(document.getElementById("root") as HTMLElement).render(<ReportFile />);
