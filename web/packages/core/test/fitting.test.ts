import { describe, expect, test } from "vitest";
import { type Bounds, SpineGeometry, SpinePool, StandardMaterial } from "../src/index.js";
import { BLOB, GEM, PIP, drawn, editedPip, play, sampleRuntime } from "./samples.js";

const { runtime } = await sampleRuntime();
const [pip, gem, blob] = await Promise.all([PIP, GEM, BLOB].map((url) => runtime.load(url)));
const near = ({ x, y, width, height }: Bounds) =>
  Object.fromEntries(Object.entries({ x, y, width, height }).map(([key, value]) => [key, expect.closeTo(value)]));

/** Pip with nothing in its setup pose but these slots. */
const pipShowing = (...names: string[]) =>
  runtime.parseGeometryOnly(
    editedPip((json) => {
      for (const slot of json.slots) if (!names.includes(slot.name)) delete slot.attachment;
    }),
  );

describe("measuring", () => {
  test("setup bounds are what the setup pose draws, whatever is playing", () => {
    const instance = pip.instantiate();
    const setup = drawn(instance).bounds!;
    instance.state.setAnimation(0, "hop");
    play(instance, 1);
    expect(instance.getSetupBounds()).toEqual(near(setup));
    expect(instance.getDrawnBounds()).toEqual(near(drawn(instance).bounds!));
    expect(instance.getDrawnBounds()!.x).toBeGreaterThan(setup.x + 100);
    expect(instance.getAnimationBounds("hop")!.width).toBeGreaterThan(setup.width + 100);
  });

  test("it falls back to a skin, an animation, the drawn pose, and on request the header", () => {
    expect(pipShowing("shield").instantiate().measure()).toMatchObject({ source: "setup", skin: { name: "knight" } });
    const empty = pipShowing("hitbox", "tip").instantiate();
    expect([empty.getSetupBounds(), empty.measure()]).toEqual([null, null]);
    expect(empty.measure({ header: true })?.source).toBe("header");
    expect(empty.measure({ animation: "attack" })?.source).toBe("animation");
    empty.skeleton.setAttachment("head", "head");
    expect(empty.measure()?.source).toBe("drawn");
  });

  test("hits name the frontmost slot", () => {
    const instance = pip.instantiate();
    const { worldX, worldY } = instance.skeleton.findBone("chest")!;
    expect(instance.hit(worldX, worldY, "boundingboxes")).toBe(instance.skeleton.findSlot("hitbox"));
    expect(instance.hit(worldX, worldY)?.attachment?.type).toMatch(/region|mesh/);
    expect(instance.hit(2000, 0, "box")).toBeNull();
  });
});

describe("placing", () => {
  const art = { x: 100, y: 0, width: 200, height: 100 };

  test("art is scaled by its longer side and centred, also when flipped", () => {
    expect(runtime.fit(art, 100)).toMatchObject({ scaleX: 0.5, scaleY: 0.5, x: -100, y: -25, outlineWidth: 0 });
    const flipped = runtime.fit(art, { width: 100, height: 100, flipX: true });
    expect(flipped.transform).toEqual([-0.5, 0, 0, 0.5, 100, -25]);
    expect(flipped.touchArea).toEqual({ x: -50, y: -25, width: 100, height: 50 });
  });

  test("art without bounds keeps its size, and a frame without room is refused", () => {
    expect(runtime.fit(null, 100)).toMatchObject({ scaleX: 1, x: 0, touchArea: null });
    expect(() => runtime.fit(art, 0)).toThrow("frame");
  });

  test("an outline is a share of the mean side, and fits the frame with the art", () => {
    const { localOutlineWidth, outlineWidth, touchArea } = runtime.fit(art, 100, {});
    expect(localOutlineWidth).toBeCloseTo(150 * 0.025);
    expect(touchArea!.width + 2 * outlineWidth).toBeCloseTo(100);
  });

  test("a sprite is trimmed, and its outline is even in UV on a rotated frame", () => {
    const data = new Uint8ClampedArray(4 * 3 * 4);
    expect(runtime.opaqueBounds({ width: 4, height: 3, data })).toBeNull();
    data[(1 * 4 + 2) * 4 + 3] = 255;
    expect(runtime.opaqueBounds({ width: 4, height: 3, data })).toEqual({ x: 2, y: 1, width: 1, height: 1 });
    const uvs = { x: 0, y: 0, width: 0.25, height: 0.5 };
    const { width, uvWidth, quad } = runtime.outlineSprite(art, uvs, true, { relativeWidth: 0.1 });
    expect([width, ...uvWidth, quad.width]).toEqual([15, 0.0375, 0.0375, 230].map((it) => expect.closeTo(it, 4)));
  });
});

describe("pooling", () => {
  test.each([gem, blob, pip])("art of any size fills its frame and its touch area (%#)", (resource) => {
    const [object, geometry] = [new SpinePool().spawn(resource, 120), new SpineGeometry()];
    geometry.append(object.renderer, object.placement.transform);
    const bounds = geometry.bounds!;
    expect(Math.max(bounds.width, bounds.height)).toBeCloseTo(120);
    expect(object.placement.touchArea).toEqual(near({ ...bounds, x: -bounds.width / 2, y: -bounds.height / 2 }));
    expect([object.touches(0, 0), object.touches(61, 0), object.hit(0, 0) !== null]).toEqual([true, false, true]);
    object.visible = false;
    expect([object.touches(0, 0), object.hit(0, 0)]).toEqual([false, null]);
  });

  test("a recycled object spawns equal to a new one", () => {
    const pool = new SpinePool();
    const used = pool.spawn(pip, 50, { skin: "knight", outline: {} });
    used.renderer.state.setAnimation(0, "walk", true);
    used.renderer.setMaterial(new StandardMaterial());
    used.renderer.onUpdateLocal.on(() => {});
    used.visible = false;
    pool.recycle(used);
    pool.recycle(used);
    const [again, fresh] = [pool.spawn(gem, 120), pool.spawn(gem, 120)];
    expect([again === used, fresh === used]).toEqual([true, false]);
    expect([again.placement, again.outline, again.visible]).toEqual([fresh.placement, null, true]);
    expect([again.renderer.state.tracks, again.renderer.onUpdateLocal.hasListeners]).toEqual([[], false]);
    expect(again.renderer.getMaterial()).toBe(runtime.defaultMaterial);
  });

  test("a token ends with refitting, rebinding and recycling", () => {
    const pool = new SpinePool();
    const object = pool.spawn(gem, 120);
    const respawn = () => (pool.recycle(object), pool.spawn(gem, 120));
    for (const change of [() => object.refit(), () => (object.renderer.resource = blob), respawn]) {
      const token = object.token;
      object.renderer.update(0.1);
      expect(object.isCurrent(token)).toBe(true);
      change();
      expect(object.isCurrent(token)).toBe(false);
    }
  });

  test("an object wears the skin that answered, and its outline is its own", () => {
    const [pool, resource, outline] = [new SpinePool(), pipShowing("shield"), { relativeWidth: 0.05 }];
    const [first, second] = [0, 1].map(() => pool.spawn(resource, 120, { outline }));
    expect(drawn(first.renderer).vertexCount).toBe(4);
    first.outline = null;
    expect(first.placement.outlineWidth).toBe(0);
    expect(second.placement.outlineWidth).toBeGreaterThan(3);
  });
});
