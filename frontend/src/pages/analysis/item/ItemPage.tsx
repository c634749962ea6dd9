import type { ReactNode } from "react";
import { Link, useLocation, useParams } from "react-router";
import type { Schemas } from "@/api/client";
import { getItemBlock, ITEM_BLOCK_SIZE } from "@/api/queries";
import { OptionProportionChart } from "@/charts/OptionProportionChart";
import { filterFindingsByItem } from "@/lib/findings";
import { formatCount, formatDecimal, formatInteger, formatPercent } from "@/lib/format";
import { FindingText } from "@/results/Findings";
import { OptionTable } from "@/results/ItemTable";
import { Await, Card, EmptyState, ErrorNotice, Icon, Section, Stat, Stats, Term } from "@/ui";
import { ItemInGroups } from "../../groups/ItemInGroups";
import { Corrections } from "../Corrections";
import { useDistributions, useFitWithItems, useResultSource } from "../context";
import { useSelectedFit } from "../ModelSelect";
import { CurveCard, InformationCard, ParameterSection } from "./ItemModels";

type Item = Schemas["ItemStatistics"];

function ItemNavigation({ itemNumber }: { itemNumber: number }) {
  const { base, result } = useResultSource();
  const { search } = useLocation();
  // The links wrap around, so that neither unmounts while it has the keyboard focus.
  const getAdjacentUrl = (offset: number) =>
    `${base}/questions/${((itemNumber - 1 + offset + result.items) % result.items) + 1}${search}`;
  return (
    <nav className="row" aria-label="Other questions">
      <Link className="button small" to={getAdjacentUrl(-1)} preventScrollReset>
        <Icon name="left" />
        Previous
      </Link>
      <span className="small muted">
        {formatInteger(itemNumber)} of {formatInteger(result.items)}
      </span>
      <Link className="button small" to={getAdjacentUrl(1)} preventScrollReset>
        Next
        <Icon name="right" />
      </Link>
    </nav>
  );
}

function ItemStatistics({ item, compact }: { item: Item; compact?: boolean }) {
  const { exam } = useResultSource().result;
  const form = exam.forms.find(({ items }) => items.includes(item.name));
  return (
    <Stats compact={compact}>
      <Stat
        label={<Term id="pass-rate" />}
        value={formatPercent(item.pass_rate)}
        note={`${item.max_score > 1 ? "of the marks, over" : "of"} ${formatCount(item.answered, "student")}`}
      />
      <Stat
        label={<Term id="item-rest" />}
        value={formatDecimal(item.item_rest_correlation)}
        note="above 0.2 is useful"
      />
      {item.reliability_without != null ? (
        <Stat
          label={<Term id="reliability-without" />}
          value={formatDecimal(item.reliability_without, 3)}
          note={`with it, ${formatDecimal((form ?? exam).reliability, 3)}`}
        />
      ) : (
        <Stat
          label={<Term id="alpha">Alpha without it</Term>}
          value={formatDecimal(item.alpha_without, 3)}
          note={`with it, ${formatDecimal(exam.alpha, 3)}`}
        />
      )}
    </Stats>
  );
}

function OptionSection({ item, index, children }: { item: Item; index: number; children: ReactNode }) {
  const distributions = useDistributions();
  if (item.answered === 0 || item.options.length === 0) return children;
  return (
    <Section title="Who gave which answer">
      <div className="columns top">
        <Card>
          <Await query={distributions}>
            {({ options }) => (
              <OptionProportionChart item={item} curves={options[index] as Schemas["OptionCurves"]} />
            )}
          </Await>
        </Card>
        <div className="stack">
          <OptionTable item={item} />
          {children}
        </div>
      </div>
    </Section>
  );
}

export function ItemPage() {
  const { base, result, analysis } = useResultSource();
  const index = Number(useParams().number) - 1;
  const [item, fit] = [result.item_statistics[index], useSelectedFit()];
  const sharedFit = useFitWithItems(analysis || !item ? undefined : fit?.model, getItemBlock(index));
  if (!item) {
    return (
      <EmptyState title="This exam has no such question">
        <Link to={`${base}/questions`}>See all its questions</Link>
      </EmptyState>
    );
  }
  // A shared result has no estimates, and no curves, for an item that few persons answered.
  const estimates = sharedFit.data?.items[index % ITEM_BLOCK_SIZE];
  const hasEstimates = Boolean(
    analysis ?? estimates?.intercept ?? estimates?.intercepts ?? estimates?.difficulty,
  );
  const findings = filterFindingsByItem(result.findings, item.name);
  const corrections = analysis && (
    <Corrections
      key={item.name}
      name={item.name}
      findings={findings.filter((each) => each.item === item.name)}
    />
  );
  return (
    <div className="stack loose" aria-busy={sharedFit.isLoading}>
      <Section title={item.name} actions={<ItemNavigation itemNumber={index + 1} />}>
        {findings.length > 0 && (
          <Card>
            {findings.map((finding) => (
              <FindingText key={finding.code + finding.message} finding={finding} currentItem={item.name} />
            ))}
            {corrections}
          </Card>
        )}
        {fit && hasEstimates ? (
          <div className="with-aside">
            <CurveCard fit={fit} index={index} />
            <div className="stack fill">
              <ItemStatistics item={item} compact />
              <InformationCard fit={fit} index={index} />
            </div>
          </div>
        ) : (
          <ItemStatistics item={item} />
        )}
        <ErrorNotice error={sharedFit.error} />
      </Section>
      <OptionSection item={item} index={index}>
        {findings.length === 0 && corrections}
      </OptionSection>
      <ItemInGroups index={index} />
      {fit && hasEstimates && <ParameterSection fit={fit} index={index} />}
    </div>
  );
}
