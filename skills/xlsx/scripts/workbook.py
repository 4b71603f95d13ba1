"""Makes a workbook from CSV files, or checks one for errors and for formulas that were never calculated."""

from __future__ import annotations

import argparse
import csv
import re
import sys
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from zipfile import BadZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.utils.exceptions import IllegalCharacterError, InvalidFileException
from openpyxl.worksheet.worksheet import Worksheet

MAX_ROWS, MAX_COLUMNS, MAX_TEXT = 1_048_576, 16_384, 32_767
MISSING = {"", "NA", "NaN", "nan"}
# Leading zeros mark an identifier, and a spreadsheet keeps only 15 digits of a long one.
NUMBER = re.compile(r"[-+]?((0|[1-9]\d{0,14})(\.\d*)?|\.\d+)([eE]-\d{1,3}|[eE]\+?\d{1,2})?")
DATE = re.compile(r"(19|2\d)\d\d-\d\d-\d\d")


def typed(cells: list[str]) -> list[object]:
    """A column has one type, so a single cell such as 1E5 among names stays a name."""
    present = [cell.strip() for cell in cells if cell.strip() not in MISSING]
    for pattern, convert in ((NUMBER, float), (DATE, date.fromisoformat)):
        if present and all(map(pattern.fullmatch, present)):
            return [None if cell.strip() in MISSING else convert(cell.strip()) for cell in cells]
    return [cell or None for cell in cells]


def read_rows(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        delimiter = max(",;\t", key=file.readline().count)
        file.seek(0)
        rows = [row for row in csv.reader(file, delimiter=delimiter) if any(row)]
    if not rows or any(len(row) != len(rows[0]) for row in rows):
        raise ValueError(f"{path} needs a header in its first row, and as many cells in every other.")
    if len(rows) > MAX_ROWS or len(rows[0]) > MAX_COLUMNS or any(len(c) > MAX_TEXT for r in rows for c in r):
        raise ValueError(
            f"{path} has more rows, columns or text in a cell than a sheet holds. Keep it as CSV."
        )
    return rows


def fill(sheet: Worksheet, rows: list[list[str]], text_columns: list[str]) -> None:
    for index, (name, *cells) in enumerate(zip(*rows), 1):
        values = cells if name in text_columns else typed(cells)
        for row, value in enumerate([name, *values], 1):
            cell = sheet.cell(row, index, value)
            if isinstance(value, str):
                # Or else text that starts with = would be stored as a formula.
                cell.data_type, cell.number_format = "s", "@"
        sheet.cell(1, index).font = Font(name="Calibri", size=11, bold=True)
        sheet.cell(1, index).fill = PatternFill("solid", fgColor="E8ECF0")
        sheet.column_dimensions[get_column_letter(index)].width = min(60, max(map(len, [name, *cells])) + 4)
        kinds = {type(value).__name__ for value in values if value is not None}
        print(f"{sheet.title}, {name}: {'/'.join(kinds) or 'empty'}")
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = sheet.dimensions


def make(args: argparse.Namespace) -> None:
    workbook = Workbook()
    workbook.remove(workbook.active)
    workbook.properties.creator = None
    for path in args.tables:
        fill(workbook.create_sheet(re.sub(r"[\\/?*:\[\]]", " ", path.stem)[:31]), read_rows(path), args.text)
    args.output.parent.mkdir(parents=True, exist_ok=True)
    workbook.save(args.output)


def problems_of(sheet: Worksheet, saved: Worksheet) -> Iterator[str]:
    if sheet.sheet_state != "visible":
        yield f"{sheet.title} is hidden"
    for column in sheet.iter_cols():
        has_numbers = any(cell.data_type == "n" and cell.value is not None for cell in column)
        for cell in column:
            place, result = f"{sheet.title}!{cell.coordinate}", saved[cell.coordinate]
            if result.data_type == "e":
                yield f"{place} holds the error {result.value}"
            elif cell.data_type == "f" and result.value is None and result.data_type == "n":
                yield f"{place} has a formula that was never calculated"
            elif (
                has_numbers and cell.row > 1 and cell.data_type == "s" and NUMBER.fullmatch(cell.value or "")
            ):
                yield f"{place} is a number stored as text"


def check(args: argparse.Namespace) -> None:
    formulas, values = (load_workbook(args.workbook, data_only=only) for only in (False, True))
    problems = [
        f"{each}." for sheet in formulas.worksheets for each in problems_of(sheet, values[sheet.title])
    ]
    print(f"Sheets: {len(formulas.worksheets)}. Problems: {len(problems)}.", *problems[:50], sep="\n")
    sys.exit(1 if problems else 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, dest="command")
    making = commands.add_parser("make")
    making.add_argument("tables", nargs="+", type=Path, help="each becomes a sheet")
    making.add_argument("--output", type=Path, required=True)
    making.add_argument("--text", nargs="+", default=[], help="columns to keep as text")
    commands.add_parser("check").add_argument("workbook", type=Path)
    args = parser.parse_args()
    {"make": make, "check": check}[args.command](args)


if __name__ == "__main__":
    try:
        main()
    except (BadZipFile, InvalidFileException, KeyError):
        sys.exit("workbook.py: the file is not an XLSX workbook. Save it as one, with no password.")
    except UnicodeError:
        sys.exit("workbook.py: a table is not UTF-8 text. Save it as CSV UTF-8.")
    except IllegalCharacterError:
        sys.exit("workbook.py: a cell has a control character, which a workbook cannot hold. Remove it.")
    except (OSError, ValueError, csv.Error) as error:
        sys.exit(f"workbook.py: {error}")
