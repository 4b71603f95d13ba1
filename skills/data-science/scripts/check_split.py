"""Looks for leaks between a training table and a test table. Exits 1 if it finds one."""

from __future__ import annotations

import argparse
import csv
import sys
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

SUSPECT = 0.99


def read(path: Path) -> pd.DataFrame:
    table = pd.read_csv(path, sep=None, engine="python", encoding="utf-8-sig", dtype=str).dropna(how="all")
    if table.empty:
        raise ValueError(f"{path} has no rows.")
    return table.rename(columns=str.strip)


def comparable(column: pd.Series) -> pd.Series:
    """So that 1 equals 1.0, and "P1" equals " p1"."""
    numbers = pd.to_numeric(column, errors="coerce")
    return numbers if numbers.count() == column.count() else column.str.strip().str.lower()


def times_of(column: pd.Series) -> pd.Series:
    if column.isna().any():
        raise ValueError(f"{column.name} has empty cells, so the order in time is unknown.")
    if pd.api.types.is_numeric_dtype(column):
        return column
    if not column.str.match(r"\d{4}-\d\d").all():
        raise ValueError(f"{column.name} must hold numbers, or dates written as 2024-03-31.")
    return pd.to_datetime(column.str.upper(), utc=True)


def gives_away(feature: pd.Series, target: pd.Series, in_test: pd.Series) -> bool:
    is_numeric = all(map(pd.api.types.is_numeric_dtype, (feature, target)))
    if is_numeric and abs(feature.rank().corr(target.rank())) > SUSPECT:
        return True
    if target.nunique() == 2 and pd.api.types.is_numeric_dtype(feature):
        ranks, positive = feature.rank(), target == target.dropna().iloc[0]
        ones, zeros = ranks[positive].dropna(), ranks[~positive].dropna()
        if min(len(ones), len(zeros)) >= 5:
            auc = (ones.mean() - (len(ones) + 1) / 2) / len(zeros)
            return max(auc, 1 - auc) > SUSPECT
    learnt = target[~in_test].groupby(feature[~in_test]).first()
    right = feature[in_test].map(learnt) == target[in_test]
    return bool(right.groupby(target[in_test]).mean().mean() > SUSPECT)


def leaks(rows: pd.DataFrame, in_test: pd.Series, args: argparse.Namespace) -> Iterator[str]:
    features = rows.drop(
        columns=[name for name in (args.target, args.group, args.time, *args.ignore) if name]
    )
    fingerprints = pd.util.hash_pandas_object(features.join(rows[args.target]), index=False)
    if repeated := fingerprints[in_test].isin(fingerprints[~in_test]).sum():
        yield f"{repeated} of {in_test.sum()} test rows also occur in the training table."
    if args.group:
        groups = rows[args.group].dropna()
        if shared := set(groups[in_test]) & set(groups[~in_test]):
            yield f"{len(shared)} values of {args.group} are on both sides."
    if args.time:
        times = times_of(rows[args.time])
        if early := (times[in_test] <= times[~in_test].max()).sum():
            yield f"{early} test rows are not later than the last training row."
    for name, feature in features.items():
        if feature.nunique() > 1 and gives_away(feature, rows[args.target], in_test):
            yield f"{name} alone gives the target away. Is it known when the prediction is made?"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("--target", required=True)
    parser.add_argument("--group", help="the unit that must stay on one side, such as a patient")
    parser.add_argument("--time", help="a column by which the test rows must come later")
    parser.add_argument("--ignore", nargs="+", default=[], help="columns that the model does not get")
    args = parser.parse_args()
    train, test = read(args.train), read(args.test)
    for name in filter(None, (args.target, args.group, args.time, *args.ignore, *train, *test)):
        if name not in train or name not in test:
            raise ValueError(f"both tables need the column {name}, named in their first row.")
    rows = pd.concat([train, test], ignore_index=True).apply(comparable)
    in_test = pd.Series(rows.index >= len(train))
    if rows.loc[in_test, args.target].nunique() < 2:
        raise ValueError(f"{args.target} does not vary in the test table, so it cannot test a model.")
    found = list(leaks(rows, in_test, args))
    print("\n".join(found) or f"None of these leaks in {len(train)} training and {len(test)} test rows.")
    sys.exit(1 if found else 0)


if __name__ == "__main__":
    try:
        main()
    except (csv.Error, UnicodeError):
        sys.exit("check_split.py: a table must be CSV or TSV in UTF-8, with its header in the first line.")
    except (OSError, ValueError) as error:
        sys.exit(f"check_split.py: {error}")
