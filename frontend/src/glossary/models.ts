import type { Entry } from "./entry";

export const MODEL_TERMS = {
  model: {
    name: "Model",
    plain:
      "A formula for the chance of each answer, given the student’s ability. Ogive tries several and reports which describes your exam best.",
    exact: "For a right-or-wrong item, P(correct) = guessing + (1 − guessing) · F(slope · θ + intercept).",
  },
  rasch: {
    name: "Rasch and 1PL",
    plain:
      "Questions differ only in difficulty. With Rasch, equal marks on the same questions give equal abilities.",
    exact: "Rasch estimates one slope for all items; the 1PL fixes it at 1.",
  },
  "2pl": {
    name: "2PL",
    plain:
      "Questions differ in difficulty and in how sharply they separate students, so some count for more.",
  },
  "3pl": {
    name: "3PL",
    plain: "The 2PL, with a chance of guessing right for each question.",
  },
  link: {
    name: "Logit and probit",
    plain: "Two nearly identical shapes for the S-curve. The choice seldom matters.",
    exact: "F is the logistic function (logit) or the normal distribution function (probit).",
  },
  scaling: {
    name: "The factor 1.702",
    plain: "A change of unit for slopes that some books and programs use. The curves stay the same.",
    exact:
      "The logistic function of 1.702 x is within 0.01 of the normal distribution function of x, so a logit slope divided by 1.702 compares with a probit slope.",
  },
  "partial-credit": {
    name: "Partial-credit models",
    plain: "Models for questions with several marks, and for rating scales.",
    exact:
      "In the (generalised) partial credit model, the log-odds of mark k against 0 are k · slope · θ + dₖ. In the graded model, P(mark ≥ k) = logistic(slope · θ + dₖ).",
  },
  prior: {
    name: "Priors",
    plain:
      "What is assumed about the questions before the answers are seen. They steady the estimates of a small class and hardly matter for a large one.",
    exact:
      "The pooled set learns the exam’s overall level and slope from the data. The paper set (Yu, Cao, Zhang and Li) puts independent N(0, 1) priors on intercepts and log slopes, and Beta(4, 12) on guessing.",
  },
  "item-population": {
    name: "Item population",
    plain:
      "How much the questions differ in difficulty and slope. On a long exam Ogive learns this from the answers, so that the priors do not stretch or shift the abilities.",
    exact:
      "log slope ~ N(μ, σ²) and intercept ~ N(α + β · slope, τ²), with all five estimated. The priors’ SDs are then the medians of σ and τ. Means are shown with 95% intervals.",
  },
  "criteria-unit": {
    name: "What is left out",
    plain:
      "A model is judged by predicting data that it has not seen: usually one student’s answers, but one answer at a time where students are few for the number of questions.",
    exact:
      "The unit of LPML, WAIC and Pareto k: a person or a response. With many items, one person moves the posterior too far for importance sampling. Criteria compare only within one unit.",
  },
  lpml: {
    name: "LPML",
    plain:
      "How well a model predicts each student’s answers from everyone else’s. Higher is better. Ogive ranks models by it.",
    exact:
      "The log pseudo-marginal likelihood: the sum over persons of log CPO, with ability integrated out and Pareto-smoothed weights. It equals person-level PSIS-LOO. Its harmonic-mean estimate is too high, and is given only for comparison with published tables.",
  },
  dic: {
    name: "DIC",
    plain: "Another score for a model, which weighs its fit against its complexity. Lower is better.",
    exact:
      "The deviance information criterion: mean deviance plus pD, given abilities and item parameters. The marginal form integrates ability out.",
  },
  pd: {
    name: "pD",
    plain: "How complex a model is: roughly, how many numbers it learns from the data.",
    exact: "Mean deviance less the deviance at the posterior means.",
  },
  waic: {
    name: "WAIC",
    plain: "A close relative of LPML. Lower is better.",
    exact:
      "The widely applicable information criterion on the deviance scale, with a person or a response as a point.",
  },
  neural: {
    name: "Neural estimate",
    plain:
      "Estimates from a small network that was trained on simulated exams. Once trained, it answers almost at once.",
  },
} satisfies Record<string, Entry>;

export const CHECK_TERMS = {
  draws: {
    name: "Draws and chains",
    plain:
      "Ogive finds a model’s numbers by drawing many sets of likely values, in four separate runs called chains.",
    exact:
      "Markov chain Monte Carlo samples of the item parameters and, under the Gibbs sampler, of the abilities.",
  },
  sampler: {
    name: "Sampler",
    plain:
      "The method that makes the draws. All give the same result, and Ogive takes the quickest for the exam’s shape.",
    exact:
      "The marginal samplers (rotation, which is a split Hamiltonian Monte Carlo, and NUTS) sum ability out on a grid, and suit many persons. The Gibbs sampler updates items and abilities in turn, at a cost linear in the responses, and suits many items.",
  },
  convergence: {
    name: "Convergence",
    plain:
      "The computation has settled, so running it again would give the same answer. A fit that has not is never recommended.",
    exact:
      "Four chains; for every item parameter, bulk and tail ESS of 400 or more and R-hat of 1.01 or less; and under 0.5% divergent transitions. With over 1,000 items, where some parameters miss these limits by chance, 1% of the item parameters need only ESS 100 and R-hat 1.05.",
  },
  rhat: {
    name: "R-hat",
    plain: "Whether the chains agree. It should be 1.01 or less.",
    exact: "The rank-normalised split R-hat.",
  },
  ess: {
    name: "Effective sample size (ESS)",
    plain: "How many independent draws the chains are worth. It should be 400 or more.",
    exact: "The lesser of the bulk and the tail effective sample size.",
  },
  divergences: {
    name: "Divergences",
    plain: "Steps at which the computation lost its footing. A few are harmless.",
  },
  "trace-plot": {
    name: "Trace and rank plots",
    plain:
      "Pictures of the chains. Healthy traces look like overlapping noise with no drift, and healthy ranks are level.",
  },
  "pareto-k": {
    name: "Pareto k",
    plain:
      "Whether one student sways a model so much that LPML is unsure. High values for over a tenth of the students rule a model out.",
    exact:
      "The shape of the generalised Pareto tail fitted to a person’s importance weights. It is high above min(1 − 1 / log₁₀ S, 0.7) for S draws.",
  },
  "predictive-check": {
    name: "Posterior predictive check",
    plain:
      "The model simulates the exam many times. If it is a good model, the real exam looks like one of those.",
  },
  dimension: {
    name: "Second dimension",
    plain:
      "A sign that the exam tests two different skills, so that one score hides a difference between students.",
  },
  seed: {
    name: "Seed",
    plain: "The starting point of the random numbers. The same file, settings and seed give the same result.",
  },
} satisfies Record<string, Entry>;
