import { Link } from "react-router";
import { client, type Schemas } from "@/api/client";
import { useSort, useUrlState } from "@/lib/useUrlState";
import { DifClassNotice, GroupAbilities, GroupItems, isFlagged, listFocalGroups } from "@/results/Groups";
import { DialogButton, DownloadButton, EmptyState, readText, Select } from "@/ui";
import { useOwnedAnalysis } from "../analysis/context";
import { useRefit } from "../options/useStartAnalysis";
import { ItemGroupCurves } from "./ItemInGroups";

const MISSING_GROUP_NAME = "(not given)";

function SpreadsheetButton({ table }: { table: "groups" | "dif" }) {
  const params = { path: { analysis_id: useOwnedAnalysis().id }, query: { format: "xlsx" as const } };
  return (
    <DownloadButton
      aria-label={`Spreadsheet of the ${table === "dif" ? "questions" : "groups"}`}
      request={() =>
        client.GET(`/api/v1/analyses/{analysis_id}/downloads/${table}`, { params, parseAs: "blob" })
      }
    >
      Spreadsheet
    </DownloadButton>
  );
}

function ReferenceGroupButton({
  comparison: { groups, reference },
}: {
  comparison: Schemas["GroupComparison"];
}) {
  const refit = useRefit(useOwnedAnalysis().analysis, { view: "groups" });
  return (
    <DialogButton
      button={{ children: "Change the reference" }}
      title="Compare with another group"
      confirmLabel="Analyse again"
      onConfirm={(fields) => refit.mutateAsync({ reference_group: readText(fields, "reference") })}
    >
      <Select
        name="reference"
        label="Reference group"
        hint="Its mean ability is 0 and its spread 1. This analysis is kept."
        defaultValue={reference}
      >
        {groups.map(({ name }) => name !== MISSING_GROUP_NAME && <option key={name}>{name}</option>)}
      </Select>
    </DialogButton>
  );
}

function GroupComparison({ comparison }: { comparison: Schemas["GroupComparison"] }) {
  const [[searchParams, update], sorting] = [useUrlState(), useSort()];
  const { result } = useOwnedAnalysis();
  const focalGroups = listFocalGroups(comparison);
  const group =
    focalGroups.find(({ name }) => name === searchParams.get("group")) ??
    focalGroups.find(({ items }) => items.some(isFlagged)) ??
    focalGroups[0];
  const groupSelect = group && focalGroups.length > 1 && (
    <Select
      inline
      label="Group"
      value={group.name}
      onChange={(event) => update({ group: event.target.value })}
    >
      {focalGroups.map(({ name, items }) => (
        <option key={name} value={name}>
          {name} ({items.filter(isFlagged).length} flagged)
        </option>
      ))}
    </Select>
  );
  return (
    <div className="stack loose">
      <GroupAbilities
        comparison={comparison}
        actions={
          <>
            <ReferenceGroupButton comparison={comparison} />
            <SpreadsheetButton table="groups" />
          </>
        }
      />
      <DifClassNotice result={result} rows={group?.items ?? []} />
      {group && (
        <GroupItems
          group={group}
          reference={comparison.reference}
          renderCurves={(index, groups) => <ItemGroupCurves compact {...{ index, groups }} />}
          actions={
            <>
              {groupSelect}
              <SpreadsheetButton table="dif" />
            </>
          }
          {...sorting}
        />
      )}
    </div>
  );
}

export function GroupsView() {
  const { base, result } = useOwnedAnalysis();
  if (result.groups) return <GroupComparison comparison={result.groups} />;
  return (
    <EmptyState title="This analysis compares no groups">
      <Link to={`${base}/models/refit`}>Analyse it again</Link>, and choose a column such as class or gender.
    </EmptyState>
  );
}
