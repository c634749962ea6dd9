import type { Schemas } from "@/api/client";
import { findFit, formatFitLabel, type ModelName } from "@/lib/models";
import { useUrlState } from "@/lib/useUrlState";
import { EmptyState, Select } from "@/ui";
import { useResultSource } from "./context";

/**
 * Return the fit of the URL's model, `defaultModel`, the recommended or any model. Undefined if none.
 * A preliminary result has no default fit, because the default could change as more fits finish.
 */
export function useSelectedFit(defaultModel?: ModelName | null) {
  const { result, isPreliminary } = useResultSource();
  const [query] = useUrlState();
  const candidates = [query.get("model"), defaultModel ?? null, result.recommended, result.scoring_model];
  return (
    candidates.map((model) => findFit(result, model)).find(Boolean) ??
    (isPreliminary ? undefined : result.fits[0])
  );
}

export function ModelSelect({ fit }: { fit: Schemas["Fit"] | undefined }) {
  const { result, isPreliminary } = useResultSource();
  const [, update] = useUrlState();
  if (!fit && !isPreliminary) return null;
  return (
    <Select
      label="Model"
      inline
      value={fit?.model ?? ""}
      onChange={(event) => update({ model: event.target.value })}
    >
      {!fit && <option value="">{result.fits.length > 0 ? "Choose one…" : "None is fitted yet"}</option>}
      {result.fits.map((each) => (
        <option key={each.model} value={each.model}>
          {formatFitLabel(each)}
          {each.model === result.recommended && " (recommended)"}
        </option>
      ))}
    </Select>
  );
}

export function NoFitNotice() {
  const { result, isPreliminary } = useResultSource();
  const preliminaryHint =
    result.fits.length > 0 ? "Choose one of those that are fitted." : "None is fitted yet.";
  return (
    <EmptyState title="This needs a model">
      {isPreliminary ? preliminaryHint : "None could be fitted. The Models tab says why."}
    </EmptyState>
  );
}
