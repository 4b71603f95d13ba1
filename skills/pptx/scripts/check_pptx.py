"""Checks each slide for a title, legible and finished text, and pictures that fit and are described."""

from __future__ import annotations

import argparse
import posixpath
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import BadZipFile, ZipFile

RELATION_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
MIN_POINTS = 14
MAX_WORDS = 70


def text_of(shape: Element) -> str:
    return " ".join(
        "".join(t.text or "" for t in line.iterfind(".//{*}t")) for line in shape.iterfind(".//{*}p")
    )


def problems_of(slide: Element, size: Element) -> Iterator[str]:
    kinds = [
        (ph.get("type"), text_of(sp).strip())
        for sp in slide.iterfind(".//{*}sp")
        for ph in sp.iterfind(".//{*}ph")
    ]
    if not any(kind in ("title", "ctrTitle") and text for kind, text in kinds):
        yield "no title"
    if any(kind in (None, "body", "subTitle") and not text for kind, text in kinds):
        yield "an empty placeholder"
    if re.search(r"\bTODO\b", text_of(slide)):
        yield "a TODO"
    if (words := len(text_of(slide).split())) > MAX_WORDS:
        yield f"{words} words, which is over {MAX_WORDS}"
    sizes = [int(run.get("sz")) / 100 for run in slide.iterfind(".//{*}rPr[@sz]")]
    if min(sizes, default=MIN_POINTS) < MIN_POINTS:
        yield f"text of {min(sizes):g} pt, which is under {MIN_POINTS}"
    if any(not picture.get("descr") for picture in slide.iterfind(".//{*}nvPicPr/{*}cNvPr")):
        yield "a picture with no alternative text"
    for frame in slide.iterfind(".//{*}spTree/*/{*}spPr/{*}xfrm[{*}off][{*}ext]"):
        offset, extent = frame.find("{*}off"), frame.find("{*}ext")
        spans = [(int(offset.get(a)), int(extent.get(f"c{a}")), int(size.get(f"c{a}"))) for a in "xy"]
        if not frame.get("rot") and any(start < 0 or start + length > room for start, length, room in spans):
            yield "a shape that leaves the slide"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deck", type=Path)
    with ZipFile(parser.parse_args().deck) as archive:
        deck = fromstring(archive.read("ppt/presentation.xml"))
        links = {
            link.get("Id"): link.get("Target")
            for link in fromstring(archive.read("ppt/_rels/presentation.xml.rels"))
        }
        targets = [links[slide.get(RELATION_ID)] for slide in deck.iterfind("{*}sldIdLst/{*}sldId")]
        slides = [fromstring(archive.read(posixpath.join("/ppt", target)[1:])) for target in targets]
    size = deck.find("{*}sldSz")
    problems = [
        f"Slide {number}: {each}."
        for number, slide in enumerate(slides, 1)
        for each in problems_of(slide, size)
    ]
    print(f"Slides: {len(slides)}. Problems: {len(problems)}.", *problems[:50], sep="\n")
    sys.exit(1 if problems else 0)


if __name__ == "__main__":
    try:
        main()
    except (BadZipFile, KeyError, ParseError):
        sys.exit("check_pptx.py: the file is damaged, or not PPTX. Save it as PPTX, with no password.")
    except OSError as error:
        sys.exit(f"check_pptx.py: {error}")
