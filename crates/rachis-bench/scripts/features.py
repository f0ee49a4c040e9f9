"""Writes rigs that each lean on one feature, small and large, and prints their workloads.

python3 features.py FOLDER > workloads.json
"""

import json
import math
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Rig = dict[str, Any]

FRAMES, TRACKS = 8, 8
REGIONS = ["image", *(f"frame{number}" for number in range(FRAMES))]
ATLAS = "page.png\nsize: 64, 64\n" + "".join(f"{name}\nbounds: 0, 0, 8, 8\n" for name in REGIONS)


def wave(seed: int, swing: float, field: str = "value") -> list[Rig]:
    """A second of straight keys that ends where it starts."""
    return [{"time": key / 4, field: swing * math.sin(seed + key % 4 * 1.7)} for key in range(5)]


def puppet(size: int) -> Rig:
    """Limbs of five bones, with an image on each. Every animation moves all of them."""
    names = [f"bone{number}" for number in range(size)]
    bones = [
        {"name": name, "parent": names[number - 1] if number % 5 else "root", "x": 20, "rotation": number * 17 % 90}
        for number, name in enumerate(names)
    ]

    def animation(seed: int) -> Rig:
        keys = lambda number: {"rotate": wave(seed + number, 40), "translate": wave(seed - number, 9, "x")}
        return {"bones": {name: keys(number) for number, name in enumerate(names)}}

    return {
        "bones": [{"name": "root"}, *bones],
        "slots": [{"name": name, "bone": name, "attachment": "image"} for name in names],
        "skins": [{"name": "default", "attachments": {name: {"image": {"width": 30, "height": 20}} for name in names}}],
        "animations": {f"move{seed}": animation(seed) for seed in range(TRACKS)},
    }


def ring(corners: int, radius: Callable[[int], float]) -> list[float]:
    turn = math.tau / corners
    return [radius(corner) * along(corner * turn) for corner in range(corners) for along in (math.cos, math.sin)]


def offsets(count: int) -> Rig:
    return {"deform": [{"time": key / 2, "vertices": [math.sin(key % 2 + at) for at in range(count)]} for key in range(3)]}


def reshape(rig: Rig, attachment: Rig, keys: Rig) -> Rig:
    """Gives every slot of a puppet another attachment, and keys it."""
    slots = rig["skins"][0]["attachments"]
    slots.update({name: {"image": attachment} for name in slots})
    rig["animations"]["move0"]["attachments"] = {"default": {name: {"image": keys} for name in slots}}
    return rig


def deform(size: int) -> Rig:
    fan = [corner for last in range(2, 40) for corner in (0, last - 1, last)]
    mesh = {"type": "mesh", "uvs": [0.5] * 80, "vertices": ring(40, lambda _: 15), "triangles": fan, "hull": 40}
    return reshape(puppet(size), mesh, offsets(80))


def sequences(size: int) -> Rig:
    region = {"path": "frame", "width": 30, "height": 20, "sequence": {"count": FRAMES, "start": 0}}
    return reshape(puppet(size), region, {"sequence": [{"mode": "loop", "delay": 1 / 24}]})


def clipped(size: int, corners: int, dent: float, deformed: bool) -> Rig:
    """A puppet within a turning polygon, every other corner of which is dented."""
    rig, outline = puppet(size), ring(corners, lambda corner: 70 - dent * (corner % 2))
    rig["bones"].append({"name": "clip", "parent": "root"})
    rig["slots"].insert(0, {"name": "clip", "bone": "clip", "attachment": "clip"})
    clip = {"type": "clipping", "end": rig["slots"][-1]["name"], "vertexCount": corners, "vertices": outline}
    rig["skins"][0]["attachments"]["clip"] = {"clip": clip}
    rig["animations"]["move0"]["bones"]["clip"] = {"rotate": wave(0, 30)}
    if deformed:
        rig["animations"]["move0"]["attachments"] = {"default": {"clip": {"clip": offsets(corners * 2)}}}
    return rig


def sliders(size: int) -> Rig:
    """A slider for each limb, which the root drives."""
    rig = puppet(size)
    limbs = list(rig["animations"]["move1"]["bones"].items())
    rig["animations"] |= {f"limb{first}": {"bones": dict(limbs[first : first + 5])} for first in range(0, size, 5)}
    rig["animations"]["move0"] = {"bones": {"root": {"rotate": wave(0, 30)}}}
    driver = {"type": "slider", "bone": "root", "property": "rotate", "scale": 0.01, "local": True, "loop": True}
    rig["constraints"] = [driver | {"name": f"limb{first}", "animation": f"limb{first}"} for first in range(0, size, 5)]
    return rig


def features(size: int) -> Iterator[tuple[str, Rig, Rig]]:
    """Each feature's name, its rig, and what its workload does besides playing `move0`."""
    yield "crossfade", puppet(size), {"crossfade": {"with": "move1", "every_frames": 30, "mix_s": 0.4}}
    # In 4.3 this chain of entries never stops growing, in any runtime, so play few frames: give 100 instances or more.
    yield "deep-crossfade", puppet(size), {"crossfade": {"with": "move1", "every_frames": 4, "mix_s": 0.5}}
    yield "many-tracks", puppet(size), {"tracks": [f"move{track}" for track in range(TRACKS)]}
    yield "deform", deform(size), {}
    yield "sequences", sequences(size), {}
    yield "convex-clip", clipped(size, 8, 0, False), {}
    yield "concave-clip", clipped(size, 16, 35, False), {}
    yield "deformed-clip", clipped(size, 16 + size // 10 * 2, 35, True), {}
    yield "sliders", sliders(size), {"version": "4.3"}


def workloads(folder: Path) -> Iterator[Rig]:
    folder.mkdir(parents=True, exist_ok=True)
    atlas = folder / "page.atlas"
    atlas.write_text(ATLAS)
    for version, size in [(version, size) for version in ("4.2", "4.3") for size in (10, 100)]:
        for name, rig, play in features(size):
            if play.get("version", version) == version:
                skeleton = folder / f"{name}-{size}-{version}.json"
                skeleton.write_text(json.dumps({"skeleton": {"spine": f"{version}.80", "hash": "0"}} | rig))
                files = {"skeleton": str(skeleton), "atlas": str(atlas)}
                yield {"name": f"{version}/{name}-{size}", "version": version, "tracks": ["move0"]} | files | play


if __name__ == "__main__":
    json.dump(list(workloads(Path(sys.argv[1]).resolve())), sys.stdout, indent=1)
