import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { client, getResponseBody, type Schemas } from "@/api/client";
import type { Analysis } from "@/api/queries";

type Destination = { from?: string; view?: string };

export const startAnalysis = (body: Schemas["AnalysisRequest"]) =>
  getResponseBody(client.POST("/api/v1/analyses", { body }));

/** A mutation that calls `start` and navigates to the new analysis. `from` is the source analysis's ID. */
export function useStartAnalysis<Variables>(
  start: (variables: Variables) => Promise<Schemas["Analysis"]>,
  { from, view }: Destination = {},
) {
  const navigate = useNavigate();
  return useMutation({
    mutationFn: start,
    onSuccess: ({ id }) =>
      navigate({ pathname: `/analyses/${id}${view ? `/${view}` : ""}`, search: from && `from=${from}` }),
  });
}

/** A mutation that refits the same reading, with the options passed to `mutate` as overrides. */
export const useRefit = ({ id, options, dataset_id, reading_id }: Analysis, destination?: Destination) =>
  useStartAnalysis(
    (changes: Partial<Schemas["AnalysisOptions"]>) =>
      startAnalysis({ ...options, ...changes, dataset_id, reading_id, source_id: id }),
    destination,
  );
