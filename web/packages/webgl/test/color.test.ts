import { expect, test } from "vitest";
import { expectNear, linear, srgb, useStage } from "./harness.js";
import type { Background, ColorSpace, Square } from "./stage.js";

const run = useStage();
const BLACK: Background = [0, 0, 0, 1];
const HALF = 128 / 255;

interface Scene {
  squares: Square[];
  texel?: number[];
  background?: Background;
  colorSpace?: ColorSpace;
}

/** The colour that each scene leaves on the canvas. */
function colorsOf(...scenes: Scene[]): Promise<number[][]> {
  return run(async (lib, scenes) => {
    const { renderer, squares, draw } = await lib.stage({ colorSpace: scenes[0].colorSpace });
    const colors = [];
    for (const scene of scenes) {
      renderer.background = scene.background ?? [0, 0, 0, 0];
      colors.push(draw(await squares(scene.squares, scene.texel && lib.flat(...scene.texel))).at(8, 8));
    }
    return colors;
  }, scenes);
}

test("an untinted opaque texel reaches the canvas unchanged", async () => {
  expect(await colorsOf({ squares: [{}], texel: [3, 120, 250, 255] })).toEqual([[3, 120, 250, 255]]);
});

test("texel and tint are multiplied and blended in linear light", async () => {
  const [color] = await colorsOf({ squares: [{ color: "c8804080" }], texel: [100, 200, 255, 255], background: BLACK });
  const channel = (texel: number, tint: number) => srgb(linear(texel) * linear(tint) * HALF);
  expectNear(color, [channel(100, 200), channel(200, 128), channel(255, 64), 255]);
});

test("gamma mode multiplies and blends the bytes as they are", async () => {
  const scene = { squares: [{ color: "c8804080" }], texel: [100, 200, 255, 255], background: BLACK };
  const [color] = await colorsOf({ ...scene, colorSpace: "gamma" });
  expectNear(color, [(100 * 200 * HALF) / 255, 200 * HALF * HALF, 64 * HALF, 255]);
});

test("a transparent canvas holds the sRGB colour premultiplied, so a faint slot is not too bright", async () => {
  const [one, two] = await colorsOf(
    { squares: [{ color: "ff800040" }] },
    { squares: [{ color: "ff000080" }, { color: "0000ff80" }] },
  );
  expectNear(one, [64, 32, 0, 64]);
  const alpha = HALF + HALF * (1 - HALF);
  expectNear(two, [srgb((HALF * (1 - HALF)) / alpha) * alpha, 0, srgb(HALF / alpha) * alpha, 255 * alpha]);
});

test("a bled page leaves no fringe when it is enlarged over white, and an unbled one does", async () => {
  const darkest = await run(async (lib) => {
    const { renderer, squares, draw } = await lib.stage();
    renderer.background = [1, 1, 1, 1];
    const darkestWith = async (clear: number) => {
      const texture = lib.paint(16, 16, (x) => (x < 8 ? [255, 255, 255, 255] : [clear, clear, clear, 0]));
      return Math.min(...draw(await squares([{ x: 32, y: 32, size: 64 }], texture)).bytes);
    };
    return { bled: await darkestWith(255), unbled: await darkestWith(0) };
  });
  expect(darkest.bled).toBe(255);
  expect(darkest.unbled).toBeLessThan(240);
});

test("a dark colour fades with its slot and leaves nothing at zero alpha", async () => {
  const faded = (alpha: string) => ({ squares: [{ color: `ffffff${alpha}`, dark: "ff0000" }], texel: [0, 0, 0, 255] });
  const [full, half, none] = await colorsOf(...["ff", "80", "00"].map(faded));
  expect(full).toEqual([255, 0, 0, 255]);
  expectNear(half, [128, 0, 0, 128]);
  expect(none).toEqual([0, 0, 0, 0]);
});

test("additive squares at alphas in tenths brighten in equal linear steps", async () => {
  const alphas = Array.from({ length: 11 }, (_, tenths) => Math.round(25.5 * tenths));
  const square = (alpha: number) => ({ color: `ffffff${alpha.toString(16).padStart(2, "0")}`, blend: "additive" });
  const colors = await colorsOf(...alphas.map((alpha) => ({ squares: [square(alpha)], background: BLACK })));
  expectNear(
    colors.map(([red]) => linear(red)),
    alphas.map((_, tenths) => tenths / 10),
    0.01,
  );
});

test("a screen slot follows the screen formula and never reduces the alpha beneath", async () => {
  const screen = { color: "40c0ff80", blend: "screen" };
  const [opaque, transparent] = await colorsOf(
    { squares: [{ color: "c08020ff" }, screen], background: BLACK },
    { squares: [{ color: "c0802080" }, screen] },
  );
  const expected = (alphaBeneath: number) => {
    const alpha = HALF + alphaBeneath * (1 - HALF);
    const channel = (above: number, beneath: number) =>
      srgb((1 - (1 - linear(above) * HALF) * (1 - linear(beneath) * alphaBeneath)) / alpha) * alpha;
    return [channel(0x40, 0xc0), channel(0xc0, 0x80), channel(0xff, 0x20), 255 * alpha];
  };
  expectNear(opaque, expected(1));
  expectNear(transparent, expected(HALF));
});

test("a multiply slot darkens what is beneath by its alpha", async () => {
  const [color] = await colorsOf({ squares: [{ color: "c0c0c0ff" }, { color: "ff800080", blend: "multiply" }] });
  const channel = (above: number) => srgb(linear(0xc0) * (linear(above) * HALF + 1 - HALF));
  expectNear(color, [channel(255), channel(128), channel(0), 255]);
});
