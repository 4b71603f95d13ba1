"""Checks a Word document for what should not be sent: open changes, comments and unfinished text."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
LEFT_OVER = {
    "tracked changes": ("ins", "del", "moveFrom", "moveTo", "rPrChange", "pPrChange"),
    "comments": ("commentReference",),
    "runs of hidden text": ("vanish",),
}
UNFINISHED = re.compile(r"\bTODO\b|Error! [\w ]+|\{\{.*?\}\}|\[@[^\]]+\]")


def problems_of(part: ElementTree.Element) -> Iterator[str]:
    for name, tags in LEFT_OVER.items():
        if count := sum(
            each.get(f"{W}val") not in ("0", "false") for tag in tags for each in part.iter(W + tag)
        ):
            yield f"{name}: {count}"
    for paragraph in part.iter(f"{W}p"):
        text = "".join(run.text or "" for run in paragraph.iter(f"{W}t"))
        if mark := UNFINISHED.search(text):
            yield f'unfinished text "{mark[0]}" in "{text[:50]}"'
    for picture in part.iterfind(".//{*}docPr"):
        if not picture.get("descr"):
            yield f"{picture.get('name')} has no alternative text"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("document", type=Path)
    with ZipFile(parser.parse_args().document) as archive:
        names = re.findall(r"word/(?:header|footer|footnotes|endnotes)\d*\.xml", " ".join(archive.namelist()))
        parts = {name: ElementTree.fromstring(archive.read(name)) for name in ("word/document.xml", *names)}
    problems = [f"{Path(name).stem}: {each}." for name, part in parts.items() for each in problems_of(part)]
    print(f"Problems: {len(problems)}.", *problems[:50], sep="\n")
    sys.exit(1 if problems else 0)


if __name__ == "__main__":
    try:
        main()
    except (BadZipFile, KeyError, ElementTree.ParseError):
        sys.exit("check_docx.py: the file is damaged, or not DOCX. Save it as DOCX, with no password.")
    except OSError as error:
        sys.exit(f"check_docx.py: {error}")
