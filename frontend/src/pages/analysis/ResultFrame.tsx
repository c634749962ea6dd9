import { type ReactNode, useMemo } from "react";
import { Outlet, useLocation } from "react-router";
import { formatCount } from "@/lib/format";
import { ItemUrlContext } from "@/results/ItemLink";
import { Page, Tabs } from "@/ui";
import { type ResultSource, ResultSourceContext } from "./context";
import type { View } from "./views";

type ResultFrameProps = {
  source: ResultSource;
  views: View[];
  title: string;
  /** Follows the person and item counts. */
  subtitle: ReactNode;
  actions?: ReactNode;
  /** Shown above the tabs. */
  status?: ReactNode;
  /** Shown above every view. */
  children?: ReactNode;
};

/** The heading and tabs around a result's views. */
export function ResultFrame({ source, views, title, subtitle, actions, status, children }: ResultFrameProps) {
  const { base, result } = source;
  const { pathname, search } = useLocation();
  const tabs = views.flatMap(({ path, label, isVisible, startsGroup }) =>
    label && (isVisible?.(source) ?? true)
      ? [{ to: path ? `${base}/${path}` : base, label, end: !path, startsGroup }]
      : [],
  );
  const items = result.item_statistics;
  const itemNumbers = useMemo(() => new Map(items.map(({ name }, index) => [name, index + 1])), [items]);
  const model = new URLSearchParams(search).get("model");
  const getItemUrl = (name: string) =>
    `${base}/questions/${itemNumbers.get(name)}${model ? `?${new URLSearchParams({ model })}` : ""}`;
  return (
    <Page
      title={title}
      view={tabs.findLast((tab) => pathname.startsWith(tab.to))?.label}
      lead={
        <>
          {formatCount(result.persons, "student")} · {formatCount(result.items, "question")} · {subtitle}
        </>
      }
      actions={actions}
    >
      {status}
      <Tabs label="Views of the result" tabs={tabs} />
      <ResultSourceContext value={source}>
        <ItemUrlContext value={getItemUrl}>
          {children}
          <Outlet />
        </ItemUrlContext>
      </ResultSourceContext>
    </Page>
  );
}
