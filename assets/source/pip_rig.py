"""Pip's bones, constraints, slots and skins."""

import math

import pip_art as art
import pip_gear as gear
from paint import Point
from rig import Rig

LEGS = {"far": 54, "near": 0}  # How far to the right of where the leg is drawn.
SCARVES = {"default": art.CORAL, "scout": art.GOLD, "knight": gear.ROYAL}
WEAPON_TILT = -14


def ring(x: float, y: float, rx: float, ry: float, corners: int) -> list[Point]:
    angles = (math.tau * (i + 0.5) / corners for i in range(corners))
    return [(x + rx * math.cos(a), y + ry * math.sin(a)) for a in angles]


def add_bones(rig: Rig) -> None:
    rig.bone("shadow", "root", (4, 3))
    rig.bone("aim", "root", (300, 150))
    rig.bone("hips", "root", (0, 56))
    for side, x in LEGS.items():
        rig.bone(f"{side}-foot", "root", (x - 26, 10))
        rig.bone(f"{side}-thigh", "hips", (x - 26, 56), (x - 34, 32))
        rig.bone(f"{side}-shin", f"{side}-thigh", (x - 34, 32), (x - 26, 10))
    rig.bone("body", "hips", (0, 56))
    rig.bone("chest", "body", (0, 124))
    rig.bone("head", "chest", (8, 150), (88, 150))
    rig.bone("jaw", "head", (36, 178))
    for side, (x, y) in art.EYES.items():
        rig.bone(f"{side}-lid", "head", (x, y))
    rig.bone("near-wing", "chest", (-52, 108), (-72, 54))
    rig.bone("far-wing", "chest", (70, 110), gear.GRIP)
    rig.bone("weapon", "far-wing", gear.GRIP, gear.TIP)
    rig.bones[-1]["rotation"] += WEAPON_TILT
    rig.corners.append(170 + 236j)  # The tilt takes the quill beyond where it is drawn.
    rig.chain("crest", "head", (8, 256), (4, 284), (-8, 312))
    rig.chain("scarf", "chest", (-78, 139), (-106, 141), (-132, 147), (-160, 147))
    rig.chain("tail", "body", (-80, 72), (-112, 76), (-146, 90))


def add_constraints(rig: Rig) -> None:
    for side in LEGS:
        bones = [f"{side}-thigh", f"{side}-shin"]
        rig.ik.append({"name": f"{side}-leg", "bones": bones, "target": f"{side}-foot", "stretch": True})
    # The head turns only part of the way, so that no target twists it off the shoulders.
    for name, bone, mix in [("aim", "head", 0.3), ("aim-wing", "far-wing", 0), ("aim-weapon", "weapon", 0)]:
        rig.ik.append({"name": name, "bones": [bone], "target": "aim", "mix": mix})
    for bone in ["crest-1", "crest-2", "scarf-1", "scarf-2", "scarf-3", "tail-1", "tail-2"]:
        spring = {"inertia": 0.3, "strength": 90} if "scarf" in bone else {"inertia": 0.22, "strength": 170}
        rig.physics.append({"name": bone, "bone": bone, "rotate": 1, **spring, "damping": 0.86, "limit": 900})


def add_slots(rig: Rig) -> None:
    rig.slot("shadow", "shadow").region(art.shadow)
    rig.slot("tail", "tail-1").mesh(art.tail, ["body", "tail-1", "tail-2"], (4, 2))
    scarf_tail = rig.slot("scarf-tail", "scarf-1")
    weapon = rig.slot("weapon", "weapon").region(gear.quill)
    weapon.region(gear.pennant, "scout").region(gear.sword, "knight")
    rig.slot("far-wing", "far-wing").region(art.far_wing)
    for side, x in LEGS.items():
        rig.slot(f"{side}-shin", f"{side}-shin").region(art.shin, shift=(x, 0))
        rig.slot(f"{side}-thigh", f"{side}-thigh").region(art.thigh, shift=(x, 0))
        rig.slot(f"{side}-foot", f"{side}-foot").region(art.foot, shift=(x, 0))
    rig.slot("body", "body").mesh(art.body, ["body", "chest"], (4, 4))
    rig.slot("bag", "body").region(gear.satchel, "scout")
    rig.slot("near-wing", "near-wing").region(art.wing)
    scarf = rig.slot("scarf", "chest")
    for skin, color in SCARVES.items():
        scarf.region(art.scarf, skin, color=color)
        scarf_tail.mesh(art.scarf_tail, ["scarf-1", "scarf-2", "scarf-3"], (6, 1), skin, color)
    rig.slot("shield", "near-wing").region(gear.shield, "knight")
    crest, bones = rig.slot("crest", "crest-1"), ["head", "crest-1", "crest-2"]
    crest.mesh(art.crest, bones, (3, 4)).mesh(gear.knight_plume, bones, (3, 4), "knight")
    rig.slot("head", "head").region(art.head)
    for side, at in art.EYES.items():
        rig.slot(f"{side}-eye", "head").region(art.eye, shift=at).region(art.happy, key="happy", shift=at)
        rig.slot(f"{side}-clip", "head").polygon("clipping", ring(*at, 19, 22, 8), end=f"{side}-lid")
        rig.slot(f"{side}-lid", f"{side}-lid").region(art.lid, shift=at)
    rig.slot("jaw", "jaw").region(art.jaw)
    rig.slot("beak", "head").region(art.beak)
    rig.slot("hat", "head").region(gear.cap, "scout").region(gear.helmet, "knight")
    rig.slot("swoosh", "root", shown=False).region(art.swoosh)
    rig.slot("hitbox", "body").polygon("boundingbox", ring(2, 149, 104, 126, 8))
    rig.slot("tip", "weapon").point(gear.TIP)


def build() -> Rig:
    rig = Rig()
    add_bones(rig)
    add_constraints(rig)
    add_slots(rig)
    return rig
