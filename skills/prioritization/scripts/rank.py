"""Ranks options by expected value for their cost, and shows how far rough guesses could change the order."""

import argparse
import csv
import sys
from pathlib import Path

import numpy as np
import pandas as pd

GUESSES = ["chance", "value", "cost"]
DRAWS = 2000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("options", type=Path, help="CSV or TSV with option, chance, value and cost")
    parser.add_argument("output", type=Path)
    parser.add_argument("--factor", type=float, default=2, help="how far off each guess may be")
    args = parser.parse_args()
    table = pd.read_csv(args.options, sep=None, engine="python", encoding="utf-8-sig")
    table = table.dropna(how="all").rename(columns=lambda name: name.strip().lower())
    if not {"option", *GUESSES} <= set(table) or not 0 < len(table) <= 1000:
        raise ValueError(f"{args.options} needs the header option, chance, value, cost, and 1 to 1,000 rows.")
    if args.factor < 1:
        raise ValueError("--factor must be 1 or more.")
    guesses = table[GUESSES].apply(pd.to_numeric, errors="coerce")
    sound = ((guesses > 0) & np.isfinite(guesses)).all(axis=1) & (guesses["chance"] <= 1)
    if not sound.all():
        raise ValueError(
            f"{table['option'][~sound].iloc[0]}: chance, value and cost must be above 0, with a decimal "
            "point, and chance at most 1."
        )
    errors = args.factor ** np.random.default_rng(1).uniform(-1, 1, (DRAWS, len(table), 3))
    chance, value, cost = np.moveaxis(guesses.to_numpy() * errors, 2, 0)
    winners = (np.minimum(chance, 1) * value / cost).argmax(axis=1)
    table["score"] = guesses["chance"] * guesses["value"] / guesses["cost"]
    table["share_first"] = np.bincount(winners, minlength=len(table)) / DRAWS
    table = table.sort_values("score", ascending=False, kind="stable")
    args.output.parent.mkdir(parents=True, exist_ok=True)
    table.to_csv(args.output, index=False, float_format="%.3g")
    print(table[["option", "score", "share_first"]].to_string(index=False, float_format="%.2f"))


if __name__ == "__main__":
    try:
        main()
    except (csv.Error, UnicodeError):
        sys.exit("rank.py: a table must be CSV or TSV in UTF-8, with its header in the first line.")
    except (OSError, ValueError) as error:
        sys.exit(f"rank.py: {error}")
