"""Runs a matplotlib script, and checks each figure that it would save. The figures are not written."""

from __future__ import annotations

import argparse
import re
import runpy
import sys
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

MAX_SERIES = 8
MIN_POINTS = 7
RAINBOWS = {"jet", "rainbow", "gist_rainbow", "hsv", "nipy_spectral", "gist_ncar", "turbo"}
UNIT = re.compile(r"\(.+\)|\[.+\]| / |%")
NUMBER = re.compile(r"\$.*\$|[-+\N{MINUS SIGN}]?[\d.,]+(e[-+\N{MINUS SIGN}]?\d+)?")


def is_numeric(axis: Axis) -> bool:
    ticks = [label.get_text() for label in axis.get_ticklabels() if label.get_text()]
    return bool(ticks) and axis.get_visible() and all(NUMBER.fullmatch(tick) for tick in ticks)


def label_problems(axes: Axes, unitless: list[str]) -> Iterator[str]:
    figure = axes.figure
    for name, axis, shared, common in (
        ("x", axes.xaxis, axes.get_shared_x_axes(), figure._supxlabel),
        ("y", axes.yaxis, axes.get_shared_y_axes(), figure._supylabel),
    ):
        if not axes.axison or not is_numeric(axis):
            continue
        labels = [getattr(other, f"{name}axis").label for other in (axes, *shared.get_siblings(axes))]
        label = next((text.get_text() for text in (*labels, common) if text and text.get_text()), "")
        if not label:
            yield f"the {name}-axis has no label"
        elif not UNIT.search(label) and label not in unitless:
            yield f'"{label}" has no unit. Add one in brackets, or name the label with --unitless'


def content_problems(axes: Axes) -> Iterator[str]:
    if any(
        other is not axes and other.get_position().bounds == axes.get_position().bounds
        for other in axes.get_shared_x_axes().get_siblings(axes)
    ):
        yield "two y-axes share a panel. Use two panels"
    bars = [each for each in axes.containers if isinstance(each, BarContainer) and len(each)]
    colours = [line.get_color() for line in axes.lines] + [each[0].get_facecolor() for each in bars]
    colours += [each.get_facecolor()[0] for each in axes.collections if len(each.get_facecolor()) == 1]
    series = max(len({to_hex(colour) for colour in colours}), len(axes.get_legend_handles_labels()[1]))
    if series > MAX_SERIES:
        yield f"{series} series share a panel. Keep to {MAX_SERIES}, or draw the rest in grey"
    for each in (*axes.images, *axes.collections):
        if each.get_array() is not None and each.get_cmap().name.removesuffix("_r") in RAINBOWS:
            yield f"{each.get_cmap().name} is a rainbow scale. Use viridis, or RdBu around a midpoint"
    for each in bars:
        axis = axes.xaxis if each.orientation == "horizontal" else axes.yaxis
        if axis.get_scale() == "linear" and min(axis.get_view_interval()) > 0:
            yield "the bars do not start at zero. Start there, or draw points"


def drawn_texts(figure: Figure) -> list[tuple[Text, Bbox]]:
    """A figure also holds texts that it never draws, such as ticks beyond the limits."""
    drawn: dict[int, tuple[Text, Bbox]] = {}
    draw = Text.draw

    def note(text: Text, renderer: object) -> None:
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            drawn[id(text)] = (text, Text.get_window_extent(text, renderer))

    canvas = FigureCanvasAgg(figure)
    Text.draw = note
    try:
        canvas.draw()
    finally:
        Text.draw = draw
    return list(drawn.values())


def problems_of(figure: Figure, tight: bool, width_mm: float | None, unitless: list[str]) -> Iterator[str]:
    texts = drawn_texts(figure)
    inches = figure.get_tightbbox(figure.canvas.get_renderer()).width if tight else figure.get_figwidth()
    scale = width_mm / 25.4 / inches if width_mm else 1
    smallest = min((text for text, _ in texts), key=Text.get_fontsize, default=None)
    if smallest and (points := round(smallest.get_fontsize() * scale, 1)) < MIN_POINTS:
        yield f'"{smallest.get_text()}" is {points} pt at the final size, and needs {MIN_POINTS} pt'
    for text, box in texts:
        if not tight and figure.bbox.padded(2).count_contains(box.corners()) < 4:
            yield f'"{text.get_text()}" is cut off at the edge'
    upright = [(text.get_text(), box.padded(-1)) for text, box in texts if text.get_rotation() % 90 == 0]
    for (first, box), (second, other) in combinations(upright, 2):
        if box.overlaps(other):
            yield f'"{first}" overlaps "{second}"'
            break
    for number, axes in enumerate(figure.axes, 1):
        for problem in (*label_problems(axes, unitless), *content_problems(axes)):
            yield f"axes {number}: {problem}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--width-mm", type=float, help="the width in print, if it is not the figure's own")
    parser.add_argument("--unitless", action="append", default=[], help="a label that needs no unit")
    parser.add_argument("script", type=Path)
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="for the script")
    args = parser.parse_args()
    if not args.script.is_file():
        sys.exit(f"check_figure.py: there is no script {args.script}.")
    results: dict[str, list[str]] = {}

    def check(figure: Figure, name: object, **options: object) -> None:
        tight = options.get("bbox_inches", mpl.rcParams["savefig.bbox"]) == "tight"
        results[str(name)] = list(problems_of(figure, tight, args.width_mm, args.unitless))

    mpl.use("agg")
    Figure.savefig = check
    sys.argv = [str(args.script), *args.arguments]
    sys.path.insert(0, str(args.script.parent))
    try:
        runpy.run_path(str(args.script), run_name="__main__")
    except SystemExit as ending:
        if ending.code:
            raise
    if not results:
        sys.exit(f"check_figure.py: {args.script} saved no matplotlib figure, so nothing was checked.")
    for name, problems in results.items():
        print("\n".join(f"{name}: {problem}." for problem in problems or ["passed"]))
    sys.exit(1 if any(results.values()) else 0)


if __name__ == "__main__":
    main()
