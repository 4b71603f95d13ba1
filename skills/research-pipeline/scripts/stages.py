"""Says, from the project's files alone, which stages are written and where to resume. Exits 0 if all are."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

STAGES = {
    "explore": (
        "research-explorer",
        ("research_exploration.md", "topic_matrix.md", "literature_pre_survey.md"),
    ),
    "survey": ("literature-survey", ("survey_evidence.md", "survey.tex", "survey.pdf")),
    "experiment": ("experiment-suite", ("analysis_plan.md", "results.json", "experiment_report.md")),
    "write": ("paper-writer", ("paper.tex", "paper.pdf")),
}
NOTES = Path("pipeline.md")


def gaps(names: tuple[str, ...]) -> Iterator[str]:
    for path in map(Path, names):
        content = path.read_bytes() if path.is_file() else b""
        if not content.strip():
            yield f"{path} is missing"
        elif path.suffix != ".pdf" and re.search(rb"\bTODO\b", content):
            yield f"{path} still has a TODO"


def skipped_stages() -> dict[str, str]:
    notes = NOTES.read_text(encoding="utf-8-sig") if NOTES.is_file() else ""
    lines = re.findall(r"^[-*] +Skip +(\w+):? *(.*)", notes, re.IGNORECASE | re.MULTILINE)
    skipped = {name.lower(): reason.strip() for name, reason in lines}
    for name, reason in skipped.items():
        if name not in STAGES or not reason:
            raise ValueError(f'{NOTES}: write "- Skip STAGE: the reason", with one of {", ".join(STAGES)}.')
    return skipped


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    skipped = skipped_stages()
    unfinished = []
    for name, (skill, files) in STAGES.items():
        if name in skipped:
            print(f"{name}: skipped ({skipped[name]})")
        elif missing := list(gaps(files)):
            print(f"{name}: {'; '.join(missing)}")
            unfinished.append(f"Resume at {name}, with the skill {skill}.")
        else:
            print(f"{name}: written")
    print(unfinished[0] if unfinished else "No stage is left. Check that nothing is stale, and review.")
    sys.exit(1 if unfinished else 0)


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"stages.py: {error}")
