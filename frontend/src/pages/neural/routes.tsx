import type { RouteObject } from "react-router";
import { EstimatePage } from "./EstimatePage";
import { DatasetEstimatesPage, Estimates } from "./Estimates";
import { EstimatorPage } from "./EstimatorPage";
import { Estimators } from "./Estimators";
import { NeuralPage } from "./NeuralPage";
import { Studies } from "./Studies";
import { StudyPage } from "./StudyPage";

export const neuralRoutes: RouteObject[] = [
  {
    path: "neural",
    element: <NeuralPage />,
    children: [
      { index: true, element: <Estimates /> },
      { path: "estimators", element: <Estimators /> },
      { path: "studies", element: <Studies /> },
    ],
  },
  { path: "neural/estimates/:estimateId", element: <EstimatePage /> },
  { path: "neural/estimators/:estimatorId", element: <EstimatorPage /> },
  { path: "neural/studies/:studyId", element: <StudyPage /> },
  { path: "datasets/:datasetId/neural", element: <DatasetEstimatesPage /> },
];
