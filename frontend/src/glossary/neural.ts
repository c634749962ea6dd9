import type { Entry } from "./entry";

export const NEURAL_TERMS = {
  "neural-estimator": {
    name: "Neural estimator",
    plain:
      "A small neural network that has learnt, from simulated exams where the truth is known, to tell how hard each question is and how able each student.",
    exact: "Trained on the 2PL or 3PL with θ, b and ln a all N(0, 1), where a = slope / 1.702.",
  },
  mab: {
    name: "MAB",
    plain: "How far an estimate lies from the true value, on average. Smaller is better.",
    exact: "Mean absolute error, of posterior medians where a method gives them.",
  },
  rmse: {
    name: "RMSE",
    plain: "Like MAB, but large errors count for more.",
    exact: "Root mean squared error, of posterior means where a method gives them.",
  },
  floor: {
    name: "Floor",
    plain: "The least error that any method can have on average, given only the students’ answers.",
    exact: "The error of the posterior, sampled by MCMC under the prior that the exams were simulated from.",
  },
} satisfies Record<string, Entry>;
