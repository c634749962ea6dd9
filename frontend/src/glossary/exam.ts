import type { Entry } from "./entry";

export const EXAM_TERMS = {
  ability: {
    name: "Ability",
    plain:
      "How strong a student is at what this exam tests. 0 is the average of these students, and about two in three lie between −1 and +1.",
    exact:
      "The posterior mean of θ under a N(0, 1) prior, with the uncertainty of the item parameters carried through.",
  },
  "raw-score": {
    name: "Raw score",
    plain:
      "The number of right answers or, where there is partial credit, the marks earned. Ratings count from the lowest, which earns 0.",
  },
  points: {
    name: "Points",
    plain:
      "The total in your file’s own points, where some questions are worth more than others. It should match your gradebook. Percentiles, the chart of scores and reliability then go by points.",
  },
  rank: {
    name: "Rank",
    plain:
      "A student’s place by ability, where 1 is the highest. The range beside it shows which places are likely: students whose ranges overlap widely cannot be told apart.",
    exact:
      "The posterior median of the rank, with its central 95% interval. Given for at most 2,000 persons.",
  },
  percentile: {
    name: "Percentile",
    plain:
      "Where a student’s total stands among these students: 80 means ahead of about 80 in 100. The total is the points, or else the raw score, and a blank earns nothing. Where students were given different questions, it goes by ability.",
    exact:
      "The percent of students on the same form with a lower total, plus half of those who tie. For booklets, item banks and adaptive exams, of the scoring model’s ability.",
  },
  form: {
    name: "Form",
    plain:
      "A set of questions, and the students who took it. If two forms share no question, stronger students cannot be told from easier questions, so each student is ranked only within their own form.",
    exact:
      "A connected component of the graph that joins each student to the items they answered. Booklets that share items, directly or through others, are one form.",
  },
  interval: {
    name: "95% interval",
    plain:
      "The range in which the true value probably lies. Where two intervals overlap a lot, the difference may be luck.",
    exact: "The central 95% of the posterior distribution.",
  },
  reliability: {
    name: "Reliability",
    plain:
      "How far a second, similar exam would put the students in the same order, from 0 to 1. Above 0.8 is good; below 0.7, a single student’s score is a rough guide.",
    exact:
      "The congeneric reliability of the total, which estimates the correlation between totals on parallel forms. Where students are ranked by ability, one minus the error variance over the variance of their abilities. Not given for fewer than 10 students.",
  },
  alpha: {
    name: "Cronbach’s alpha",
    plain:
      "The best-known measure of reliability. It is close to the reliability where all questions count about equally, and too low where a few, such as an essay, carry most of the points.",
    exact: "k / (k − 1) · (1 − the sum of the k items’ variances / the variance of the total).",
  },
  "standard-error": {
    name: "Standard error",
    plain: "How far an estimate is typically off. Smaller is more precise.",
    exact:
      "For a total, its standard deviation times √(1 − reliability). For an ability, one over the square root of the test information.",
  },
  information: {
    name: "Information",
    plain:
      "How much a question, or the whole exam, reveals about students of a given ability. Questions reveal most about students who find them neither easy nor hard.",
    exact: "Fisher information about θ. The test’s is the sum of its items'.",
  },
  "expected-score": {
    name: "Expected score",
    plain: "The raw score that students of a given ability earn on average.",
    exact: "Also called the test characteristic curve.",
  },
  "wright-map": {
    name: "Wright map",
    plain:
      "Students and questions on one scale. A student level with a question has an even chance on it, and a better one on the questions below.",
  },
  "person-fit": {
    name: "Unusual pattern (lz*)",
    plain:
      "A student who misses easy questions yet solves hard ones. Slips, guessing or a gap in the teaching can all cause it; it is no evidence of cheating.",
    exact:
      "The standardised log-likelihood of the answer pattern, with Snijders’ correction for an estimated ability. Large negative values are unusual.",
  },
  "plausible-values": {
    name: "Plausible values",
    plain:
      "Several random abilities for each student that together show the uncertainty. They are for research on groups, never for grading.",
    exact: "Draws from each person’s posterior, each under a different draw of the item parameters.",
  },
  linking: {
    name: "Linking",
    plain: "Putting a new exam on an earlier one’s scale through the questions that they share.",
  },
} satisfies Record<string, Entry>;

export const ITEM_TERMS = {
  item: {
    name: "Item",
    plain: "One question of an exam. The two words mean the same here.",
  },
  key: {
    name: "Key",
    plain: "The answer that is marked as right.",
  },
  distractor: {
    name: "Distractor",
    plain:
      "A wrong option of a multiple-choice question. A good one tempts weaker students more than stronger ones.",
  },
  "pass-rate": {
    name: "Pass rate",
    plain:
      "The share of students who got a question right or, where it has several marks, the share of its marks earned.",
    exact: "The mean mark over the maximum, among those who answered. Ratings count from their lowest.",
  },
  "item-rest": {
    name: "Item-rest correlation",
    plain:
      "Whether students who did well on the rest of the exam also did well on this question, from −1 to 1. Above 0.2 is useful; below 0, weaker students did better.",
    exact: "Pearson’s correlation of the item’s score with the score on the other items.",
  },
  "reliability-without": {
    name: "Reliability without it",
    plain:
      "The exam’s reliability if this question were left out. If that is higher, the question adds more noise than news.",
    exact: "The congeneric reliability of the total with the item deleted.",
  },
  curve: {
    name: "Item curve",
    plain:
      "The chance of a right answer at each ability. It is S-shaped, and an S-shaped curve is called an ogive. A question with several marks has a curve for each mark.",
    exact:
      "The posterior mean of the response function with its pointwise 95% band. For the observed shares, students count towards each band of ability by their chance of being in it.",
  },
  difficulty: {
    name: "Difficulty",
    plain:
      "The ability at which a student has an even chance on a question, guessing aside. Below 0 is easier than these students are able; above 0 is harder.",
    exact:
      "−intercept / slope, computed for each draw and shown by its median. With several marks, the mean over the item’s steps.",
  },
  slope: {
    name: "Slope",
    plain:
      "How sharply a question separates stronger from weaker students. Also called discrimination. Near 0, the question says little about ability.",
    exact: "The coefficient of θ in slope · θ + intercept.",
  },
  intercept: {
    name: "Intercept",
    plain: "How easy a question is for an average student. Higher is easier.",
    exact: "The constant in slope · θ + intercept. An item with several marks has one for each step.",
  },
  guessing: {
    name: "Guessing",
    plain: "The chance that a student who knows nothing gets a question right.",
    exact: "The lower asymptote of the item curve.",
  },
  "item-fit": {
    name: "Item fit (S-X²)",
    plain:
      "Whether students’ answers to a question follow the model’s curve. A very small p says that they do not.",
    exact:
      "Orlando and Thissen’s comparison of observed and expected counts at each raw score. With missing answers, observed and predicted scores are compared in bands of ability instead, against simulated exams.",
  },
  rmsd: {
    name: "RMSD",
    plain: "The typical gap between a question’s curve and what students did, as a share of full marks.",
    exact: "The root mean squared deviation over bands of ability, with sampling noise taken out.",
  },
  "infit-outfit": {
    name: "Infit and outfit",
    plain:
      "How surprising the answers to a question are. About 1 is as expected, more is erratic, and less is unusually orderly.",
    exact:
      "Mean squared residuals, weighted by information (infit) or unweighted (outfit). On short tests they centre below 1, so findings rest on simulated replicates instead.",
  },
  q3: {
    name: "Dependence (Q3)",
    plain:
      "Two questions go together more than ability explains: one may give the other away, or both may hang on the same passage.",
    exact: "Yen’s correlation between two items’ residuals. It centres slightly below 0 on short tests.",
  },
  dif: {
    name: "Differential item functioning (DIF)",
    plain: "A question that is harder for one group than for equally able students of another.",
    exact: "Judged by Mantel-Haenszel with the ETS classes: A is negligible, B moderate and C large.",
  },
} satisfies Record<string, Entry>;
