// Records what the official runtimes do with the fixtures, for `recorded.rs`: node record.mjs CONFORMANCE_KIT_FOLDER
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

const kit = (file) => import(pathToFileURL(path.resolve(process.argv[2], "lib/reference", file)));
const [{ officialRuntime }, { takeSample }] = await Promise.all([kit("runtime.js"), kit("sample.js")]);
const here = (file) => path.join(import.meta.dirname, file);

/** The area that draws cover, and the means of their positions and UVs over it. */
function summarise(draws) {
  const sums = [0, 0, 0, 0, 0];
  for (const { positions, uvs, triangles } of draws) {
    for (let first = 0; first < triangles.length; first += 3) {
      const corners = [...triangles.slice(first, first + 3)];
      const [a, b, c] = corners.map((i) => [1, positions[2 * i], positions[2 * i + 1], uvs[2 * i], uvs[2 * i + 1]]);
      const area = Math.abs((b[1] - a[1]) * (c[2] - a[2]) - (c[1] - a[1]) * (b[2] - a[2])) / 2;
      sums.forEach((_, i) => (sums[i] += (area * (a[i] + b[i] + c[i])) / 3));
    }
  }
  return sums.map((sum, i) => (i && sums[0] ? sum / sums[0] : sum));
}

/** The positions of points and the corners of bounding boxes. */
function shapes(runtime, skeleton) {
  return skeleton.slots.flatMap((slot) => {
    const [{ attachment }, out] = [runtime.finalPose(slot), []];
    if (attachment instanceof runtime.spine.PointAttachment) {
      return Object.values(attachment.computeWorldPosition(runtime.finalPose(slot.bone), { x: 0, y: 0 }));
    } else if (attachment instanceof runtime.spine.BoundingBoxAttachment) {
      const owners = runtime.since("4.3") ? [skeleton, slot] : [slot];
      attachment.computeWorldVertices(...owners, 0, attachment.worldVerticesLength, out, 0, 2);
    }
    return out;
  });
}

/** Writes an atlas again in the one layout that 3.8 reads, and gives that file. */
function oldDialect(file) {
  const { pages, regions } = new (officialRuntime("4.2").spine.TextureAtlas)(fs.readFileSync(file, "utf8"));
  const describe = (region) => `${region.name}\nrotate: ${region.degrees}\nxy: ${region.x}, ${region.y}
size: ${region.width}, ${region.height}\norig: ${region.originalWidth}, ${region.originalHeight}
offset: ${region.offsetX}, ${region.offsetY}\nindex: -1\n`;
  const text = pages.map((page) => `\n${page.name}\nsize: ${page.width}, ${page.height}\nformat: RGBA8888
filter: Linear, Linear\nrepeat: none\n${regions.filter((region) => region.page === page).map(describe).join("")}`);
  const written = path.join(os.tmpdir(), "rachis-parts.atlas");
  fs.writeFileSync(written, text.join(""));
  return written;
}

function* frames(runtime, scale) {
  const { spine } = runtime;
  const Reader = spine.SkeletonJson;
  const fixture = (file) => here(`../loading/fixtures/${file}`);
  const scaled = Object.create(runtime.spine, {
    SkeletonJson: { value: function (loader) { return Object.assign(new Reader(loader), { scale }); } },
  });
  runtime.spine = scaled;
  const data = runtime.readData({ skeleton: fixture(`${runtime.version}.json`), atlas: oldDialect(fixture("parts.atlas")) });
  runtime.spine = spine;
  const [skeleton, state] = [new spine.Skeleton(data), new spine.AnimationState(new spine.AnimationStateData(data))];
  if (scale !== 1) skeleton.setSkin(data.skins.at(-1));
  if (runtime.since("4.3")) Object.assign(skeleton, { windX: 0.5, windY: 1, gravityX: -0.25, gravityY: 2 });
  state.setAnimation(0, data.animations[0].name, true);
  for (let frame = 0; frame < 10; frame++) {
    if (frame === 6) {
      const entry = Object.assign(state.setAnimation(0, data.animations.at(-1).name, true), { mixDuration: 0.45 });
      entry.setMixInterpolation?.(scale === 1 ? spine.Interpolation.smooth : spine.Interpolation.circle);
    }
    // Frames land exactly on keys. Physics gets a hair more time, so that rounding does not decide a step.
    state.update(0.125);
    state.apply(skeleton);
    runtime.solve(skeleton, 0.125 + 2 ** -12);
    const { bones, draws } = takeSample(runtime, skeleton, []);
    const numbers = [...Object.values(bones).flat(), ...shapes(runtime, skeleton), ...summarise(draws)];
    yield numbers.map((number) => Number(number.toFixed(3))).join(" ");
  }
}

for (const version of ["3.8", "4.0", "4.1", "4.2", "4.3"]) {
  const runtime = officialRuntime(version);
  fs.writeFileSync(here(`recorded/${version}.txt`), [...frames(runtime, 1), ...frames(runtime, 0.5), ""].join("\n"));
}
