"""Draws the frame-time chart: python3 chart.py < results.jsonl > speed.svg, from the output of the peers' harness."""

import json
import sys
from collections import defaultdict
from html import escape

ROW, LEFT, PER_TIMES = 20, 215, 36
COLOURS = {500: "#1a8f8a", 1: "#a9d9d4"}


def speedups(lines: list[str]) -> dict[str, dict[int, float]]:
    """For each workload and instance count, how many times as fast rachis is as the fastest other runtime."""
    times: dict[tuple[str, int], dict[str, float]] = defaultdict(dict)
    for result in map(json.loads, lines):
        times[result["workload"], result["instances"]][result["peer"]] = result["ns_per_frame"]
    ratios: dict[str, dict[int, float]] = defaultdict(dict)
    for (workload, count), by_peer in times.items():
        ours = by_peer.pop("rachis")
        ratios[workload][count] = min(by_peer.values()) / ours
    return ratios


def text(x: float, y: float, content: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(content)}</text>'


def chart(ratios: dict[str, dict[int, float]]) -> str:
    longest = max(max(by_count.values()) for by_count in ratios.values())
    width, bottom = LEFT + PER_TIMES * longest + 90, 40 + ROW * len(ratios)
    parts = [f'<rect width="{width:.0f}" height="{bottom + 24}" fill="white"/>']
    parts.append(text(10, 20, "Times as fast as the fastest other runtime: 500 instances (dark) and 1 (light)"))
    for times in range(1, int(longest) + 1):
        x = LEFT + PER_TIMES * times
        parts.append(f'<path d="M{x} 34V{bottom}" stroke="{"#555" if times == 1 else "#e4e4e4"}"/>')
        parts.append(text(x, bottom + 14, f"{times}x", "middle"))
    for row, (workload, by_count) in enumerate(ratios.items()):
        top = 38 + ROW * row
        parts.append(text(LEFT - 8, top + 12, workload, "end"))
        for bar, (count, colour) in enumerate(COLOURS.items()):
            length = PER_TIMES * by_count[count]
            parts.append(f'<rect x="{LEFT}" y="{top + 8 * bar}" width="{length:.0f}" height="8" fill="{colour}"/>')
        end = LEFT + PER_TIMES * max(by_count.values())
        parts.append(text(end + 6, top + 12, f"{by_count[500]:.1f} / {by_count[1]:.1f}"))
    size = f'width="{width:.0f}" height="{bottom + 24}"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">', *parts, "</svg>"])


if __name__ == "__main__":
    print(chart(speedups(sys.stdin.readlines())))
