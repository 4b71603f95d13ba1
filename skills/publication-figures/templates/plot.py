"""Draws every observation of each group, beside the group's mean and its 95% confidence interval."""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy import stats

DATA = Path("data/measurements.csv")
FIGURE = Path("figures/groups.pdf")
GROUP, OUTCOME = "group", "value"
X_LABEL, Y_LABEL = "Group", "Mass (g)"


def main() -> None:
    table = pd.read_csv(DATA, usecols=[GROUP, OUTCOME], dtype={OUTCOME: float}).dropna()
    groups = dict(list(table.groupby(GROUP, sort=False)[OUTCOME]))
    jitter = np.random.default_rng(1)
    plt.style.use(Path(__file__).with_name("publication.mplstyle"))
    figure, axes = plt.subplots()
    for position, values in enumerate(groups.values()):
        axes.plot(position - 0.08 + jitter.uniform(-0.08, 0.08, len(values)), values, "o", alpha=0.7, mew=0)
        margin = stats.t.ppf(0.975, len(values) - 1) * values.sem()
        axes.errorbar(position + 0.14, values.mean(), margin, fmt="s", color="black", linewidth=0.9)
    axes.set_xticks(range(len(groups)), [f"{name}\nn = {len(values)}" for name, values in groups.items()])
    axes.set_xlim(-0.6, len(groups) - 0.4)
    axes.set_xlabel(X_LABEL)
    axes.set_ylabel(Y_LABEL)
    FIGURE.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(FIGURE)
    figure.savefig(FIGURE.with_suffix(".png"))


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"{DATA}: {error}")
