"""Prints the name and version of each package that the observer's log says was loaded."""

import os
import sys
from importlib import metadata

# These load with every Python, whatever the script.
ALWAYS_LOADED = {"__pycache__", "_distutils_hack", "_virtualenv"}


def loaded_modules(log):
    sites = {}
    with open(log) as lines:
        for line in lines:
            kind, *fields = (os.fsdecode(bytes.fromhex(field)) for field in line.split())
            if kind == "load":
                site, name = os.path.split(fields[0])
                sites.setdefault(site, set()).add(name.split(".")[0].lower())
    return sites


def modules_of(distribution):
    listing = distribution.read_text("top_level.txt") or distribution.read_text("RECORD") or ""
    names = {line.split("/")[0].split(".")[0].lower() for line in listing.splitlines()}
    return (names | {(distribution.metadata["Name"] or "").lower()}) - ALWAYS_LOADED - {""}


for site, modules in loaded_modules(sys.argv[1]).items():
    for distribution in metadata.distributions(path=[site]):
        if modules & modules_of(distribution):
            # Spelled as in its folder's name, as the local recorder has it.
            print(distribution.metadata["Name"].replace("-", "_"), distribution.version)
