import subprocess
import sys

import pytest

RACE_SCRIPT = """
import time
import arviz_stats
from scipy.special import log_softmax
from ogive.irt.parallel import open_thread_pool

def call_scipy(delay):
    time.sleep(delay)
    return log_softmax([0.0, 1.0])

with open_thread_pool(2) as parallel_map:
    parallel_map(call_scipy, [0, 0.1])
"""


@pytest.mark.slow
def test_threads_do_not_race_on_lazy_jax_import(tmp_path):
    (tmp_path / "jax.py").write_text(
        "import time, types\ntime.sleep(0.4)\nclass Array: pass\ncore = types.SimpleNamespace(Tracer=Array)\n"
        "class dtypes: float0 = 'V3'\nfloat0 = dtypes.float0\n"
    )
    completed = subprocess.run(
        [sys.executable, "-c", RACE_SCRIPT], cwd=tmp_path, capture_output=True, text=True
    )
    assert completed.returncode == 0, completed.stderr
