"""What the answers say about an exam, and how well a model describes them."""

from typing import Literal

from ogive.schemas.base import Document
from ogive.schemas.models import ModelName

FindingCode = Literal[
    "disconnected_design",
    "suspect_key",
    "no_variance",
    "weak_discrimination",
    "attractive_distractor",
    "dependence",
    "misfit",
    "dif",
    "second_dimension",
    "too_hard",
    "too_easy",
    "distractor_outdrew_key",
    "unused_distractor",
    "small_class",
    "short_exam",
    "adaptive",
    "unchecked",
]
OptionKind = Literal["key", "distractor", "other", "omitted", "mark"]
RankingBasis = Literal["total", "ability", "proportion"]
Severity = Literal["problem", "warning", "note"]


class Finding(Document):
    code: FindingCode
    severity: Severity
    """A problem changes students' scores, a warning weakens the exam, a note is worth knowing."""
    item: str | None
    """The item's name. Null for a finding about the whole exam."""
    title: str
    message: str
    """What was seen, in plain words."""
    advice: str
    """What to do about it."""
    related_items: list[str] = []
    suggested_key: dict[str, str] = {}
    """Where the key is in doubt: the likely answer by item name, ready to rescore with."""
    is_pooled: bool = False
    """Whether this stands for a finding on each of `related_items`. Above 200 items, only the worst ten of
    a code are listed singly."""


class OptionStatistics(Document):
    label: str
    kind: OptionKind
    """`other` pools an item's rarest answers. `mark` rows stand in where the file holds only marks."""
    count: int
    share: float
    rest_correlation: float | None
    """Between giving this answer and the score on the other items."""


class ItemStatistics(Document):
    """Classical statistics, over everyone who saw the item. Null where the answers do not define one."""

    name: str
    max_score: int
    """Scores count an item's steps from 0, whatever they are worth in the file."""
    marks: list[float]
    """The file's mark or rating for each score; empty where they are the same."""
    key: list[str]
    answered: int
    pass_rate: float | None
    """The mean mark as a share of the item's maximum. Ratings count from their lowest."""
    sd: float | None
    item_rest_correlation: float | None
    alpha_without: float | None
    """The exam's `alpha` with this item left out."""
    options: list[OptionStatistics]
    reliability_without: float | None = None
    """The `reliability` of the item's form with this item left out. Null unless that form is ranked by
    total, and in results of release 0.1.0."""
    version_keys: dict[str, list[str]] = {}
    """The accepted answers by version or class, where they differ. `key` is then empty."""


class PercentileTable(Document):
    """The class's distinct totals, abilities or percentages in rising order, for ranking new students."""

    decimals: int
    """`values` are rounded to this many decimals."""
    values: list[float]
    counts: list[int]
    percentiles: list[float]


class ExamForm(Document):
    """Students and items on one scale. Booklets that shared items connect are one form."""

    number: int
    """From 1, in the order of each form's first item."""
    persons: int
    items: list[str]
    ranked_by: RankingBasis
    """`total` where all were offered the same items. Otherwise `ability` under the scoring model or, without
    a fit, the `proportion` of the possible total."""
    allows_exemptions: bool = False
    """Whether a few items that a student was excused from are left out of their maximum. The student is
    then ranked by their total scaled to `max_score`."""
    max_score: float
    mean_share: float
    reliability: float | None
    score_error: float | None
    percentile_table: PercentileTable | None = None


class ExamSummary(Document):
    """Scores here are totals: the file's points if `in_points`, and else raw scores."""

    scored: int
    """Students who answered anything."""
    complete: bool
    """Whether each of them was offered every item. If not, totals have different maxima."""
    in_points: bool = False
    max_score: float
    mean_score: float
    sd_score: float
    mean_share: float
    """The share of the possible marks that was earned."""
    share_counts: list[int]
    """Students by the share of their possible marks that they earned, in even steps from none to all."""
    alpha: float | None
    """Cronbach's alpha of the total. With booklets, that of the number of items a typical student saw."""
    ability_reliability: float | None
    """The share of the variance in ability that the scoring model's abilities capture."""
    adaptive: bool
    """Whether students seem to have been given items by their ability, which voids `alpha`."""
    reliability: float | None
    """The figure to show: the congeneric reliability of the total or, where students are ranked by ability,
    that of the abilities. With several `forms`, the mean within them. Null for under 10 students."""
    score_error: float | None
    """The standard error of a total."""
    reliability_text: str
    targeting_text: str | None
    """Whom the exam measures well. Null without a fit, or if it measures nobody well."""
    forms: list[ExamForm] = []
    """More than one means that the design is disconnected. Empty in results of release 0.1.0."""


class Histogram(Document):
    """`counts[i]` values lie from `edges[i]` up to `edges[i + 1]`."""

    edges: list[float]
    counts: list[int]


class ScoreDistribution(Histogram):
    unit: Literal["marks", "percent"]
    """Percent of the possible marks, where students saw different items."""
    in_points: bool = False
    """Whether the marks are the file's points, which differ from the raw score."""
    by_form: list[ScoreDistribution] = []
    """One for each of `ExamSummary.forms`, if there are several. Only these compare students."""


class OptionCurves(Document):
    """Who gave which answer. Students are sorted into bands by their score on the other items."""

    name: str
    band_percentiles: list[float]
    """The middle of each band, from 0 (weakest) to 100."""
    band_persons: list[int]
    shares: list[list[float]]
    """[option][band], in the order of `ItemStatistics.options`."""


class Distributions(Document):
    """The data of the charts that need no model."""

    scores: ScoreDistribution
    options: list[OptionCurves]


class Replicated(Document):
    """A statistic beside its values in exams simulated from the posterior."""

    observed: float
    expected: float
    lower: float
    upper: float
    """`lower` and `upper` bound the central 95% of the simulated values."""
    p_value: float
    """The share of simulated values that are at least as large."""


class ChiSquare(Document):
    statistic: float
    df: int
    p_value: float


class ItemFit(Document):
    """Null where an item has too few answers, or no variance."""

    name: str
    s_x2: ChiSquare | None
    """Orlando and Thissen's S-X². Null with missing answers, where raw scores do not compare."""
    band_x2: Replicated | None
    """Observed against predicted scores, in bands of ability as judged from the other answers."""
    rmsd: float | None
    """The typical gap in those bands, as a share of full marks, with sampling noise taken out."""
    infit: Replicated | None
    outfit: Replicated | None
    misfit: bool
    """Whether the gap is both beyond chance, given the number of items, and large enough to matter."""


class ItemPair(Document):
    first: str
    second: str
    persons: int
    q3: float
    """Yen's Q3: the correlation of the two items' residuals."""
    expected: float
    """Q3 in exams simulated from the posterior, which is below zero on a short test."""
    z: float
    dependent: bool


class Dimensionality(Document):
    eigenvalue: Replicated
    """The largest eigenvalue of the residuals' correlations."""
    loadings: list[float]
    """Each item's loading on that component."""
    second_dimension: bool


class ScoreCheck(ScoreDistribution):
    """The score distribution beside that of exams simulated from the posterior, with their central 95%."""

    expected: list[float]
    lower: list[float]
    upper: list[float]
    p_value: float


class FitCheck(Document):
    """How well one fit describes the answers, and the distributions of its per-student values."""

    model: ModelName
    replicates: int
    replicated_persons: int
    """Students in each simulated exam. In a large exam they are a random sample, and `scores` and
    `dimensionality` compare that sample. Item and pair statistics always use everyone."""
    items: list[ItemFit]
    pairs: list[ItemPair]
    """The dependent pairs and those nearest to it, worst first."""
    q3: list[list[float | None]] | None
    """Row j holds Q3 of item j with each earlier item. Null above 200 items."""
    dimensionality: Dimensionality | None
    scores: ScoreCheck
    person_fit: Histogram
    """Of lz*."""
    abilities: Histogram
    pareto_k: Histogram
    """The first bin includes the students whose weights needed no smoothing."""


class Trace(Document):
    """One parameter's chains, for trace and rank plots."""

    parameter: str
    iterations: list[int]
    chains: list[list[float]]
    """[chain][iteration], thinned."""
    rank_counts: list[list[int]]
    """[chain][bin]: all of a chain's draws, by their rank among the draws of all chains."""
    divergent_iterations: list[list[int]]
    rhat: float
    ess_bulk: float
    ess_tail: float


class ItemTraces(Document):
    model: ModelName
    item: str
    traces: list[Trace]
