import { expect, test } from "vitest";
import { BLACK, RED, ROW, WHITE, expectColors, useStage } from "./squares.js";

const { run, serveSquares } = useStage();

const toLinear = (byte: number) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
const toByte = (linear: number) => 255 * (linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055);

test("all four blend modes work in linear light, on colour that is tinted and then premultiplied", async () => {
  const [texel, tint, beneath, alpha] = [[200, 150, 100], [0xff, 0x80, 0xc0], 0.2, (128 / 255) * (0xcc / 255)];
  const blends: Record<string, (source: number) => number> = {
    normal: (source) => source + beneath * (1 - alpha),
    additive: (source) => source + beneath,
    multiply: (source) => source * beneath + beneath * (1 - alpha),
    screen: (source) => source + beneath * (1 - source),
  };
  const squares = Object.keys(blends).map((blend, index) => ({ name: blend, x: index * 16 - 24, blend }));
  serveSquares(
    squares.map((square) => ({ ...square, color: "ff80c0cc" })),
    { "white.png": [...texel, 128] },
  );
  const [webGL2, webGL1] = await run(async ({ createStage, Galacean: { WebGLMode } }) => {
    const pictures = [];
    for (const webGLMode of [WebGLMode.WebGL2, WebGLMode.WebGL1]) {
      const stage = await createStage({ graphicDeviceOptions: { webGLMode } });
      stage.scene.background.solidColor.set(0.2, 0.2, 0.2, 1);
      await stage.spawn("/squares.json");
      pictures.push(stage.colors([-24, -8, 8, 24]));
    }
    return pictures;
  });
  const source = texel.map((byte, channel) => toLinear(byte) * toLinear(tint[channel]) * alpha);
  const expected = Object.values(blends).map((blend) => source.map(blend).map(toByte).map(Math.round));
  expectColors(webGL2, expected);
  expectColors(webGL1, expected);
});

test("a dark colour tints the dark texels, fades with its slot, and goes when tint black is off", async () => {
  const colors = ["ffffffff", "ffffff80", "ffffff00"];
  serveSquares(
    ROW.map((square, index) => ({ ...square, dark: "c00000", color: colors[index] })),
    { "white.png": BLACK },
  );
  const { on, off } = await run(async ({ createStage }) => {
    const stage = await createStage();
    const renderer = await stage.spawn("/squares.json");
    const on = stage.colors();
    renderer.tintBlack = false;
    return { on, off: stage.colors() };
  });
  expectColors(on, [[0xc0, 0, 0], [Math.round(toByte((toLinear(0xc0) * 128) / 255)), 0, 0], BLACK]);
  expectColors(off, [BLACK, BLACK, BLACK]);
});

test("neighbours share a draw call only when material, texture and blend mode all match", async () => {
  const squares = [{}, {}, { page: "red.png" }, {}, { blend: "additive" }, {}, {}];
  const pages = { "white.png": WHITE, "red.png": [255, 0, 0] };
  serveSquares(
    squares.map((square, index) => ({ ...square, name: `${index}` })),
    pages,
  );
  const calls = await run(async ({ createStage, flatMaterial }) => {
    const stage = await createStage();
    const ofEngine = stage.step();
    const renderer = await stage.spawn("/squares.json");
    const drawn = () => stage.step() - ofEngine;
    const [first, second] = renderer.skeleton.slots;
    const material = flatMaterial(stage.engine, 0, 1, 0);
    const calls = [drawn()];
    renderer.setMaterial(first, material);
    calls.push(drawn());
    renderer.setMaterial(second, material);
    return [...calls, drawn()];
  });
  expect(calls).toEqual([5, 6, 5]);
});

test("art is culled by its drawn bounds in the world, not by its origin, and shows when mirrored", async () => {
  serveSquares([{ name: "far", x: 100 }]);
  const { outside, inside, mirrored, bounds } = await run(async ({ createStage }) => {
    const stage = await createStage();
    const ofEngine = stage.step();
    const renderer = await stage.spawn("/squares.json");
    const { transform } = renderer.entity;
    const outside = stage.step() - ofEngine;
    transform.setPosition(-132, 0, 0);
    const inside = stage.colors([-30, -20]);
    transform.setScale(-2, 2, 1);
    transform.setPosition(200, 0, 0);
    const { min, max } = renderer.bounds;
    return { outside, inside, bounds: [min.x, min.y, max.x, max.y], mirrored: stage.colors([-20, -14, 14]) };
  });
  expect(outside).toBe(0);
  expectColors(inside, [WHITE, BLACK]);
  expect(bounds).toEqual([-16, -16, 16, 16]);
  expectColors(mirrored, [BLACK, WHITE, WHITE]);
});

test("Pip looks the same from the exports of 3.8, 4.2 and 4.3, on one renderer that is rebound", async () => {
  const [first, ...others] = await run(async ({ createStage }) => {
    const stage = await createStage();
    const renderer = await stage.spawn("/assets/gem/gem.json");
    stage.step();
    renderer.entity.transform.setScale(0.18, 0.18, 1);
    renderer.entity.transform.setPosition(0, -30, 0);
    const pictures = [];
    for (const name of ["pip-3.8", "pip", "pip-4.3"]) {
      renderer.resource = await stage.load({ urls: [`/assets/pip/${name}.json`, "/assets/pip/pip.atlas"] });
      pictures.push(stage.picture());
    }
    return pictures;
  });
  expect(first.filter((byte, index) => index % 4 === 1 && byte > 0).length).toBeGreaterThan(1000);
  for (const other of others) {
    const difference = other.reduce((sum, byte, index) => sum + Math.abs(byte - first[index]), 0);
    expect(difference / first.length).toBeLessThan(0.1);
  }
});

test("renderers of two backends share their backend's buffers, and each draws and bounds only its own part", async () => {
  serveSquares([{ name: "only" }]);
  const { colors, buffers, widths, late } = await run(async (library) => {
    const { createStage, Galacean, Spine38Runtime, Spine42Runtime } = library;
    const stage = await createStage({ spine: [new Spine38Runtime(), new Spine42Runtime()] });
    stage.step();
    const before = stage.count(Galacean.Buffer);
    const left = await stage.spawn("/squares.json");
    const pip = await stage.spawn({ urls: ["/assets/pip/pip-3.8.json", "/assets/pip/pip.atlas"] });
    const right = await stage.spawn("/squares.json");
    pip.entity.transform.setScale(0.05, 0.05, 1);
    pip.entity.transform.setPosition(0, 10, 0);
    left.skeleton.x = -20;
    right.skeleton.x = 20;
    right.skeleton.color.set(1, 0, 0);
    const colors = stage.colors();
    const buffers = stage.count(Galacean.Buffer) - before;
    const widths = [left, right].map(({ bounds }) => bounds.max.x - bounds.min.x);

    // Enabled after the update, `left` must not draw the triangles that now lie where its own did.
    left.enabled = false;
    const enable = () => void (left.enabled = true);
    stage.camera.entity.addComponent(
      class extends Galacean.Script {
        override onBeginRender() {
          enable();
        }
      },
    );
    left.entity.transform.setScale(0.5, 1, 1);
    left.entity.transform.setPosition(-10, 0, 0);
    return { colors, buffers, widths, late: stage.colors([0, 20]) };
  });
  expectColors(colors, [WHITE, BLACK, RED]);
  expect([buffers, widths]).toEqual([10, [16, 16]]);
  expectColors(late, [BLACK, RED]);
});

test("each of two cameras draws every batch", async () => {
  serveSquares([ROW[0], { ...ROW[2], blend: "additive" }]);
  const colors = await run(async ({ createStage, Galacean }) => {
    const stage = await createStage();
    await stage.spawn("/squares.json");
    const second = stage.camera.entity.clone();
    stage.root.addChild(second);
    for (const [index, camera] of [stage.camera, second.getComponent(Galacean.Camera)!].entries()) {
      camera.viewport = new Galacean.Vector4(index / 2, 0, 0.5, 1);
      camera.aspectRatio = 1;
    }
    return stage.colors([-26, -16, -6, 6, 16, 26]);
  });
  expectColors(colors, [WHITE, BLACK, WHITE, WHITE, BLACK, WHITE]);
});

test("after the context is lost and restored, drawing resumes with the same picture", async () => {
  const { before, after } = await run(async ({ createStage }) => {
    const { engine, spawn, picture, step } = await createStage();
    const renderer = await spawn("/assets/pip/pip.json");
    renderer.entity.transform.setScale(0.1, 0.1, 1);
    const before = picture();
    const event = (name: string) => new Promise((resolve) => engine.once(name, () => setTimeout(resolve)));
    engine.forceLoseDevice();
    await event("devicelost");
    step();
    engine.forceRestoreDevice();
    await event("devicerestored");
    return { before, after: picture() };
  });
  expect(new Set(before).size).toBeGreaterThan(100);
  expect(after).toEqual(before);
});
