import type { ReactNode } from "react";

type SectionProps = {
  title: string;
  id?: string;
  lead?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
};

export function Section({ title, id, lead, actions, children }: SectionProps) {
  return (
    <section className="stack" id={id}>
      <div className="heading">
        <div className="stack tight">
          <h2>{title}</h2>
          {lead && <div className="muted prose">{lead}</div>}
        </div>
        {actions && <div className="row bottom">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function Card({ children }: { children: ReactNode }) {
  return <div className="card stack">{children}</div>;
}

/** A row of summary statistics or, if `compact`, a narrow list. Its children are `Stat`s. */
export function Stats({ compact, children }: { compact?: boolean; children: ReactNode }) {
  return <dl className={compact ? "card stats compact" : "card stats"}>{children}</dl>;
}

export function Stat({ label, value, note }: { label: ReactNode; value: ReactNode; note?: ReactNode }) {
  return (
    <div>
      <dt>{label}</dt>
      <dd className="value">{value}</dd>
      {note && <dd className="note">{note}</dd>}
    </div>
  );
}

/** Labels beside their values. Its children are `DefinitionItem`s. */
export function DefinitionList({ children }: { children: ReactNode }) {
  return <dl className="facts">{children}</dl>;
}

export function DefinitionItem({ label, children }: { label: ReactNode; children: ReactNode }) {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}
