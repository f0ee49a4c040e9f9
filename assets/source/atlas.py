"""Packs sprites into one page and writes it with its atlas."""

import struct
import zlib
from pathlib import Path

import numpy as np

from paint import Pixels, Sprite

PADDING = 2
BLEED = 4  # Pixels; enough for bilinear filtering and the first mipmaps.
FLAT = 60  # A colour with this many pixels is a fill rather than an edge.
TOLERANCE = 8  # How far the colour of an edge may shift, per 8-bit channel.

Box = tuple[int, int, int, int]  # Left, top, right, bottom.


def pack(sprites: list[Sprite], width: int, height: int) -> dict[Sprite, tuple[int, int, bool]]:
    """Puts each sprite, largest first, in the highest free corner: its x, y and whether it is rotated."""
    taken: list[Box] = []
    places = {}

    def free(box: Box) -> bool:
        left, top, right, bottom = box
        apart = (right <= b[0] or b[2] <= left or bottom <= b[1] or b[3] <= top for b in taken)
        return right <= width and bottom <= height and all(apart)

    for sprite in sorted(sprites, key=lambda s: -s.pixels.size):
        h, w = (side + PADDING for side in sprite.pixels.shape[:2])
        options = [
            ((x, y, x + dx, y + dy), rotated)
            for x in [PADDING, *(b[2] for b in taken)]
            for y in [PADDING, *(b[3] for b in taken)]
            for dx, dy, rotated in [(w, h, False), (h, w, True)]
            if free((x, y, x + dx, y + dy))
        ]
        if not options:
            raise ValueError(f"{sprite.name} does not fit on a {width}x{height} page")
        box, rotated = min(options, key=lambda o: (o[0][3], o[0][0]))
        taken.append(box)
        places[sprite] = box[0], box[1], rotated
    return places


def simplify(page: Pixels) -> None:
    """Limits the shades along edges, which make up most of the PNG's size."""
    page[..., 3] = np.round(page[..., 3] / 17) * 17
    inked = page[..., 3] > 0
    colors, where, counts = np.unique(page[inked, :3], axis=0, return_inverse=True, return_counts=True)
    # Common colours go first, so that flat areas keep theirs exactly.
    palette = np.empty((0, 3), int)
    for i in np.argsort(-counts, kind="stable"):
        errors = np.abs(palette - colors[i]).max(axis=1)
        if counts[i] < FLAT and errors.min(initial=255) <= TOLERANCE:
            colors[i] = palette[errors.argmin()]
        else:
            palette = np.vstack([palette, colors[i]])
    page[inked, :3] = colors[where]
    page[~inked] = 0


def bleed(page: Pixels) -> None:
    """Spreads colour into clear pixels, so that filtering straight alpha leaves no dark fringe."""
    known = page[..., 3] > 0
    for _ in range(BLEED):
        for shift in [(0, 1), (0, -1), (1, 0), (-1, 0)]:
            reached = np.roll(known, shift, (0, 1)) & ~known
            page[reached, :3] = np.roll(page, shift, (0, 1))[reached, :3]
            known |= reached


def png(page: Pixels) -> bytes:
    """Leaves the rows unfiltered, which compresses flat colours better than the usual encoders' filters."""
    header = struct.pack(">2I5B", page.shape[1], page.shape[0], 8, 6, 0, 0, 0)
    rows = b"".join(b"\0" + row.tobytes() for row in page)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(rows, 9), b"IEND"]
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def write(stem: Path, sprites: dict[Sprite, Box], width: int, height: int) -> None:
    """Writes the 3.8 atlas layout, which every later version reads too.

    Each sprite comes with the whitespace, in pixels, that counts as stripped from its sides.
    """
    page = np.zeros((height, width, 4), np.uint8)
    lines = ["", f"{stem.name}.png", f"size: {width},{height}"]
    lines += ["format: RGBA8888", "filter: Linear,Linear", "repeat: none"]
    places = pack(list(sprites), width, height)
    for sprite in sorted(sprites, key=lambda s: s.name):
        x, y, rotated = places[sprite]
        left, top, right, bottom = sprites[sprite]
        h, w = sprite.pixels.shape[:2]
        pixels = np.rot90(sprite.pixels) if rotated else sprite.pixels
        page[y : y + pixels.shape[0], x : x + pixels.shape[1]] = pixels
        lines += [
            sprite.name,
            f"  rotate: {str(rotated).lower()}",
            f"  xy: {x}, {y}",
            f"  size: {w}, {h}",
            f"  orig: {left + w + right}, {top + h + bottom}",
            f"  offset: {left}, {bottom}",
            "  index: -1",
        ]
    simplify(page)
    bleed(page)
    stem.with_suffix(".png").write_bytes(png(page))
    stem.with_suffix(".atlas").write_text("\n".join(lines) + "\n")
