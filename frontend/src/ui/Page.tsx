import type { ReactNode } from "react";
import { Link, NavLink } from "react-router";
import { Icon } from "./Icon";

type PageProps = {
  title: string;
  /** Prefixes the document title, to distinguish the page's views in tabs and history. */
  view?: string;
  lead?: ReactNode;
  actions?: ReactNode;
  back?: { to: string; label: string };
  narrow?: boolean;
  children?: ReactNode;
};

export function Page({ title, view, lead, actions, back, narrow, children }: PageProps) {
  return (
    <div className={narrow ? "page stack narrow" : "page stack"}>
      <title>{[view, title, "Ogive"].filter(Boolean).join(" · ")}</title>
      <div className="heading">
        <div className="stack tight">
          {back && (
            <Link className="back" to={back.to}>
              <Icon name="left" />
              {back.label}
            </Link>
          )}
          <h1>{title}</h1>
          {lead && <div className="muted prose">{lead}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

/** `startsGroup` separates a tab and those after it from the preceding ones. */
type Tab = { to: string; label: string; end?: boolean; startsGroup?: boolean };

/** Links to the views of one page. */
export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }) {
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map((tab) => (
        <NavLink
          key={tab.to}
          to={tab.to}
          end={tab.end}
          className={tab.startsGroup ? "apart" : ""}
          preventScrollReset
        >
          {tab.label}
        </NavLink>
      ))}
    </nav>
  );
}
