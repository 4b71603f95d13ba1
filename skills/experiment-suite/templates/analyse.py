"""Compares two independent groups, with one row for each unit, and writes results.json."""

import json
import sys
from pathlib import Path

import pandas as pd
from scipy import stats

DATA = Path("data/measurements.csv")
RESULTS = Path("results.json")
GROUP, OUTCOME, UNIT = "group", "value", "g"
CONTROL, TREATED = "control", "treated"


def estimate(label: str, value: float, error: float, df: float, n: int) -> dict:
    margin = stats.t.ppf(0.975, df) * error
    interval = {"ci_low": value - margin, "ci_high": value + margin, "ci_level": 0.95}
    return {"label": label, "estimate": value, **interval, "unit": UNIT, "n": n}


def mean_of(label: str, values: pd.Series) -> dict:
    mean = estimate(label, values.mean(), values.sem(), len(values) - 1, len(values))
    return {**mean, "sd": values.std(), "method": "Mean, with a t interval"}


def difference_of(label: str, a: pd.Series, b: pd.Series) -> dict:
    variance = a.sem() ** 2 + b.sem() ** 2
    df = variance**2 / (a.sem() ** 4 / (len(a) - 1) + b.sem() ** 4 / (len(b) - 1))
    t, p = stats.ttest_ind(a, b, equal_var=False)
    difference = estimate(label, a.mean() - b.mean(), variance**0.5, df, len(a) + len(b))
    return {**difference, "method": "Welch's t-test", "statistic": t, "df": df, "p": p, "planned": True}


def main() -> None:
    table = pd.read_csv(DATA, usecols=[GROUP, OUTCOME], dtype={OUTCOME: float})
    complete = table.dropna()
    sizes = complete[GROUP].value_counts().to_dict()
    if set(sizes) != {CONTROL, TREATED} or min(sizes.values()) < 2:
        raise ValueError(f"expected the groups {CONTROL} and {TREATED} with two rows or more, found {sizes}.")
    control, treated = (complete.loc[complete[GROUP] == name, OUTCOME] for name in (CONTROL, TREATED))
    results = {
        "data": {"origin": "measured", "rows_read": len(table), "rows_dropped": len(table) - len(complete)},
        "results": {
            "control": mean_of("Control", control),
            "treated": mean_of("Treated", treated),
            "difference": difference_of("Treated minus control", treated, control),
        },
    }
    RESULTS.write_text(json.dumps(results, indent=2, allow_nan=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"{DATA}: {error}")
