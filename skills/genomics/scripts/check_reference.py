"""Checks that a VCF or BED file belongs to a reference: its contigs, its coordinates and its REF alleles."""

from __future__ import annotations

import argparse
import gzip
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

Record = tuple[int, int, str]


def open_text(path: Path) -> TextIO:
    return (gzip.open if path.suffix.lower() in (".gz", ".bgz") else open)(path, "rt", encoding="utf-8-sig")


def read_records(path: Path, limit: int) -> tuple[dict[str, list[Record]], Counter[str]]:
    """The first records of each contig, zero-based and half-open, and the count of all."""
    endings = {ending.lower() for ending in path.suffixes}
    if not endings & {".vcf", ".bed"}:
        raise ValueError(f"{path} must end in .vcf or .bed, and may be gzipped.")
    records: dict[str, list[Record]] = {}
    counts: Counter[str] = Counter()
    with open_text(path) as file:
        for number, line in enumerate(file, 1):
            fields = line.split(None, 4)
            if not fields or line.startswith("#") or fields[0] in ("track", "browser"):
                continue
            try:
                if ".vcf" in endings:
                    record = (int(fields[1]) - 1, int(fields[1]) - 1 + len(fields[3]), fields[3].upper())
                else:
                    record = (int(fields[1]), int(fields[2]), "")
            except (IndexError, ValueError):
                raise ValueError(f"{path}, line {number}: this is not a record with a position.") from None
            counts[fields[0]] += 1
            if counts[fields[0]] <= limit:
                records.setdefault(fields[0], []).append(record)
    if not records:
        raise ValueError(f"{path} has no records.")
    return records, counts


def read_contigs(path: Path) -> Iterator[tuple[str, str]]:
    name, parts = None, []
    with open_text(path) as file:
        for line in file:
            if line.startswith(">"):
                if name:
                    yield name, "".join(parts)
                name, parts = "".join(line[1:].split()[:1]), []
            else:
                parts.append(line.strip())
    if not name:
        raise ValueError(f"{path} is not FASTA: it names no sequence.")
    yield name, "".join(parts)


def fault_of(record: Record, sequence: str) -> str | None:
    start, end, allele = record
    if not 0 <= start <= end <= len(sequence):
        return "outside the contig"
    pairs = zip(allele, sequence[start:end].upper())
    if any(ours != theirs and {ours, theirs} <= set("ACGT") for ours, theirs in pairs):
        return "with another REF than the reference"
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("reference", type=Path, help="FASTA, which may be gzipped")
    parser.add_argument("--limit", type=int, default=100_000, help="records to check on each contig")
    args = parser.parse_args()
    records, counts = read_records(args.file, max(1, args.limit))
    problems, checked, names = [], 0, []
    for name, sequence in read_contigs(args.reference):
        names.append(name)
        own = records.pop(name, [])
        checked += len(own)
        faults = Counter(filter(None, (fault_of(record, sequence) for record in own)))
        problems += [f"{name}: {count} of {len(own)} records {fault}." for fault, count in faults.items()]
    if records:
        missing, known = ", ".join(list(records)[:10]), ", ".join(names[:3])
        problems.append(f"The reference lacks {len(records)} contigs: {missing}. Its names are like {known}.")
    print(f"Checked {checked} of {sum(counts.values())} records.", *problems, sep="\n")
    sys.exit(1 if problems else 0)


if __name__ == "__main__":
    try:
        main()
    except (OSError, EOFError, ValueError) as error:
        sys.exit(f"check_reference.py: {error}")
