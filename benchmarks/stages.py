"""Run an `ogive` command in this process, and print each stage's CPU time as JSON.

python -m benchmarks.stages analyze exam.csv --models rasch
"""

import io
import json
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib import import_module
from typing import Any

# A stage is the time inside one function: its module, and its path there.
STAGE_FUNCTIONS = {
    "read": ("ogive.cli.files", "ExamFile.read_matrix"),
    "fit": ("ogive.pipeline.analysis", "fit_model"),
    "result": ("ogive.pipeline.analysis", "build_analysis_result"),
}


def measure_stages(arguments: list[str]) -> dict[str, Any]:
    """Return CPU seconds by stage, and the command's output."""
    from ogive.cli import main

    seconds = dict.fromkeys(STAGE_FUNCTIONS, 0.0)

    def instrument(stage: str, function: Callable) -> Callable:
        def run_timed(*values: Any, **options: Any) -> Any:
            start_time = time.process_time()
            try:
                return function(*values, **options)
            finally:
                seconds[stage] += time.process_time() - start_time

        return run_timed

    for stage, (module_name, path) in STAGE_FUNCTIONS.items():
        owner, (*owner_names, name) = import_module(module_name), path.split(".")
        for owner_name in owner_names:
            owner = getattr(owner, owner_name)
        setattr(owner, name, instrument(stage, getattr(owner, name)))
    with redirect_stdout(io.StringIO()) as output:
        main(arguments, standalone_mode=False)
    seconds["other"] = time.process_time() - sum(seconds.values())
    return {"seconds": seconds, "output": output.getvalue()}


if __name__ == "__main__":
    print(json.dumps(measure_stages(sys.argv[1:])))
