import { keepPreviousData } from "@tanstack/react-query";
import { api, IMMUTABLE, type Schemas } from "@/api/client";
import { RankPlot, TracePlot } from "@/charts/TraceCharts";
import { formatDecimal, formatInteger } from "@/lib/format";
import { parseIndex, useUrlState } from "@/lib/useUrlState";
import { ConvergenceStats } from "@/results/Method";
import { Await, Term } from "@/ui";
import { useOwnedAnalysis } from "../context";
import { ItemPicker } from "../ItemPicker";

type Props = { fit: Schemas["Fit"] };

function TraceSection({ fit }: Props) {
  const { id, result } = useOwnedAnalysis();
  const [query, update] = useUrlState();
  const item = Math.min(parseIndex(query.get("item")), result.items - 1);
  const traces = api.useQuery(
    "get",
    "/api/v1/analyses/{analysis_id}/fits/{model}/traces",
    { params: { path: { analysis_id: id, model: fit.model }, query: { item } } },
    { ...IMMUTABLE, placeholderData: keepPreviousData },
  );
  return (
    <>
      <div className="row spread">
        <p className="small muted">
          In healthy <Term id="trace-plot">trace and rank plots</Term> the traces do not drift and the ranks
          are level.
        </p>
        <ItemPicker index={item} onChange={(item) => update({ item })} />
      </div>
      <Await query={traces}>
        {({ item, traces: parameterTraces }) =>
          parameterTraces.map((trace) => (
            <div className="card stack" key={trace.parameter} aria-busy={traces.isPlaceholderData}>
              <div className="columns">
                <TracePlot trace={trace} item={item} />
                <RankPlot trace={trace} item={item} />
              </div>
              <p className="small muted">
                <Term id="rhat" /> {formatDecimal(trace.rhat, 3)} · bulk <Term id="ess">ESS</Term>{" "}
                {formatInteger(trace.ess_bulk)} · tail ESS {formatInteger(trace.ess_tail)}
              </p>
            </div>
          ))
        }
      </Await>
    </>
  );
}

export function SamplingPanel({ fit }: Props) {
  return (
    <>
      <ConvergenceStats fit={fit} itemCount={useOwnedAnalysis().result.items} />
      <TraceSection fit={fit} />
    </>
  );
}
