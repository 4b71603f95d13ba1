"""Summarises a predicted model's pLDDT, or superposes two chains. Reads the first model of PDB or mmCIF."""

from __future__ import annotations

import argparse
import gzip
import json
import re
import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

PDB_COLUMNS = ((12, 16), (17, 20), (21, 22), (22, 26), (26, 27), (30, 38), (38, 46), (46, 54), (60, 66))
CIF_FIELDS = (
    "label_atom_id",
    "label_comp_id",
    "auth_asym_id",
    "auth_seq_id",
    "pdbx_PDB_ins_code",
    "Cartn_x",
    "Cartn_y",
    "Cartn_z",
    "B_iso_or_equiv",
)


class Residue(NamedTuple):
    name: str
    position: tuple[float, float, float]
    b_factor: float


Chain = dict[tuple[int, str], Residue]


def pdb_atoms(lines: list[str]) -> Iterator[list[str]]:
    for line in lines:
        if line.startswith("ENDMDL"):
            return
        if line.startswith(("ATOM", "HETATM")):
            yield [line[start:end].strip() for start, end in PDB_COLUMNS]


def cif_atoms(lines: list[str]) -> Iterator[list[str]]:
    names = [line.split()[0].removeprefix("_atom_site.") for line in lines if line.startswith("_atom_site.")]
    rows = (re.findall(r'"[^"]*"|\S+', line) for line in lines if line.startswith(("ATOM", "HETATM")))
    atoms = ({name: value.strip('"?') for name, value in zip(names, row) if value != "."} for row in rows)
    _, first_model = next(groupby(atoms, lambda atom: atom.get("pdbx_PDB_model_num")), (None, []))
    for atom in first_model:
        yield [atom.get(name, atom.get(name.replace("auth", "label"), "")) for name in CIF_FIELDS]


def read_chains(path: Path) -> dict[str, Chain]:
    """Alpha carbons, by the author's chain and number. Of alternative locations, the first is taken."""
    with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
        lines = file.read().splitlines()
    atoms = cif_atoms if any(line.startswith("_atom_site.") for line in lines) else pdb_atoms
    chains: dict[str, Chain] = {}
    for atom, name, chain, number, insertion, x, y, z, b_factor in atoms(lines):
        # A calcium ion is called CA too.
        if atom == "CA" and name != "CA":
            residue = Residue(name, (float(x), float(y), float(z)), float(b_factor or "nan"))
            chains.setdefault(chain, {}).setdefault((int(number), insertion), residue)
    if not chains:
        raise ValueError(f"{path} has no alpha carbons. Give a protein in PDB or mmCIF format.")
    return chains


def confidence(chain: Chain, scale: float) -> dict:
    scores = np.array([residue.b_factor for residue in chain.values()]) * scale
    low = [number for (number, _), score in zip(chain, scores) if score < 70]
    runs = [[number for _, number in run] for _, run in groupby(enumerate(low), lambda at: at[1] - at[0])]
    return {
        "residues": len(scores),
        "mean": scores.mean(),
        "share_over_90": (scores > 90).mean(),
        "share_over_70": (scores > 70).mean(),
        "ranges_under_70": [[run[0], run[-1]] for run in runs],
    }


def plddt(args: argparse.Namespace) -> dict:
    chains = read_chains(args.model)
    scores = np.array([residue.b_factor for chain in chains.values() for residue in chain.values()])
    if not (scores.min() >= 0 and 0 < scores.max() <= 100):
        raise ValueError(f"the B-factor column of {args.model} does not hold pLDDT, which is from 0 to 100.")
    return {name: confidence(chain, 100 if scores.max() <= 1 else 1) for name, chain in chains.items()}


def choose_chain(path: Path, name: str | None) -> Chain:
    chains = read_chains(path)
    if name in chains or (name is None and len(chains) == 1):
        return chains[name or next(iter(chains))]
    raise ValueError(f"{path} has the chains {', '.join(chains)}. Name one for each file with --chains.")


def rmsd(args: argparse.Namespace) -> dict:
    fixed, moving = map(choose_chain, (args.reference, args.model), args.chains)
    moving = {(number + args.offset, code): residue for (number, code), residue in moving.items()}
    shared = [key for key in fixed if key in moving and args.residues[0] <= key[0] <= args.residues[1]]
    identity = sum(fixed[key].name == moving[key].name for key in shared) / max(1, len(shared))
    if len(shared) < 3 or identity < 0.9:
        raise ValueError(
            f"{len(shared)} residues share a number, and {identity:.0%} of those a name. Correct the "
            "numbering with --offset, or align homologues with a structural aligner."
        )
    a, b = (np.array([chain[key].position for key in shared]) for chain in (fixed, moving))
    a, b = a - a.mean(axis=0), b - b.mean(axis=0)
    # Kabsch's rotation. The sign keeps it from being a reflection.
    u, _, vt = np.linalg.svd(b.T @ a)
    distances = np.linalg.norm(b @ u @ np.diag([1, 1, np.sign(np.linalg.det(u @ vt))]) @ vt - a, axis=1)
    return {
        "rmsd_angstrom": np.sqrt((distances**2).mean()),
        "paired": len(shared),
        "reference_residues": len(fixed),
        "model_residues": len(moving),
        "identity": identity,
        "furthest": {f"{shared[i][0]}{shared[i][1]}": distances[i] for i in np.argsort(-distances)[:10]},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, dest="command")
    scoring, fitting = commands.add_parser("plddt"), commands.add_parser("rmsd")
    fitting.add_argument("reference", type=Path)
    fitting.add_argument("--chains", nargs=2, default=(None, None), help="the reference's, and the model's")
    fitting.add_argument("--offset", type=int, default=0, help="added to the model's residue numbers")
    fitting.add_argument("--residues", type=int, nargs=2, default=(-np.inf, np.inf), help="first and last")
    for command, work in ((scoring, plddt), (fitting, rmsd)):
        command.add_argument("model", type=Path)
        command.add_argument("--output", type=Path, required=True, help="a JSON file")
        command.set_defaults(work=work)
    args = parser.parse_args()
    text = json.dumps(args.work(args), indent=2)
    args.output.parent.mkdir(parents=True, exist_ok=True)
    args.output.write_text(text + "\n", encoding="utf-8")
    print(text)


if __name__ == "__main__":
    try:
        main()
    except UnicodeError:
        sys.exit("structure.py: the file is not text. Give PDB or mmCIF, and end a gzipped one in .gz.")
    except (OSError, EOFError, ValueError) as error:
        sys.exit(f"structure.py: {error}")
