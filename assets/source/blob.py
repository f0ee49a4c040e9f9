"""A huge match-game piece, above and to the left of its origin."""

from motion import SLOW_DOWN, SNAP, Animation, key
from paint import INK, WHITE, Pen, along, oval, sprite
from rig import Rig

X, Y = BASE = (-700, 400)
CORE = (X, Y + 700)
DROPS = [(-1100, 250), (-650, 1050), (100, 1300), (800, 950), (1150, 150)]  # Where each flies, from the core.
LIME, LIME_SHADE = "a5e34f", "6cbf45"
part = sprite(density=0.075, outline=60)


@part
def blob(pen: Pen) -> None:
    outline = (
        "M 0,0 C 600,0 940,60 940,500 C 940,1050 560,1380 220,1480 C 140,1520 260,1700 120,1700 "
        "C -60,1700 -140,1540 -320,1440 C -680,1260 -940,950 -940,500 C -940,60 -600,0 0,0 Z"
    )
    pen.solid(along(outline, BASE, 0), LIME, LIME_SHADE, 150)
    pen.line(along("M 360,1230 Q 560,1110 660,920", BASE, 0), "e6fbb8", 110)
    for side in [-1, 1]:
        pen.fill(oval(X + side * 540, Y + 470, 130, 80), "ffab9e")
        pen.fill(oval(X + side * 330, Y + 680, 105, 140), INK)
        pen.fill(oval(X + side * 330 + 30, Y + 735, 42, 48), WHITE)
    pen.line(along("M -120,540 Q 0,390 120,540", BASE, 0))


@part
def drop(pen: Pen) -> None:
    pen.solid(oval(*CORE, 170, 170), LIME, LIME_SHADE, 60)


def build() -> Rig:
    rig = Rig()
    rig.bone("blob", "root", BASE)
    for i in range(1, len(DROPS) + 1):
        rig.bone(f"drop-{i}", "root", CORE)
        rig.slot(f"drop-{i}", f"drop-{i}", shown=False).region(drop, key="drop")
    rig.slot("blob", "blob").region(blob)
    return rig


def animations() -> dict[str, Animation]:
    idle = Animation(40)
    idle.wave("blob", "scale", 0.045, -0.055)

    pop = Animation(18)
    pop.keys("blob", "scale", key(0, 1, 1), key(4, 1.2, 0.7, ease=SNAP), key(9, 0.9, 1.3))
    pop.alphas["blob"] = [key(0, 1), key(5, 1), key(9, 0)]
    for i, target in enumerate(DROPS, 1):
        name = f"drop-{i}"
        pop.attachments[name] = {0: None, 5: "drop"}
        pop.keys(name, "translate", key(0, 0, 0), key(5, 0, 0, ease=SLOW_DOWN), key(18, *target))
        pop.alphas[name] = [key(0, 1), key(12, 1), key(18, 0)]
    return {"idle": idle, "pop": pop}
