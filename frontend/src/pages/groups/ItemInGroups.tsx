import type { Schemas } from "@/api/client";
import { getItemBlock, ITEM_BLOCK_SIZE } from "@/api/queries";
import { GroupCurveChart } from "@/charts/GroupCurveChart";
import { buildContrastColumns, DifClassNotice, isFlagged, listFocalGroups } from "@/results/Groups";
import { Await, Card, Section, Table } from "@/ui";
import { useGroupCurves, useResultSource } from "../analysis/context";

const MAX_OVERLAID_GROUPS = 4;

/** Fetches and draws the curves of the item `index`. */
export function ItemGroupCurves({
  index,
  ...chartProps
}: {
  index: number;
  groups: string[];
  compact?: boolean;
}) {
  return (
    <Await query={useGroupCurves(getItemBlock(index))}>
      {(curves) => <GroupCurveChart curves={curves} index={index % ITEM_BLOCK_SIZE} {...chartProps} />}
    </Await>
  );
}

/** One item's DIF statistics in every group, for the item page. */
export function ItemInGroups({ index }: { index: number }) {
  const { result, analysis } = useResultSource();
  if (!result.groups) return null;
  const { reference } = result.groups;
  const rows = listFocalGroups(result.groups).map(({ name, items }) => ({
    ...(items[index] as Schemas["ItemContrast"]),
    group: name,
  }));
  if (rows.length === 0) return null;
  const getMagnitude = ({ difference }: Schemas["ItemContrast"]) => Math.abs(difference?.mean ?? 0);
  const rankedRows = rows.filter(getMagnitude).sort((a, b) => getMagnitude(b) - getMagnitude(a));
  return (
    <Section
      title="Between groups"
      lead={`Each group against equally able students of “${reference}”. Below zero, the question is harder for it.`}
    >
      {analysis && rankedRows.length > 0 && (
        <Card>
          <ItemGroupCurves
            index={index}
            groups={[reference, ...rankedRows.slice(0, MAX_OVERLAID_GROUPS).map(({ group }) => group)]}
          />
        </Card>
      )}
      <DifClassNotice result={result} rows={rows} />
      <Table
        label="Table of this question in each group"
        rows={rows}
        columns={[
          { name: "Group", cell: ({ group }) => <span className="clamp">{group}</span> },
          ...buildContrastColumns(rows),
        ]}
        isHighlighted={isFlagged}
      />
    </Section>
  );
}
