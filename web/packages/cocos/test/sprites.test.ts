import { GeometryRuntime, trimFrame } from "@rachis/cocos";
import { Spine42Runtime } from "@rachis/spine-4.2";
import { expect, test, vi } from "vitest";
import { Rect, SpriteFrame } from "./cc.js";
import { createObject, placeOf, sheetFrame, sizeOf } from "./object.js";

vi.mock("cc", () => import("./cc.js"));

const runtime = await GeometryRuntime.create({ spine: new Spine42Runtime() });
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 2));
const ART = [4, 30, 40, 10];

test("a frame is trimmed to its own opaque pixels, also on its side, and is itself unchanged", () => {
  const [upright, rotated] = [sheetFrame(ART), sheetFrame(ART, true)];
  expect(trimFrame(runtime, upright)).toMatchObject({
    rect: new Rect(20, 38, 40, 10),
    rotated: false,
    packable: false,
  });
  expect(trimFrame(runtime, rotated)).toMatchObject({ rect: new Rect(20, 38, 10, 40), rotated: true });
  expect(upright.rect).toEqual(new Rect(16, 8, 64, 48));
});

test("a frame in the dynamic atlas is read where it came from, and a compressed one is taken as trimmed", () => {
  const { texture } = sheetFrame(ART) as SpriteFrame;
  const unreadable = { ...texture, image: { ...texture.image, isCompressed: true } };
  const frame = new SpriteFrame().reset({ texture: unreadable, rect: new Rect(1, 2, 64, 48) });
  expect(trimFrame(runtime, frame as never)!.rect).toEqual(frame.rect);
  frame.original = { _texture: texture, _x: 16, _y: 8 };
  expect(trimFrame(runtime, frame as never)).toMatchObject({ texture, rect: new Rect(20, 38, 40, 10) });
});

test("a sprite's art, not its padding, is fitted by content size, which the next frame leaves alone", () => {
  const { art, root, sprite, skeleton, nextFrame } = createObject(runtime);
  art.showSprite(sheetFrame(ART), { frame: { width: 120, height: 60, flipX: true } });
  nextFrame();
  expect([...sizeOf(sprite.node), ...placeOf(sprite.node), ...sizeOf(root)]).toEqual(
    near(120, 30, 0, 0, -1, 1, 120, 30),
  );
  expect([sprite.node.active, skeleton.node.active]).toEqual([true, false]);
});

test("a fully transparent sprite keeps its size and gets no outline", () => {
  const { art, sprite } = createObject(runtime);
  expect(art.showSprite(sheetFrame([0, 0, 0, 0]), { frame: 120, outline: {} }).touchArea).toBeNull();
  expect([...sizeOf(sprite.node), sprite.customMaterial]).toEqual([64, 48, null]);
});

test.each([false, true])(
  "a sprite's outline reaches as many texels on both axes, inside the frame; rotated: %s",
  (rotated) => {
    const { art, sprite } = createObject(runtime);
    art.showSprite(sheetFrame(ART, rotated), { frame: 90, outline: { relativeWidth: 0.1 } });
    // A tenth of the mean of 40 and 10 pixels, as for a skeleton of that size.
    const texels = 2.5;
    expect(sprite.drawnWith).toMatchObject({
      outlineWidth: 1,
      texSize: near(128 / texels, 64 / texels),
      frameUv: [20 / 128, 38 / 64, 60 / 128, 48 / 64],
    });
    expect(sizeOf(sprite.node)).toEqual(rotated ? near(30, 90) : near(90, 30));
  },
);
