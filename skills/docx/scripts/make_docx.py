"""Makes a Word document, with real styles, from plain Markdown: headings, lists, tables and figures."""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path

import docx
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.image.exceptions import UnrecognizedImageError
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph

INLINE = re.compile(
    r"\\(?P<plain>[^\w\s])|`(?P<code>.+?)`|\*\*(?P<bold>.+?)\*\*|\*(?P<italic>\S(?:.*?\S)??)\*"
    r"|(?<!\w)_(?P<emphasis>\S.*?)_(?!\w)|<sub>(?P<subscript>.+?)</sub>|<sup>(?P<superscript>.+?)</sup>"
)
ITEM = re.compile(r"^( *)([-*]|\d+\.) +", re.MULTILINE)
UNSUPPORTED = re.compile(
    r"```|(?<!\\)\$[^\s$][^$]*(?<=[^\s\\])\$|\[[@^]|(?<!!)\[[^\]]*\]\(|^(>|---$)", re.MULTILINE
)


def write(paragraph: Paragraph, text: str, marks: tuple[str, ...] = ()) -> None:
    def add(part: str, *more: str) -> None:
        font = paragraph.add_run(part).font
        for mark in (*marks, *more):
            if mark == "code":
                font.name = "Consolas"
            else:
                setattr(font, "italic" if mark == "emphasis" else mark, True)

    end = 0
    for match in INLINE.finditer(text):
        add(text[end : match.start()])
        kind, end = match.lastgroup, match.end()
        if kind in ("plain", "code"):
            add(match[kind], *{kind} - {"plain"})
        else:
            write(paragraph, match[kind], (*marks, kind))
    add(text[end:])


def add_field(paragraph: Paragraph, instruction: str, shown: str) -> None:
    field = OxmlElement("w:fldSimple", {qn("w:instr"): instruction})
    field.append(paragraph.add_run(shown)._r)
    paragraph._p.append(field)


def add_caption(document: Document, kind: str, text: str) -> Paragraph:
    """Numbered by a field, so that Word counts on when somebody adds another."""
    number = len(document.element.xpath(f'//w:fldSimple[@w:instr="SEQ {kind}"]')) + 1
    paragraph = document.add_paragraph(f"{kind} ", "Caption")
    add_field(paragraph, f"SEQ {kind}", str(number))
    write(paragraph, f". {text}")
    return paragraph


def add_figure(document: Document, path: Path, caption: str) -> None:
    section = document.sections[-1]
    try:
        picture = document.add_picture(str(path))
    except UnrecognizedImageError:
        raise ValueError(f"{path} cannot go into Word. Save the figure as PNG.") from None
    shrink = min(1, (section.page_width - section.left_margin - section.right_margin) / picture.width)
    picture.width, picture.height = int(picture.width * shrink), int(picture.height * shrink)
    picture._inline.docPr.set("descr", caption)
    document.paragraphs[-1].paragraph_format.keep_with_next = True
    add_caption(document, "Figure", caption)


def add_table(document: Document, lines: list[str]) -> None:
    rows = [[cell.strip() for cell in re.split(r"(?<!\\)\|", line.strip())[1:-1]] for line in lines]
    if len(rows) < 3 or len(set(map(len, rows))) > 1 or not all("-" in cell for cell in rows[1]):
        raise ValueError(f"this table needs a header, a row of dashes and rows of equal length: {lines[0]}")
    header, rules, *body = rows
    table = document.add_table(0, len(header), "Table Grid")
    for values in (header, *body):
        for cell, value, rule in zip(table.add_row().cells, values, rules):
            write(cell.paragraphs[0], value, ("bold",) if values is header else ())
            layout = cell.paragraphs[0].paragraph_format
            layout.space_before = layout.space_after = Pt(2)
            layout.alignment = WD_ALIGN_PARAGRAPH.RIGHT if rule.endswith(":") else None
    table.rows[0]._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
    document.add_paragraph().paragraph_format.space_after = Pt(0)


def add_list(document: Document, block: str) -> None:
    parts = ITEM.split(block)[1:]
    numbering, restarted = document.part.numbering_part.element, {}
    for indent, marker, text in zip(parts[::3], parts[1::3], parts[2::3]):
        name = ("List Number" if marker[0].isdigit() else "List Bullet") + (" 2" if indent else "")
        paragraph = document.add_paragraph(style=name)
        write(paragraph, " ".join(text.split()))
        if not indent:
            restarted.pop("List Number 2", None)
        if marker[0].isdigit():
            # Left to its style, a list would count on from the one before.
            if name not in restarted:
                shared = numbering.num_having_numId(paragraph.style.element.pPr.numPr.numId.val)
                restarted[name] = numbering.add_num(shared.abstractNumId.val)
                restarted[name].add_lvlOverride(0).add_startOverride(int(marker[:-1]))
            paragraph._p.get_or_add_pPr().get_or_add_numPr().get_or_add_numId().val = restarted[name].numId


def add_block(document: Document, block: str, folder: Path) -> None:
    text = " ".join(block.split())
    if found := UNSUPPORTED.search(re.sub(r"`[^`]+`(?!`)", "", block)):
        raise ValueError(f'"{found[0]}" in "{text[:40]}" is beyond this script. Reword it, or use Pandoc.')
    if heading := re.fullmatch(r"(#{1,5}) (.*)", text):
        write(document.add_heading(level=len(heading[1]) - 1), heading[2])
        document.core_properties.title = document.core_properties.title or heading[2]
    elif figure := re.fullmatch(r"!\[(.*)\]\((.+)\)", text):
        add_figure(document, folder / figure[2], figure[1])
    elif text.startswith("Table: "):
        add_caption(document, "Table", text.removeprefix("Table: ")).paragraph_format.keep_with_next = True
    elif text.startswith("|"):
        add_table(document, block.splitlines())
    elif ITEM.match(block):
        add_list(document, block)
    elif "![" in text or ITEM.search(block):
        raise ValueError(f'put an empty line around the figure or list in "{text[:40]}".')
    else:
        write(document.add_paragraph(), text)


def new_document(letter: bool) -> Document:
    document = docx.Document()
    section = document.sections[0]
    if not letter:
        section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = Mm(25)
    add_field(section.footer.paragraphs[0], "PAGE", "1")
    for name in ("Title", "Caption", *(f"Heading {level}" for level in range(1, 5))):
        document.styles[name].font.color.rgb = RGBColor(0, 0, 0)
    document.styles["Caption"].font.bold = False
    document.core_properties.author = document.core_properties.comments = ""
    return document


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--letter", action="store_true", help="US Letter, instead of A4")
    args = parser.parse_args()
    if args.output.suffix.lower() != ".docx":
        raise ValueError(f"{args.output} must end in .docx.")
    document = new_document(args.letter)
    text = re.sub(r"^#+ .*", r"\n\g<0>\n", args.source.read_text(encoding="utf-8-sig"), flags=re.MULTILINE)
    for block in filter(None, re.split(r"\n\s*\n", text.strip())):
        add_block(document, block, args.source.parent)
    args.output.parent.mkdir(parents=True, exist_ok=True)
    document.save(str(args.output))


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"make_docx.py: {error}")
