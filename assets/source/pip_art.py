"""Pip's body and face, drawn where they lie in the setup pose."""

from paint import INK, WHITE, Pen, along, oval, path, plume, sprite, thick, union

part = sprite(density=1.06, outline=3.6)
soft = sprite(density=0.45)

TEAL, TEAL_SHADE, TEAL_LIGHT = "4fd0c0", "33aeb0", "a4f0de"
DEEP, DEEP_SHADE = "2fa5b4", "25849f"
CREAM, CREAM_SHADE = "fff6de", "f6dcb4"
GOLD, GOLD_SHADE = "ffc83d", "f59a2c"
CORAL, CORAL_SHADE = "ff6b5e", "dc4557"
CLOTH_SHADE = "d9bcc8"  # Cloth is white, and each skin tints it.

EYES = {"near": (-4, 199), "far": (67, 199)}


@part
def body(pen: Pen) -> None:
    shape = path("M 0,156 C 62,156 92,128 92,94 C 92,52 52,34 0,34 C -52,34 -94,52 -94,94 C -94,128 -62,156 0,156 Z")
    pen.solid(shape, TEAL, TEAL_SHADE, 13)
    belly = oval(28, 80, 58, 56)
    pen.fill(belly, CREAM_SHADE, within=shape)
    pen.fill(oval(34, 90, 55, 46), CREAM, within=shape)
    for x, y in [(8, 90), (32, 87), (56, 91), (21, 73), (45, 74)]:
        pen.line(along("M -6,2 Q 0,-6 6,2", (x, y), 0), "ecc28f", 3)


@part
def head(pen: Pen) -> None:
    skull = path(
        "M 10,264 C 64,264 97,230 99,186 C 101,146 62,131 10,131 C -42,131 -85,146 -83,186 C -81,230 -44,264 10,264 Z"
    )
    shape = union(skull, plume((-60, 176), 178, 36, 9, -14), plume((-56, 166), 200, 34, 8, -14))
    pen.solid(shape, TEAL, TEAL_SHADE, 10)
    face = union(oval(-4, 190, 39, 42), oval(64, 190, 33, 40), oval(26, 162, 70, 36))
    pen.fill(face, CREAM_SHADE, within=skull)
    pen.fill(union(oval(-4, 190, 39, 42), oval(64, 190, 33, 40), oval(29, 167, 68, 29)), CREAM, within=skull)
    pen.line(path("M -50,228 Q -40,244 -22,250"), TEAL_LIGHT, 7)
    pen.fill(oval(-9, 253, 3.6, 3.4), TEAL_LIGHT)
    pen.fill(oval(-22, 168, 14, 8.5, -6), "ffab9e")
    pen.fill(oval(82, 169, 10, 7.5, 14), "ffab9e", within=skull)


@part
def eye(pen: Pen) -> None:
    shape = oval(0, 0, 13.5, 17.5)
    pen.fill(shape, INK)
    pen.fill(oval(1, -13, 11, 9), "3d7fa8", within=oval(0, 0, 11, 15))
    pen.fill(oval(4, 7, 5.6, 6.4), WHITE)
    pen.fill(oval(-5, -6, 2.5, 2.5), WHITE)


@part
def happy(pen: Pen) -> None:
    pen.line(path("M -12,-5 Q 0,17 12,-5"), width=5.5)


@part
def lid(pen: Pen) -> None:
    """Rests above the eye, wholly clipped away, and slides down over it."""
    pen.fill(path("M -20,66 L 20,66 L 20,36 L 13,36 C 9,23 -9,23 -13,36 L -20,36 Z"), CREAM)
    pen.line(path("M 13,36 C 9,23 -9,23 -13,36"), width=5)


@part
def beak(pen: Pen) -> None:
    pen.solid(path("M 21,181 C 24,194 42,195 57,180 C 46,171 28,170 21,181 Z"), GOLD, GOLD_SHADE, 3)
    pen.line(path("M 32,186 Q 37,188 42,186"), "fff0b3", 2.6)


@part
def jaw(pen: Pen) -> None:
    shape = path("M 24,184 L 24,176 C 26,160 44,159 50,177 L 48,184 Z")
    pen.solid(shape, GOLD_SHADE)
    pen.fill(oval(37, 180, 9.5, 9), "a32b49", within=shape)


@part
def crest(pen: Pen) -> None:
    for degrees, length, color, shade in [
        (128, 52, DEEP, DEEP_SHADE),
        (66, 50, GOLD, GOLD_SHADE),
        (90, 62, CORAL, CORAL_SHADE),
    ]:
        pen.solid(plume((8, 252), degrees, length, 11, 16), color, shade, 4)


@part
def tail(pen: Pen) -> None:
    for degrees, length, color, shade in [
        (200, 62, GOLD, GOLD_SHADE),
        (160, 68, CORAL, CORAL_SHADE),
        (180, 76, DEEP, DEEP_SHADE),
    ]:
        pen.solid(plume((-72, 72), degrees, length, 12, -16), color, shade, 4)


@part
def wing(pen: Pen) -> None:
    outline = (
        "M -8,0 C -8,22 22,28 44,20 C 66,14 72,2 54,2 C 72,-6 62,-17 46,-12 "
        "C 54,-24 40,-27 22,-22 C 4,-20 -8,-14 -8,0 Z"
    )
    pen.solid(along(outline, (-52, 108), 250), DEEP, DEEP_SHADE, 6)
    pen.line(along("M 54,2 L 40,4 M 46,-12 L 34,-8", (-52, 108), 250), width=2.8)


@part
def far_wing(pen: Pen) -> None:
    pen.solid(
        path("M 64,126 C 88,130 104,118 120,116 C 140,114 140,88 120,86 C 98,80 74,86 62,100 Z"), DEEP, DEEP_SHADE, 6
    )
    pen.line(path("M 134,105 L 122,106 M 132,95 L 121,97"), width=2.8)


@part
def thigh(pen: Pen) -> None:
    pen.solid(thick(path("M -26,54 L -32,38"), 15), TEAL_SHADE)


@part
def shin(pen: Pen) -> None:
    pen.solid(thick(path("M -33,36 L -34,32 L -26,10"), 9), GOLD_SHADE)


@part
def foot(pen: Pen) -> None:
    shape = union(oval(-27, 9, 11, 5.5), oval(-14, 13, 13, 5, 16), oval(-12, 8.5, 15, 5, -2))
    pen.solid(shape, GOLD, GOLD_SHADE, 3)
    pen.line(path("M 0,12.5 L -10,11"), width=2.4)


@part
def scarf(pen: Pen) -> None:
    shape = path("M -72,156 C -92,148 -86,130 -70,124 C -30,104 48,104 80,126 C 94,134 94,150 82,156 Z")
    pen.solid(shape, WHITE, CLOTH_SHADE, 6)
    pen.line(path("M -66,136 Q -48,124 -24,122"), CLOTH_SHADE, 3)


@part
def scarf_tail(pen: Pen) -> None:
    shape = path("M -72,146 C -102,142 -122,166 -160,160 L -148,146 L -164,134 C -126,138 -108,122 -72,132 Z")
    pen.solid(shape, WHITE, CLOTH_SHADE, 5)
    pen.line(path("M -134,162 L -136,130 M -122,160 L -124,128"), CLOTH_SHADE, 5, within=shape)


@soft
def shadow(pen: Pen) -> None:
    pen.fill(oval(4, 3, 84, 11), INK + "30")


@soft
def swoosh(pen: Pen) -> None:
    pen.fill(path("M 190,272 C 290,240 322,130 268,46 C 272,130 256,214 190,272 Z"), GOLD)
    pen.fill(path("M 208,262 C 284,226 308,140 275,68 C 284,140 268,212 208,262 Z"), CREAM)
