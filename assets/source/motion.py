"""Animations, independent of any Spine version."""

from dataclasses import dataclass, field

FPS = 30

Ease = tuple[float, float, float, float]  # The handles of a Bezier curve from (0, 0) to (1, 1).
SMOOTH: Ease = (0.37, 0, 0.63, 1)
SPEED_UP: Ease = (0.36, 0, 0.67, 0.48)
SLOW_DOWN: Ease = (0.33, 0.52, 0.64, 1)
SNAP: Ease = (0.1, 0.7, 0.3, 1)
LINEAR: Ease = (0, 0, 1, 1)


@dataclass
class Key:
    frame: float
    values: tuple[float, ...]
    ease: Ease  # Toward the next key.


def key(frame: float, *values: float, ease: Ease = SMOOTH) -> Key:
    return Key(frame, values, ease)


@dataclass
class Animation:
    frames: int
    bones: dict[str, dict[str, list[Key]]] = field(default_factory=dict)
    alphas: dict[str, list[Key]] = field(default_factory=dict)
    attachments: dict[str, dict[float, str | None]] = field(default_factory=dict)
    ik_mixes: dict[str, float] = field(default_factory=dict)
    events: dict[float, str] = field(default_factory=dict)

    def keys(self, bone: str, channel: str, *keys: Key) -> None:
        """Keys `rotate`, `translate` or `scale`, relative to the setup pose."""
        self.bones.setdefault(bone, {})[channel] = list(keys)

    def wave(self, bone: str, channel: str, *amounts: float, cycles: int = 1, lag: int = 0) -> None:
        """Keys a seamless sine wave around the setup pose, `lag` quarters of a cycle late."""
        rest = 1 if channel == "scale" else 0
        keys = []
        for quarter in range(4 * cycles + 1):
            level = [0, 1, 0, -1][(quarter - lag) % 4]
            values = (rest + level * amount for amount in amounts)
            keys.append(key(self.frames * quarter / (4 * cycles), *values, ease=SPEED_UP if level else SLOW_DOWN))
        self.keys(bone, channel, *keys)
