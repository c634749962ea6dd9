import type { ReactNode } from "react";
import { GroupsView } from "../groups/GroupsView";
import { LinkView } from "../linking/LinkView";
import { FinalResultGate } from "./AnalysisProgress";
import { ComparisonView } from "./comparison/ComparisonView";
import type { ResultSource } from "./context";
import { DownloadsView } from "./DownloadsView";
import { DiagnosticsView } from "./diagnostics/DiagnosticsView";
import { ItemsView } from "./ItemsView";
import { ItemPage } from "./item/ItemPage";
import { ModelsView } from "./ModelsView";
import { PersonsView } from "./PersonsView";
import { PrecisionView } from "./PrecisionView";
import { RefitView } from "./RefitView";
import { ReportView } from "./ReportView";
import { SummaryView } from "./SummaryView";
import { ScoredFile } from "./scoring/ScoredFile";
import { ScoringView } from "./scoring/ScoringView";

export type View = {
  path: string;
  element: ReactNode;
  /** The tab's label. A view without one belongs to the tab whose path is its prefix. */
  label?: string;
  /** Starts the group of tabs for researchers. */
  startsGroup?: boolean;
  isVisible?: (source: ResultSource) => boolean;
};

const requireFinalResult = (element: ReactNode) => <FinalResultGate>{element}</FinalResultGate>;

const PUBLIC_VIEWS: View[] = [
  { path: "", label: "Summary", element: <SummaryView /> },
  { path: "questions", label: "Questions", element: <ItemsView /> },
  { path: "questions/:number", element: <ItemPage /> },
];

const MODELS_VIEW: View = { path: "models", label: "Models", element: <ModelsView />, startsGroup: true };

export const VIEWS: View[] = [
  ...PUBLIC_VIEWS,
  { path: "students", label: "Students", element: <PersonsView /> },
  { path: "students/new", element: requireFinalResult(<ScoringView />) },
  { path: "students/new/:scoringId", element: requireFinalResult(<ScoredFile />) },
  {
    path: "groups",
    label: "Groups",
    element: requireFinalResult(<GroupsView />),
    isVisible: ({ result, isPreliminary }) => Boolean(isPreliminary ? result.options.group : result.groups),
  },
  { path: "precision", label: "Precision", element: requireFinalResult(<PrecisionView />) },
  { path: "link", label: "Link", element: requireFinalResult(<LinkView />) },
  { path: "report", label: "Report", element: requireFinalResult(<ReportView />) },
  MODELS_VIEW,
  { path: "models/refit", element: <RefitView /> },
  { path: "models/beside", element: requireFinalResult(<ComparisonView />) },
  { path: "diagnostics", label: "Diagnostics", element: requireFinalResult(<DiagnosticsView />) },

  { path: "downloads", label: "Downloads", element: requireFinalResult(<DownloadsView />) },
];

export const SHARED_VIEWS: View[] = [...PUBLIC_VIEWS, MODELS_VIEW];
