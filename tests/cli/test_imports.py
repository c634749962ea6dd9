"""A small exam's time is mostly imports, so the heavy libraries must stay off its path."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from ogive.cli import main
from tests.support.exams import simulate_scores, write_csv

HEAVY_MODULES = {
    *("arviz_stats", "jax", "joblib", "nutpie", "pandas", "pymc", "pytensor", "xarray"),
    *("celery", "fastapi", "sqlalchemy", "scipy.signal", "scipy.stats"),
    "numba.np.linalg",  # one of the registries that only compilation needs
}
SCRIPT = """
import sys
from ogive.cli import main
main(sys.argv[1:], standalone_mode=False)
print(*sys.modules, file=sys.stderr)
"""


@pytest.mark.slow
def test_warm_analysis_imports_no_heavy_module(tmp_path):
    path = write_csv(simulate_scores(30, 8, 1), tmp_path / "exam.csv")
    arguments = ["analyze", str(path), "--models", "rasch,2pl-logit"]
    assert CliRunner().invoke(main, arguments).exit_code == 0  # fills the disk cache
    completed = subprocess.run(
        [sys.executable, "-c", SCRIPT, *arguments], capture_output=True, text=True, check=True
    )
    modules = set(completed.stderr.splitlines()[-1].split())
    assert "ogive.irt.fit" in modules
    assert not modules & HEAVY_MODULES
