import type { ComponentProps } from "react";
import { Link, useRouteError } from "react-router";
import { isNotFoundError } from "@/api/client";
import { Await, Button, ErrorNotice, Page } from "@/ui";

export function NotFoundPage({ reason }: { reason?: string }) {
  return (
    <Page
      narrow
      title="Nothing is here"
      lead={reason ?? "The address may be mistyped, or what it led to was deleted."}
    >
      <Link to="/">Go to your exams</Link>
    </Page>
  );
}

type AwaitPageProps<Data> = ComponentProps<typeof Await<Data>> & { query: { failureReason?: unknown } };

/** `Await` for a whole page. It also reports a 404 and a failed refetch. */
export function AwaitPage<Data>(props: AwaitPageProps<Data>) {
  const { error, failureReason, data } = props.query;
  if (isNotFoundError(error)) return <NotFoundPage reason={error.message} />;
  if (error && data === undefined) {
    return (
      <Page narrow title="This page could not be loaded">
        <Await {...props} />
      </Page>
    );
  }
  return (
    <div className="stack">
      {data !== undefined && (
        <ErrorNotice error={failureReason ?? error} title="This page may be out of date" />
      )}
      <Await {...props} />
    </div>
  );
}

export function CrashPage() {
  return (
    <Page narrow title="This page could not be shown" lead="Your files and results are safe.">
      <ErrorNotice error={useRouteError()} />
      <div>
        <Button onClick={() => location.reload()}>Reload the page</Button>
      </div>
    </Page>
  );
}
