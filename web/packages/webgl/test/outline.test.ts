import { expect, test } from "vitest";
import { expectNear, useStage } from "./harness.js";

const run = useStage();
const [RED, WHITE, BLUE, CLEAR] = [
  [255, 0, 0, 255],
  [255, 255, 255, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];

test("an outline is equally wide in every direction, to a fraction of a pixel, and lies under the art", async () => {
  const { worstError, centre, band } = await run(async (lib) => {
    const { squares, draw } = await lib.stage();
    const art = await squares([{ size: 64 }], lib.disc());
    const { all, at } = draw({ art, x: 48.3, y: 48, outline: { width: 7.5, color: [1, 0, 0, 1] } });
    const errors = all().map(([, , , alpha], index) => {
      const distance = Math.hypot((index % lib.SIDE) + 0.5 - 48.3, Math.floor(index / lib.SIDE) + 0.5 - 48);
      return Math.abs(alpha / 255 - Math.min(Math.max(24 + 7.5 + 0.5 - distance, 0), 1));
    });
    return { worstError: Math.max(...errors), centre: at(48, 48), band: at(48, 76) };
  });
  expect(worstError).toBeLessThan(0.2);
  expect([centre, band]).toEqual([BLUE, RED]);
});

test("one outline goes around the whole silhouette, and faint parts get none", async () => {
  const colors = await run(async (lib) => {
    const { squares, draw } = await lib.stage();
    const parts = [20, 30, 70].map((x) => ({ x, y: 48, size: 16, color: x < 70 ? "0000ffff" : "0000ff60" }));
    const { at } = draw({ art: await squares(parts), outline: { width: 3 } });
    return [at(10, 48), at(20, 48), at(30, 48), at(39, 48), at(60, 48)];
  });
  expect(colors).toEqual([WHITE, BLUE, BLUE, WHITE, CLEAR]);
});

test("tiny art, huge art and a trimmed sprite fitted to one frame get the same outline", async () => {
  const rows = await run(async (lib) => {
    const { runtime, load, draw } = await lib.stage();
    const [pool, outline] = [new lib.SpinePool(), { relativeWidth: 0.125 }];
    const blue = { color: "0000ffff" };
    const padded = lib.paint(64, 64, (x, y) => [0, 0, 255, x >= 40 && x < 60 && y < 20 ? 255 : 0]);
    return [
      pool.spawn(await load([{ ...blue, x: 7, size: 2 }]), 80, { outline }),
      pool.spawn(await load([{ ...blue, y: -900, size: 3000 }]), 80, { outline }),
      new lib.Sprite(padded, runtime.opaqueBounds(padded.image as ImageData)).fit(runtime, 80, outline),
    ].map((art) => {
      const { at } = draw({ art, x: 48, y: 48 });
      return [7, 8, 15, 16, 79, 80, 87, 88].map((x) => at(x, 48));
    });
  });
  expect(rows).toEqual(Array(3).fill([CLEAR, WHITE, WHITE, BLUE, BLUE, WHITE, WHITE, CLEAR]));
});

test("a rotated, oblong frame stands upright with an even outline, and shows no neighbour", async () => {
  const { across, up, green } = await run(async (lib) => {
    const { draw } = await lib.stage();
    // Turned anticlockwise, the image's blue top is on the left.
    const inFrame = (x: number, y: number) => x >= 4 && x < 12 && y >= 4 && y < 8;
    const sheet = lib.paint(16, 32, (x, y) =>
      inFrame(x, y) ? (x < 8 ? [0, 0, 255, 255] : [255, 0, 0, 255]) : [0, 255, 0, 255],
    );
    const art = new lib.Sprite(sheet, { x: 4, y: 4, width: 8, height: 4 }, true);
    const { at, all } = draw({ art, x: 48, y: 48, scale: 8, outline: { width: 0.5, color: [0, 0, 0, 1] } });
    return {
      across: [27, 28, 31, 32].map((x) => at(x, 70)),
      up: [11, 12, 15, 16].map((y) => at(48, y)),
      green: Math.max(...all().map((pixel) => pixel[1])),
    };
  });
  const black = [0, 0, 0, 255];
  expect({ across, up, green }).toEqual({
    across: [CLEAR, black, black, BLUE],
    up: [CLEAR, black, black, RED],
    green: 0,
  });
});

test("objects keep their own outlines, a change shows on the next draw, and hidden ones draw nothing", async () => {
  const frames = await run(async (lib) => {
    const { load, draw } = await lib.stage();
    const [pool, resource] = [new lib.SpinePool(), await load([{ color: "0000ffff" }])];
    const [left, right] = [0, 1].map(() => pool.spawn(resource, 40, { outline: { relativeWidth: 0.125 } }));
    const edges = () => {
      const { at } = draw({ art: left, x: 24, y: 48 }, { art: right, x: 72, y: 48 });
      return [at(5, 48), at(53, 48)];
    };
    const first = edges();
    left.outline = { relativeWidth: 0.125, color: [1, 0, 0, 1] };
    const recolored = edges();
    [left.visible, right.outline] = [false, null];
    return [first, recolored, edges()];
  });
  expect(frames).toEqual([
    [WHITE, WHITE],
    [RED, WHITE],
    [CLEAR, BLUE],
  ]);
});

test("art just off the canvas shows its outline, and art that crosses the edge gets none along it", async () => {
  const [outside, crossing] = await run(async (lib) => {
    const { squares, draw } = await lib.stage();
    const outline = { width: 4 };
    const { at } = draw(
      { art: await squares([{ size: 20 }]), x: -12, y: 70, outline },
      { art: await squares([{ size: 4000, color: "0000ffc0" }]), y: -1970, outline },
    );
    return [[at(1, 70), at(2, 70)], at(0, 0)];
  });
  expect(outside).toEqual([WHITE, CLEAR]);
  expectNear(crossing as number[], [0, 0, 192, 192]);
});

test("more outlines than one sheet holds are all drawn, in order", async () => {
  const colors = await run(async (lib) => {
    const { gl, squares, draw } = await lib.stage();
    Object.assign(gl.canvas, { width: 1100, height: 700 });
    // Two small squares at opposite corners make a box so large that only two fit on a sheet.
    const art = await squares([0, 1].map((far) => ({ x: 1050 * far, y: 690 * far, size: 4, color: "0000ffff" })));
    const { at } = draw(
      ...[4, 12, 17].map((x, index) => ({
        art,
        x,
        y: 4,
        outline: { width: 2, color: [1, index % 2, index % 2, 1] as const },
      })),
    );
    return [at(1, 4), at(9, 4), at(13, 4), at(20, 4)];
  });
  expect(colors).toEqual([RED, WHITE, RED, RED]);
});
