import type { ReactNode } from "react";
import type { Schemas } from "@/api/client";
import { GroupCurveChart } from "@/charts/GroupCurveChart";
import { IntervalChart } from "@/charts/IntervalChart";
import { formatPercent, formatPValue } from "@/lib/format";
import {
  Badge,
  buildNumberColumn,
  Card,
  type Column,
  Notice,
  Section,
  type Sorting,
  Table,
  Term,
} from "@/ui";
import { AnnotatedValue, buildEstimateColumn } from "./estimates";
import { ITEM_COLUMN, ItemLink } from "./ItemLink";
import { Sentences } from "./Sentences";

type Comparison = Schemas["GroupComparison"];
type Group = Schemas["Group"];
type Contrast = Schemas["ItemContrast"];

const MAX_CURVE_CHARTS = 12;
const CLASS_LABELS = { A: "negligible", B: "moderate", C: "large" };
const SIGNIFICANCE_LEVEL = 0.05;

const hasDifClass = ({ mantel_haenszel: test }: Contrast) => test !== null && test.ets_class !== "A";

export const isFlagged = (item: Contrast) =>
  hasDifClass(item) && (item.adjusted_p_value ?? 0) < SIGNIFICANCE_LEVEL;

/** ETS doubles the letter for a polytomous item, which is classified by `effect_size`. */
const formatDifClass = ({ ets_class, effect_size }: Schemas["MantelHaenszel"]) =>
  `${ets_class.repeat(effect_size == null ? 1 : 2)} · ${CLASS_LABELS[ets_class]}`;

/** Identifies the classes of polytomous items that were stored without `effect_size`, which are not ETS's. */
export function DifClassNotice({ result, rows }: { result: Schemas["Result"]; rows: Contrast[] }) {
  const polytomous = new Set(
    result.item_statistics.filter((item) => item.max_score > 1).map(({ name }) => name),
  );
  const isClassifiedByDelta = ({ name, mantel_haenszel: test }: Contrast) =>
    polytomous.has(name) && test !== null && test.effect_size == null;
  if (!rows.some(isClassifiedByDelta)) return null;
  return (
    <Notice title="Sizes of questions with several marks">
      <p className="prose">
        This analysis classed them by MH D-DIF, like right-or-wrong questions, so they are not ETS’s classes
        for such questions, here or in the findings. A new analysis gives those.
      </p>
    </Notice>
  );
}

export const listFocalGroups = ({ groups }: Comparison) => groups.filter(({ items }) => items.length > 0);

export function GroupAbilities({ comparison, actions }: { comparison: Comparison; actions?: ReactNode }) {
  const { column, reference, groups, summary } = comparison;
  const createFixedCell = (value: number) => (group: Group) =>
    group.name === reference && <AnnotatedValue value={value} note="reference" />;
  return (
    <Section title={`Groups by ${column}`} actions={actions}>
      <Sentences sentences={summary} />
      <Table<Group>
        label="Table of the groups"
        rows={groups}
        columns={[
          { name: "Group", cell: ({ name }) => <span className="clamp">{name}</span> },
          buildNumberColumn("Students", (group) => group.persons, { digits: 0 }),
          { name: "Share of the marks", numeric: true, cell: (group) => formatPercent(group.mean_share) },
          buildEstimateColumn("Mean ability", (group) => group.mean, {
            header: <Term id="group-ability">Mean ability</Term>,
            absent: createFixedCell(0),
          }),
          buildEstimateColumn("Spread", (group) => group.sd, { absent: createFixedCell(1) }),
          groups.some(({ note }) => note) && {
            name: "Note",
            cell: ({ note }) => note && <span className="small clamp">{note}</span>,
          },
        ]}
      />
      {groups.filter(({ mean }) => mean).length > 2 && (
        <Card>
          <IntervalChart
            title="Mean ability of each group"
            caption={`Zero is the mean of “${reference}”. Where a line crosses it, the two cannot be told apart.`}
            axisLabel="Mean ability"
            rows={groups.map(({ name, mean }) => ({ name, estimate: mean }))}
          />
        </Card>
      )}
    </Section>
  );
}

export function buildContrastColumns<Row extends Contrast>(rows: Row[]): Column<Row>[] {
  const effectSize = buildNumberColumn<Row>("Effect size", (row) => row.mantel_haenszel?.effect_size, {
    term: "dif-effect-size",
  });
  return [
    {
      name: "Size",
      header: <Term id="ets-class">Size</Term>,
      sortBy: (row) => row.mantel_haenszel?.ets_class,
      cell: (row) => (
        <span className="nowrap">
          {row.mantel_haenszel ? (
            <Badge tone={isFlagged(row) ? "warning" : "neutral"}>
              {formatDifClass(row.mantel_haenszel)}
              {hasDifClass(row) && !isFlagged(row) && ", may be chance"}
            </Badge>
          ) : (
            <span className="small muted">Cannot be judged</span>
          )}
        </span>
      ),
    },
    buildNumberColumn("Gap, in % of its marks", ({ mantel_haenszel: test }) => test && 100 * test.gap, {
      digits: 0,
      term: "group-gap",
    }),
    ...(rows.some((row) => row.mantel_haenszel?.effect_size != null) ? [effectSize] : []),
    buildNumberColumn("MH D-DIF", (row) => row.mantel_haenszel?.delta, { term: "mantel-haenszel" }),
    {
      ...buildNumberColumn("p", (row) => row.mantel_haenszel?.p_value),
      cell: (row) => formatPValue(row.mantel_haenszel?.p_value),
    },
    buildEstimateColumn("Difference", (row) => row.difference, {
      header: <Term id="group-difference">Difference</Term>,
    }),
    buildEstimateColumn("Slope ratio", (row) => row.slope_ratio, { header: <Term id="slope-ratio" /> }),
  ];
}

type GroupItemsProps = Sorting & {
  group: Group;
  reference: string;
  /** Render a compact chart of one item in `groups`. Without it, there are no curves. */
  renderCurves?: (index: number, groups: string[]) => ReactNode;
  actions?: ReactNode;
  /** Omits the items that are not flagged. */
  flaggedOnly?: boolean;
};

export function GroupItems({
  group,
  reference,
  renderCurves,
  actions,
  flaggedOnly,
  ...sorting
}: GroupItemsProps) {
  const flagged = group.items.filter(isFlagged);
  const getMagnitude = (item: Contrast) => Math.abs(item.mantel_haenszel?.delta ?? 0);
  const chartedItems = flagged
    .filter(({ difference }) => difference)
    .sort((a, b) => getMagnitude(b) - getMagnitude(a))
    .slice(0, MAX_CURVE_CHARTS);
  return (
    <Section
      title={`Each question: “${group.name}” against “${reference}”`}
      lead={
        <>
          Only equally able students are compared, so a weaker group does not make a question{" "}
          <Term id="dif">unfair</Term>. Below zero, a question is harder for “{group.name}”.
        </>
      }
      actions={actions}
    >
      {renderCurves && chartedItems.length > 0 && (
        <>
          <p className="small muted prose">
            {chartedItems.length === 1 ? "The question that differs" : "The questions that differ"} most. On a
            fair question, the two groups’ curves would lie on top of each other.
          </p>
          <div className="gallery">
            {chartedItems.map((item) => (
              <Card key={item.name}>
                <h3 className="clamp">
                  <ItemLink name={item.name} />
                </h3>
                {renderCurves(group.items.indexOf(item), [reference, group.name])}
              </Card>
            ))}
          </div>
        </>
      )}
      {!flaggedOnly && group.items.some(({ difference }) => difference) && (
        <Card>
          <IntervalChart
            title={`How much easier each question is for “${group.name}”`}
            caption="At equal ability. About one fair question in twenty has a line that misses zero by chance."
            axisLabel="← harder · log odds · easier →"
            flagLabel="Flagged"
            rows={group.items.map((item) => ({
              name: item.name,
              estimate: item.difference,
              flagged: isFlagged(item),
            }))}
          />
        </Card>
      )}
      <Table
        label={`Table of the questions for ${group.name}`}
        rows={flaggedOnly ? flagged : group.items}
        columns={[ITEM_COLUMN, ...buildContrastColumns(group.items)]}
        isHighlighted={isFlagged}
        {...sorting}
      />
    </Section>
  );
}

const FULL_REPORT_LIMITS = { groups: 3, items: 100 };

export function GroupsReport({ report }: { report: Schemas["Report"] }) {
  const [comparison, curves] = [report.result.groups, report.group_curves];
  if (!comparison) return null;
  const focalGroups = listFocalGroups(comparison);
  const flaggedOnly =
    focalGroups.length > FULL_REPORT_LIMITS.groups || report.result.items > FULL_REPORT_LIMITS.items;
  return (
    <>
      <GroupAbilities comparison={comparison} />
      <DifClassNotice result={report.result} rows={focalGroups.flatMap(({ items }) => items)} />
      {focalGroups
        .filter(({ items }) => !flaggedOnly || items.some(isFlagged))
        .map((group) => (
          <GroupItems
            key={group.name}
            {...{ group, flaggedOnly }}
            reference={comparison.reference}
            renderCurves={
              curves
                ? (index, groups) => <GroupCurveChart compact {...{ curves, index, groups }} />
                : undefined
            }
          />
        ))}
    </>
  );
}
