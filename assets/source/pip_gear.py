"""What Pip holds and wears, drawn where it lies in the setup pose."""

import skia

from paint import WHITE, Pen, along, oval, path, plume, star, thick
from pip_art import CORAL, CORAL_SHADE, CREAM, CREAM_SHADE, GOLD, GOLD_SHADE, part

STEEL, STEEL_SHADE = "dbe4f2", "a3b1d0"
LEATHER, LEATHER_SHADE = "bd7c4a", "955838"
ROYAL, ROYAL_SHADE = "7b78f2", "5853c9"

GRIP, TIP = (124, 100), (124, 240)  # Weapons are drawn upright, which packs tightly.


def held(data: str) -> skia.Path:
    """A path whose x axis runs from the grip to the tip."""
    return along(data, GRIP, 90)


@part
def quill(pen: Pen) -> None:
    vane = held(
        "M 24,0 C 30,16 46,21 62,21 L 60,13 L 72,21 C 102,20 126,8 140,-5 "
        "C 128,-14 112,-19 96,-20 L 84,-12 L 86,-20 C 56,-21 32,-17 24,0 Z"
    )
    pen.solid(vane, WHITE, "d5e2f5", 6)
    pen.fill(held("M 100,30 L 112,0 L 104,-30 L 150,-30 L 150,30 Z"), CORAL, within=vane)
    pen.line(held("M 40,1 L 50,12 M 54,1 L 66,-11 M 78,1 L 90,11"), "b9c9e6", 2.2)
    pen.solid(thick(held("M -26,0 L 24,0"), 4.5), GOLD)
    pen.fill(held("M 20,2.4 Q 80,4 124,-2 Q 80,-1 20,-2.4 Z"), GOLD_SHADE)


@part
def sword(pen: Pen) -> None:
    blade = held("M 24,10 L 116,12 L 140,0 L 116,-12 L 24,-10 Z")
    pen.solid(blade, WHITE)
    pen.fill(held("M 24,0 L 140,0 L 116,14 L 24,14 Z"), STEEL_SHADE, within=blade)
    pen.solid(thick(held("M -18,0 L 20,0"), 8), LEATHER)
    pen.solid(thick(held("M 28,-19 Q 20,0 28,19"), 8), GOLD, GOLD_SHADE, 2.5)
    pen.solid(oval(124, 76, 6.5, 6.5), GOLD, GOLD_SHADE, 2.5)


@part
def pennant(pen: Pen) -> None:
    flag = held("M 130,0 C 130,-22 118,-32 114,-54 C 102,-36 92,-22 88,0 Z")
    pen.solid(flag, CORAL, CORAL_SHADE, 4)
    pen.fill(star(143, 211, 10), CREAM)
    pen.solid(thick(held("M -28,0 L 132,0"), 6), LEATHER, LEATHER_SHADE, 3)
    pen.solid(oval(124, 235, 5.5, 5.5), GOLD)


@part
def helmet(pen: Pen) -> None:
    dome = path("M -86,192 C -86,244 -44,272 10,272 C 56,272 86,250 95,222 Q 20,240 -46,218 Q -52,190 -86,192 Z")
    pen.solid(dome, STEEL, STEEL_SHADE, 9)
    pen.line(path("M -58,238 Q -48,252 -32,258"), WHITE, 6)
    visor = path("M -50,228 C -20,256 40,274 92,260 L 105,221 C 60,228 0,234 -44,216 Z")
    pen.solid(visor, "f4f8ff", STEEL_SHADE, 5)
    pen.line(path("M 30,254 L 32,241 M 48,256 L 50,240 M 66,256 L 69,240 M 83,253 L 87,240"), width=4.6)
    pen.solid(oval(-49, 221, 9, 9), GOLD, GOLD_SHADE, 3)


@part
def knight_plume(pen: Pen) -> None:
    for degrees, length in [(122, 70), (100, 72), (78, 62)]:
        pen.solid(plume((8, 258), degrees, length, 13, 30), CORAL, CORAL_SHADE, 5)


@part
def shield(pen: Pen) -> None:
    pen.solid(
        path("M -58,116 Q -42,106 -24,106 C -20,72 -36,50 -58,40 C -80,50 -96,72 -92,106 Q -74,106 -58,116 Z"),
        GOLD,
        GOLD_SHADE,
        3,
    )
    face = path("M -58,108 Q -45,101 -31,99 C -30,74 -42,57 -58,48 C -74,57 -86,74 -85,99 Q -71,101 -58,108 Z")
    pen.fill(face, ROYAL)
    pen.fill(path("M -58,120 L -58,40 L -100,40 L -100,120 Z"), ROYAL_SHADE, within=face)
    pen.fill(star(-58, 80, 19), CREAM)


@part
def cap(pen: Pen) -> None:
    dome = path("M -86,192 C -86,244 -44,270 10,270 C 56,270 86,250 95,222 Q 20,242 -46,220 Q -52,186 -86,192 Z")
    pen.solid(dome, LEATHER, LEATHER_SHADE, 9)
    pen.line(path("M -86,216 Q -30,256 90,244"), "5e3b35", 11, within=dome)
    pen.solid(thick(path("M -83,193 Q -54,186 -47,219 Q 20,241 93,223"), 8), CREAM, CREAM_SHADE, 3)
    for x, rx in [(62, 17), (18, 20)]:
        pen.solid(oval(x, 252, rx, 18), GOLD, GOLD_SHADE, 3)
        lens = oval(x + 1, 252, rx - 6, 12)
        pen.fill(lens, "7fd4f7")
        pen.line(along("M -12,-4 L 6,12", (x, 252), 0), WHITE, 5, within=lens)
        pen.line(lens, width=2)


@part
def satchel(pen: Pen) -> None:
    pen.solid(thick(path("M -12,74 Q 36,88 68,116"), 7), LEATHER_SHADE)
    pen.solid(path("M -38,82 L 8,82 L 10,52 Q 10,42 0,42 L -30,42 Q -40,42 -40,52 Z"), LEATHER, LEATHER_SHADE, 5)
    pen.solid(path("M -39,83 L 9,83 L 9,70 Q -15,54 -39,70 Z"), "dca064")
    pen.solid(oval(-15, 63, 3.5, 3.5), GOLD)
