import type { Entry } from "./entry";

export const GROUP_TERMS = {
  "joined-classes": {
    name: "Joined classes",
    plain:
      "Several classes’ files analysed as one exam. Each class is marked by its own key, and the classes can be compared as groups.",
    exact:
      "The files’ rows are stacked and their items paired by name. An item that a file lacks is missing for its students.",
  },
  "group-ability": {
    name: "A group’s mean ability and spread",
    plain:
      "How a group compares with the reference group, usually the largest, whose mean is 0 and whose spread is 1. Questions that treat the group differently are left out.",
    exact:
      "The mean and SD of the group’s normal ability distribution, as parameters of the marginal likelihood.",
  },
  "ets-class": {
    name: "Size of a difference (ETS class)",
    plain:
      "How differently a question treats two groups: A is negligible, B moderate and C large. A question with several marks has the classes AA, BB and CC. Among many groups some reach B or C by luck; those are marked “may be chance”, and are not flagged.",
    exact:
      "B: |MH D-DIF| is at least 1 and p is below 0.05. C: it is also at least 1.5, and significantly above 1. BB: |effect size| is above 0.17 and Mantel’s p is below 0.05. CC: it is also above 0.25. A and AA: all else. A flag also needs p below 0.05 after the Benjamini-Hochberg adjustment over the groups.",
  },
  "dif-effect-size": {
    name: "Effect size between groups",
    plain:
      "For a question with several marks, the gap between equally able students of two groups, compared with how much scores on it vary. Between −0.17 and 0.17 it is small.",
    exact:
      "The standardised mean difference, divided by the standard deviation of the item score in the two groups together.",
  },
  "group-gap": {
    name: "Gap between groups",
    plain:
      "How many percentage points more or less of the question’s marks a group earned than students of the reference group with the same total.",
    exact:
      "The standardised difference in mean score, weighted by the group’s own distribution of matching scores.",
  },
  "mantel-haenszel": {
    name: "Mantel-Haenszel D-DIF",
    plain: "The usual measure of how differently a question treats two groups. Between −1 and 1 it is small.",
    exact:
      "−2.35 times the log of the common odds ratio, over levels of a score that leaves out the other flagged questions. With several marks, Liu and Agresti’s cumulative odds ratio.",
  },
  "group-difference": {
    name: "Difference between groups",
    plain:
      "The model’s view of how much easier a question is for one group than for equally able students of another.",
    exact:
      "The posterior of the common log odds ratio between the two groups’ own curves, linked draw by draw on the unflagged questions.",
  },
  "slope-ratio": {
    name: "Slope ratio",
    plain:
      "Whether a question separates students more sharply (above 1) or less sharply (below 1) than in the reference group or the earlier exam.",
  },
  drift: {
    name: "Drift",
    plain: "How much easier or harder a shared question has become for equally able students.",
    exact:
      "In log odds. A question has drifted when its 99% interval leaves out no change, and it moved by 0.3 or its slope by a factor of 1.5.",
  },
  "equivalent-score": {
    name: "Equivalent score",
    plain: "The score to expect from the same student on the other exam.",
    exact: "True-score equating through the two exams’ expected-score curves.",
  },
} satisfies Record<string, Entry>;
