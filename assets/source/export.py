"""Writes a rig and its animations in the JSON layout of one Spine version."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from motion import FPS, LINEAR, Animation, Key
from rig import Json, Rig

RELEASES = {"3.8": "3.8.99", "4.0": "4.0.64", "4.1": "4.1.24", "4.2": "4.2.43", "4.3": "4.3.00"}
PRECISE = {"time", "curve", "c2", "c3", "c4", "uvs"}
WIDTH = 120


def write(file: Path, version: str, rig: Rig, animations: dict[str, Animation]) -> None:
    xs, ys = [z.real for z in rig.corners], [z.imag for z in rig.corners]
    bounds = {"x": min(xs), "y": min(ys), "width": max(xs) - min(xs), "height": max(ys) - min(ys)}
    document = {
        "skeleton": {"spine": RELEASES[version], **bounds},
        "bones": rig.bones,
        "slots": rig.slots,
        **constraints(rig, version),
        "skins": [{"name": name, "attachments": slots} for name, slots in rig.skins.items()],
        "events": {name: {} for animation in animations.values() for name in animation.events.values()},
        "animations": {name: timelines(animations[name], version) for name in sorted(animations)},
    }
    file.write_text(layout(rounded(filled(document))) + "\n")


def constraints(rig: Rig, version: str) -> Json:
    kinds = {"ik": rig.ik, "physics": rig.physics if version >= "4.2" else []}
    if version >= "4.3":
        return {"constraints": [{"type": kind, **c} for kind, group in kinds.items() for c in group]}
    order = [c["name"] for group in kinds.values() for c in group]
    return {kind: [c | {"order": order.index(c["name"])} for c in group] for kind, group in kinds.items()}


def timelines(animation: Animation, version: str) -> Json:
    old = version == "3.8"
    fields = {"rotate": ["angle" if old else "value"], "translate": ["x", "y"], "scale": ["x", "y"]}

    def bone(channel: str, keys: list[Key]) -> list[Json]:
        return curved(keys, old, lambda values: dict(zip(fields[channel], values, strict=True)))

    def alpha(keys: list[Key]) -> Json:
        if old:
            return {"color": curved(keys, old, lambda values: {"color": f"ffffff{round(values[0] * 255):02x}"})}
        return {"alpha": curved(keys, old, lambda values: {"value": values[0]})}

    slots = {slot: alpha(keys) for slot, keys in animation.alphas.items()}
    for slot, names in animation.attachments.items():
        slots.setdefault(slot, {})["attachment"] = [{"time": f / FPS, "name": name} for f, name in names.items()]
    bones = {name: {c: bone(c, keys) for c, keys in channels.items()} for name, channels in animation.bones.items()}
    ik = {name: [{"mix": mix}] for name, mix in animation.ik_mixes.items()}
    events = [{"time": frame / FPS, "name": name} for frame, name in animation.events.items()]
    return filled({"slots": slots, "bones": bones, "ik": ik, "events": events})


def curved(keys: list[Key], old: bool, fields: Callable[[tuple[float, ...]], Json]) -> list[Json]:
    """3.8 stores one normalised curve per key; later versions one per value, in seconds and values."""
    frames = [{"time": key.frame / FPS} | fields(key.values) for key in keys]
    for frame, key, after in zip(frames, keys, keys[1:]):
        if key.ease == LINEAR or key.values == after.values:
            continue
        if old:
            frame.update(zip(["curve", "c2", "c3", "c4"], key.ease))
        else:
            frame["curve"] = [
                number
                for start, end in zip(key.values, after.values)
                for x, y in (key.ease[:2], key.ease[2:])
                for number in ((key.frame + (after.frame - key.frame) * x) / FPS, start + (end - start) * y)
            ]
    return frames


def filled(sections: Json) -> Json:
    return {name: section for name, section in sections.items() if section}


def rounded(value: Any, digits: int = 2) -> Any:
    if isinstance(value, dict):
        return {k: rounded(v, 4 if k in PRECISE or k == "scale" else digits) for k, v in value.items()}
    if isinstance(value, list):
        return [rounded(v, digits) for v in value]
    if isinstance(value, float):
        value = round(value, digits)
        return int(value) if value.is_integer() else value
    return value


def layout(value: Any, depth: int = 0) -> str:
    """JSON with short values and lists of numbers on one line each, which keeps diffs readable."""
    flat = json.dumps(value)
    if len(flat) <= WIDTH or "{" not in flat[1:]:
        return flat
    if isinstance(value, dict):
        brackets, items = "{}", [f'"{k}": {layout(v, depth + 1)}' for k, v in value.items()]
    else:
        brackets, items = "[]", [layout(v, depth + 1) for v in value]
    indent = "\n" + "\t" * depth
    return brackets[0] + ",".join(f"{indent}\t{item}" for item in items) + indent + brackets[1]
