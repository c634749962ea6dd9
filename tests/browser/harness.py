"""Build the front end and launch Chromium, for the browser tests, screenshots and benchmarks."""

import os
import shutil
import subprocess

from tests.support.stack import ROOT

FRONTEND_DIRECTORY = ROOT / "frontend"
CHROMIUM_PATH = shutil.which(os.environ.get("OGIVE_CHROMIUM", "chromium")) or shutil.which("chromium-browser")


def build_front_end():
    """Rebuild the front end if any source is newer than the last build."""
    build_output = ROOT / "backend/ogive/web/report.html"
    source_mtime = max(path.stat().st_mtime for path in (FRONTEND_DIRECTORY / "src").rglob("*"))
    if not build_output.exists() or build_output.stat().st_mtime < source_mtime:
        subprocess.run(["node", "scripts/build.js"], cwd=FRONTEND_DIRECTORY, check=True)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM_PATH, args=["--disable-gpu", "--disable-quic"])


def list_accessibility_violations(page):
    page.evaluate((FRONTEND_DIRECTORY / "node_modules/axe-core/axe.min.js").read_text())
    violations = page.evaluate(
        "() => axe.run({resultTypes: ['violations']}).then(results => results.violations)"
    )
    return [f"{rule['id']}: {node['html'][:200]}" for rule in violations for node in rule["nodes"][:3]]
