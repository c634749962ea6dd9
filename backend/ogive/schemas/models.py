"""The model registry. A row says what a model is, and `ogive.irt.models` turns it into PyMC."""

from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import model_validator

from ogive.schemas.base import Document

Link = Literal["logit", "probit"]
Slopes = Literal["fixed", "common", "free"]
PartialCredit = Literal["adjacent", "cumulative"]

LOGIT_PER_PROBIT = 1.702

_WITH_GUESSING = {
    "family": "three_parameter",
    "guessing": True,
    "formula": "{guessing} + (1 − {guessing}) · {curve}",
}
_ROWS: list[dict[str, Any]] = [
    dict(name="rasch", label="Rasch", varies="Difficulty, and one slope for all", slopes="common"),
    dict(name="1pl-logit", label="1PL logit", varies="Difficulty", slopes="fixed"),
    dict(name="2pl-logit", label="2PL logit", varies="Difficulty and slope"),
    dict(name="3pl-logit", label="3PL logit", varies="Difficulty, slope and guessing", **_WITH_GUESSING),
    dict(name="1pl-probit", label="1PL probit", varies="Difficulty", link="probit", slopes="fixed"),
    dict(name="2pl-probit", label="2PL probit", varies="Difficulty and slope", link="probit"),
    dict(
        name="3pl-probit",
        label="3PL probit",
        varies="Difficulty, slope and guessing",
        link="probit",
        **_WITH_GUESSING,
    ),
    dict(
        name="pcm",
        label="Partial credit",
        varies="Steps, and one slope for all",
        slopes="common",
        partial_credit="adjacent",
    ),
    dict(
        name="gpcm", label="Generalised partial credit", varies="Steps and slope", partial_credit="adjacent"
    ),
    dict(name="graded", label="Graded response", varies="Thresholds and slope", partial_credit="cumulative"),
    dict(
        name="gpcm-3pl",
        label="GPCM with guessing",
        varies="Steps, slope and guessing",
        partial_credit="adjacent",
        is_default=False,
        **_WITH_GUESSING,
    ),
    dict(
        name="graded-3pl",
        label="Graded with guessing",
        varies="Thresholds, slope and guessing",
        partial_credit="cumulative",
        is_default=False,
        **_WITH_GUESSING,
    ),
    dict(
        name="4pl-logit",
        label="4PL logit",
        varies="Difficulty, slope, guessing and slips",
        family="four_parameter",
        guessing=True,
        formula="{guessing} + ({upper_asymptote} − {guessing}) · {curve}",
        extra_parameters=[
            dict(
                name="upper_asymptote",
                label="Upper asymptote",
                symbol="u",
                description="The chance that even the strongest students get a question right.",
            )
        ],
        is_default=False,
    ),
]

if TYPE_CHECKING:
    ModelName = str
else:
    ModelName = Literal[*(row["name"] for row in _ROWS)]


class ParameterSpec(Document):
    """An item parameter beyond slope, intercept and guessing."""

    name: str
    """Its name in a fit's items, in the draws and in tables."""
    label: str
    symbol: str
    description: str


class ModelSpec(Document):
    name: ModelName
    label: str
    link: Link = "logit"
    slopes: Slopes = "free"
    guessing: bool = False
    """Whether right-or-wrong questions that can be guessed have a lower asymptote."""
    partial_credit: PartialCredit | None = None
    """The item family of questions with several marks. Null: only full credit counts."""
    family: str = "two_parameter"
    """The item family of right-or-wrong questions."""
    latent_distribution: str = "normal"
    varies: str = ""
    """How the model lets questions differ."""
    formula: str = "{curve}"
    """P(correct). `{curve}` stands for F(slope · ability + intercept), and other braces for a parameter."""
    extra_parameters: tuple[ParameterSpec, ...] = ()
    is_default: bool = True
    """Whether an analysis that names no models fits this one, where it suits the exam."""

    @model_validator(mode="after")
    def _check_formula(self) -> Self:
        if self.guessing != ("{guessing}" in self.formula):
            raise ValueError(
                f"Model {self.name!r} has guessing={self.guessing}, but formula={self.formula!r}."
            )
        return self

    @property
    def item_parameter_names(self) -> tuple[str, ...]:
        """The parameters with one value per item, whether estimated or fixed."""
        return ("slope", "guessing", *(parameter.name for parameter in self.extra_parameters))

    @property
    def family_names(self) -> tuple[str, ...]:
        return (self.family, self.partial_credit) if self.partial_credit else (self.family,)


MODELS: dict[ModelName, ModelSpec] = {row["name"]: ModelSpec(**row) for row in _ROWS}
EXTRA_PARAMETERS = {
    parameter.name: parameter for spec in MODELS.values() for parameter in spec.extra_parameters
}


def list_default_models(has_partial_credit: bool) -> list[ModelName]:
    """Return the models of an analysis that names none. The first one scores the students."""
    return [
        name
        for name, spec in MODELS.items()
        if spec.is_default and bool(spec.partial_credit) == has_partial_credit
    ]
