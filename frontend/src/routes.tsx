import type { RouteObject } from "react-router";
import { GlossaryPage } from "@/glossary/GlossaryPage";
import { AccountPage } from "@/pages/account/AccountPage";
import { SignInGate } from "@/pages/account/SignInGate";
import { UsersPage } from "@/pages/account/UsersPage";
import { WelcomePage } from "@/pages/account/WelcomePage";
import { AnalysisPage } from "@/pages/analysis/AnalysisPage";
import { SharedPage } from "@/pages/analysis/SharedPage";
import { SHARED_VIEWS, VIEWS, type View } from "@/pages/analysis/views";
import { HomePage } from "@/pages/home/HomePage";
import { neuralRoutes } from "@/pages/neural/routes";
import { DatasetPage } from "@/pages/reading/DatasetPage";
import { CrashPage, NotFoundPage } from "@/shell/ErrorPages";
import { ModelGate } from "@/shell/ModelGate";
import { Shell } from "@/shell/Shell";

const buildViewRoutes = (views: View[]) => views.map(({ path, element }) => ({ path, element }));

const pages: RouteObject[] = [
  { index: true, element: <HomePage /> },
  { path: "datasets/:datasetId", element: <DatasetPage /> },
  { path: "analyses/:analysisId", element: <AnalysisPage />, children: buildViewRoutes(VIEWS) },
  ...neuralRoutes,
  { path: "account", element: <AccountPage /> },
  { path: "users", element: <UsersPage /> },
];

const publicPages: RouteObject[] = [
  { path: "welcome", element: <WelcomePage /> },
  {
    element: <ModelGate />,
    children: [{ path: "shared/:secret", element: <SharedPage />, children: buildViewRoutes(SHARED_VIEWS) }],
  },
  { path: "glossary", element: <GlossaryPage /> },
  { path: "*", element: <NotFoundPage /> },
];

export const routes: RouteObject[] = [
  {
    element: <Shell />,
    children: [
      {
        errorElement: <CrashPage />,
        children: [
          { element: <SignInGate />, children: [{ element: <ModelGate />, children: pages }] },
          ...publicPages,
        ],
      },
    ],
  },
];
