"""Builds a skeleton from positions in skeleton space, working out the bone-local values Spine stores."""

import cmath
import math
from dataclasses import dataclass, field
from typing import Any

from atlas import Box
from paint import Point, Sprite

Json = dict[str, Any]

# Uneven, so that a reader that confuses the sides of a stripped region visibly misplaces it.
WHITESPACE: Box = (2, 3, 7, 9)


@dataclass
class Bone:
    index: int
    origin: complex
    direction: complex
    length: float

    def local(self, point: Point) -> complex:
        return (complex(*point) - self.origin) / self.direction

    def distance(self, point: Point) -> float:
        z = self.local(point)
        return abs(z - min(max(z.real, 0), self.length))

    @property
    def degrees(self) -> float:
        return math.degrees(cmath.phase(self.direction))


@dataclass
class Rig:
    """The setup pose, in the JSON layout that versions 3.8 to 4.3 share."""

    bones: list[Json] = field(default_factory=lambda: [{"name": "root"}])
    slots: list[Json] = field(default_factory=list)
    ik: list[Json] = field(default_factory=list)
    physics: list[Json] = field(default_factory=list)
    skins: dict[str, Json] = field(default_factory=dict)
    sprites: dict[Sprite, Box] = field(default_factory=dict)
    corners: list[complex] = field(default_factory=list)  # Of what the setup pose shows.
    world: dict[str, Bone] = field(default_factory=lambda: {"root": Bone(0, 0, 1, 0)})

    def bone(self, name: str, parent: str, start: Point, end: Point | None = None) -> None:
        """Adds a bone. Without an `end` it has no length and points to the right."""
        span = complex(*(end or start)) - complex(*start)
        bone = Bone(len(self.bones), complex(*start), span / abs(span) if span else 1, abs(span))
        above = self.world[parent]
        at, turn = above.local(start), math.degrees(cmath.phase(bone.direction / above.direction))
        values = {"length": bone.length, "rotation": turn, "x": at.real, "y": at.imag}
        self.bones.append({"name": name, "parent": parent} | {k: v for k, v in values.items() if round(v, 2)})
        self.world[name] = bone

    def chain(self, name: str, parent: str, *joints: Point) -> list[str]:
        """Adds the bones `name-1`, `name-2`, ... from joint to joint."""
        names = [f"{name}-{i}" for i in range(1, len(joints))]
        for child, above, start, end in zip(names, [parent, *names], joints, joints[1:]):
            self.bone(child, above, start, end)
        return names

    def slot(self, name: str, bone: str, shown: bool = True) -> "Slot":
        """Adds a slot in front of the others. If `shown`, it starts with the attachment of its own name."""
        self.slots.append({"name": name, "bone": bone} | ({"attachment": name} if shown else {}))
        return Slot(self, name, self.world[bone], shown)


@dataclass
class Slot:
    rig: Rig
    name: str
    bone: Bone
    shown: bool

    def region(
        self, sprite: Sprite, skin: str = "default", key: str = "", color: str = "", shift: Point = (0, 0)
    ) -> "Slot":
        """Shows a sprite where it was drawn, or `shift` away from there."""
        left, top, right, bottom = (side / sprite.density for side in WHITESPACE)
        width, height = left + sprite.width + right, top + sprite.height + bottom
        at = self.bone.local(
            (sprite.left - left + width / 2 + shift[0], sprite.bottom - bottom + height / 2 + shift[1])
        )
        turn = {"rotation": -self.bone.degrees} if self.bone.degrees else {}
        self.rig.sprites[sprite] = WHITESPACE
        fields = {"x": at.real, "y": at.imag, **turn, "width": width, "height": height}
        return self._image(sprite, fields, skin, key, color, shift)

    def mesh(
        self, sprite: Sprite, bones: list[str], cells: tuple[int, int], skin: str = "default", color: str = ""
    ) -> "Slot":
        """Covers a sprite with a grid whose vertices each follow the two nearest of `bones`."""
        nx, ny = cells
        # The hull comes first, in order around the edge.
        grid = [(x, 0) for x in range(nx)] + [(nx, y) for y in range(ny)]
        grid += [(nx - x, ny) for x in range(nx)] + [(0, ny - y) for y in range(ny)]
        grid += [(x, y) for y in range(1, ny) for x in range(1, nx)]
        quad = [(0, 0), (1, 0), (1, 1), (1, 1), (0, 1), (0, 0)]
        points = [(sprite.left + sprite.width * x / nx, sprite.bottom + sprite.height * y / ny) for x, y in grid]
        self.rig.sprites[sprite] = (0, 0, 0, 0)  # The grid would reach into stripped whitespace.
        fields = {
            "type": "mesh",
            "uvs": [value for x, y in grid for value in (x / nx, 1 - y / ny)],
            "triangles": [grid.index((x + dx, y + dy)) for y in range(ny) for x in range(nx) for dx, dy in quad],
            "vertices": [value for point in points for value in self._weights(point, bones)],
            "hull": 2 * (nx + ny),
            "width": sprite.width,
            "height": sprite.height,
        }
        return self._image(sprite, fields, skin, "", color, (0, 0))

    def polygon(self, kind: str, points: list[Point], **fields: str) -> "Slot":
        vertices = [value for z in map(self.bone.local, points) for value in (z.real, z.imag)]
        return self._add({"type": kind, **fields, "vertexCount": len(points), "vertices": vertices})

    def point(self, point: Point) -> "Slot":
        at = self.bone.local(point)
        return self._add({"type": "point", "x": at.real, "y": at.imag})

    def _weights(self, point: Point, names: list[str]) -> list[float]:
        nearest = sorted((self.rig.world[name] for name in names), key=lambda bone: bone.distance(point))[:2]
        first, second = ((bone.distance(point) + 4) ** -3 for bone in nearest)
        share = round(first / (first + second), 2)
        influences = [(bone, weight) for bone, weight in zip(nearest, [share, 1 - share]) if weight]
        values: list[float] = [len(influences)]
        for bone, weight in influences:
            at = bone.local(point)
            values += [bone.index, at.real, at.imag, weight]
        return values

    def _image(self, sprite: Sprite, fields: Json, skin: str, key: str, color: str, shift: Point) -> "Slot":
        if self.shown and skin == "default" and not key:
            corner = complex(sprite.left, sprite.bottom) + complex(*shift)
            self.rig.corners += [corner, corner + complex(sprite.width, sprite.height)]
        name = {} if sprite.name == (key or self.name) else {"name": sprite.name}
        return self._add(name | fields | ({"color": color + "ff"} if color else {}), skin, key)

    def _add(self, attachment: Json, skin: str = "default", key: str = "") -> "Slot":
        self.rig.skins.setdefault(skin, {}).setdefault(self.name, {})[key or self.name] = attachment
        return self
