"""Says what a confidence interval supports, given the range of effects that are too small to matter."""

import argparse
import math


def reading(low: float, high: float, null: float, lower: float, upper: float) -> str:
    direction = "positive" if low > null else "negative"
    has_direction = low > null or high < null
    if low > upper or high < lower:
        return f"meaningful: the effect is {direction}, and large enough to matter."
    if lower < low and high < upper:
        detected = f"the effect is {direction}, but" if has_direction else "any effect is"
        return f"negligible: {detected} too small to matter."
    if has_direction:
        return f"size unclear: the effect is {direction}, and may or may not be large enough to matter."
    return "inconclusive: the data fit both no effect and one that matters."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--interval", type=float, nargs=2, required=True, metavar=("LOW", "HIGH"))
    parser.add_argument("--negligible", type=float, nargs=2, required=True, metavar=("LOWER", "UPPER"))
    parser.add_argument("--null", type=float, default=0, help="no effect: 0 for a difference, 1 for a ratio")
    args = parser.parse_args()
    (low, high), (lower, upper) = args.interval, args.negligible
    if not -math.inf < low < high < math.inf:
        parser.error("--interval takes two finite limits, the lower first.")
    if not lower < args.null < upper:
        parser.error(f"--negligible must lie on both sides of {args.null:g}. For a ratio, add --null 1.")
    print(reading(low, high, args.null, lower, upper))


if __name__ == "__main__":
    main()
