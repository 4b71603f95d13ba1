"""Rates each feature of a peak table by its pooled QCs and blanks, and says which to keep."""

from __future__ import annotations

import argparse
import csv
import sys
from pathlib import Path

import pandas as pd

KINDS = ("sample", "qc", "blank")


def read(path: Path) -> pd.DataFrame:
    table = pd.read_csv(path, sep=None, engine="python", encoding="utf-8-sig", dtype=str).dropna(how="all")
    return table.rename(columns=str.strip)


def split_by_kind(peaks_file: Path, sheet_file: Path) -> list[pd.DataFrame]:
    peaks, sheet = read(peaks_file), read(sheet_file).rename(columns=str.lower)
    if not {"injection", "type"} <= set(sheet):
        raise ValueError(f"{sheet_file} needs the columns injection and type in its first row.")
    kinds = sheet.set_index(sheet["injection"].str.strip())["type"].str.strip().str.lower()
    if not kinds.isin(KINDS).all() or kinds.index.has_duplicates:
        raise ValueError(f"{sheet_file} must list each injection once, with a type of {', '.join(KINDS)}.")
    if missing := [name for name in kinds.index if name not in peaks]:
        raise ValueError(f"{peaks_file} has no column {missing[0]}. It needs one for each injection.")
    if (kinds == "qc").sum() < 3 or (kinds == "sample").sum() < 3:
        raise ValueError("at least three QCs and three samples are needed to estimate a spread.")
    areas = peaks.set_index(peaks.columns[0])[kinds.index].apply(pd.to_numeric)
    if (areas < 0).any().any():
        raise ValueError(f"{peaks_file} has negative values. Give areas, before any log or scaling.")
    detected = areas.where(areas > 0)
    return [detected.loc[:, kinds == kind] for kind in KINDS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peaks", type=Path, help="features in rows, named by the first column")
    parser.add_argument("injections", type=Path, help="with the columns injection and type")
    parser.add_argument("output", type=Path)
    parser.add_argument("--max-rsd", type=float, default=30, help="of the QCs, in percent")
    parser.add_argument("--max-d-ratio", type=float, default=50, help="QCs' SD over samples' SD, in percent")
    parser.add_argument("--min-detected", type=float, default=70, help="of the QCs, in percent")
    parser.add_argument("--min-blank-ratio", type=float, default=5, help="QCs' mean over blanks' mean")
    args = parser.parse_args()
    samples, qcs, blanks = split_by_kind(args.peaks, args.injections)
    quality = pd.DataFrame(
        {
            "qc_detected": 100 * qcs.notna().mean(axis=1),
            "qc_rsd": 100 * qcs.std(axis=1) / qcs.mean(axis=1),
            "d_ratio": 100 * qcs.std(axis=1) / samples.std(axis=1),
            "blank_ratio": qcs.mean(axis=1) / blanks.fillna(0).mean(axis=1),
        }
    )
    failed = pd.DataFrame(
        {
            "qc_detected": quality["qc_detected"] < args.min_detected,
            "qc_rsd": ~(quality["qc_rsd"] <= args.max_rsd),
            "d_ratio": ~(quality["d_ratio"] <= args.max_d_ratio),
            "blank_ratio": quality["blank_ratio"] < args.min_blank_ratio,
        }
    )
    quality["keep"] = ~failed.any(axis=1)
    quality["failed"] = [" ".join(failed.columns[row]) for row in failed.to_numpy()]
    args.output.parent.mkdir(parents=True, exist_ok=True)
    quality.to_csv(args.output, float_format="%.4g")
    print(f"Kept {quality['keep'].sum()} of {len(quality)} features.")
    print(*(f"Failed {name}: {count}" for name, count in failed.sum().items()), sep="\n")
    if blanks.empty:
        print("There are no blanks, so contamination was not checked.")


if __name__ == "__main__":
    try:
        main()
    except (csv.Error, UnicodeError):
        sys.exit(
            "feature_quality.py: a table must be CSV or TSV in UTF-8, with its header in the first line."
        )
    except (OSError, ValueError) as error:
        sys.exit(f"feature_quality.py: {error}")
