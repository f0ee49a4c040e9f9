"""Pip's animations."""

from motion import LINEAR, SLOW_DOWN, SNAP, SPEED_UP, Animation, key

SHUT = -42  # How far a lid travels to close.
STRIDE = 20  # How far a foot reaches ahead and behind.
HOP = 160


def lids(animation: Animation, heights: dict[float, float]) -> None:
    for side in ["near", "far"]:
        animation.keys(f"{side}-lid", "translate", *(key(frame, 0, y) for frame, y in heights.items()))


def flutter(animation: Animation, degrees: float, cycles: int) -> None:
    """Keeps the loose ends alive, also where there is no physics."""
    for chain, bones, amount in [("scarf", 3, 1.5), ("crest", 2, 1), ("tail", 2, -0.8)]:
        for i in range(1, bones + 1):
            animation.wave(f"{chain}-{i}", "rotate", degrees * amount, cycles=cycles, lag=i)


def idle() -> Animation:
    a = Animation(96)
    a.wave("hips", "translate", 0, 2.5, cycles=2)
    a.wave("body", "scale", -0.015, 0.02, cycles=2)
    a.wave("chest", "translate", 0, 2, cycles=2, lag=1)
    a.wave("body", "rotate", 1.5)
    a.wave("head", "rotate", 5, lag=1)
    a.wave("near-wing", "rotate", -6, cycles=2, lag=1)
    a.wave("far-wing", "rotate", 4, cycles=2, lag=1)
    a.wave("weapon", "rotate", -4, cycles=2, lag=2)
    flutter(a, 4, cycles=2)
    lids(a, {0: 0, 56: 0, 59: SHUT, 61: SHUT, 65: 0})
    return a


def walk() -> Animation:
    a = Animation(24, events={0: "step", 12: "step"})
    # A planted foot moves at a constant speed, so that it does not slide over the ground.
    for side, start in [("near", 0), ("far", 2)]:
        cycle = [(STRIDE, 0, LINEAR), (0, 0, LINEAR), (-STRIDE, 0, SLOW_DOWN), (-4, 18, SPEED_UP)]
        tilts = [0, 0, 0, -24]
        phases = [(6 * i, (start + i) % 4) for i in range(5)]
        a.keys(f"{side}-foot", "translate", *(key(f, *cycle[p][:2], ease=cycle[p][2]) for f, p in phases))
        a.keys(f"{side}-foot", "rotate", *(key(f, tilts[p]) for f, p in phases))
    a.wave("hips", "translate", 0, 4.5, cycles=2, lag=1)
    a.wave("body", "scale", -0.025, 0.03, cycles=2, lag=1)
    a.wave("chest", "translate", 0, 2.5, cycles=2, lag=2)
    a.wave("body", "rotate", 4)
    a.wave("head", "rotate", -4, lag=1)
    a.wave("near-wing", "rotate", 20, lag=1)
    a.wave("far-wing", "rotate", -9, lag=1)
    a.wave("weapon", "rotate", 7, lag=2)
    flutter(a, 5, cycles=2)
    return a


def attack() -> Animation:
    a = Animation(27, events={11: "hit"})

    def swing(bone: str, channel: str, back: tuple[float, ...], out: tuple[float, ...]) -> None:
        """Winds up to `back`, strikes through to `out`, eases off a little and returns."""
        rest = (1.0 if channel == "scale" else 0.0,) * len(out)
        held = (r + (o - r) * 0.88 for r, o in zip(rest, out))
        strike = key(8, *back, ease=SPEED_UP), key(11, *out, ease=SLOW_DOWN)
        a.keys(bone, channel, key(0, *rest), *strike, key(17, *held), key(27, *rest))

    swing("hips", "translate", (-14, -7), (28, -4))
    swing("body", "rotate", (13,), (-15,))
    swing("body", "scale", (1.06, 0.93), (0.97, 1.05))
    swing("head", "rotate", (-4,), (10,))
    swing("far-wing", "rotate", (42,), (-2,))
    swing("far-wing", "translate", (10, 6), (14, 8))
    swing("weapon", "rotate", (-30,), (-68,))
    swing("near-wing", "rotate", (26,), (-70,))
    swing("jaw", "translate", (0, 2), (0, -8))
    step = key(8, 0, 0), key(9.5, 18, 12), key(11, 36, 0), key(18, 36, 0), key(22, 18, 9), key(26, 0, 0)
    a.keys("far-foot", "translate", key(0, 0, 0), *step)
    a.keys("shadow", "translate", key(0, 0, 0), key(8, -8, 0), key(11, 26, 0), key(17, 24, 0), key(27, 0, 0))
    lids(a, {0: 0, 4: SHUT, 8: SHUT, 10: 0})
    a.attachments["swoosh"] = {0: None, 10: "swoosh", 18: None}
    a.alphas["swoosh"] = [key(0, 1), key(12, 1), key(18, 0)]
    return a


def hop() -> Animation:
    """Only the forward travel is on the root, so that the shadow stays on the ground."""
    a = Animation(27, events={19: "step"})
    a.keys("root", "translate", key(0, 0, 0), key(6, 0, 0, ease=LINEAR), key(19, HOP, 0), key(27, HOP, 0))
    flight = key(6, 0, 0, ease=SLOW_DOWN), key(12.5, 0, 88, ease=SPEED_UP)
    landing = key(19, 0, 0, ease=SNAP), key(22, 0, -13), key(27, 0, 0)
    a.keys("hips", "translate", key(0, 0, 0), key(4, 0, -14, ease=SPEED_UP), *flight, *landing)
    for side, x in [("near", -10), ("far", 4)]:
        tuck = key(6, 0, 0, ease=SLOW_DOWN), key(12.5, x, 92, ease=SPEED_UP), key(19, 0, 0)
        a.keys(f"{side}-foot", "translate", key(0, 0, 0), *tuck)
        a.keys(f"{side}-foot", "rotate", key(0, 0), key(6, 0), key(9, -40), key(16, 16), key(19, 0))
    squash = {0: 1, 4: 0.86, 8: 1.12, 13: 1, 18: 1.06, 21: 0.86, 27: 1}
    a.keys("body", "scale", *(key(frame, 2 - y, y) for frame, y in squash.items()))
    a.keys("body", "rotate", key(0, 0), key(4, -6), key(11, 6), key(21, -4), key(27, 0))
    flaps = {0: 0, 4: 14, 8: -105, 11: -45, 14: -110, 17: -55, 19: -80, 23: 8, 27: 0}
    a.keys("near-wing", "rotate", *(key(frame, degrees) for frame, degrees in flaps.items()))
    a.keys("far-wing", "rotate", key(0, 0), key(4, -10), key(12, 26), key(22, -10), key(27, 0))
    a.keys("weapon", "rotate", key(0, 0), key(4, 8), key(12, -36), key(22, 4), key(27, 0))
    a.keys("jaw", "translate", key(0, 0, 0), key(5, 0, 0), key(9, 0, -8), key(17, 0, -8), key(22, 0, 0))
    a.keys("shadow", "scale", key(0, 1, 1), key(6, 1, 1), key(12.5, 0.65, 0.65), key(19, 1, 1))
    for side in ["near", "far"]:
        a.attachments[f"{side}-eye"] = {0: f"{side}-eye", 6: "happy", 23: f"{side}-eye"}
    return a


def aim() -> Animation:
    """A pose for a higher track: the weapon points at the `aim` bone."""
    return Animation(0, ik_mixes={"aim-wing": 1, "aim-weapon": 1})


def build() -> dict[str, Animation]:
    return {move.__name__: move() for move in [idle, walk, attack, hop, aim]}
