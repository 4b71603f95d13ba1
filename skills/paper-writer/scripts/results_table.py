"""Writes estimates from results.json as a LaTeX table, each rounded to the precision of its interval."""

from __future__ import annotations

import argparse
import json
import math
import re
import sys
from pathlib import Path

SYMBOLS = {
    "\\": "textbackslash",
    "~": "textasciitilde",
    "^": "textasciicircum",
    "<": "textless",
    ">": "textgreater",
}


def escape(text: str) -> str:
    return re.sub(
        r"[\\~^<>&%$#_{}]", lambda m: f"\\{SYMBOLS[m[0]]}{{}}" if m[0] in SYMBOLS else f"\\{m[0]}", text
    )


def row_of(result: dict) -> str:
    value, low, high = result["estimate"], result.get("ci_low"), result.get("ci_high")
    has_interval = low is not None and high is not None
    # Two digits of the margin of error, or else three of the estimate.
    scale = (high - low) / 2 if has_interval and high > low else abs(value) / 10 or 1
    decimals = max(0, 1 - math.floor(math.log10(scale)))
    interval = f"${low:.{decimals}f}$ to ${high:.{decimals}f}$" if has_interval else "--"
    label = escape(result["label"] + (f" ({result['unit']})" if result["unit"] else ""))
    return rf"{{}}{label} & {result['n']} & ${value:.{decimals}f}$ & {interval} \\"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("output", type=Path, help="a .tex file")
    parser.add_argument("names", nargs="*", help="the results to show, in order. By default, all")
    args = parser.parse_args()
    results = json.loads(args.results.read_text(encoding="utf-8-sig"))["results"]
    chosen = [results[name] for name in args.names or results]
    levels = {result["ci_level"] for result in chosen if "ci_level" in result}
    if len(levels) > 1:
        raise ValueError("the intervals have different levels. Make a table for each.")
    interval = rf"{100 * levels.pop():g}\% CI" if levels else "CI"
    head = [r"\begin{tabular}{lrrr}", r"\toprule", rf" & $n$ & Estimate & {interval} \\", r"\midrule"]
    lines = [*head, *map(row_of, chosen), r"\bottomrule", r"\end{tabular}"]
    args.output.parent.mkdir(parents=True, exist_ok=True)
    args.output.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    try:
        main()
    except KeyError as error:
        sys.exit(f"results_table.py: the results have no {error}.")
    except (OSError, TypeError, ValueError) as error:
        sys.exit(f"results_table.py: {error}")
