"""Finds, in a table of source data, runs of values that occur twice and columns derived from each other."""

from __future__ import annotations

import argparse
import csv
import json
import sys
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

RUN = 4
MIN_ROWS = 6
MAX_COLUMNS = 500


def repeated_runs(table: pd.DataFrame) -> Iterator[dict]:
    """Counts and scores repeat by chance, so only runs of distinct values with three digits are reported."""
    first_seen: dict[tuple[float, ...], dict] = {}
    for name, column in table.items():
        values, reported_until = column.tolist(), 0
        precise = [len(f"{abs(value):.12g}".replace(".", "").strip("0")) >= 3 for value in values]
        for start in range(len(values) - RUN + 1):
            run = tuple(values[start : start + RUN])
            if len(set(run)) < RUN or np.isnan(run).any() or sum(precise[start : start + RUN]) < RUN - 1:
                continue
            here = {"column": name, "data_row": start + 1}
            earlier = first_seen.setdefault(run, here)
            if earlier is not here:
                if start >= reported_until:
                    yield {"kind": "repeated run", "first": earlier, "again": here, "starts_with": run}
                reported_until = start + RUN


def derived_columns(table: pd.DataFrame) -> Iterator[dict]:
    for first, second in combinations(table.columns, 2):
        x, y = table[[first, second]].dropna().to_numpy().T
        if min(len(set(x)), len(set(y))) < MIN_ROWS:
            continue
        slope, offset = np.polyfit(x, y, 1)
        if np.abs(slope * x + offset - y).max() < 1e-3 * y.std():
            line = {"slope": float(f"{slope:.6g}"), "offset": round(float(offset), 6)}
            yield {"kind": "derived column", "from": first, "column": second, "rows": len(x), **line}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="CSV or TSV, with one column for each series")
    parser.add_argument("--output", type=Path, required=True, help="a JSON file")
    args = parser.parse_args()
    cells = pd.read_csv(args.table, sep=None, engine="python", encoding="utf-8-sig", dtype=str)
    numbers = cells.apply(pd.to_numeric, errors="coerce").replace([np.inf, -np.inf], np.nan)
    table = numbers.loc[:, numbers.count() > cells.count() / 2]
    if not 0 < table.shape[1] <= MAX_COLUMNS:
        raise ValueError(
            f"{args.table} has {table.shape[1]} columns of numbers, and needs 1 to {MAX_COLUMNS}. "
            "Put the header in the first row, and write decimals with a point."
        )
    findings = [*repeated_runs(table), *derived_columns(table)]
    skipped = [name for name in cells if name not in table]
    report = {"compared": list(table), "not_numbers": skipped, "findings": findings}
    args.output.parent.mkdir(parents=True, exist_ok=True)
    args.output.write_text(json.dumps(report, indent=2) + "\n", encoding="utf-8")
    print(f"Columns compared: {table.shape[1]}. Not numbers: {skipped}. Findings: {len(findings)}.")


if __name__ == "__main__":
    try:
        main()
    except (csv.Error, UnicodeError):
        sys.exit("repeats.py: a table must be CSV or TSV in UTF-8, with its header in the first line.")
    except (OSError, ValueError) as error:
        sys.exit(f"repeats.py: {error}")
