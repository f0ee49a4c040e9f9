"""Sums up a run of the peers' harness over many workloads: python3 summary.py < results.jsonl"""

import json
import sys
from collections import defaultdict
from statistics import geometric_mean
from typing import Any

Row = dict[str, Any]


def report(title: str, ratios: dict[str, float], listed: int) -> None:
    if ratios:
        losses = sum(ratio < 1 for ratio in ratios.values())
        print(f"{title}: mean {geometric_mean(ratios.values()):.2f} over {len(ratios)}, {losses} below 1")
        for name in sorted(ratios, key=ratios.__getitem__)[:listed]:
            print(f"  {ratios[name]:5.2f} {name}")


def first_frame_us(peer: Row) -> float:
    """A peer does not report its first frame, so a warm one stands in, which flatters it."""
    return peer["load_us"] + (peer["spawn_ns"] + peer["ns_per_frame"]) / 1000


def main() -> None:
    ours: dict[str, Row] = {}
    peers: dict[str, list[Row]] = defaultdict(list)
    for row in map(json.loads, sys.stdin):
        if "error" in row:
            print(f"{row['peer']} failed on {row['workload']}")
        elif row["peer"] == "rachis":
            ours[row["workload"]] = row
        else:
            peers[row["workload"]].append(row)

    best = {name: min(row["ns_per_frame"] for row in rows) for name, rows in peers.items()}
    report("frame, times as fast as the fastest peer", {name: best[name] / ours[name]["ns_per_frame"] for name in best}, 40)
    starts = {name: min(map(first_frame_us, rows)) / ours[name]["first_frame_us"] for name, rows in peers.items()}
    report("bytes to first frame, the same", starts, 16)
    print(f"slowest first frame of a further animation: {max(row['slowest_start_us'] for row in ours.values()):.0f} µs")
    for version in ("3.8", "4.0", "4.1"):
        twins = {name: ours.get(name.replace(version, "4.2", 1)) for name in ours if name.startswith(version)}
        ratios = {name: twin["ns_per_frame"] / ours[name]["ns_per_frame"] for name, twin in twins.items() if twin}
        report(f"{version} frame, times as fast as our own 4.2", ratios, 4)


if __name__ == "__main__":
    main()
