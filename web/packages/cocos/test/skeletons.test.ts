import { readFileSync } from "node:fs";
import { GeometryRuntime, measureSkeleton } from "@rachis/cocos";
import { SpineAllRuntime } from "@rachis/spine-all";
import type { sp } from "cc";
import { expect, test, vi } from "vitest";
import { Color, Material, type SkeletonData, UIOpacity, UITransform, warnings } from "./cc.js";
import { createObject, placeOf, sizeOf } from "./object.js";

vi.mock("cc", () => import("./cc.js"));

const runtime = await GeometryRuntime.create({ spine: new SpineAllRuntime() });
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 2));
const read = (path: string) => readFileSync(new URL(`../../../../${path}`, import.meta.url));

function dataOf(fields: Partial<SkeletonData>): sp.SkeletonData {
  const atlasText = "page.png\nsize: 4,4\npma: true\nart\nbounds: 0,0,4,4\n";
  return { name: "upload", skeletonJsonStr: "", atlasText, scale: 1, ...fields } as unknown as sp.SkeletonData;
}

/** A region `width` by half that, centred on (100, 50), beside a far larger header box and bounding box. */
function box({ width = 40, skin = "default", inSetup = true, version = "4.2.43" } = {}, points?: number[][]) {
  const hitbox = { type: "boundingbox", vertexCount: 3, vertices: [-9000, -9000, 9000, -9000, 0, 9000] };
  const attachments = { art: { art: { x: 100, y: 50, width, height: width / 2 } }, hitbox: { hitbox } };
  const json = {
    skeleton: { spine: version, x: -5000, y: -5000, width: 10000, height: 10000 },
    bones: [{ name: "root" }],
    slots: [
      { name: "art", bone: "root", attachment: inSetup ? "art" : undefined },
      { name: "hitbox", bone: "root", attachment: "hitbox" },
    ],
    skins: [{ name: skin, attachments }],
    animations: {
      grow: { slots: { art: { attachment: [{ name: "art" }] } }, bones: { root: { scale: [{ x: 2, y: 2 }] } } },
    },
  };
  return dataOf({ skeletonJsonStr: JSON.stringify(json), points });
}

/** An export that no backend reads, which the engine draws between these points. */
const unreadable = (points?: number[][]) => box({ version: "3.5.35" }, points);
const DRAWN = [
  [10, 0],
  [70, 30],
  [40, 10],
];

test("a skeleton is fitted at once to its setup pose, by the art node's scale and offset, and then animated", () => {
  const { art, root, skeleton } = createObject(runtime);
  const onFitted = vi.fn();
  const fitting = art.showSkeleton(box(), { frame: 120, animation: "grow", onFitted });
  expect(fitting).toMatchObject({ source: "setup", skin: "default" });
  expect(onFitted).toHaveBeenCalledExactlyOnceWith(fitting);
  expect(placeOf(skeleton.node)).toEqual(near(-300, -150, 3, 3));
  expect(skeleton.playing).toEqual({ name: "grow", loop: true, scale: expect.closeTo(3) });
  expect(placeOf(root)).toEqual([0, 0, 1, 1]);
  expect(sizeOf(root)).toEqual(near(120, 60));
  expect(root.getComponent(UITransform)).toMatchObject({ anchorX: expect.closeTo(0.5), anchorY: expect.closeTo(0.5) });
});

test("without a frame, flipped art keeps its authored scale, is centred, and gives the root its size, every time", () => {
  const { art, root, skeleton } = createObject(runtime, undefined, [-2, 2]);
  for (const before of [undefined, 500]) {
    art.showSkeleton(box(), { frame: before });
    art.showSkeleton(box());
    expect(placeOf(skeleton.node)).toEqual(near(200, -100, -2, 2));
    expect(sizeOf(root)).toEqual(near(80, 40));
  }
});

test("the samples and a binary export fit one cell in turn, with no frame drawn between them", () => {
  const { art, root } = createObject(runtime);
  const samples = ["blob/blob", "gem/gem", "pip/pip"].map((name) =>
    dataOf({ skeletonJsonStr: `${read(`assets/${name}.json`)}`, atlasText: `${read(`assets/${name}.atlas`)}` }),
  );
  const [binary, atlas] = ["3.8.skel", "parts.atlas"].map((name) =>
    read(`crates/rachis/tests/loading/fixtures/${name}`),
  );
  for (const data of [...samples, dataOf({ _nativeAsset: Uint8Array.from(binary).buffer, atlasText: `${atlas}` })]) {
    expect(art.showSkeleton(data, { frame: 120 })?.source).toBe("setup");
    expect(Math.max(...sizeOf(root))).toBeCloseTo(120, 2);
  }
});

test("an empty setup pose falls back to the animation, and an empty default skin to the first that shows", () => {
  const { art, skeleton } = createObject(runtime);
  const fromAnimation = art.showSkeleton(box({ inSetup: false }), { animation: "grow" })!;
  expect([fromAnimation.source, fromAnimation.bounds!.width]).toEqual(["animation", expect.closeTo(80)]);
  expect(art.showSkeleton(box({ skin: "winter" }))!.skin).toBe("winter");
  expect(skeleton.skin).toBe("winter");
  art.showSkeleton(box());
  expect(skeleton.skin).toBe("default");
});

test("a wrong name is an error that leaves the object as it was", () => {
  const { art, skeleton } = createObject(runtime);
  const data = box();
  art.showSkeleton(data);
  const { token } = art;
  expect(() => art.showSkeleton(box(), { skin: "wintr" })).toThrow(/wintr/);
  expect(() => measureSkeleton(runtime, data, { animation: "gro" })).toThrow(/grow/);
  expect([art.isCurrent(token), skeleton.skeletonData]).toEqual([true, data]);
});

test.each([null, { floatStride: 6 }])(
  "an unreadable export is fitted a frame later, unseen, to what was drawn: %o",
  (format) => {
    const { art, root, skeleton, nextFrame } = createObject(runtime);
    const onFitted = vi.fn();
    skeleton.renderData = format;
    skeleton.node.addComponent(UIOpacity).opacity = 200;
    expect(art.showSkeleton(unreadable(DRAWN), { frame: 120, animation: "grow", onFitted })).toBeNull();
    expect(warnings.pop()).toMatch(/upload.*3\.5/);
    expect([skeleton.playing, skeleton.enableBatch]).toEqual([undefined, false]);
    nextFrame();
    expect(onFitted).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ source: "drawn" }));
    expect([...placeOf(skeleton.node), ...sizeOf(root)]).toEqual(near(-80, -30, 2, 2, 120, 60));
    expect([skeleton.framesSeen, skeleton.node.getComponent(UIOpacity)!.opacity, skeleton.playing?.name]).toEqual([
      0,
      200,
      "grow",
    ]);
  },
);

test("art that shows nothing keeps its authored size, never the last occupant's, unless the header's box is asked for", () => {
  const { art, root, skeleton, nextFrame } = createObject(runtime);
  const onFitted = vi.fn();
  art.showSkeleton(box({}, DRAWN), { frame: 120 });
  nextFrame();
  art.showSkeleton(box({ inSetup: false }), { frame: 120, outline: {}, onFitted });
  nextFrame();
  expect(onFitted).toHaveBeenLastCalledWith(expect.objectContaining({ bounds: null, source: null }));
  expect([...placeOf(skeleton.node), ...sizeOf(root)]).toEqual(near(0, 0, 1, 1, 100, 100));
  art.showSkeleton(box({ inSetup: false }), { frame: 50, header: true, onFitted });
  nextFrame();
  expect(onFitted).toHaveBeenLastCalledWith(expect.objectContaining({ source: "header", scaleX: 0.5 }));
});

test.each(["recycled", "respawned", "destroyed"])("deferred work does nothing to an object that was %s", (fate) => {
  const { art, root, skeleton, nextFrame } = createObject(runtime);
  const onFitted = vi.fn();
  art.showSkeleton(unreadable(DRAWN), { frame: 10, visible: false, onFitted });
  const { token } = art;
  if (fate === "destroyed") root.destroy();
  else art.recycle();
  if (fate === "respawned") art.showSkeleton(box({}, DRAWN), { frame: 120 });
  const place = placeOf(skeleton.node);
  nextFrame();
  expect([art.isCurrent(token), onFitted.mock.calls, placeOf(skeleton.node)]).toEqual([false, [], place]);
  expect(skeleton.framesSeen).toBe(fate === "respawned" ? 1 : 0);
});

test("hidden art is measured and never seen, by either path", () => {
  const { art, root, skeleton, nextFrame } = createObject(runtime);
  for (const data of [box(), unreadable(DRAWN)]) {
    art.showSkeleton(data, { frame: 120, visible: false });
    nextFrame();
    nextFrame();
    expect([skeleton.framesSeen, ...sizeOf(root)]).toEqual(near(0, 120, 60));
  }
});

test("a recycled object spawns with nothing of its last occupant", () => {
  const [used, fresh] = [createObject(runtime), createObject(runtime)];
  const complete = vi.fn();
  used.art.showSkeleton(box({ width: 900, skin: "winter" }), { frame: 10, animation: "grow", outline: {} });
  Object.assign(used.skeleton, { timeScale: 3, paused: true, color: new Color(1, 2, 3, 4) }).setCompleteListener(
    complete,
  );
  used.art.recycle();
  const [reused, made] = [used, fresh].map(({ art, root, skeleton }) => {
    art.showSkeleton(box(), { frame: 120 });
    const { timeScale, paused, color, skin, playing, customMaterial, enableBatch, node } = skeleton;
    return [
      timeScale,
      paused,
      color,
      skin,
      playing,
      customMaterial,
      enableBatch,
      node.active,
      placeOf(node),
      sizeOf(root),
    ];
  });
  expect(reused).toEqual(made);
  used.skeleton.onComplete?.();
  expect(complete).not.toHaveBeenCalled();
});

test("an outline's width follows each occupant's size, on a material that is the object's own until it is destroyed", () => {
  const shared = new Material();
  const [first, second] = [createObject(runtime, shared), createObject(runtime, shared)];
  first.art.showSkeleton(box({ width: 40 }), { frame: 120, outline: {} });
  second.art.showSkeleton(box({ width: 400 }), { frame: 120, outline: { relativeWidth: 0.1, color: [1, 0, 0, 1] } });
  const material = first.skeleton.customMaterial!;
  expect(first.skeleton.drawnWith).toEqual({ outlineWidth: expect.closeTo(0.75), outlineColor: [1, 1, 1, 1] });

  first.art.showSkeleton(box({ width: 2000 }), { frame: 120, outline: {} });
  expect(first.skeleton.drawnWith!.outlineWidth).toBeCloseTo(37.5);
  expect(first.skeleton.customMaterial).toBe(material);
  expect(first.skeleton.enableBatch).toBe(false);
  expect(second.skeleton.customMaterial!.properties).toEqual({
    outlineWidth: expect.closeTo(30),
    outlineColor: [1, 0, 0, 1],
  });
  expect([material.source, shared.properties]).toEqual([shared, {}]);

  first.root.destroy();
  expect([material, shared, second.skeleton.customMaterial!].map(({ destroyed }) => destroyed)).toEqual([
    true,
    false,
    false,
  ]);
});
