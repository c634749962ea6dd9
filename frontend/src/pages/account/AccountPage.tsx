import { useState } from "react";
import { Navigate } from "react-router";
import { api, client, type Schemas } from "@/api/client";
import { BOUNDS } from "@/api/schema.gen";
import { formatDateTime } from "@/lib/format";
import {
  Await,
  Button,
  Card,
  DialogButton,
  EmptyState,
  ErrorNotice,
  Form,
  Input,
  Page,
  readText,
  Section,
  Select,
  Table,
} from "@/ui";
import { useAccess } from "./access";
import { CopyField } from "./CopyField";
import { NewPasswordFields, readNewPassword } from "./fields";

export function AccountPage() {
  const user = useAccess().data?.user;
  // A full page load clears this user's data from memory.
  const signOut = api.useMutation("delete", "/api/v1/session", { onSuccess: () => location.assign("/") });
  if (!user) return <Navigate to="/" replace />;
  return (
    <Page
      narrow
      title="Account"
      lead={`Signed in as ${user.username}${user.is_admin ? ", an administrator" : ""}.`}
      actions={
        <Button busy={signOut.isPending} onClick={() => signOut.mutate({})}>
          Sign out
        </Button>
      }
    >
      <ErrorNotice error={signOut.error} />
      <Section title="Password">
        <Card>
          <Form
            submitLabel="Change password"
            successMessage="Changed. You are now signed out everywhere else."
            onSubmit={(fields) =>
              client.PUT("/api/v1/session/password", {
                body: { current: readText(fields, "current"), new: readNewPassword(fields, "new") },
              })
            }
          >
            <input hidden readOnly autoComplete="username" value={user.username} />
            <Input
              label="Current password"
              name="current"
              type="password"
              autoComplete="current-password"
              required
              {...BOUNDS.PasswordChange.current}
            />
            <NewPasswordFields name="new" />
          </Form>
        </Card>
      </Section>
      <TokenSection />
    </Page>
  );
}

function TokenSection() {
  const tokens = api.useQuery("get", "/api/v1/tokens", {
    params: { query: { limit: BOUNDS.list_tokens.limit.max } },
  });
  const [newToken, setNewToken] = useState<Schemas["NewToken"]>();
  async function createToken(fields: FormData) {
    const body = { name: readText(fields, "name"), days: Number(fields.get("days")) || null };
    setNewToken((await client.POST("/api/v1/tokens", { body })).data);
  }
  return (
    <Section
      title="API tokens"
      lead={
        <>
          A token lets a program work with your exams through the <a href="/api/docs">REST API</a>.
        </>
      }
      actions={
        <DialogButton
          button={{ icon: "plus", children: "New token" }}
          title="New token"
          confirmLabel="Create"
          onConfirm={createToken}
        >
          <Input label="What it is for" name="name" required {...BOUNDS.TokenRequest.name} />
          <Select label="Expires" name="days" defaultValue="365">
            <option value="30">In 30 days</option>
            <option value="365">In a year</option>
            <option value="">Never</option>
          </Select>
        </DialogButton>
      }
    >
      <Await query={tokens}>
        {({ items }) => (
          <>
            {newToken && items.some((token) => token.id === newToken.id) && (
              <Card>
                <CopyField label={`Your new token, “${newToken.name}”`} value={newToken.secret} />
                <p className="small muted">Copy it now. It is not shown again.</p>
              </Card>
            )}
            {items.length ? <TokenTable tokens={items} /> : <EmptyState title="No tokens" />}
          </>
        )}
      </Await>
    </Section>
  );
}

function TokenTable({ tokens }: { tokens: Schemas["Token"][] }) {
  const formatOptionalTime = (time: string | null) => (time ? formatDateTime(time) : "Never");
  return (
    <Table
      label="Your tokens"
      rows={tokens}
      columns={[
        { name: "Name", cell: (token) => token.name },
        { name: "Last used", cell: (token) => formatOptionalTime(token.used_at) },
        { name: "Expires", cell: (token) => formatOptionalTime(token.expires_at) },
        {
          name: "Action",
          cell: ({ id, name }) => (
            <DialogButton
              key={id}
              button={{ small: true, children: "Revoke", "aria-label": `Revoke ${name}` }}
              title={`Revoke “${name}”?`}
              confirmLabel="Revoke"
              danger
              onConfirm={() =>
                client.DELETE("/api/v1/tokens/{token_id}", { params: { path: { token_id: id } } })
              }
            >
              <p>Programs that use it stop working at once.</p>
            </DialogButton>
          ),
        },
      ]}
    />
  );
}
