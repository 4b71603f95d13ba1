"""Makes a 16:9 deck with editable text, pictures and speaker's notes from a Markdown outline.

It writes the format itself, so that it needs no library beyond Pillow.
"""

from __future__ import annotations

import argparse
import math
import re
import sys
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from PIL import Image

SCHEMAS = "http://schemas.openxmlformats.org"
RELATIONS = f"{SCHEMAS}/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:a="{SCHEMAS}/drawingml/2006/main" xmlns:p="{SCHEMAS}/presentationml/2006/main" '
    f'xmlns:r="{RELATIONS}"'
)
TYPES = "application/vnd.openxmlformats-officedocument"
COLOURS = {"dk1": "1F2933", "lt1": "FFFFFF", "dk2": "52606D", "lt2": "F0F3F5"}
COLOURS |= {
    f"accent{n}": c for n, c in enumerate(("0072B2", "D55E00", "009E73", "CC79A7", "E69F00", "56B4E9"), 1)
}
COLOURS |= {"hlink": "0072B2", "folHlink": "52606D"}
ACCENTS = " ".join(f'{name}="{name}"' for name in list(COLOURS)[4:])
COLOUR_MAP = f'<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" {ACCENTS}/>'
EMU_PER_POINT = 12700
# Left, top, width and height in points, on a slide of 960 by 540.
Box = tuple[float, float, float, float]
TITLE, BODY = (48, 24, 864, 84), (48, 120, 864, 384)
COVER_TITLE, COVER_BODY = (48, 130, 864, 160), (48, 300, 864, 160)
BESIDE_TEXT, BESIDE_PICTURE = (48, 120, 340, 384), (400, 120, 512, 384)
TITLE_SIZE, COVER_SIZE, BODY_SIZE = 28, 40, 22


@dataclass
class Slide:
    title: str
    is_cover: bool
    points: list[tuple[int, str]] = field(default_factory=list)
    notes: list[tuple[int, str]] = field(default_factory=list)
    picture: Path | None = None
    description: str = ""


def parse(source: Path) -> list[Slide]:
    slides: list[Slide] = []
    for number, line in enumerate(source.read_text(encoding="utf-8-sig").split("\n"), 1):
        if not line.strip():
            continue
        if re.search(r"[\x00-\x08\x0b-\x1f]", line):
            raise ValueError(f"line {number} has a control character. Remove it.")
        if heading := re.fullmatch(r"(##?) +(.+)", line):
            slides.append(Slide(heading[2], heading[1] == "#"))
        elif not slides or line.startswith(("|", "```", "#")):
            raise ValueError(
                f"line {number}: a slide starts with # or ##, and holds no table, code or heading."
            )
        elif picture := re.fullmatch(r"!\[(.*)\]\((.+)\)", line.strip()):
            if slides[-1].picture or slides[-1].is_cover:
                raise ValueError(f"line {number}: give this picture a ## slide of its own.")
            slides[-1].description, slides[-1].picture = picture[1], source.parent / picture[2]
        elif line.startswith(">"):
            slides[-1].notes.append((0, line[1:].strip()))
        else:
            slides[-1].points.append((int(line[0].isspace()), re.sub(r"^\s*[-*] +", "", line)))
    if not slides:
        raise ValueError(f"{source} has no slides. Start each with # or ##.")
    return slides


def frame(box: Box) -> str:
    x, y, width, height = (round(side * EMU_PER_POINT) for side in box)
    return (
        f'<a:xfrm><a:off x="{x}" y="{y}"/><a:ext cx="{width}" cy="{height}"/></a:xfrm>'
        '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'
    )


def placeholder(kind: str, lines: list[tuple[int, str]], box: Box | None = None, style: str = "") -> str:
    """Without a box, it takes its place from the layout, and so follows when the user changes that."""
    is_title = kind in ("title", "ctrTitle")
    index, anchor = ("", "b") if is_title else (' idx="1"', "t")
    paragraphs = "".join(
        f'<a:p><a:pPr lvl="{level}"/><a:r><a:t>{escape(text)}</a:t></a:r></a:p>' for level, text in lines
    )
    return (
        f'<p:sp><p:nvSpPr><p:cNvPr id="{2 if is_title else 3}" name="{kind}"/><p:cNvSpPr/>'
        f'<p:nvPr><p:ph type="{kind}"{index}/></p:nvPr></p:nvSpPr>'
        f"<p:spPr>{frame(box) if box else ''}</p:spPr>"
        f'<p:txBody><a:bodyPr anchor="{anchor}"/><a:lstStyle>{style}</a:lstStyle>{paragraphs or "<a:p/>"}'
        "</p:txBody></p:sp>"
    )


def level_style(level: int, size: int, colour: str, bullet: bool = False, bold: bool = False) -> str:
    margin = f'marL="{level * 300000}" indent="-300000"' if bullet else 'marL="0" indent="0"'
    mark = '<a:buFont typeface="Arial"/><a:buChar char="•"/>' if bullet else "<a:buNone/>"
    return (
        f'<a:lvl{level}pPr {margin} algn="l"><a:spcBef><a:spcPts val="1000"/></a:spcBef>{mark}'
        f'<a:defRPr sz="{size * 100}" b="{int(bold)}">'
        f'<a:solidFill><a:schemeClr val="{colour}"/></a:solidFill>'
        f'<a:latin typeface="+mn-lt"/></a:defRPr></a:lvl{level}pPr>'
    )


def page(tag: str, shapes: str, rest: str = "", name: str = "") -> str:
    return (
        f'<p:{tag} {NAMESPACES}><p:cSld name="{name}"><p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/>'
        f"<p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>{shapes}</p:spTree></p:cSld>{rest}</p:{tag}>"
    )


def theme() -> str:
    colours = "".join(f'<a:{name}><a:srgbClr val="{value}"/></a:{name}>' for name, value in COLOURS.items())
    font = '<a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/>'
    fill = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>'
    line, effect = f'<a:ln w="12700">{fill}</a:ln>', "<a:effectStyle><a:effectLst/></a:effectStyle>"
    return (
        f'<a:theme {NAMESPACES} name="Plain"><a:themeElements>'
        f'<a:clrScheme name="Plain">{colours}</a:clrScheme>'
        f'<a:fontScheme name="Plain"><a:majorFont>{font}</a:majorFont><a:minorFont>{font}</a:minorFont>'
        f'</a:fontScheme><a:fmtScheme name="Plain"><a:fillStyleLst>{fill * 3}</a:fillStyleLst>'
        f"<a:lnStyleLst>{line * 3}</a:lnStyleLst><a:effectStyleLst>{effect * 3}</a:effectStyleLst>"
        f"<a:bgFillStyleLst>{fill * 3}</a:bgFillStyleLst></a:fmtScheme></a:themeElements></a:theme>"
    )


def part_name(kind: str, number: int) -> str:
    return f"ppt/{kind}{'' if kind == 'theme' else 's'}/{kind}{number}.xml"


class Package:
    def __init__(self) -> None:
        self.files: dict[str, str | bytes] = {}
        self.types: dict[str, str] = {}

    def link(self, name: str, targets: list[tuple[str, str]]) -> None:
        """Their ids are rId1, rId2 and so on."""
        links = "".join(
            f'<Relationship Id="rId{number}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
            for number, (kind, target) in enumerate(targets, 1)
        )
        folder, slash, file = name.rpartition("/")
        self.files[f"{folder}{slash}_rels/{file}.rels"] = (
            f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{links}</Relationships>'
        )

    def add(self, kind: str, number: int, xml: str, *targets: tuple[str, int | str]) -> None:
        name = part_name(kind, number)
        self.files[name] = xml
        self.types[name] = f"{TYPES}.theme+xml" if kind == "theme" else f"{TYPES}.presentationml.{kind}+xml"
        paths = [(to, at if isinstance(at, str) else part_name(to, at)) for to, at in targets]
        if paths:
            self.link(name, [(to, path.replace("ppt/", "../")) for to, path in paths])

    def save(self, path: Path) -> None:
        overrides = "".join(
            f'<Override PartName="/{name}" ContentType="{t}"/>' for name, t in self.types.items()
        )
        types = (
            f'<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
            f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{overrides}</Types>'
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        with ZipFile(path, "w") as archive:
            for name, content in {"[Content_Types].xml": types, **self.files}.items():
                archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def add_masters(package: Package) -> None:
    content = placeholder("title", [], TITLE) + placeholder("body", [], BODY)
    cover = placeholder("ctrTitle", [], COVER_TITLE, level_style(1, COVER_SIZE, "accent1", bold=True))
    cover += placeholder("subTitle", [], COVER_BODY, level_style(1, BODY_SIZE, "tx2"))
    bullets = level_style(1, BODY_SIZE, "tx1", bullet=True) + level_style(2, 20, "tx2", bullet=True)
    layouts = "".join(f'<p:sldLayoutId id="{2**31 + number}" r:id="rId{number}"/>' for number in (1, 2))
    rest = (
        f"{COLOUR_MAP}<p:sldLayoutIdLst>{layouts}</p:sldLayoutIdLst><p:txStyles><p:titleStyle>"
        f"{level_style(1, TITLE_SIZE, 'accent1', bold=True)}</p:titleStyle>"
        f"<p:bodyStyle>{bullets}</p:bodyStyle></p:txStyles>"
    )
    master = page("sldMaster", content, rest)
    package.add("slideMaster", 1, master, ("slideLayout", 1), ("slideLayout", 2), ("theme", 1))
    for number, (name, shapes) in enumerate((("Title", cover), ("Title and content", content)), 1):
        package.add("slideLayout", number, page("sldLayout", shapes, name=name), ("slideMaster", 1))
        package.add("theme", number, theme())
    notes = page("notesMaster", placeholder("body", [], (54, 54, 432, 612)), COLOUR_MAP)
    package.add("notesMaster", 1, notes, ("theme", 2))


def require_fit(slide: Slide, lines: list[tuple[int, str]], box: Box, size: int) -> None:
    """An estimate, from the mean width of a letter."""
    rows = [math.ceil(len(text) * size * 0.55 / (box[2] - 40)) for _, text in lines]
    if sum(count * size * 1.2 + 10 for count in rows) > box[3]:
        raise ValueError(f'"{slide.title}" has more text than fits. Shorten it, or split the slide.')


def add_picture(package: Package, slide: Slide, number: int) -> tuple[str, str]:
    with Image.open(slide.picture) as image:
        kind, (width, height) = image.format.lower(), image.size
    if kind not in ("png", "jpeg"):
        raise ValueError(f"{slide.picture} must be PNG or JPEG.")
    name = f"ppt/media/image{number}.{kind}"
    package.files[name], package.types[name] = slide.picture.read_bytes(), f"image/{kind}"
    left, top, room_x, room_y = BESIDE_PICTURE if slide.points else BODY
    scale = min(room_x / width, room_y / height)
    box = (left + (room_x - width * scale) / 2, top, width * scale, height * scale)
    return name, (
        f'<p:pic><p:nvPicPr><p:cNvPr id="4" name="Figure" descr="{escape(slide.description)}"/><p:cNvPicPr/>'
        '<p:nvPr/></p:nvPicPr><p:blipFill><a:blip r:embed="rId2"/><a:stretch><a:fillRect/></a:stretch>'
        f"</p:blipFill><p:spPr>{frame(box)}</p:spPr></p:pic>"
    )


def add_slide(package: Package, slide: Slide, number: int) -> None:
    title, narrowed = [(0, slide.title)], BESIDE_TEXT if slide.picture else None
    require_fit(slide, title, *((COVER_TITLE, COVER_SIZE) if slide.is_cover else (TITLE, TITLE_SIZE)))
    require_fit(slide, slide.points, COVER_BODY if slide.is_cover else narrowed or BODY, BODY_SIZE)
    shapes = placeholder("ctrTitle" if slide.is_cover else "title", title)
    targets: list[tuple[str, int | str]] = [("slideLayout", 1 if slide.is_cover else 2)]
    if slide.points:
        shapes += placeholder("subTitle" if slide.is_cover else "body", slide.points, narrowed)
    if slide.picture:
        name, shape = add_picture(package, slide, number)
        shapes += shape
        targets.append(("image", name))
    if slide.notes:
        notes = page("notes", placeholder("body", slide.notes))
        package.add("notesSlide", number, notes, ("notesMaster", 1), ("slide", number))
        targets.append(("notesSlide", number))
    package.add("slide", number, page("sld", shapes), *targets)


def add_presentation(package: Package, count: int) -> None:
    name = "ppt/presentation.xml"
    parts = [("slideMaster", 1), ("notesMaster", 1), *(("slide", n + 1) for n in range(count)), ("theme", 1)]
    slides = "".join(f'<p:sldId id="{256 + index}" r:id="rId{3 + index}"/>' for index in range(count))
    package.files[name] = (
        f'<p:presentation {NAMESPACES}><p:sldMasterIdLst><p:sldMasterId id="{2**31}" r:id="rId1"/>'
        '</p:sldMasterIdLst><p:notesMasterIdLst><p:notesMasterId r:id="rId2"/></p:notesMasterIdLst>'
        f'<p:sldIdLst>{slides}</p:sldIdLst><p:sldSz cx="12192000" cy="6858000"/>'
        '<p:notesSz cx="6858000" cy="9144000"/></p:presentation>'
    )
    package.types[name] = f"{TYPES}.presentationml.presentation.main+xml"
    package.link(name, [(kind, part_name(kind, number).removeprefix("ppt/")) for kind, number in parts])
    package.link("", [("officeDocument", name)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("outline", type=Path)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    if args.output.suffix.lower() != ".pptx":
        raise ValueError(f"{args.output} must end in .pptx.")
    slides, package = parse(args.outline), Package()
    add_masters(package)
    for number, slide in enumerate(slides, 1):
        add_slide(package, slide, number)
    add_presentation(package, len(slides))
    package.save(args.output)
    print(f"{args.output}: {len(slides)} slides.")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"make_pptx.py: {error}")
