import { client, type Schemas } from "@/api/client";
import type { ModelName } from "@/lib/models";

export type TableFormat = "csv" | "xlsx";

/** Return the download requests of an analysis, for `DownloadButton`. */
export function createDownloadRequests(analysis_id: string) {
  const buildOptions = <Query>(query: Query) => ({
    params: { path: { analysis_id }, query },
    parseAs: "blob" as const,
  });
  const buildFitOptions = <Query>(model: ModelName, query: Query) => ({
    params: { path: { analysis_id, model }, query },
    parseAs: "blob" as const,
  });
  return {
    report: (names: boolean, omit: Schemas["ReportPart"][] = []) =>
      client.GET("/api/v1/analyses/{analysis_id}/downloads/report", buildOptions({ names, omit })),
    result: () => client.GET("/api/v1/analyses/{analysis_id}/downloads/result", buildOptions(undefined)),
    comparison: (format: TableFormat | "tex") =>
      client.GET("/api/v1/analyses/{analysis_id}/downloads/comparison", buildOptions({ format })),
    items: (format: TableFormat, model: ModelName | undefined, scaled: boolean) =>
      client.GET("/api/v1/analyses/{analysis_id}/downloads/items", buildOptions({ format, model, scaled })),
    students: (format: TableFormat, model: ModelName | undefined) =>
      client.GET("/api/v1/analyses/{analysis_id}/downloads/students", buildOptions({ format, model })),
    draws: (model: ModelName, log_likelihood: boolean) =>
      client.GET(
        "/api/v1/analyses/{analysis_id}/fits/{model}/draws",
        buildFitOptions(model, { log_likelihood }),
      ),
    plausibleValues: (model: ModelName, count: number) =>
      client.GET(
        "/api/v1/analyses/{analysis_id}/fits/{model}/plausible-values",
        buildFitOptions(model, { count }),
      ),
  };
}
