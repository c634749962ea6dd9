import type { ReactNode } from "react";
import { Icon } from "./Icon";

export type Tone = "neutral" | "info" | "good" | "warning" | "danger";

type NoticeProps = { tone?: Exclude<Tone, "neutral">; title?: string; children?: ReactNode };

/** Each tone has a distinct icon, so that colour is never the only indicator. */
export function Notice({ tone = "info", title, children }: NoticeProps) {
  return (
    <div className="notice" data-tone={tone} role={tone === "danger" ? "alert" : undefined}>
      <Icon name={tone} />
      <div className="stack tight">
        {title && <strong>{title}</strong>}
        {children && <div>{children}</div>}
      </div>
    </div>
  );
}

/** Renders nothing if `error` is null, so a mutation's error can be passed directly. */
export function ErrorNotice({ error, title }: { error: unknown; title?: string }) {
  if (!error) return null;
  return (
    <Notice tone="danger" title={title}>
      {error instanceof Error ? error.message : String(error)}
    </Notice>
  );
}

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span className="badge" data-tone={tone}>
      {tone !== "neutral" && tone !== "info" && <Icon name={tone} />}
      {children}
    </span>
  );
}

export function EmptyState({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="empty stack tight">
      <strong>{title}</strong>
      {children && <div className="muted prose">{children}</div>}
    </div>
  );
}
