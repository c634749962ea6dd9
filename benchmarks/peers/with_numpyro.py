import time

import jax
import jax.numpy as jnp
import numpy as np
import numpyro
from numpyro import distributions as dist
from numpyro.infer import MCMC, NUTS

from benchmarks.peers import CHAIN_COUNT, WARM_UP_DRAW_COUNT
from ogive.schemas.models import ModelSpec


def _define_model(spec: ModelSpec, scores: jax.Array, step_count: int) -> None:
    """Declare the sample sites of `spec` under the `paper` priors."""
    person_count, item_count = scores.shape
    ability = numpyro.sample("ability", dist.Normal().expand([person_count]))
    scaled_ability = ability[:, None]
    if spec.slopes == "free":
        scaled_ability *= numpyro.sample("slope", dist.LogNormal().expand([item_count]))
    if spec.partial_credit == "cumulative":
        ordered = dist.ImproperUniform(dist.constraints.ordered_vector, (item_count,), (step_count,))
        cutpoints = numpyro.sample("intercept", ordered)
        numpyro.factor("prior", dist.Normal(0, 3).log_prob(cutpoints).sum())
        likelihood = dist.OrderedLogistic(scaled_ability, cutpoints)
    elif spec.partial_credit == "adjacent":
        steps = numpyro.sample("steps", dist.Normal(0, 3).expand([item_count, step_count]))
        intercepts = numpyro.deterministic("intercept", steps.cumsum(axis=1))
        log_odds = scaled_ability[..., None] * jnp.arange(step_count + 1) + jnp.pad(
            intercepts, ((0, 0), (1, 0))
        )
        likelihood = dist.Categorical(logits=log_odds)
    else:
        linear = scaled_ability + numpyro.sample("intercept", dist.Normal().expand([item_count]))
        probability = jax.nn.sigmoid(linear) if spec.link == "logit" else jax.scipy.special.ndtr(linear)
        if spec.guessing:
            guessing = numpyro.sample("guessing", dist.Beta(4, 12).expand([item_count]))
            probability = guessing + (1 - guessing) * probability
        is_plain_logit = spec.link == "logit" and not spec.guessing
        likelihood = dist.Bernoulli(logits=linear) if is_plain_logit else dist.Bernoulli(probs=probability)
    numpyro.sample("responses", likelihood, obs=scores)


def sample_posterior(
    spec: ModelSpec, scores: np.ndarray, draw_count: int, seed: int
) -> tuple[dict[str, np.ndarray], float]:
    """Return item parameters' draws by [chain, draw, ...], and the CPU seconds excluding compilation."""

    def run_chain(key: jax.Array, data: jax.Array) -> dict[str, jax.Array]:
        kernel = NUTS(lambda: _define_model(spec, data, int(scores.max())))
        mcmc = MCMC(
            kernel,
            num_warmup=WARM_UP_DRAW_COUNT,
            num_samples=draw_count,
            num_chains=1,
            chain_method="sequential",
            progress_bar=False,
        )
        mcmc.run(key)
        return {
            name: values for name, values in mcmc.get_samples().items() if name not in ("ability", "steps")
        }

    keys, data = jax.random.split(jax.random.key(seed), CHAIN_COUNT), jnp.asarray(scores, jnp.int32)
    compiled = jax.jit(run_chain).lower(keys[0], data).compile()
    start_time = time.process_time()
    chains = jax.block_until_ready([compiled(key, data) for key in keys])
    seconds = time.process_time() - start_time
    return {name: np.stack([chain[name] for chain in chains]) for name in chains[0]}, seconds
