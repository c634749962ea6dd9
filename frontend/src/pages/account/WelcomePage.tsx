import { useQuery } from "@tanstack/react-query";
import { Link, useLocation, useNavigate } from "react-router";
import { client } from "@/api/client";
import { Card, ErrorNotice, Form, Loading, Page, readText } from "@/ui";
import { resetQueryCache } from "./access";
import { NewPasswordFields, readNewPassword, UsernameField } from "./fields";

/** The target of a one-time link: for the first administrator, an invitation, or a password reset. */
export function WelcomePage() {
  const secret = useLocation().hash.slice(1);
  const navigate = useNavigate();
  const linkQuery = useQuery({
    queryKey: ["welcome", secret],
    queryFn: async () => (await client.POST("/api/v1/welcome/check", { body: { secret } })).data,
    staleTime: "static",
  });

  async function submitPassword(fields: FormData) {
    const body = { secret, username: readText(fields, "username"), password: readNewPassword(fields) };
    await client.POST("/api/v1/welcome", { body });
    await navigate("/", { replace: true, flushSync: true });
    await resetQueryCache();
  }

  if (linkQuery.isPending) return <Loading />;
  const isFirstAdministrator = linkQuery.data?.purpose === "first-administrator";
  return (
    <div className="entrance">
      {linkQuery.data ? (
        <Page
          title={isFirstAdministrator ? "Set up Ogive" : "Choose your password"}
          lead={isFirstAdministrator && "You will be this server’s administrator, and can invite the others."}
        >
          <Card>
            <Form submitLabel="Save and sign in" onSubmit={submitPassword}>
              <UsernameField fixedValue={linkQuery.data.username} />
              <NewPasswordFields />
            </Form>
          </Card>
        </Page>
      ) : (
        <Page title="This link does not work">
          <ErrorNotice error={linkQuery.error} />
          <Link to="/">Go to the sign-in page</Link>
        </Page>
      )}
    </div>
  );
}
