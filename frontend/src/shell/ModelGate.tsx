import { Outlet } from "react-router";
import { useModelTable } from "@/api/queries";
import { AwaitPage } from "./ErrorPages";

/** Render the child routes once the model registry has loaded, so that they can read it synchronously. */
export function ModelGate() {
  const query = useModelTable();
  return query.data ? <Outlet /> : <AwaitPage query={query}>{() => null}</AwaitPage>;
}
