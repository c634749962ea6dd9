"""Admission of jobs by their estimated memory."""

from contextlib import ExitStack

import pytest

from ogive.server.jobs.memory import BYTES_PER_SLOT, MemoryBudget


class Waited(Exception):
    pass


def raise_waited():
    raise Waited


def test_large_job_waits_only_while_earlier_jobs_fill_the_budget():
    budget, running = MemoryBudget(5 * BYTES_PER_SLOT), ExitStack()
    running.enter_context(budget.reserve(2 * BYTES_PER_SLOT, raise_waited))
    running.enter_context(budget.reserve(3 * BYTES_PER_SLOT, raise_waited))
    running.enter_context(budget.reserve(BYTES_PER_SLOT, raise_waited))
    with pytest.raises(Waited), budget.reserve(2 * BYTES_PER_SLOT, raise_waited):
        pass

    wait_count = 0

    def finish_running_jobs():
        nonlocal wait_count
        wait_count += 1
        running.close()

    # Beyond the whole budget, it runs alone. The cancelled reservation above does not block it.
    with budget.reserve(9 * BYTES_PER_SLOT, finish_running_jobs):
        assert wait_count == 1
