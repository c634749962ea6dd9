import { type ComponentProps, type ReactNode, useState } from "react";
import type { Schemas } from "@/api/client";
import { formatList } from "@/lib/format";
import { findFit, formatFitLabel, getModel } from "@/lib/models";
import { ConvergenceWarning } from "@/results/ConvergenceWarning";
import { Checkbox, DownloadButton, Section, Select, Term } from "@/ui";
import { useOwnedAnalysis } from "./context";
import { createDownloadRequests, type TableFormat } from "./downloads";
import { ModelSelect, useSelectedFit } from "./ModelSelect";

type Request = ComponentProps<typeof DownloadButton>["request"];
type DownloadEntryProps = {
  title: string;
  description: ReactNode;
  files: Record<string, Request>;
  children?: ReactNode;
};

function DownloadEntry({ title, description, files, children }: DownloadEntryProps) {
  return (
    <li className="entry">
      <div className="stack tight">
        <h3>{title}</h3>
        <p className="small muted prose">{description}</p>
        {children}
      </div>
      <div className="row">
        {Object.entries(files).map(([format, request]) => (
          <DownloadButton key={format} request={request} aria-label={`${title} as ${format}`}>
            {format}
          </DownloadButton>
        ))}
      </div>
    </li>
  );
}

const buildTableRequests = (request: (format: TableFormat) => ReturnType<Request>) => ({
  Excel: () => request("xlsx"),
  CSV: () => request("csv"),
});

function useCheckbox(label: ReactNode): [boolean, ReactNode] {
  const [isChecked, setIsChecked] = useState(false);
  return [
    isChecked,
    <Checkbox
      key=""
      label={label}
      checked={isChecked}
      onChange={(event) => setIsChecked(event.target.checked)}
    />,
  ];
}

function FitDownloads({ fit }: { fit: Schemas["Fit"] }) {
  const requests = createDownloadRequests(useOwnedAnalysis().id);
  const { model } = fit;
  const extraParameters = getModel(model).extra_parameters;
  const parameterLabels = [
    "Slope",
    "intercept",
    "difficulty",
    "guessing",
    ...extraParameters.map(({ label }) => label.toLowerCase()),
  ];
  const [scaled, scaledCheckbox] = useCheckbox("Divide slopes by 1.702");
  const [pointwise, pointwiseCheckbox] = useCheckbox("Add each student’s log-likelihood, for arviz.loo");
  const [valueCount, setValueCount] = useState(10);
  return (
    <Section title="From one model" actions={<ModelSelect fit={fit} />}>
      <ConvergenceWarning fit={fit} />
      <ul className="card list">
        <DownloadEntry
          title="Item parameters"
          description={`${formatList(parameterLabels)} with their 95% intervals, beside item fit and the classical statistics.`}
          files={buildTableRequests((format) => requests.items(format, model, scaled))}
        >
          {getModel(model).link === "logit" && scaledCheckbox}
        </DownloadEntry>
        <DownloadEntry
          title="Abilities"
          description="Each student’s ability under this model, with its standard deviation and interval."
          files={buildTableRequests((format) => requests.students(format, model))}
        />
        <DownloadEntry
          title="Posterior draws"
          description={
            <>
              <code>slope</code>, <code>intercept</code>
              {extraParameters.map(({ name }) => (
                <span key={name}>
                  , <code>{name}</code>
                </span>
              ))}{" "}
              and <code>guessing</code> by chain and draw. Open the file with <code>arviz.from_netcdf</code>.
            </>
          }
          files={{ netCDF: () => requests.draws(model, pointwise) }}
        >
          {pointwiseCheckbox}
        </DownloadEntry>
        <DownloadEntry
          title="Plausible values"
          description={
            <>
              <Term id="plausible-values">Random abilities</Term> for research on groups, never for grading.
            </>
          }
          files={{ CSV: () => requests.plausibleValues(model, valueCount) }}
        >
          <Select
            inline
            label="For each student"
            value={valueCount}
            onChange={(event) => setValueCount(Number(event.target.value))}
          >
            {[1, 5, 10, 20, 50].map((number) => (
              <option key={number}>{number}</option>
            ))}
          </Select>
        </DownloadEntry>
      </ul>
    </Section>
  );
}

export function DownloadsView() {
  const { id, result } = useOwnedAnalysis();
  const [requests, fit, scoringFit] = [
    createDownloadRequests(id),
    useSelectedFit(),
    findFit(result, result.scoring_model),
  ];
  const [includeNames, namesCheckbox] = useCheckbox("Include students’ names");
  return (
    <div className="stack loose">
      <Section title="Downloads" lead="Every chart has a button of its own that saves it as SVG.">
        <ul className="card list">
          <DownloadEntry
            title="Report"
            description="The whole analysis in one file that opens without Ogive or the internet, and prints well."
            files={{ HTML: () => requests.report(includeNames) }}
          >
            {namesCheckbox}
          </DownloadEntry>
          <DownloadEntry
            title="Students"
            description={`Raw score, percentile and note, in the file’s order${scoringFit ? `, with abilities from ${formatFitLabel(scoringFit)}` : ""}.`}
            files={buildTableRequests((format) => requests.students(format, undefined))}
          />
          <DownloadEntry
            title="Questions"
            description="Pass rate, item-rest correlation, findings and parameters."
            files={buildTableRequests((format) => requests.items(format, undefined, false))}
          />
          <DownloadEntry
            title="Comparison"
            description="Every criterion of every model."
            files={{ ...buildTableRequests(requests.comparison), LaTeX: () => requests.comparison("tex") }}
          />
          <DownloadEntry
            title="Result"
            description="The document that the command line and the REST API give, for programs."
            files={{ JSON: requests.result }}
          />
        </ul>
      </Section>
      {fit && <FitDownloads fit={fit} />}
    </div>
  );
}
