"""Joins pages of PDF files, or checks one for what would embarrass a submission."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from pypdf import PageObject, PdfReader, PdfWriter
from pypdf.errors import PyPdfError
from pypdf.generic import DictionaryObject

UNFINISHED = re.compile(r"\?\?|[\[(]\s*\?\s*[\]),]|\bTODO\b")


def entries(holder: DictionaryObject, kind: str) -> list[DictionaryObject]:
    resources = holder.get("/Resources", DictionaryObject()).get_object()
    return [each.get_object() for each in resources.get(kind, DictionaryObject()).get_object().values()]


def font_problems(holder: DictionaryObject, seen: set[int]) -> Iterator[str]:
    """An included figure brings fonts of its own, so those are followed too."""
    seen.add(id(holder))
    for font in entries(holder, "/Font"):
        face = font["/DescendantFonts"][0].get_object() if "/DescendantFonts" in font else font
        descriptor = face.get("/FontDescriptor", DictionaryObject()).get_object()
        if font["/Subtype"] == "/Type3":
            yield "a Type 3 font"
        elif not any(key.startswith("/FontFile") for key in descriptor):
            yield f"the font {font.get('/BaseFont', '/').removeprefix('/')} is not embedded"
    for figure in entries(holder, "/XObject"):
        if id(figure) not in seen:
            yield from font_problems(figure, seen)


def problems_of(page: PageObject) -> Iterator[str]:
    text = page.extract_text()
    if not text.strip():
        yield "no text: it is blank, or a scan"
    if mark := UNFINISHED.search(text):
        yield f'"{mark[0]}" marks a missing reference or unfinished text'
    yield from sorted(set(font_problems(page, set())))


def check(args: argparse.Namespace) -> None:
    pages = PdfReader(args.file).pages
    problems = [
        f"Page {number}: {each}." for number, page in enumerate(pages, 1) for each in problems_of(page)
    ]
    sides = {
        tuple(sorted(round(float(side) / 72 * 25.4) for side in (p.mediabox.width, p.mediabox.height)))
        for p in pages
    }
    sizes = ", ".join(f"{short} x {long} mm" for short, long in sorted(sides))
    if args.max_pages and len(pages) > args.max_pages:
        problems.append(f"The limit is {args.max_pages} pages.")
    print(f"Pages: {len(pages)} ({sizes}). Problems: {len(problems)}.", *problems[:50], sep="\n")
    sys.exit(1 if problems else 0)


def join(args: argparse.Namespace) -> None:
    writer = PdfWriter()
    for part in args.parts:
        name, first, last = re.fullmatch(r"(.*?)(?::(\d+)(?:-(\d+))?)?", part).groups()
        if Path(name).resolve() == args.output.resolve():
            raise ValueError("the output must be a new file.")
        reader = PdfReader(name)
        start, end = int(first or 1), int(last or first or len(reader.pages))
        if not 1 <= start <= end <= len(reader.pages):
            raise ValueError(f"{name} has the pages 1 to {len(reader.pages)}, and not {start} to {end}.")
        writer.append(reader, pages=(start - 1, end))
    args.output.parent.mkdir(parents=True, exist_ok=True)
    writer.write(args.output)
    print(f"{args.output}: {len(writer.pages)} pages.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, dest="command")
    joining, checking = commands.add_parser("join"), commands.add_parser("check")
    joining.add_argument("parts", nargs="+", help="a.pdf, a.pdf:3 or a.pdf:2-5")
    joining.add_argument("--output", type=Path, required=True)
    checking.add_argument("file", type=Path)
    checking.add_argument("--max-pages", type=int)
    args = parser.parse_args()
    {"join": join, "check": check}[args.command](args)


if __name__ == "__main__":
    try:
        main()
    except PyPdfError as error:
        sys.exit(f"pages.py: the file is damaged, locked or no PDF ({error}).")
    except (OSError, ValueError) as error:
        sys.exit(f"pages.py: {error}")
