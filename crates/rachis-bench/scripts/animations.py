"""Prints a workload for every animation of a corpus: python3 animations.py RACHIS CORPUS > workloads.json

RACHIS is the `rachis` command. Each skeleton wears the skin that draws the most. Of a JSON file and its binary twin,
the binary one is taken.
"""

import csv
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path


def workloads(rachis: str, corpus: Path) -> Iterator[dict[str, object]]:
    rows = list(csv.DictReader((corpus / "index.tsv").read_text().splitlines(), delimiter="\t"))
    listed = {row["skeleton"] for row in rows}
    for row in rows:
        skeleton, atlas = row["skeleton"], row["atlas"]
        if skeleton.endswith(".json") and skeleton.removesuffix(".json") + ".skel" in listed:
            continue
        command = [rachis, "inspect", "--json", corpus / skeleton, "--atlas", corpus / atlas]
        report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        skin = max(report["skins"], key=lambda skin: skin["cost"]["vertices"], default={"name": "default"})["name"]
        for animation in report["animations"]:
            yield {
                "name": f"{skeleton}/{animation['name']}",
                "version": row["version"][:3],
                "skeleton": skeleton,
                "atlas": atlas,
                "skin": None if skin == "default" else skin,
                "tracks": [animation["name"]],
                "stagger_s": animation["duration"],
                # That peer crashes on some JSON twins, whose load is not what is being timed here.
                "json_crashes": ["rusty_spine"] if skeleton.endswith(".skel") else [],
            }


if __name__ == "__main__":
    json.dump(list(workloads(sys.argv[1], Path(sys.argv[2]))), sys.stdout, indent=1)
