import { queryOptions, skipToken, useQuery } from "@tanstack/react-query";
import { createContext, use } from "react";
import { api, IMMUTABLE, type Schemas } from "@/api/client";
import { type Analysis, type ItemRange, useCurrentReadingId } from "@/api/queries";
import type { ModelName } from "@/lib/models";

/** The displayed result and its loaders, for the owner or for a shared link. */
export type ResultSource = {
  /** The URL prefix of its views. */
  base: string;
  /** Its fits have no `items`: see `useFitWithItems`. */
  result: Schemas["Result"];
  /** True until the fits are compared. `result` then has what needs no model, and the finished fits. */
  isPreliminary: boolean;
  /** Null for a shared link, which is read-only and has no person data. */
  analysis: Analysis | null;
  loadFit: (model: ModelName, range: ItemRange) => Promise<Schemas["Fit"]>;
  loadCurves: (model: ModelName, range: ItemRange) => Promise<Schemas["Curves"]>;
  loadDistributions: () => Promise<Schemas["Distributions"]>;
};

export const ResultSourceContext = createContext<ResultSource | null>(null);

export const useResultSource = () => use(ResultSourceContext) as ResultSource;

/** Return the analysis. Valid only in the owner's views. */
export function useOwnedAnalysis() {
  const { base, result, isPreliminary, analysis } = useResultSource() as ResultSource & {
    analysis: Analysis;
  };
  return { id: analysis.id, base, analysis, result, isPreliminary };
}

/** Whether the key or the reading of the file has been changed since this analysis. */
export function useIsOutdated() {
  const { dataset_id, reading_id } = useOwnedAnalysis().analysis;
  const currentReadingId = useCurrentReadingId(dataset_id);
  return currentReadingId !== undefined && currentReadingId !== reading_id;
}

export const buildCurvesQuery = ({ base, loadCurves }: ResultSource, model: ModelName, range: ItemRange) =>
  queryOptions({
    queryKey: [base, "curves", model, range],
    queryFn: () => loadCurves(model, range),
    ...IMMUTABLE,
  });

export const useCurves = (model: ModelName, range: ItemRange) =>
  useQuery(buildCurvesQuery(useResultSource(), model, range));

export const buildFitQuery = ({ base, loadFit }: ResultSource, model?: ModelName, range: ItemRange = {}) =>
  queryOptions({
    queryKey: [base, "fit", model, range],
    queryFn: model ? () => loadFit(model, range) : skipToken,
    ...IMMUTABLE,
  });

/** Query a fit with its item estimates. It is pending while `model` is undefined. */
export const useFitWithItems = (model: ModelName | undefined, range?: ItemRange) =>
  useQuery(buildFitQuery(useResultSource(), model, range));

export function useDistributions() {
  const { base, loadDistributions } = useResultSource();
  return useQuery({ queryKey: [base, "distributions"], queryFn: loadDistributions, ...IMMUTABLE });
}

export const useFitCheck = (model: ModelName, range: ItemRange = {}) =>
  api.useQuery(
    "get",
    "/api/v1/analyses/{analysis_id}/fits/{model}/check",
    { params: { path: { analysis_id: useOwnedAnalysis().id, model }, query: range } },
    IMMUTABLE,
  );

export const useGroupCurves = (range: ItemRange) =>
  api.useQuery(
    "get",
    "/api/v1/analyses/{analysis_id}/groups/curves",
    { params: { path: { analysis_id: useOwnedAnalysis().id }, query: range } },
    IMMUTABLE,
  );
