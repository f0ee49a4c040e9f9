"""Regenerates every skeleton, atlas and page in the folder above."""

from pathlib import Path

import atlas
import blob
import export
import gem
import pip_moves
import pip_rig
from motion import Animation
from rig import Rig

ASSETS = Path(__file__).resolve().parent.parent


def write(name: str, rig: Rig, animations: dict[str, Animation], page: tuple[int, int], *versions: str) -> None:
    """The first version gets the plain file name."""
    folder = ASSETS / name
    folder.mkdir(exist_ok=True)
    atlas.write(folder / name, rig.sprites, *page)
    for version in versions:
        suffix = "" if version == versions[0] else f"-{version}"
        export.write(folder / f"{name}{suffix}.json", version, rig, animations)


if __name__ == "__main__":
    write("pip", pip_rig.build(), pip_moves.build(), (512, 512), "4.2", "3.8", "4.3")
    write("gem", gem.build(), gem.animations(), (256, 128), "4.0")
    write("blob", blob.build(), blob.animations(), (256, 256), "4.1")
