import { useState } from "react";
import { Navigate } from "react-router";
import { api, client, type Schemas } from "@/api/client";
import { BOUNDS } from "@/api/schema.gen";
import {
  Await,
  Badge,
  Button,
  Checkbox,
  DeleteButton,
  Dialog,
  DialogButton,
  Input,
  Notice,
  Page,
  Pager,
  readText,
  Table,
} from "@/ui";
import { useAccess } from "./access";
import { CopyField } from "./CopyField";

type Account = Schemas["Account"];
type Invitation = Schemas["Invitation"];

const STATUS_BADGES = {
  active: <Badge tone="good">Active</Badge>,
  invited: <Badge tone="info">No password yet</Badge>,
  disabled: <Badge tone="warning">Disabled</Badge>,
};
const ADMINISTRATOR_CHECKBOX = {
  label: "Administrator",
  hint: "Invites users and resets their passwords.",
  name: "admin",
};

export function UsersPage() {
  const [offset, setOffset] = useState(0);
  const [invitation, setInvitation] = useState<Invitation>();
  const currentUser = useAccess().data?.user;
  const users = api.useQuery("get", "/api/v1/users", { params: { query: { offset } } });

  async function inviteUser(fields: FormData) {
    const body = { username: readText(fields, "username"), is_admin: fields.has("admin") };
    setInvitation((await client.POST("/api/v1/users", { body })).data);
  }

  if (!currentUser?.is_admin) return <Navigate to="/" replace />;
  return (
    <Page
      title="Users"
      lead="Each user sees only their own exams. So do administrators."
      actions={
        <DialogButton
          button={{ variant: "primary", icon: "plus", children: "Invite someone" }}
          title="Invite someone"
          confirmLabel="Make a link"
          onConfirm={inviteUser}
        >
          <Input
            label="User name"
            hint="An email address works well. Ogive sends no mail: you pass the link on."
            name="username"
            autoComplete="off"
            required
            {...BOUNDS.InvitationRequest.username}
          />
          <Checkbox {...ADMINISTRATOR_CHECKBOX} />
        </DialogButton>
      }
    >
      <Await query={users}>
        {(page) => (
          <>
            <Table
              label="Accounts"
              rows={page.items}
              columns={[
                { name: "User name", cell: (user) => user.username },
                { name: "Role", cell: (user) => (user.is_admin ? "Administrator" : "User") },
                { name: "Status", cell: (user) => STATUS_BADGES[user.status] },
                {
                  name: "Actions",
                  cell: (user) =>
                    user.id === currentUser?.id ? (
                      <span className="muted">This is you</span>
                    ) : (
                      <UserActions key={user.id} user={user} onInvitation={setInvitation} />
                    ),
                },
              ]}
            />
            <Pager offset={offset} limit={page.limit} total={page.total} onChange={setOffset} />
          </>
        )}
      </Await>
      {invitation && (
        <Dialog
          title={`Send this to ${invitation.account.username}`}
          onClose={() => setInvitation(undefined)}
        >
          <DisabledNotice user={invitation.account} />
          <CopyField label="One-time link" value={location.origin + invitation.path} />
          <p>Whoever opens it chooses this account’s password. It works once, within seven days.</p>
          <div className="row">
            <Button onClick={() => setInvitation(undefined)}>Done</Button>
          </div>
        </Dialog>
      )}
    </Page>
  );
}

function DisabledNotice({ user }: { user: Account }) {
  if (user.status !== "disabled") return null;
  return (
    <Notice tone="warning" title="This account is disabled">
      The link will not work until you choose Change and untick Disabled.
    </Notice>
  );
}

function UserActions({
  user,
  onInvitation,
}: {
  user: Account;
  onInvitation: (invitation?: Invitation) => void;
}) {
  const params = { path: { user_id: user.id } };
  const getButtonProps = (label: string) => ({
    small: true,
    children: label,
    "aria-label": `${label}: ${user.username}`,
  });
  return (
    <div className="row account-actions">
      <DialogButton
        button={getButtonProps(user.status === "invited" ? "New link" : "Reset password")}
        title={`A new password for ${user.username}?`}
        confirmLabel="Make a link"
        onConfirm={async () =>
          onInvitation((await client.POST("/api/v1/users/{user_id}/reset", { params })).data)
        }
      >
        <DisabledNotice user={user} />
        <p>Their password, sessions, API tokens and earlier links stop working at once. Their exams stay.</p>
      </DialogButton>
      <DialogButton
        button={getButtonProps("Change")}
        title={`Change ${user.username}`}
        confirmLabel="Save"
        onConfirm={(fields) =>
          client.PATCH("/api/v1/users/{user_id}", {
            params,
            body: { is_admin: fields.has("admin"), disabled: fields.has("disabled") },
          })
        }
      >
        <Checkbox {...ADMINISTRATOR_CHECKBOX} defaultChecked={user.is_admin} />
        <Checkbox
          label="Disabled"
          hint="Cannot sign in, and keeps their exams."
          name="disabled"
          defaultChecked={user.status === "disabled"}
        />
      </DialogButton>
      <DeleteButton
        button={getButtonProps("Delete")}
        title={`Delete ${user.username}?`}
        onConfirm={() => client.DELETE("/api/v1/users/{user_id}", { params })}
      >
        <p>All their exams and results are deleted too. This cannot be undone.</p>
      </DeleteButton>
    </div>
  );
}
