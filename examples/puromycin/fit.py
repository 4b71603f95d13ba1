"""Fits the Michaelis-Menten equation to each group of cells, then draws a figure and writes a report."""

import csv
import math
import sys
import unicodedata
from collections import namedtuple
from html import escape
from pathlib import Path

DATA = Path("puromycin.csv")
COLUMNS = ("conc", "rate", "state")
MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "-")
COLOURS = ("#0b6fb8", "#d1620a", "#1a8a5c", "#a1479b")
WIDTH, HEIGHT = 720, 480
LEFT, RIGHT, TOP, BOTTOM = 76, 692, 56, 416

Fit = namedtuple("Fit", "points vmax vmax_error k k_error residual_error")


def read_rows(path):
    """Yields each line's number and its three cells, from below the header."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except FileNotFoundError:
        sys.exit(f"{path} is missing. Run this script in the folder that holds it.")
    except UnicodeDecodeError:
        sys.exit(f"{path} is not UTF-8 text. Save it as CSV UTF-8.")
    for separator in ",;\t|":
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        headers = ([cell.strip().lower() for cell in row] for row in reader)
        header = next((names for names in headers if set(COLUMNS) <= set(names)), None)
        if header:
            break
    else:
        sys.exit(f"{path} needs a header row with the columns conc, rate and state.")
    for name in COLUMNS:
        if header.count(name) > 1:
            sys.exit(f"{path} has two columns named {name}. Rename one.")
    for row in reader:
        cells = [unicodedata.normalize("NFC", cell).strip() for cell in row]
        if not any(cells) or cells[0].startswith("#") or [cell.lower() for cell in cells] == header:
            continue
        if any(cells[len(header) :]):
            sys.exit(
                f"{path}, line {reader.line_num}: there are more cells than columns. Write decimals with a point."
            )
        cells += [""] * len(header)
        yield reader.line_num, [cells[header.index(name)] for name in COLUMNS]


def read_number(text, where):
    whole, _, fraction = text.partition(",")
    if len(fraction) == 3 and fraction.isdigit() and whole.strip("0"):
        sys.exit(
            f'{where}: the comma in "{text}" could mark decimals or thousands. Use a point, or no separator.'
        )
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        sys.exit(f'{where}: "{text}" is not a number of zero or more. Correct it, or leave the cell empty.')
    return number


def read_groups(path):
    """Returns each state's (concentration, rate) points, and the lines on which a measurement is missing."""
    groups, skipped = {}, []
    for line, (conc, rate, state) in read_rows(path):
        where = f"{path}, line {line}"
        if conc.lower() in MISSING or rate.lower() in MISSING:
            skipped.append(line)
        elif state.lower() in MISSING:
            sys.exit(f"{where}: the state is missing. Fill it in, or remove the row.")
        else:
            groups.setdefault(state.lower(), []).append((read_number(conc, where), read_number(rate, where)))
    if not groups:
        sys.exit(f"{path} has no measurements. Add rows below the header.")
    return dict(sorted(groups.items())), skipped


def fit(state, points):
    """Least squares. For a given K the best Vmax has a closed form, so only K is searched for."""
    levels = sorted({conc for conc, _ in points if conc > 0})
    if len(levels) < 3:
        sys.exit(f'The group "{state}" needs at least three concentrations. Add rows, or check its spelling.')

    def best_vmax(k):
        saturation = [(conc / (k + conc), rate) for conc, rate in points]
        return sum(s * rate for s, rate in saturation) / sum(s * s for s, _ in saturation)

    def squares(k):
        vmax = best_vmax(k)
        return sum((rate - vmax * conc / (k + conc)) ** 2 for conc, rate in points)

    low, high = levels[0] / 1000, levels[-1] * 1000
    for _ in range(100):
        third = (high / low) ** (1 / 3)
        if squares(low * third) < squares(high / third):
            high /= third
        else:
            low *= third
    k, vmax = low, best_vmax(low)
    if not levels[0] / 500 < k < levels[-1] * 500:
        sys.exit(f'The rates of "{state}" do not rise and level off, so no curve fits. Check the numbers.')

    # Standard errors, from the curve's slopes with respect to Vmax and K.
    slopes = [(conc / (k + conc), -vmax * conc / (k + conc) ** 2) for conc, _ in points]
    vv, vk, kk = (sum(slope[i] * slope[j] for slope in slopes) for i, j in ((0, 0), (0, 1), (1, 1)))
    variance = squares(k) / (len(points) - 2)
    scale = variance / (vv * kk - vk * vk)
    return Fit(points, vmax, math.sqrt(scale * kk), k, math.sqrt(scale * vv), math.sqrt(variance))


def ticks(largest):
    """Round values from zero to just past the largest."""
    power = 10 ** math.floor(math.log10(largest / 6))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * 6 >= largest)
    return [step * i for i in range(math.floor(largest / step) + 2)]


def text(x, y, content, anchor="middle", style=""):
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {style}>{content}</text>'


def draw(fits):
    points = [point for result in fits.values() for point in result.points]
    x_ticks = ticks(max(conc for conc, _ in points))
    y_ticks = ticks(max(rate for _, rate in points))

    def x(conc):
        return LEFT + (RIGHT - LEFT) * conc / x_ticks[-1]

    def y(rate):
        return BOTTOM - (BOTTOM - TOP) * rate / y_ticks[-1]

    def marker(index, cx, cy):
        colour = COLOURS[index % len(COLOURS)]
        fill = "white" if index % 2 else colour
        return (
            f'<circle cx="{cx:.1f}" cy="{cy:.1f}" r="4" fill="{fill}" stroke="{colour}" stroke-width="1.6"/>'
        )

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}"'
        ' font-family="Inter, Helvetica, Arial, sans-serif" font-size="13" fill="#24292f">',
        "<title>Reaction rate against substrate concentration, with fitted curves</title>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        text(
            LEFT,
            32,
            "Galactosyltransferase kinetics and puromycin",
            "start",
            'font-size="17" font-weight="600"',
        ),
        text((LEFT + RIGHT) / 2, BOTTOM + 46, "Substrate concentration (ppm)"),
        text(-(TOP + BOTTOM) / 2, 26, "Initial rate (counts/min²)", style='transform="rotate(-90)"'),
    ]
    for tick in y_ticks:
        parts.append(f'<path d="M{LEFT} {y(tick):.1f}H{RIGHT}" stroke="#e8eaed"/>')
        parts.append(text(LEFT - 10, y(tick) + 4, f"{tick:g}", "end", 'fill="#57606a"'))
    for tick in x_ticks:
        parts.append(f'<path d="M{x(tick):.1f} {BOTTOM}v5" stroke="#57606a"/>')
        parts.append(text(x(tick), BOTTOM + 21, f"{tick:g}", style='fill="#57606a"'))
    parts.append(f'<path d="M{LEFT} {TOP}V{BOTTOM}H{RIGHT}" fill="none" stroke="#57606a"/>')

    for index, (state, result) in enumerate(fits.items()):
        stroke = f'fill="none" stroke="{COLOURS[index % len(COLOURS)]}" stroke-width="2"'
        # Denser near zero, where the curve bends.
        steps = [x_ticks[-1] * (i / 120) ** 2 for i in range(121)]
        curve = " ".join(f"{x(conc):.1f},{y(result.vmax * conc / (result.k + conc)):.1f}" for conc in steps)
        parts.append(f'<polyline points="{curve}" {stroke}/>')
        parts += [marker(index, x(conc), y(rate)) for conc, rate in result.points]

        row = BOTTOM - 24 * (len(fits) - index)
        estimates = f'V<tspan font-size="10" dy="3">max</tspan><tspan dy="-3"> = {result.vmax:.1f},'
        parts += [
            f'<path d="M{RIGHT - 358} {row}h28" {stroke}/>',
            marker(index, RIGHT - 344, row),
            text(RIGHT - 320, row + 4, escape(state.capitalize()), "start", 'font-weight="600"'),
            text(RIGHT - 12, row + 4, f"{estimates} K = {result.k:.3g} ppm</tspan>", "end"),
        ]
    return "\n".join(parts + ["</svg>", ""])


def report(fits, skipped):
    lines = [
        "# Puromycin enzyme kinetics",
        "",
        "The rate $v$ at substrate concentration $c$ was fitted by least squares to the Michaelis–Menten equation:",
        "",
        "$$",
        r"v = \frac{V_{\max}\, c}{K + c}",
        "$$",
        "",
        r"| Cells | Points | $V_{\max}$ (counts/min²) | $K$ (ppm) | Residual SD |",
        "| --- | ---: | ---: | ---: | ---: |",
    ]
    for state, result in fits.items():
        name = escape(state.capitalize()).replace("|", r"\|")
        lines.append(
            f"| {name} | {len(result.points)} | {result.vmax:.1f} ± {result.vmax_error:.1f}"
            f" | {result.k:.3g} ± {result.k_error:.2g} | {result.residual_error:.1f} |"
        )
    lines += ["", "Each estimate is given with its standard error.", ""]
    if skipped:
        lines += [describe_skipped(skipped), ""]
    return "\n".join(lines + ["![The measurements and the fitted curves](fit.svg)", ""])


def describe_skipped(skipped):
    return f"Left out, because a measurement is missing: {DATA}, line {', '.join(map(str, skipped))}."


def main():
    sys.stdout.reconfigure(errors="replace")
    groups, skipped = read_groups(DATA)
    fits = {state: fit(state, points) for state, points in groups.items()}
    Path("fit.svg").write_text(draw(fits), encoding="utf-8")
    Path("report.md").write_text(report(fits, skipped), encoding="utf-8")
    for state, result in fits.items():
        print(f"{state}: Vmax = {result.vmax:.1f}, K = {result.k:.3g} ({len(result.points)} points)")
    if skipped:
        print(describe_skipped(skipped))


if __name__ == "__main__":
    main()
