import { Outlet } from "react-router";
import { client } from "@/api/client";
import { BOUNDS } from "@/api/schema.gen";
import { AwaitPage } from "@/shell/ErrorPages";
import { Card, Form, Input, Notice, Page, readText } from "@/ui";
import { resetQueryCache, useAccess } from "./access";
import { UsernameField } from "./fields";
import "./account.css";

/** Renders the sign-in form instead of the child routes, without changing the URL. */
export function SignInGate() {
  const access = useAccess();
  // The child routes report later network failures themselves.
  if (access.data && (access.data.user || !access.data.accounts)) return <Outlet />;
  return (
    <AwaitPage query={access}>
      {({ needs_administrator }) => (
        <div className="entrance">{needs_administrator ? <SetupRequiredPage /> : <SignInPage />}</div>
      )}
    </AwaitPage>
  );
}

async function signIn(fields: FormData) {
  const body = { username: readText(fields, "username"), password: readText(fields, "password") };
  await client.POST("/api/v1/session", { body });
  await resetQueryCache();
}

function SignInPage() {
  return (
    <Page title="Sign in" lead="Your exams and their students are visible to you alone.">
      <Card>
        <Form submitLabel="Sign in" onSubmit={signIn}>
          <UsernameField />
          <Input
            label="Password"
            name="password"
            type="password"
            autoComplete="current-password"
            required
            {...BOUNDS.SignIn.password}
          />
        </Form>
      </Card>
      <p className="small muted">No account, or a forgotten password? Ask your administrator for a link.</p>
    </Page>
  );
}

function SetupRequiredPage() {
  return (
    <Page title="Almost ready">
      <Notice title="This server has no administrator yet">
        Open the one-time link in the server’s log, or run <code>ogive accounts add NAME</code> on the server.
      </Notice>
    </Page>
  );
}
