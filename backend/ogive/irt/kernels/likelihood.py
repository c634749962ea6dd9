"""The likelihood of response patterns with ability integrated out over a grid (Bock & Aitkin 1981).

It is independent of the model: it takes a table of probabilities by row and node. A pattern's rows are
multiplied in float32, or added as logarithms where their product would underflow. Totals are in float64.
"""

import numpy as np
from numba import boolean, float32, float64, int32, types

from ogive.irt.kernels import simd
from ogive.irt.kernels.compilation import jit
from ogive.irt.kernels.simd import LANES, broadcast, load, store
from ogive.irt.kernels.special import exp, jit_inline, jit_kernel, log

MIN_PROBABILITY = 1e-100
_BLOCK_SIZE = 64  # patterns at a time: each step's loop stays short and its results stay in cache
_FLUSH_INTERVAL = 16_384  # patterns between moves of the float32 counts into float64
_NEGLIGIBLE_LOG_MASS = -17.0  # a node this far below the peak, in logs, is lost in float32 rounding
# Products start at _SCALE and are held at 1 or more, since denormal numbers are slow. That floor adds less
# than rounding does to a sum over the nodes of at least _MIN_MASS, which allows about 100 responses.
_SCALE = 2.0**124
_MIN_MASS = 2.0**26


@jit_kernel
def _allocate_aligned(size: int) -> np.ndarray:
    buffer = np.empty(size + LANES, np.float32)
    padding = np.intp(-(buffer.ctypes.data // 4) % LANES)
    return buffer[padding : padding + size]


@jit_inline
def _combine(left: simd.Lanes, right: simd.Lanes, in_log_space: bool) -> simd.Lanes:
    return left + right if in_log_space else simd.maximum(left * right, broadcast(1))


@jit_kernel
def _build_rows(
    table: np.ndarray, log_weights: np.ndarray, shared_rows: np.ndarray, in_log_space: bool
) -> np.ndarray:
    """Return the table, the groups' weights and the shared rows as one flat float32 array."""
    node_count, probabilities, weights = table.shape[1], table.ravel(), log_weights.ravel()
    base = table.size + weights.size
    values = _allocate_aligned(base + len(shared_rows) * node_count)
    group_rows = values[table.size :]
    if in_log_space:
        for cell in range(table.size):
            values[cell] = log(
                probabilities[cell] if probabilities[cell] > MIN_PROBABILITY else MIN_PROBABILITY
            )
    else:
        for cell in range(table.size):
            values[cell] = probabilities[cell] if probabilities[cell] > 1 / _SCALE else 1 / _SCALE
    for cell in range(weights.size):
        group_rows[cell] = weights[cell] if in_log_space else exp(weights[cell]) + 1 / _SCALE
    scale_up, scale_down = (
        broadcast(1 if in_log_space else _SCALE),
        broadcast(1 if in_log_space else 1 / _SCALE),
    )
    for shared in range(len(shared_rows)):
        left, right, target = (
            shared_rows[shared, 0] * node_count,
            shared_rows[shared, 1] * node_count,
            base + shared * node_count,
        )
        for node in range(0, node_count, LANES):
            combined = _combine(
                load(values, left + node) * scale_up, load(values, right + node), in_log_space
            )
            store(values, target + node, combined * scale_down)
    return values


@jit_inline
def _combine_patterns(
    values: np.ndarray,
    bounds: np.ndarray,
    rows: np.ndarray,
    node_count: int,
    in_log_space: bool,
    joint: np.ndarray,
    summaries: np.ndarray,
) -> None:
    """Combine each pattern's rows into `joint` [pattern, node], and its peak or sum into `summaries`."""
    for slot in range(len(bounds) - 1):
        begin, end = np.uintp(bounds[slot]), np.uintp(bounds[slot + 1])
        summary = broadcast(-np.inf if in_log_space else 0)
        # Two vectors at a time halve the look-ups of rows.
        for node in range(0, node_count - LANES, 2 * LANES):
            low = high = broadcast(0 if in_log_space else _SCALE)
            for row_index in range(begin, end):
                source = rows[row_index] * node_count + node
                low = _combine(low, load(values, source), in_log_space)
                high = _combine(high, load(values, source + LANES), in_log_space)
            store(joint, slot * node_count + node, low)
            store(joint, slot * node_count + node + LANES, high)
            summary = simd.maximum(summary, simd.maximum(low, high)) if in_log_space else summary + low + high
        if node_count % (2 * LANES):
            last = broadcast(0 if in_log_space else _SCALE)
            for row_index in range(begin, end):
                last = _combine(
                    last, load(values, rows[row_index] * node_count + node_count - LANES), in_log_space
                )
            store(joint, slot * node_count + node_count - LANES, last)
            summary = simd.maximum(summary, last) if in_log_space else summary + last
        summaries[slot] = simd.reduce_max(summary) if in_log_space else simd.reduce_sum(summary)


@jit_inline
def _exponentiate(joint: np.ndarray, peaks: np.ndarray, node_count: int, masses: np.ndarray) -> None:
    for slot in range(len(peaks)):
        peak, mass = broadcast(peaks[slot]), broadcast(0)
        for cell in range(slot * node_count, (slot + 1) * node_count, LANES):
            value = load(joint, cell) - peak
            value = (
                simd.exp(value) if simd.any_above(value, broadcast(_NEGLIGIBLE_LOG_MASS)) else broadcast(0)
            )
            store(joint, cell, value)
            mass = mass + value
        masses[slot] = simd.reduce_sum(mass)


@jit_inline
def _flush_counts(expected: np.ndarray, shared_rows: np.ndarray, counts: np.ndarray) -> None:
    """Propagate the counts of shared rows to their table rows, and add those to the float64 `counts`."""
    node_count, flat_counts = counts.shape[1], counts.ravel()
    for shared in range(len(shared_rows) - 1, -1, -1):
        left, right, source = (
            shared_rows[shared, 0] * node_count,
            shared_rows[shared, 1] * node_count,
            counts.size + shared * node_count,
        )
        for node in range(0, node_count, LANES):
            value = load(expected, source + node)
            store(expected, left + node, load(expected, left + node) + value)
            store(expected, right + node, load(expected, right + node) + value)
    for cell in range(counts.size):
        flat_counts[cell] += expected[cell]


@jit_kernel
def _accumulate_log_likelihood(
    table: np.ndarray,
    log_weights: np.ndarray,
    shared_rows: np.ndarray,
    row_offsets: np.ndarray,
    rows: np.ndarray,
    frequencies: np.ndarray,
    counts: np.ndarray,
    log_likelihoods: np.ndarray,
    posterior: np.ndarray,
) -> float:
    """Return the log-likelihood. `table` is [row, node], `log_weights` [group, node]; nodes fill whole lanes.

    Each output is skipped if it is empty. Expected counts are added to `counts` [table row, then group;
    node], each pattern's log-likelihood is written to `log_likelihoods`, and its posterior is added to
    `posterior` [pattern, node].
    """
    node_count = table.shape[1]
    probabilities = _build_rows(table, log_weights, shared_rows, False)
    log_rows = probabilities[:0]
    expected = _allocate_aligned(probabilities.size if counts.size else 0)
    joint = _allocate_aligned(_BLOCK_SIZE * (node_count + 2))
    peaks, masses = joint[-2 * _BLOCK_SIZE : -_BLOCK_SIZE], joint[-_BLOCK_SIZE:]
    block_logs, totals = np.empty(_BLOCK_SIZE), np.zeros(_BLOCK_SIZE)
    underflow_budget = 1.0  # repeated underflows switch to log space for good; occasional ones do not
    for first in range(0, len(frequencies), _BLOCK_SIZE):
        length = min(_BLOCK_SIZE, len(frequencies) - first)
        bounds, block_frequencies = row_offsets[first : first + length + 1], frequencies[first:]

        underflows = underflow_budget <= 0
        if not underflows:
            _combine_patterns(probabilities, bounds, rows, node_count, False, joint, masses)
            for slot in range(length):
                underflows |= masses[slot] < _MIN_MASS
            underflow_budget += -1 if underflows else 0.25
        if underflows:
            if not log_rows.size:
                log_rows = _build_rows(table, log_weights, shared_rows, True)
            _combine_patterns(log_rows, bounds, rows, node_count, True, joint, peaks)
            _exponentiate(joint, peaks[:length], node_count, masses)

        for slot in range(length):
            block_logs[slot] = log(np.float64(masses[slot])) + (
                peaks[slot] if underflows else -np.log(_SCALE)
            )
            totals[slot] += block_frequencies[slot] * block_logs[slot]
        if log_likelihoods.size:
            block_output = log_likelihoods[first:]
            for slot in range(length):
                block_output[slot] = block_logs[slot]
        if posterior.size:
            for slot in range(length):
                weight = broadcast(1 / masses[slot])
                for cell in range(slot * node_count, (slot + 1) * node_count, LANES):
                    target = first * node_count + cell
                    store(posterior, target, load(posterior, target) + load(joint, cell) * weight)
        if not counts.size:
            continue

        if first % _FLUSH_INTERVAL == 0:
            for cell in range(0, expected.size, LANES):
                store(expected, cell, broadcast(0))
        for slot in range(length):
            begin, end = np.uintp(bounds[slot]), np.uintp(bounds[slot + 1])
            weight = broadcast(np.float32(block_frequencies[slot]) / masses[slot])
            node = 0
            while node < node_count:
                low = load(joint, slot * node_count + node) * weight
                if not simd.any_above(low, broadcast(np.exp(_NEGLIGIBLE_LOG_MASS))):
                    node += LANES
                    continue
                paired = node + LANES < node_count
                high = load(joint, slot * node_count + node + LANES * paired) * weight
                for row_index in range(begin, end):
                    target = rows[row_index] * node_count + node
                    store(expected, target, load(expected, target) + low)
                    if paired:
                        store(expected, target + LANES, load(expected, target + LANES) + high)
                node += 2 * LANES
        if (first + length) % _FLUSH_INTERVAL == 0 or first + length == len(frequencies):
            _flush_counts(expected, shared_rows, counts)
    return totals.sum()


ACCUMULATE_DRAWS_SIGNATURE = types.void(
    *(float64[:, :, ::1], float64[:, :, ::1]),
    *(int32[:, ::1], int32[::1], int32[::1], float64[::1]),
    *(boolean[::1], float64[:, ::1], float32[:, ::1], float32[:, ::1], float64[::1]),
)


@jit_kernel
def accumulate_draws(
    tables: np.ndarray,
    log_weights: np.ndarray,
    shared_rows: np.ndarray,
    row_offsets: np.ndarray,
    rows: np.ndarray,
    frequencies: np.ndarray,
    is_detailed: np.ndarray,
    counts: np.ndarray,
    log_likelihoods: np.ndarray,
    posterior: np.ndarray,
    totals: np.ndarray,
) -> None:
    """Run `_accumulate_log_likelihood` for each draw. `log_likelihoods` is [draw, pattern].

    Only the draws in `is_detailed` add to `counts` and `posterior`. The log-likelihood is added to
    `totals[0]`. Unless `posterior` is empty, that of the detailed draws conditional on ability, averaged over
    the ability posterior, is added to `totals[1]`.
    """
    with_conditional = posterior.size > 0
    draw_counts = np.empty(counts.shape) if with_conditional else counts
    for draw in range(len(tables)):
        detailed, table = is_detailed[draw], tables[draw]
        if detailed and with_conditional:
            for cell in range(counts.size):
                draw_counts.flat[cell] = 0
        totals[0] += _accumulate_log_likelihood(
            table,
            log_weights[draw],
            shared_rows,
            row_offsets,
            rows,
            frequencies,
            draw_counts[: len(counts) * detailed],
            log_likelihoods[draw],
            posterior[: len(posterior) * detailed],
        )
        if detailed and with_conditional:
            totals[1] += _sum_weighted_logs(table, draw_counts)
            for cell in range(counts.size):
                counts.flat[cell] += draw_counts.flat[cell]


@jit(error_model="numpy", fastmath={"contract", "reassoc"})
def _sum_weighted_logs(table: np.ndarray, counts: np.ndarray) -> float:
    total = 0.0
    for cell in range(table.size):
        probability = table.flat[cell]
        total += counts.flat[cell] * log(probability if probability > MIN_PROBABILITY else 1.0)
    return total


def accumulate_over_draws(*arguments: np.ndarray) -> float:
    """Run `accumulate_draws` on all its arguments but `totals`. Return the conditional log-likelihood."""
    totals = np.zeros(2)
    accumulate_draws(*arguments, totals)
    return float(totals[1])
