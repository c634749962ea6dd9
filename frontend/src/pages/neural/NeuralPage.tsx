import { Outlet } from "react-router";
import { Page, Tabs, Term } from "@/ui";

const TABS = [
  { to: "/neural", label: "Estimates", end: true },
  { to: "/neural/estimators", label: "Estimators" },
  { to: "/neural/studies", label: "Simulation study" },
];

export function NeuralPage() {
  return (
    <Page
      title="Neural estimation"
      lead={
        <>
          For researchers: a <Term id="neural-estimator">neural estimator</Term> learns from simulated exams
          once, and then estimates any exam of that size in an instant. The results of your exams do not
          depend on it.
        </>
      }
    >
      <Tabs label="Neural estimation" tabs={TABS} />
      <Outlet />
    </Page>
  );
}
