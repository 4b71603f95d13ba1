"""Draws a Markdown outline, of headings and nested lists, as a mind map in PNG, SVG or PDF."""

from __future__ import annotations

import argparse
import re
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path as Curve
from matplotlib.textpath import TextPath

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7b5aa6", "#666666")
INK = "#1f2933"
MAX_NODES = 300
MAX_DEPTH = 8
# In points.
PADDING, ROW_GAP, COLUMN_GAP, MARGIN = 5, 5, 24, 6


@dataclass
class Node:
    label: str
    depth: int
    children: list[Node] = field(default_factory=list)
    width: float = 0
    height: float = 0
    x: float = 0
    y: float = 0

    @property
    def font_size(self) -> int:
        return (11, 9, 8)[min(self.depth, 2)]

    @property
    def span(self) -> float:
        return max(self.height + ROW_GAP, sum(child.span for child in self.children))

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()


def parse(text: str) -> Node:
    root = None
    open_nodes: list[tuple[int, Node]] = []
    for number, line in enumerate(text.expandtabs(4).splitlines(), 1):
        if not line.strip():
            continue
        item = re.fullmatch(r"(?:(#{1,6})|( *)(?:[-*+]|\d+[.)])) +(\S.*)", line)
        if not item:
            raise ValueError(f"line {number} is neither a heading nor a list item. Start it with # or -.")
        rank = len(item[1]) if item[1] else 7 + len(item[2])
        while open_nodes and open_nodes[-1][0] >= rank:
            open_nodes.pop()
        if root and not open_nodes:
            raise ValueError(f"line {number} is a second root. Put one # heading above all the others.")
        if len(open_nodes) > MAX_DEPTH:
            raise ValueError(f"line {number} is more than {MAX_DEPTH} levels deep. Split the map.")
        node = Node(re.sub(r"\*\*|`", "", re.sub(r"\[(.+?)\]\(.*?\)", r"\1", item[3])), len(open_nodes))
        if open_nodes:
            open_nodes[-1][1].children.append(node)
        root = root or node
        open_nodes.append((rank, node))
    if not root or not 2 <= len(list(root.walk())) <= MAX_NODES:
        raise ValueError(f"an outline needs a root and its branches, with {MAX_NODES} nodes at most.")
    return root


def measure(node: Node, wrap: int) -> None:
    lines = textwrap.wrap(node.label, wrap if node.depth > 1 else wrap * 2 // 3, break_long_words=False)
    # Unescaped, two dollar signs would start a formula.
    paths = [TextPath((0, 0), line.replace("$", r"\$"), size=node.font_size) for line in lines]
    node.label = "\n".join(lines)
    node.width = max((path.vertices[:, 0].max() for path in paths), default=0) + 2 * PADDING
    node.height = len(lines) * node.font_size * 1.2 + 1.4 * PADDING


def place(parent: Node, children: list[Node], side: int) -> None:
    """Each child gets a band of its own, as high as all that is below it, so no two nodes can overlap."""
    top = parent.y + sum(child.span for child in children) / 2
    width = max((child.width for child in children if child.children), default=0)
    for child in children:
        if child.children:
            child.width = width
        child.x = parent.x + side * (parent.width / 2 + COLUMN_GAP + child.width / 2)
        child.y = top - child.span / 2
        top -= child.span
        place(child, child.children, side)


def lay_out(root: Node, layout: str) -> None:
    spans = [child.span for child in root.children]
    cut = len(spans)
    if layout == "map":
        cut = min(range(1, len(spans) + 1), key=lambda index: abs(sum(spans[:index]) - sum(spans[index:])))
    place(root, root.children[:cut], 1)
    place(root, root.children[cut:], -1)


def draw(axes: Axes, node: Node, colour: str) -> None:
    strength = (1, 0.25, 0.08)[min(node.depth, 2)]
    fill = [1 - strength * (1 - part) for part in to_rgb(colour)]
    corner = (node.x - node.width / 2, node.y - node.height / 2)
    style = {"boxstyle": "round,pad=0,rounding_size=4", "fc": fill, "ec": colour, "lw": 0.7, "zorder": 2}
    axes.add_patch(FancyBboxPatch(corner, node.width, node.height, **style))
    ink = INK if node.depth else "white"
    axes.text(node.x, node.y, node.label, size=node.font_size, color=ink, ha="center", va="center_baseline")
    for index, child in enumerate(node.children):
        branch = colour if node.depth else COLOURS[index % len(COLOURS)]
        side = 1 if child.x > node.x else -1
        start, end = node.x + side * node.width / 2, child.x - side * child.width / 2
        middle = (start + end) / 2
        points = [(start, node.y), (middle, node.y), (middle, child.y), (end, child.y)]
        curve = Curve(points, [Curve.MOVETO, *[Curve.CURVE4] * 3])
        axes.add_patch(PathPatch(curve, fill=False, ec=branch, lw=0.9 if node.depth else 1.6))
        draw(axes, child, branch)


def render(root: Node, output: Path) -> float:
    """Returns the width in millimetres."""
    nodes = list(root.walk())
    xs = [node.x + side * (node.width / 2 + MARGIN) for node in nodes for side in (-1, 1)]
    ys = [node.y + side * (node.height / 2 + MARGIN) for node in nodes for side in (-1, 1)]
    figure = Figure(figsize=((max(xs) - min(xs)) / 72, (max(ys) - min(ys)) / 72))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(min(xs), max(xs)), ylim=(min(ys), max(ys)))
    axes.set_axis_off()
    draw(axes, root, INK)
    output.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(output, dpi=300)
    return figure.get_figwidth() * 25.4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("outline", type=Path)
    parser.add_argument("output", type=Path, help="ends in .png, .svg or .pdf")
    parser.add_argument("--layout", choices=("map", "tree"), default="map", help="both sides, or one")
    parser.add_argument("--wrap", type=int, default=28, help="characters in a line of a label")
    parser.add_argument("--font", default="DejaVu Sans", help="an installed font family")
    args = parser.parse_args()
    if args.output.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise ValueError(f"{args.output} must end in .png, .svg or .pdf.")
    rcParams.update({"font.family": args.font, "pdf.fonttype": 42, "svg.hashsalt": "mindmap"})
    root = parse(args.outline.read_text(encoding="utf-8-sig"))
    glyphs = get_font(findfont(FontProperties())).get_charmap()
    for node in root.walk():
        if not glyphs.keys() >= set(map(ord, node.label)):
            raise ValueError(f'{args.font} cannot write "{node.label}". Name another with --font.')
        measure(node, args.wrap)
    rcParams["text.parse_math"] = False
    lay_out(root, args.layout)
    width = render(root, args.output)
    print(f"{args.output}: {len(list(root.walk()))} nodes, {width:.0f} mm wide.")
    print(f"Its smallest text stays at 7 pt or more down to a width of {width * 7 / 8:.0f} mm.")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"mindmap.py: {error}")
