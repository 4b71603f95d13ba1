"""Checks that results.json says where its data came from, and that each estimate is complete and coherent."""

from __future__ import annotations

import argparse
import json
import math
import sys
from collections.abc import Iterator
from pathlib import Path

ORIGINS = ("measured", "public", "simulated")


def is_number(value: object) -> bool:
    return type(value) in (int, float) and math.isfinite(value)


def problems_of(result: dict) -> Iterator[str]:
    for name in ("label", "unit", "method"):
        if not isinstance(result.get(name), str):
            yield f'"{name}" must be text'
    if type(result.get("n")) is not int or result["n"] < 1:
        yield '"n" must be the number of independent units'
    value, low, high, level = (result.get(name) for name in ("estimate", "ci_low", "ci_high", "ci_level"))
    if not is_number(value):
        yield '"estimate" must be a finite number'
    elif all(map(is_number, (low, high, level))):
        if not low <= value <= high:
            yield "the estimate lies outside its interval"
        if not 0 < level < 1:
            yield '"ci_level" must be a fraction, such as 0.95'
    elif not result.get("no_interval"):
        yield 'give "ci_low", "ci_high" and "ci_level", or the reason in "no_interval"'
    if "p" in result:
        if not is_number(result["p"]) or not 0 < result["p"] <= 1:
            yield '"p" must be above 0 and at most 1. Do not round it'
        if not isinstance(result.get("planned"), bool):
            yield 'a test needs "planned": true or false'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    document = json.loads(parser.parse_args().results.read_text(encoding="utf-8-sig"))
    data, results = (
        document.get(name) if isinstance(document, dict) else None for name in ("data", "results")
    )
    if not (isinstance(results, dict) and results and all(isinstance(r, dict) for r in results.values())):
        raise ValueError('"results" must map each result\'s name to an object.')
    problems = [f"{name}: {problem}." for name, result in results.items() for problem in problems_of(result)]
    if not isinstance(data, dict) or data.get("origin") not in ORIGINS:
        problems.append(f'data: "origin" must be one of {", ".join(ORIGINS)}.')
    print("\n".join(problems) or f"Complete results: {len(results)}.")
    sys.exit(1 if problems else 0)


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"check_results.py: {error}")
