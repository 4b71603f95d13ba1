"""Estimates how many independent units would narrow a confidence interval to a target. Exits 0 if none."""

import argparse
import math
import sys


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--interval", type=float, nargs=2, required=True, metavar=("LOW", "HIGH"))
    parser.add_argument("--n", type=int, required=True, help="the independent units so far")
    parser.add_argument("--half-width", type=float, required=True, help="the target, in the interval's unit")
    args = parser.parse_args()
    low, high = args.interval
    if not -math.inf < low < high < math.inf:
        parser.error("--interval takes two finite limits, the lower first.")
    if args.n < 2 or not args.half_width > 0:
        parser.error("--n must be 2 or more, and --half-width above 0.")
    half_width = (high - low) / 2
    needed = math.ceil(round(args.n * (half_width / args.half_width) ** 2, 6))
    if needed <= args.n:
        print(f"The half-width is {half_width:.3g}, which meets the target.")
        return
    print(
        f"The half-width is {half_width:.3g}. The target needs about {needed} units, {needed - args.n} more."
    )
    sys.exit(1)


if __name__ == "__main__":
    main()
