"""Plots error against training items as one SVG file, for a study that is run without a browser."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from ogive.schemas.study import ConditionRow, Series, StudyResult

PANEL_WIDTH, PANEL_HEIGHT = 320, 240
LEFT_MARGIN, RIGHT_MARGIN, TOP_MARGIN, BOTTOM_MARGIN = 48, 8, 32, 44
LEGEND_HEIGHT, LEGEND_ENTRY_WIDTH = 28, 155
MAX_TICK_INTERVALS = 6
STROKES: dict[Series, tuple[str, str]] = {  # Okabe and Ito's colours, each with its own dashes
    "classical": ("#0072b2", "none"),
    "transformed": ("#d55e00", "7 3"),
    "classical-radial": ("#56b4e9", "2 2"),
    "transformed-radial": ("#e69f00", "7 2 2 2"),
    "refined": ("#009e73", "12 2"),
    "floor": ("#000000", "1 3"),
}


def render_error_plot(result: StudyResult) -> str:
    width, height = 3 * PANEL_WIDTH + 20, LEGEND_HEIGHT + 2 * PANEL_HEIGHT
    elements = [f'<rect width="{width}" height="{height}" fill="white"/>']
    for index, series in enumerate(dict.fromkeys(row.series for row in result.conditions)):
        x = LEFT_MARGIN + LEGEND_ENTRY_WIDTH * index
        elements += [
            render_line([(x, 16), (x + 26, 16)], *STROKES[series]),
            render_text(x + 32, 20, series, "start"),
        ]
    for (panel_row, measure), (panel_column, name) in product(
        enumerate(("mab", "rmse")), enumerate(("a", "b", "theta"))
    ):
        rows = [row for row in result.conditions if row.parameter == name]
        title = f"{measure.upper()} of {name.replace('theta', 'θ')}"
        offset = f"translate({panel_column * PANEL_WIDTH} {LEGEND_HEIGHT + panel_row * PANEL_HEIGHT})"
        elements.append(f'<g transform="{offset}">{"".join(render_panel(rows, measure, title))}</g>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" '
        f'font-size="12"><title>Error against the number of training items</title>{"".join(elements)}</svg>\n'
    )


def render_panel(rows: list[ConditionRow], measure: str, title: str) -> Iterator[str]:
    item_count_ticks = compute_ticks(max(row.training_items for row in rows))
    error_ticks = compute_ticks(max(getattr(row, measure) for row in rows))
    right, bottom = PANEL_WIDTH - RIGHT_MARGIN, PANEL_HEIGHT - BOTTOM_MARGIN

    def to_pixels(item_count: float, error: float) -> tuple[float, float]:
        return LEFT_MARGIN + (right - LEFT_MARGIN) * item_count / item_count_ticks[-1], bottom - (
            bottom - TOP_MARGIN
        ) * error / error_ticks[-1]

    yield render_text(LEFT_MARGIN, TOP_MARGIN - 12, title, "start")
    yield render_text((LEFT_MARGIN + right) / 2, bottom + 34, "Training items", "middle")
    for error in error_ticks:
        y = to_pixels(0, error)[1]
        yield render_line([(LEFT_MARGIN, y), (right, y)], "#dddddd", "none") + render_text(
            LEFT_MARGIN - 6, y + 4, f"{error:g}", "end"
        )
    for item_count in item_count_ticks:
        yield render_text(to_pixels(item_count, 0)[0], bottom + 17, f"{item_count:g}", "middle")
    for series in dict.fromkeys(row.series for row in rows):
        points = [
            to_pixels(row.training_items, getattr(row, measure)) for row in rows if row.series == series
        ]
        if len(points) == 1:
            points = [(points[0][0] + offset, points[0][1]) for offset in (-8, 8)]
        yield render_line(points, *STROKES[series])


def compute_ticks(max_value: float) -> np.ndarray:
    """Return evenly spaced round numbers from zero to at least `max_value`."""
    power = 10 ** np.floor(np.log10(max_value / MAX_TICK_INTERVALS))
    step = next(size * power for size in (1, 2, 5, 10) if MAX_TICK_INTERVALS * size * power >= max_value)
    return step * np.arange(np.ceil(max_value / step) + 1)


def render_line(points: list[tuple[float, float]], colour: str, dashes: str) -> str:
    coordinates = " ".join(f"{x:.0f},{y:.1f}" for x, y in points)
    stroke = f'stroke="{colour}" stroke-width="1.4" stroke-dasharray="{dashes}"'
    return f'<polyline points="{coordinates}" fill="none" {stroke}/>'


def render_text(x: float, y: float, content: str, anchor: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{content}</text>'
