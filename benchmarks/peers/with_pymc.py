import time

import numpy as np
import nutpie

from benchmarks.peers import CHAIN_COUNT, WARM_UP_DRAW_COUNT
from ogive.schemas.models import ModelSpec
from tests.support.joint_model import build_joint_model


def sample_posterior(
    spec: ModelSpec, scores: np.ndarray, draw_count: int, seed: int
) -> tuple[dict[str, np.ndarray], float]:
    """Return item parameters' draws by [chain, draw, ...], and the CPU seconds excluding compilation."""
    compiled = nutpie.compile_pymc_model(build_joint_model(spec, scores))
    start_time = time.process_time()
    trace = nutpie.sample(
        compiled,
        draws=draw_count,
        tune=WARM_UP_DRAW_COUNT,
        chains=CHAIN_COUNT,
        cores=1,
        seed=seed,
        progress_bar=False,
    )
    seconds = time.process_time() - start_time
    names = [name for name in ("slope", "intercept", "guessing") if name in trace.posterior]
    return {name: trace.posterior[name].values for name in names}, seconds
