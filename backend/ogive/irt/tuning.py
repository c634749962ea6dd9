"""The engine's tuning constants. They affect speed and numerical error, and never the model.

Constants that are compiled into machine code are defined beside that code, in `kernels` and `models`.
"Work" is counted in table rows read by the likelihood kernel, which unlike a clock is reproducible.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class GridTuning:
    max_node_count: int = 1024
    spacing_in_sds: float = 1.3
    """An even grid integrates a normal of SD s with relative error 2·exp(−2π²s²/spacing²): 2e-5 here."""
    spacing_times_slope: float = 2.5
    """A logistic step of slope a is integrated with an error near exp(−2π²/(a·spacing)): 4e-4 here."""
    persons_beyond_range: float = 0.002
    """The expected number of persons beyond either end of the grid."""
    min_person_count: int = 100
    information_draw_count: int = 8
    scoring_person_count: int = 1_000_000
    """A scoring grid covers a population of this size, plus `scoring_margin` at either end."""
    scoring_margin: float = 1.0
    scoring_refinement: float = 1.2

    tolerance: float = 0.04
    """If a finer grid changes the log-density by this SD over draws, no mean moves by more posterior SDs."""
    mean_tolerance_factor: float = 3.0
    rounding_per_person: float = 1e-7
    """Float32 noise in the log-density, which no finer grid removes."""
    check_draw_count: int = 24
    check_refinement: float = 1.5
    check_margin: float = 1.0
    refinement_step: float = 1.3
    margin_step: float = 0.75


@dataclass(frozen=True)
class SamplerTuning:
    chain_count: int = 4
    max_rhat: float = 1.01
    max_divergence_rate: float = 0.005
    max_strict_item_count: int = 1000
    """With more items, `relaxed_proportion` of their parameters need only meet the relaxed limits."""
    relaxed_proportion: float = 0.01
    relaxed_min_ess: int = 100
    relaxed_max_rhat: float = 1.05
    min_efficiency: float = 0.06
    """Effective draws per draw, below which longer chains are no remedy."""
    min_work_for_threads: int = 10_000
    work_per_report: int = 20_000_000
    """About a tenth of a second for each chain."""
    min_draws_per_report: int = 16

    # Mode search and Laplace approximation.
    mode_tolerances: tuple[float, ...] = (1.0, 0.2)
    """Gradient tolerances of successive searches. The grid is rebuilt before each."""
    max_mode_evaluations: int = 400
    lbfgs_memory: int = 20
    max_line_search_steps: int = 8
    hessian_step_scale: float = 600
    """The finite-difference step is √(responses per item) over this, within `hessian_step_range`."""
    hessian_step_range: tuple[float, float] = (0.05, 0.5)
    hessian_ridges: tuple[float, ...] = (0, 0.01, 0.1, 1, 10, 1e3, 1e6)

    # Chain length, in draws per chain. Cheap fits exceed what convergence needs, for smoother intervals.
    initial_draw_range: tuple[int, int] = (300, 1000)
    initial_work: int = 20_000_000
    extension_margin: float = 1.1
    extension_range: tuple[float, float] = (1.3, 4)
    max_sd_error: float = 0.1
    """Chains are lengthened once if a posterior SD has a larger relative Monte Carlo error."""
    max_sd_check_size: int = 300
    """Among more parameters, some estimate of that error is always large by chance."""
    target_margin: float = 0.01
    """Chains aim this far past the ESS and R-hat targets, since the screening statistics are approximate."""

    # Split HMC.
    divergence_energy: float = 1000
    """As in Stan."""
    gaussian_acceptance_rate: float = 0.84
    """Above this rate of independence proposals, the approximation needs no adaptation."""
    independence_acceptance_rate: float = 0.72
    """Above this rate, proposals without gradients give the most effective draws for their cost."""
    max_rejection_run: int = 15
    """After more consecutive rejections of independence proposals, the draws are redone with gradients."""
    low_acceptance_rate: float = 0.3
    min_acceptance_rate: float = 0.6
    """Below this rate the integrator is unstable."""
    target_energy_sd: float = 0.28
    """An acceptance rate of about 0.89."""
    max_size_without_gradients: int = 250
    """With more parameters LPML needs far more draws, unless gradients supply control variates."""
    min_step_count: int = 2
    high_step_count: int = 3
    """A posterior that needs more steps gets a longer warm-up, and loses its transport map on escalation."""
    max_step_count: int = 48
    max_gradients_per_chain: int = 100_000
    min_step_ratio: float = 0.5
    min_step_ratio_after_failure: float = 0.7
    """Stability ends abruptly, so the step count stays well above one that failed."""
    rotation_range: tuple[float, float] = (0.9, 1.25)
    """In quarter turns. A random angle prevents periodic orbits."""
    rotation_increment: float = 0.4
    max_rotation: float = 2.2
    half_step_probability: float = 0.1
    """Occasional smaller steps escape regions of high curvature."""

    # Warm-up windows of split HMC, in draws per chain and in the order of their use.
    probe_window: int = 8
    first_step_window: int = 5
    adaptation_windows: tuple[int, ...] = (30,)
    transport_adaptation_windows: tuple[int, ...] = (15, 25, 45)
    second_step_window: int = 10
    long_adaptation_window: int = 80
    last_step_window: int = 20
    independence_window: int = 40
    pilot_window: int = 4
    escalation_window: int = 20
    adaptation_prior_draws: float = 3.0
    """Shrinks adapted covariances towards the identity, and the transport map towards no change."""
    max_transport_mean_square: float = 1.3
    """Standardised draws with a larger mean square reflect a poor approximation, not the ridge's shape."""

    # NUTS.
    nuts_warm_up_draws: int = 200
    nuts_max_draws: int = 1500
    nuts_max_depth: int = 7
    nuts_acceptance_targets: tuple[float, float] = (0.9, 0.98)


@dataclass(frozen=True)
class ConditionalTuning:
    """The kernels of the likelihood conditional on ability."""

    max_sparse_density: float = 0.4
    """Below this proportion of observed cells, gathering them is quicker than passing over all."""
    min_responses_per_thread: int = 250_000
    max_range_count: int = 32

    # Integration over a window of ability for each person.
    max_grid_item_count: int = 200
    """With more items, windows replace the common grid."""
    pilot_half_width: float = 12.0
    pilot_node_count: int = 28
    pilot_resolution: int = 512
    pilot_draw_count: int = 10
    window_log_density_drop: float = 14.0
    window_margin_in_sds: float = 4.5
    """The margin for the variation of a posterior's position over the draws."""
    max_edge_mass: float = 2e-4
    """A window whose end cells hold more of a posterior is widened."""
    interpolation_tolerance: float = 8.0
    """spacing⁴ · precision · slope², which is 384 times a bound on the error of the log-density."""
    spacing_times_slope: float = 2.0
    summary_cells_per_sd: float = 1.3
    sampling_cells_per_sd: float = 3.0
    """The resolution of the interpolated posterior, for summaries and for random draws."""
    resolution_range: tuple[int, int] = (32, 2048)
    max_window_width: float = 100.0
    pilot_block_size: int = 1024
    min_block_count: int = 4


@dataclass(frozen=True)
class TransitionTuning:
    rotation_range: tuple[float, float]
    """In quarter turns."""
    rejection_rate: float
    """The target for the worst unit of each tile. Rejections gather in the tails, so it is low."""


@dataclass(frozen=True)
class GibbsTuning:
    # Transitions.
    persons: TransitionTuning = TransitionTuning((0.95, 1.25), 0.15)
    items: TransitionTuning = TransitionTuning((1.0, 1.45), 0.035)
    ridge_items: TransitionTuning = TransitionTuning((1.0, 2.6), 0.08)
    """For items with asymptotes, whose ridge reaches further than its curvature suggests."""
    interweaving: TransitionTuning = TransitionTuning((0.95, 1.35), 0.25)
    small_step_probability: float = 0.05
    """Occasional smaller steps escape regions of high curvature."""
    slope_knee_in_sds: float = 1.5
    """The knee of a slope's coordinate, in standard errors, for a prior SD of 1 on its logarithm."""
    max_slope_knee: float = 2.0
    small_step_multiplier: int = 3
    initial_step_count: int = 2
    max_step_count: int = 16
    max_known_ability_variance: float = 0.015
    """With less variance given the items, abilities move once in `known_ability_interval` sweeps."""
    max_scale_variance_ratio: float = 0.3
    known_ability_interval: int = 4
    min_unexplained_variance: float = 0.33
    """Where the responses leave less of a population's variance, interweaving is not worth its cost."""

    # Warm-up. Windows are in sweeps.
    initial_precision_per_response: float = 0.5
    initial_dispersion: float = 2.0
    initial_windows: tuple[int, ...] = (4, 4, 4)
    adaptation_windows: tuple[int, ...] = (12, 20, 30)
    max_extra_window_count: int = 3
    max_rejection_rate: float = 0.45
    """If some unit's rate is higher, warm-up takes an extra window."""
    adaptation_ridge: float = 0.2
    stalled_acceptance_rate: float = 0.05
    stalled_factor_ratio: float = 0.3
    escalation_window: int = 60
    escalation_factor: int = 3

    # Chain length and memory.
    initial_draw_count: int = 500
    max_work: int = 40_000_000_000
    """Responses × sweeps for each chain, within `max_sweep_range`."""
    max_sweep_range: tuple[int, int] = (5000, 60_000)
    sweeps_per_budget_draw: int = 10
    """The user's budget of draws bounds the sweeps too, however much the chains are thinned."""
    recorded_value_count: int = 6_000_000
    """Beyond this many values, chains are thinned to `min_capacity` draws."""
    min_capacity: int = 1000
    max_recorded_person_count: int = 20_000
    grid_margin: float = 1.0
    grid_refinement: float = 1.1


@dataclass(frozen=True)
class CostModel:
    """CPU time of sampling the 2PL on one AMD EPYC core. `benchmarks/samplers.py` checks the boundary."""

    max_ordinary_item_count: int = 64
    """Up to here the marginal path is always quick, so nothing else need be compiled."""
    design_sample_size: int = 1000
    max_irregular_density: float = 0.7

    gibbs_fixed_seconds: float = 0.45
    gibbs_response_seconds: tuple[float, float] = (7e-6, 11e-6)
    """In a dense and in a sparse exam."""
    gibbs_person_seconds: float = 2e-4

    gradient_counts: tuple[int, int] = (3000, 5000)
    """Where independence proposals are allowed, and where they are not."""
    gaussian_response_count: int = 120
    min_node_count: int = 32
    nodes_per_root_response: float = 3.0
    response_node_seconds: tuple[float, float] = (1.3e-11, 6e-11)
    """With and without shared runs of responses."""
    item_node_seconds: float = 6e-9
    matrix_cell_seconds: float = 2e-10


@dataclass(frozen=True)
class CriteriaTuning:
    max_lpml_mcse: float = 0.5
    extension_margin: float = 1.2
    control_variate_mcse_ratio: float = 0.8
    """Control variates are used above this fraction of `max_lpml_mcse`."""
    max_pareto_k: float = 0.7
    max_high_pareto_k_proportion: float = 0.1
    min_weight_efficiency: float = 0.6
    """Importance weights with a larger ESS per draw have no tail to smooth."""
    min_smoothed_count: int = 5
    """Patterns smoothed in every block, so that the largest Pareto k is always known."""
    subsample_work: int = 12_000_000
    min_subsample_proportion: float = 0.2
    min_subsample_size: int = 200
    min_persons_per_parameter: int = 10
    """With fewer, a draw's log-density predicts too little of its influence on LPML."""
    negligible_lpml_difference: float = 4
    """Smaller differences are negligible whatever their standard error (Sivula et al. 2020)."""
    min_persons_to_compare: int = 10

    # Leaving out one person after Gibbs sampling, where a pass over a draw costs more than the draw did.
    gibbs_response_draws: int = 300_000_000
    min_gibbs_draw_count: int = 600
    lpml_mcse_per_root_size: float = 0.07
    """The tolerance grows with √parameters, as the standard errors of differences do."""

    # Leaving out one response.
    max_short_item_count: int = 100
    min_persons_per_item: tuple[int, int] = (1, 3)
    """With fewer persons a response is left out: on a short exam, and on any other."""
    min_responses_to_compare: int = 1000
    """As many responses make up for fewer than `min_persons_to_compare` persons."""
    response_draws: int = 1_000_000_000
    """Responses × draws, within `response_draw_range`."""
    response_draw_range: tuple[int, int] = (400, 4000)
    sampled_response_draw_count: int = 500
    """The number of draws where abilities must first be sampled."""
    max_array_cells: int = 1_500_000
    """Up to this many responses × draws, a short exam's are held in one array."""
    min_response_efficiency: float = 0.2
    max_smoothed_response_count: int = 150


@dataclass(frozen=True)
class SummaryTuning:
    block_cells: int = 12_000_000
    """Draws × patterns held in memory at once."""
    min_cells_per_pattern: int = 800
    """However few the draws, a pattern needs memory for its posterior and quantiles."""
    table_cells: int = 60_000
    """Probabilities computed at once, which then stay in the processor's cache."""
    chunk_cells: int = 250_000
    dic_person_draws: int = 4_000_000
    """Persons × draws over which abilities are averaged. Item uncertainty falls as persons grow in number."""
    scoring_person_draws: int = 1_000_000
    ability_draw_range: tuple[int, int] = (40, 1000)
    ability_response_draws: int = 100_000_000
    min_wide_draw_count: int = 400
    """Scoring takes cells × draws from `ability_response_draws`, which cuts no fit below this many draws."""
    stored_item_draws: int = 6_000_000
    """Items × draws that a fit stores, with at least `min_stored_draw_count` draws per chain."""
    min_stored_draw_count: int = 100
    max_ranked_person_count: int = 2000
    rank_draw_range: tuple[int, int] = (120, 400)
    """Fewer draws suffice where many persons have the same posterior, since they pool theirs."""
    rank_item_draw_count: int = 10
    """Where abilities are sampled for ranks, several sets share each of this many draws of the items."""
    tied_ability_gap: float = 2e-5
    quantile_refinement: int = 4
    plausible_value_refinement: int = 3
    curve_draw_count: int = 400
    curve_item_draws: int = 150_000
    """Items × draws for the curves, with at least `min_curve_draw_count` draws."""
    min_curve_draw_count: int = 120
    curve_draws_per_information_draw: int = 8
    band_node_count: int = 81
    min_band_width: float = 0.4
    min_band_persons: int = 4
    max_band_count: int = 100


GRID = GridTuning()
SAMPLER = SamplerTuning()
CONDITIONAL = ConditionalTuning()
COSTS = CostModel()
GIBBS = GibbsTuning()
CRITERIA = CriteriaTuning()
SUMMARY = SummaryTuning()
