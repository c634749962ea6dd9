"""Write benchmark results into the docs as Markdown tables."""

import re
from pathlib import Path

DOCS_DIRECTORY = Path(__file__).parents[1] / "docs"


def publish_table(page_name: str, marker: str, rows: list[dict[str, str]]) -> None:
    """Print `rows`, and write them to docs/`page_name` between `<!-- marker -->` and `<!-- end -->`."""
    lines = [list(rows[0]), ["---"] * len(rows[0]), *(list(row.values()) for row in rows)]
    table = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    print(table, flush=True)
    path = DOCS_DIRECTORY / page_name
    pattern = rf"(?s)(?<=<!-- {marker} -->\n).*?(?=<!-- end -->)"
    text, match_count = re.subn(pattern, lambda _: table, path.read_text(), count=1)
    if not match_count:
        raise LookupError(f"docs/{page_name} has no <!-- {marker} --> marker followed by <!-- end -->.")
    path.write_text(text)
