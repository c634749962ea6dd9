"""The interface of an inference path."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from ogive.irt.models.model import Model
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.parallel import ParallelMap
from ogive.irt.tuning import SAMPLER, SamplerTuning


class Stage(Enum):
    COMPILATION = auto()
    MODE_SEARCH = auto()
    WARM_UP = auto()
    SAMPLING = auto()
    EXTENSION = auto()
    SUMMARY = auto()


type StageCallback = Callable[[Stage, float], None]
"""Receives the current stage and the fraction of it that is done. It may raise to stop the fit."""
type ProgressCallback = Callable[[float], None]
"""Receives the fraction of a call that is done."""


def ignore_progress(fraction: float) -> None:
    pass


class SamplingSettings(NamedTuple):
    seed: int
    min_ess: int
    max_draw_count: int  # per chain
    thread_count: int = 1
    sampler: str = "auto"
    tuning: SamplerTuning = SAMPLER


class AbilityDraws(NamedTuple):
    """Abilities that are jointly distributed with the draws of the parameters."""

    persons: np.ndarray  # indices of persons with responses
    values: np.ndarray  # float32 [draw, index in `persons`]


class Trace(NamedTuple):
    """The draws so far. `parameters` and `abilities` have the chains concatenated."""

    parameters: ModelParameters
    diverging: np.ndarray  # [chain, draw]
    log_density: np.ndarray  # [chain, draw]
    abilities: AbilityDraws | None = None  # None where ability is integrated out

    @property
    def draw_count(self) -> int:
        return self.diverging.shape[1]


@dataclass
class Sampler(ABC):
    """Exact Markov chains over a model's parameters. Draw counts are per chain, and even."""

    model: Model
    settings: SamplingSettings
    rng: np.random.Generator
    parallel_map: ParallelMap
    report: StageCallback
    trace: Trace = field(init=False)

    @property
    @abstractmethod
    def name(self) -> str:
        """The value of `Method.sampler` in stored results."""

    @property
    @abstractmethod
    def max_draw_count(self) -> int:
        """The limit that keeps the time of one run reasonable, whatever the user's budget."""

    @property
    @abstractmethod
    def nodes(self) -> np.ndarray:
        """A grid over which ability can be integrated out at the draws of `trace`."""

    @abstractmethod
    def compile(self) -> None:
        """Load or compile the machine code, so that its time is not counted as sampling."""

    @abstractmethod
    def start(self) -> None:
        """Warm up, and set `trace` to the first draws."""

    @abstractmethod
    def extend(self, draw_count: int) -> None:
        """Lengthen the chains to `draw_count` draws. A sampler may then thin `trace` to bound its memory."""

    @abstractmethod
    def escalate(self) -> bool:
        """Replace a `trace` that mixes poorly by more conservative sampling. Return False if it cannot."""

    def compute_control_variates(self) -> np.ndarray | None:
        """Return functions of the draws whose posterior mean is 0, by [draw, control], if it has any."""
        return None


def round_down_to_even(count: float) -> int:
    """Split R-hat halves each chain."""
    return int(count) // 2 * 2
