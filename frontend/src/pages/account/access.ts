import { api, client, queryClient } from "@/api/client";

const SESSION_PATH = "/api/v1/session";

/** Whether the server has accounts, and who is signed in. */
export const useAccess = () => api.useQuery("get", SESSION_PATH, undefined, { staleTime: 60_000 });

/** Discard the previous user's cached responses after a sign-in. */
export const resetQueryCache = () => queryClient.resetQueries();

// When the session expires, refetching it shows the sign-in form at the same URL.
client.use({
  onResponse({ response, schemaPath }) {
    if (response.status === 401 && schemaPath !== SESSION_PATH) {
      void queryClient.invalidateQueries({ queryKey: ["get", SESSION_PATH] });
    }
  },
});
