"""The stages of a fit, in words."""

from ogive.irt.inference.sampler import Stage, StageCallback
from ogive.schemas.progress import ProgressCallback

# Each stage's text, and the fractions of the whole fit at which it starts and ends.
_STAGES = {
    Stage.COMPILATION: ("Compiling the model for this computer, which happens only once", 0, 0),
    Stage.MODE_SEARCH: ("Finding the most likely values", 0.05, 0.05),
    Stage.WARM_UP: ("Warming up", 0.15, 0.15),
    Stage.SAMPLING: ("Sampling", 0.25, 0.6),
    Stage.EXTENSION: ("Sampling further, until the chains agree", 0.6, 0.6),
    Stage.SUMMARY: ("Working out abilities and criteria", 0.75, 0.75),
}


def describe_stages(progress: ProgressCallback) -> StageCallback:
    """Return a callback that passes each stage to `progress` as text."""

    def report_stage(stage: Stage, fraction: float) -> None:
        text, start, end = _STAGES[stage]
        progress(text, start + fraction * (end - start))

    return report_stage
