import { keepPreviousData } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "@/api/client";
import { Report, type ReportPart } from "@/report/Report";
import { Await, Checkbox, DownloadButton } from "@/ui";
import { useOwnedAnalysis } from "./context";
import { createDownloadRequests } from "./downloads";

/** The remaining parts are those that a teacher prints. */
const DEFAULT_OMITTED_PARTS: ReportPart[] = ["charts", "precision", "models"];

/** A print preview, rendered by the same components as the report file. */
export function ReportView() {
  const { id } = useOwnedAnalysis();
  const [includeNames, setIncludeNames] = useState(false);
  const [omitted, setOmitted] = useState(DEFAULT_OMITTED_PARTS);
  const includePersons = !omitted.includes("students");
  const report = api.useQuery(
    "get",
    "/api/v1/analyses/{analysis_id}/report",
    { params: { path: { analysis_id: id }, query: { names: includeNames, students: includePersons } } },
    { placeholderData: keepPreviousData, refetchOnWindowFocus: false },
  );
  return (
    <Await query={report}>
      {(data) => (
        <Report
          report={data}
          omitted={omitted}
          onOmittedChange={setOmitted}
          isLoading={report.isPlaceholderData}
        >
          <DownloadButton request={() => createDownloadRequests(id).report(includeNames, omitted)}>
            Save as a file
          </DownloadButton>
          <Checkbox
            label="Include students’ names"
            checked={includeNames && includePersons}
            disabled={!includePersons}
            onChange={(event) => setIncludeNames(event.target.checked)}
          />
        </Report>
      )}
    </Await>
  );
}
