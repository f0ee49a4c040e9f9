"""A tiny match-game piece, below and to the right of its origin."""

from motion import SLOW_DOWN, SNAP, Animation, key
from paint import WHITE, Pen, along, sprite, star
from rig import Rig

CENTER = (24, -18)
GLINT = (31, -10)
part = sprite(density=3.6, outline=1.1)


@part
def gem(pen: Pen) -> None:
    pen.solid(along("M -8,12 L 8,12 L 14,4 L 0,-14 L -14,4 Z", CENTER, 0), "f0457d")
    facets = {
        "M -8,12 L 0,12 L -6,4 L -14,4 Z": "ff7fa6",
        "M 0,12 L 6,4 L -6,4 Z": "ffd0dd",
        "M 8,12 L 14,4 L 6,4 L 0,12 Z": "ffa3c0",
        "M -14,4 L -6,4 L 0,-14 Z": "bd2a69",
        "M -6,4 L 6,4 L 0,-14 Z": "ff6392",
    }
    for facet, color in facets.items():
        pen.fill(along(facet, CENTER, 0), color)


@part
def glint(pen: Pen) -> None:
    pen.fill(star(*GLINT, 5.5), "ffe28a")
    pen.fill(star(*GLINT, 3.6), WHITE)


def build() -> Rig:
    rig = Rig()
    rig.bone("gem", "root", CENTER)
    rig.bone("glint", "root", GLINT)
    rig.slot("gem", "gem").region(gem)
    rig.slot("glint", "glint").region(glint)
    return rig


def animations() -> dict[str, Animation]:
    idle = Animation(48)
    idle.wave("gem", "translate", 0, 1)
    idle.wave("gem", "rotate", 4, lag=1)
    idle.wave("glint", "scale", 0.35, 0.35, cycles=2)

    pop = Animation(15)
    pop.keys("gem", "scale", key(0, 1, 1), key(3, 0.8, 0.8, ease=SNAP), key(9, 1.5, 1.5))
    pop.keys("glint", "translate", key(0, 0, 0), key(4, CENTER[0] - GLINT[0], CENTER[1] - GLINT[1]))
    pop.keys("glint", "scale", key(0, 1, 1), key(3, 1, 1, ease=SNAP), key(9, 4, 4), key(15, 1, 1))
    pop.keys("glint", "rotate", key(0, 0, ease=SLOW_DOWN), key(15, -90))
    pop.alphas = {"gem": [key(0, 1), key(4, 1), key(9, 0)], "glint": [key(0, 1), key(10, 1), key(15, 0)]}
    return {"idle": idle, "pop": pop}
