"""Adds Holm's and Benjamini and Hochberg's adjusted p-values to a table of tests, within each family."""

import argparse
import csv
import sys
from pathlib import Path

import numpy as np
import pandas as pd


def holm(p: pd.Series) -> pd.Series:
    ascending = p.sort_values()
    return (ascending * np.arange(len(p), 0, -1)).cummax().clip(upper=1).reindex(p.index)


def benjamini_hochberg(p: pd.Series) -> pd.Series:
    descending = p.sort_values(ascending=False)
    return (descending * len(p) / np.arange(len(p), 0, -1)).cummin().reindex(p.index)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", type=Path, help="CSV or TSV with the columns test and p, and perhaps family")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    table = pd.read_csv(args.tests, sep=None, engine="python", encoding="utf-8-sig", dtype=str)
    table = table.dropna(how="all").rename(columns=lambda name: name.strip().lower())
    if not {"test", "p"} <= set(table) or table.empty:
        raise ValueError(f"{args.tests} needs the columns test and p in its first row, and tests below.")
    p = pd.to_numeric(table["p"], errors="coerce")
    if not p.between(0, 1).all():
        row = table[~p.between(0, 1)].iloc[0]
        raise ValueError(f'{row["test"]} has p "{row["p"]}". Give the exact value, with a decimal point.')
    families = p.groupby(table.get("family", pd.Series("", table.index)).fillna("").str.strip().str.lower())
    table["family_size"] = families.transform("size")
    table["p_holm"] = families.transform(holm)
    table["q_bh"] = families.transform(benjamini_hochberg)
    args.output.parent.mkdir(parents=True, exist_ok=True)
    table.to_csv(args.output, index=False, float_format="%.6g")
    print(f"Tests: {len(table)}. Families: {families.ngroups}.")


if __name__ == "__main__":
    try:
        main()
    except (csv.Error, UnicodeError):
        sys.exit("adjust.py: a table must be CSV or TSV in UTF-8, with its header in the first line.")
    except (OSError, ValueError) as error:
        sys.exit(f"adjust.py: {error}")
