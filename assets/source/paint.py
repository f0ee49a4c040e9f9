"""Draws outlined, cel-shaded sprites in skeleton space: y is up, units are the skeleton's."""

import cmath
import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import skia
from numpy.typing import NDArray

Point = tuple[float, float]
Pixels = NDArray[np.uint8]

INK = "26304f"
WHITE = "ffffff"
CANVAS = 1024  # Pixels, centred on the skeleton's origin.


def path(data: str) -> skia.Path:
    """A shape from SVG path data with absolute M, L, Q, C and Z commands."""
    shape = skia.Path()
    verbs = {"M": shape.moveTo, "L": shape.lineTo, "Q": shape.quadTo, "C": shape.cubicTo, "Z": shape.close}
    for verb, numbers in re.findall(r"([MLQCZ])([^MLQCZ]*)", data):
        verbs[verb](*map(float, numbers.replace(",", " ").split()))
    return shape


def oval(x: float, y: float, rx: float, ry: float, degrees: float = 0) -> skia.Path:
    shape = skia.Path().addOval(skia.Rect(x - rx, y - ry, x + rx, y + ry))
    shape.transform(skia.Matrix.RotateDeg(degrees, (x, y)))
    return shape


def along(data: str, base: Point, degrees: float) -> skia.Path:
    """A path drawn along +x from the origin, then turned and moved to `base`."""
    shape = path(data)
    shape.transform(skia.Matrix.RotateDeg(degrees).postTranslate(*base))
    return shape


def plume(base: Point, degrees: float, length: float, width: float, bend: float = 0) -> skia.Path:
    """A feather that is narrow at its base and round at its tip."""

    def place(x: float, y: float) -> str:
        z = complex(*base) + complex(x * length, y * width) * cmath.rect(1, np.radians(degrees + bend * x))
        return f"{z.real:f},{z.imag:f}"

    outline = "M 0,-.3 C .35,-.4 .55,-1 .78,-1 C 1.07,-1 1.07,1 .78,1 C .55,1 .35,.4 0,.3 Z"
    return path(re.sub(r"(\S+),(\S+)", lambda xy: place(float(xy[1]), float(xy[2])), outline))


def star(x: float, y: float, radius: float) -> skia.Path:
    shape = path("M 0,1 Q .14,.14 1,0 Q .14,-.14 0,-1 Q -.14,-.14 -1,0 Q -.14,.14 0,1 Z")
    shape.transform(skia.Matrix.Scale(radius, radius).postTranslate(x, y))
    return shape


def union(first: skia.Path, *others: skia.Path) -> skia.Path:
    for other in others:
        first = skia.Op(first, other, skia.PathOp.kUnion_PathOp)
    return first


def thick(line: skia.Path, width: float) -> skia.Path:
    """The shape that a round pen covers when it follows `line`."""
    pen = skia.Paint(Style=skia.Paint.kStroke_Style, StrokeWidth=width)
    pen.setStrokeCap(skia.Paint.kRound_Cap)
    pen.setStrokeJoin(skia.Paint.kRound_Join)
    shape = skia.Path()
    pen.getFillPath(line, shape, None, 8)
    return shape


@dataclass
class Pen:
    canvas: skia.Canvas
    outline: float

    def fill(self, shape: skia.Path, color: str, within: skia.Path | None = None) -> None:
        """Colours are hexadecimal RGB or RGBA."""
        self.canvas.save()
        if within is not None:
            self.canvas.clipPath(within, doAntiAlias=True)
        self.canvas.drawPath(shape, skia.Paint(Color=skia.Color(*bytes.fromhex(color)), AntiAlias=True))
        self.canvas.restore()

    def line(self, shape: skia.Path, color: str = INK, width: float = 0, within: skia.Path | None = None) -> None:
        self.fill(thick(shape, width or self.outline), color, within)

    def solid(self, shape: skia.Path, color: str, shade: str | None = None, depth: float = 5) -> None:
        """An outlined shape, lit from the upper right. The outline lies outside of it."""
        self.line(shape, width=2 * self.outline)
        self.fill(shape, shade or color)
        if shade:
            lit = skia.Path(shape)
            lit.offset(depth * 0.6, depth)
            self.fill(lit, color, within=shape)


@dataclass(frozen=True, eq=False)
class Sprite:
    name: str
    pixels: Pixels  # Straight alpha, top row first, cut to the ink plus one clear pixel.
    left: float
    bottom: float
    density: float  # Pixels per unit.

    @property
    def width(self) -> float:
        return float(self.pixels.shape[1] / self.density)

    @property
    def height(self) -> float:
        return float(self.pixels.shape[0] / self.density)


def sprite(density: float, outline: float = 0) -> Callable[[Callable[[Pen], None]], Sprite]:
    """A decorator that turns a drawing function into the sprite of the same name."""

    def render(draw: Callable[[Pen], None]) -> Sprite:
        surface = skia.Surface(CANVAS, CANVAS)
        canvas = surface.getCanvas()
        canvas.translate(CANVAS / 2, CANVAS / 2)
        canvas.scale(density, -density)
        draw(Pen(canvas, outline))
        pixels = surface.toarray(colorType=skia.kRGBA_8888_ColorType, alphaType=skia.kUnpremul_AlphaType)
        ys, xs = np.nonzero(pixels[..., 3])
        left, right, top, bottom = int(xs.min()) - 1, int(xs.max()) + 2, int(ys.min()) - 1, int(ys.max()) + 2
        corner = (left - CANVAS / 2) / density, (CANVAS / 2 - bottom) / density
        return Sprite(draw.__name__.replace("_", "-"), pixels[top:bottom, left:right], *corner, density)

    return render
