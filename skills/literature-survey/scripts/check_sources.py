"""Checks that each work that a LaTeX document cites is in the library, has text to read, and has notes."""

from __future__ import annotations

import argparse
import json
import re
import sys
from pathlib import Path

LIBRARY = Path("literature/library.jsonl")
CITATION = re.compile(r"\\[a-zA-Z]*[cC]ite[a-z]*\*?(?:\[[^\]]*\]|\s)*\{([^}]*)\}")


def cited_keys(path: Path, folder: Path, seen: set[Path]) -> set[str]:
    if path in seen:
        return set()
    seen.add(path)
    text = re.sub(r"(?<!\\)%.*", "", path.read_text(encoding="utf-8-sig"))
    keys = {key.strip() for group in CITATION.findall(text) for key in group.split(",")} - {""}
    for name in re.findall(r"\\(?:input|include)\{([^}]*)\}", text):
        keys |= cited_keys(folder / f"{name.removesuffix('.tex')}.tex", folder, seen)
    return keys


def read_library() -> dict[str, dict]:
    if not LIBRARY.is_file():
        raise ValueError(f"there is no {LIBRARY}. Import the sources, and run this in the project's folder.")
    lines = [json.loads(line) for line in LIBRARY.read_text(encoding="utf-8").split("\n") if line.strip()]
    latest = {line["key"]: line for line in lines}
    return {key: entry for key, entry in latest.items() if not entry.get("removed")}


def problem_with(key: str, entry: dict | None, notes: str) -> str | None:
    if not entry:
        return "is not in the library"
    if entry["screening"] == "excluded":
        return "was excluded"
    if not entry.get("fullText") and not entry["work"].get("abstract"):
        return "is known only by its title. Get its text, or do not cite it"
    if not re.search(rf"(?<![\w-]){re.escape(key)}(?![\w-])", notes):
        return "has no row in the evidence table"
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("document", type=Path)
    parser.add_argument("evidence", type=Path, help="the table of notes on each source")
    args = parser.parse_args()
    library = read_library()
    keys = sorted(cited_keys(args.document, args.document.parent, set()))
    notes = args.evidence.read_text(encoding="utf-8-sig")
    if not keys:
        raise ValueError(f"{args.document} cites nothing.")
    problems = [
        f"{key} {problem}." for key in keys if (problem := problem_with(key, library.get(key), notes))
    ]
    entries = [library[key] for key in keys if key in library]
    counts = {
        "Records in the library": len(library),
        "Excluded": sum(entry["screening"] == "excluded" for entry in library.values()),
        "Cited": len(keys),
        "Cited, with the full text stored": sum("fullText" in entry for entry in entries),
        "Cited, and retracted": sum(entry["work"]["retracted"] for entry in entries),
    }
    print(*(f"{name}: {count}" for name, count in counts.items()), *problems, sep="\n")
    sys.exit(1 if problems else 0)


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"check_sources.py: {error}")
