"""Draws a uniform, seeded sample of a text file's records in one pass, holding only the sample in memory."""

from __future__ import annotations

import argparse
import gzip
import random
import sys
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

MAX_LINE = 64 * 2**20


def lines_of(file: BinaryIO) -> Iterator[bytes]:
    while line := file.readline(MAX_LINE):
        if len(line) == MAX_LINE or b"\0" in line:
            raise ValueError(
                "the file is binary or UTF-16, or has a line of over 64 MB. Use its own library."
            )
        yield line if line.endswith(b"\n") else line + b"\n"


def records_of(lines: Iterator[bytes], size: int) -> Iterator[bytes]:
    for first in lines:
        if not first.strip():
            continue
        record = [first, *islice(lines, size - 1)]
        if len(record) < size:
            raise ValueError("the last record is incomplete. The file may have been cut short.")
        yield b"".join(record)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="may be gzipped")
    parser.add_argument("output", type=Path)
    parser.add_argument("--records", type=int, default=10_000)
    parser.add_argument("--header", type=int, default=1, help="lines to keep, after any that start with #")
    parser.add_argument("--record-lines", type=int, default=1, help="4 for FASTQ")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if min(args.records, args.record_lines, args.header + 1) < 1:
        raise ValueError("--records and --record-lines must be 1 or more, and --header 0 or more.")
    if args.output.resolve() == args.file.resolve() or args.output.suffix == ".gz":
        raise ValueError("the output must be another file, and is not gzipped.")
    generator = random.Random(args.seed)
    header: list[bytes] = []
    kept: list[tuple[int, bytes]] = []
    total = 0
    with (gzip.open if args.file.suffix.lower() in (".gz", ".bgz") else open)(args.file, "rb") as file:
        lines = lines_of(file)
        while (line := next(lines, b"")).startswith(b"#"):
            header.append(line)
        lines = chain([line], lines)
        header += islice(lines, args.header)
        for total, record in enumerate(records_of(lines, args.record_lines), 1):
            if total <= args.records:
                kept.append((total, record))
            elif (slot := generator.randrange(total)) < args.records:
                kept[slot] = (total, record)
    args.output.parent.mkdir(parents=True, exist_ok=True)
    args.output.write_bytes(b"".join(header + [record for _, record in sorted(kept)]))
    print(f"Kept {len(kept)} of {total} records.")


if __name__ == "__main__":
    try:
        main()
    except (OSError, EOFError, ValueError) as error:
        sys.exit(f"sample_lines.py: {error}")
