import { type UseQueryResult, useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Schemas } from "@/api/client";
import { formatDateTime } from "@/lib/format";
import { useOffset } from "@/lib/useUrlState";
import { Await, Button, Card, EmptyState, ErrorNotice, Notice, Pager, StatusBadge } from "@/ui";

type Task = Pick<Schemas["StudySummary"], "id" | "status" | "progress" | "message" | "created_at">;

type TaskStatusProps = {
  task: Task;
  title: string;
  stage?: string | null;
  onCancel: () => Promise<unknown>;
  /** The URL of the form that starts such a task. */
  formUrl: string;
};

/** A task's progress and cancel button, or its failure or cancellation. Renders nothing once it is done. */
export function TaskStatus({ task, title, stage, onCancel, formUrl }: TaskStatusProps) {
  const cancel = useMutation({ mutationFn: onCancel });
  if (task.status === "done") return null;
  const restartLink = <Link to={formUrl}>Start another</Link>;
  if (task.status === "failed")
    return (
      <Notice tone="danger" title="This did not finish">
        {task.message} {restartLink}
      </Notice>
    );
  if (task.status === "cancelled") return <Notice>This was cancelled. {restartLink}</Notice>;
  return (
    <Card>
      <div className="row spread">
        <strong>{title}</strong>
        <Button small busy={cancel.isPending} onClick={() => cancel.mutate()}>
          Cancel
        </Button>
      </div>
      <progress value={task.progress} aria-label={title} />
      <span className="small muted" role="status">
        {task.message ?? stage ?? "Starting"}
      </span>
      <ErrorNotice error={cancel.error} />
    </Card>
  );
}

type ResultPage<Item> = { items: Item[]; offset: number; limit: number; total: number };

type TaskListProps<Item> = {
  query: UseQueryResult<ResultPage<Item>, unknown>;
  emptyTitle: string;
  renderLink: (item: Item) => ReactNode;
  formatNote: (item: Item) => string;
};

export function TaskList<Item extends Task>({
  query,
  emptyTitle,
  renderLink,
  formatNote,
}: TaskListProps<Item>) {
  const [, setOffset] = useOffset();
  return (
    <Await query={query}>
      {({ items, ...paging }) =>
        paging.total === 0 ? (
          <EmptyState title={emptyTitle} />
        ) : (
          <>
            <ul className="card list">
              {items.map((item) => (
                <li key={item.id} className="row spread">
                  <div className="stack tight">
                    {renderLink(item)}
                    <span className="small muted">
                      {formatNote(item)} · {formatDateTime(item.created_at)}
                    </span>
                  </div>
                  <StatusBadge task={item} />
                </li>
              ))}
            </ul>
            <Pager {...paging} onChange={setOffset} />
          </>
        )
      }
    </Await>
  );
}
