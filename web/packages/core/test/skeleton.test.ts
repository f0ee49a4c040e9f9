import { beforeEach, describe, expect, test } from "vitest";
import type { SpineAnimationRenderer, SpinePhysics, SpineSkeleton } from "../src/index.js";
import { GEM, PIP, drawn, editedPip, play, sampleRuntime } from "./samples.js";

const { runtime } = await sampleRuntime();
const [resource, gem] = await Promise.all([runtime.load(PIP), runtime.load(GEM)]);
let pip: SpineAnimationRenderer;
let skeleton: SpineSkeleton;

beforeEach(() => {
  pip = resource.instantiate();
  skeleton = pip.skeleton;
});

const shown = (slot: string) => skeleton.findSlot(slot)!.attachment?.placeholder ?? null;

describe("bones", () => {
  test("they form a tree, and a missing one is null", () => {
    const head = skeleton.findBone("head")!;
    expect(head.parent?.children).toContain(head);
    expect([skeleton.findBone("nose"), skeleton.getRootBone().parent]).toEqual([null, null]);
  });

  test("edits reach world values in the next update", () => {
    const root = Object.assign(skeleton.getRootBone(), { x: 5, rotation: 90, scaleX: 2 });
    skeleton.y = 7;
    pip.update(0);
    const world = [root.a, root.b, root.c, root.d, root.worldX, root.worldY];
    expect(world).toEqual([0, -1, 2, 0, 5, 7].map((value) => expect.closeTo(value)));
    expect([root.getWorldRotationX(), root.getWorldScaleX()]).toEqual([expect.closeTo(90), expect.closeTo(2)]);
    expect(root.localToWorld({ x: 1, y: 0 })).toEqual({ x: expect.closeTo(5), y: expect.closeTo(9) });
    expect(root.worldToLocal({ x: 5, y: 9 })).toEqual({ x: expect.closeTo(1), y: expect.closeTo(0) });
    skeleton.setBonesToSetupPose();
    expect(root.rotation).toBe(root.data.rotation);
  });

  test("numbers that are not finite, and world values, cannot be set", () => {
    expect(() => (skeleton.bones[1].x = Infinity)).toThrow("bone's value");
    expect(() => Object.assign(skeleton.bones[1], { worldX: 1 })).toThrow("cannot be set");
  });

  test("root motion holds a bone still and reports its movement", () => {
    skeleton.setRootMotion("root", "x");
    pip.state.setAnimation(0, "hop");
    pip.update(1);
    expect([skeleton.getRootBone().worldX, skeleton.rootMotion]).toEqual([0, { x: expect.closeTo(160), y: 0 }]);
    skeleton.setRootMotion(null);
    pip.update(0);
    expect(skeleton.getRootBone().worldX).toBeCloseTo(160);
  });

  test("y down mirrors the pose", () => {
    const up = skeleton.findBone("head")!.worldY;
    skeleton.yDown = true;
    expect(skeleton.findBone("head")!.worldY).toBe(-up);
  });

  test("an IK constraint's mix can be turned up", () => {
    const [wing, ik] = [skeleton.findBone("far-wing")!, skeleton.findIkConstraint("aim-wing")!];
    const before = wing.getWorldRotationX();
    expect([ik.mix, ik.active, ik.stretch]).toEqual([0, true, false]);
    ik.mix = 1;
    pip.update(0);
    expect(wing.getWorldRotationX()).not.toBeCloseTo(before);
  });
});

describe("slots and skins", () => {
  test("a slot stays the same object, and has its bone from the list", () => {
    const weapon = skeleton.findSlot("weapon")!;
    skeleton.setSkinByName("knight");
    pip.update(0.1);
    expect(skeleton.findSlot("weapon")).toBe(weapon);
    expect(skeleton.slots[weapon.data.index]).toBe(weapon);
    expect(skeleton.drawOrder).toContain(weapon);
    expect(weapon.bone).toBe(skeleton.findBone("weapon"));
    expect(weapon.attachment).toBe(weapon.getAttachment());
    expect(skeleton.findSlot("nose")).toBeNull();
  });

  test("a slot shows by name, hides, and returns to its setup pose", () => {
    const eye = skeleton.findSlot("near-eye")!;
    eye.setAttachment("happy");
    expect(shown("near-eye")).toBe("happy");
    expect(() => eye.setAttachment("sad")).toThrow('no attachment "sad"');
    eye.setAttachment(null);
    eye.color.a = 0.5;
    expect([shown("near-eye"), eye.color.a]).toEqual([null, 0.5]);
    eye.setToSetupPose();
    expect([shown("near-eye"), eye.color.a]).toEqual(["near-eye", 1]);
  });

  test("colours reach the vertices, and the dark one only with tint black", () => {
    const head = skeleton.findSlot("head")!;
    const colors = () => {
      const geometry = drawn(pip);
      const at = geometry.parts.find(({ slot }) => slot === head.data.index)!.firstVertex * 4;
      return [geometry.light, geometry.dark].flatMap((stream) => [...stream.subarray(at, at + 4)]);
    };
    expect(head.darkColor).toBeNull();
    skeleton.color.set(1, 0.2, 1, 0.8);
    head.color.r = 0;
    head.darkColor = { r: 1, g: 0, b: 0.4 };
    expect(colors()).toEqual([0, 51, 255, 204, 255, 0, 102, 255]);
    pip.tintBlack = false;
    expect(colors().slice(4)).toEqual([0, 0, 0, 0]);
  });

  test("bounding boxes and points give their world vertices", () => {
    expect(skeleton.findSlot("hitbox")!.computeWorldVertices().length).toBeGreaterThanOrEqual(6);
    expect(skeleton.findSlot("tip")!.attachment?.type).toBe("point");
    expect(skeleton.findSlot("tip")!.computeWorldVertices()).toHaveLength(2);
  });

  test("a created skin shows all of its parts, also those added while it is worn", () => {
    const skin = resource.createSkin("both").addSkin("scout");
    skeleton.setSkin(skin);
    expect([shown("bag"), shown("shield")]).toEqual(["bag", null]);
    skin.addSkin(resource.skeletonData.findSkin("knight")!);
    skeleton.setSlotsToSetupPose();
    expect([shown("bag"), shown("shield")]).toEqual(["bag", "shield"]);
    expect(pip.clone().skeleton.skin).toBe(skin);
  });

  test("a skin of another resource, or an unknown one, is refused", () => {
    expect(() => resource.createSkin("mine").addSkin(gem.skeletonData.defaultSkin!)).toThrow("another resource");
    expect(() => skeleton.setSkin(gem.createSkin("theirs"))).toThrow("another resource");
    expect(() => skeleton.setSkinByName("king")).toThrow(/no skin "king".*"knight"/);
  });

  test("names keep every character", () => {
    const name = "<b>头 🐦</b>";
    const named = runtime.parseGeometryOnly(editedPip((json) => (json.animations[name] = json.animations.walk)));
    expect(named.instantiate().state.setAnimation(0, name).animation?.name).toBe(name);
  });
});

describe("physics", () => {
  const controls = ({ physics }: SpineAnimationRenderer) => (physics as { value: SpinePhysics }).value;
  const tipOf = (instance: SpineAnimationRenderer) => instance.skeleton.findBone("scarf-3")!.getWorldRotationX();

  test("it is supported without constraints, and unsupported before 4.2", () => {
    const still = runtime.parseGeometryOnly(editedPip((json) => delete json.physics)).instantiate();
    expect(still.physics).toMatchObject({ supported: true, value: { physicsConstraints: [] } });
    expect(gem.instantiate().physics).toEqual({ supported: false, reason: expect.stringContaining("Spine 4.0") });
  });

  test.each<[string, (physics: SpinePhysics) => void]>([
    ["translating", (physics) => physics.physicsTranslate(0, 50)],
    ["rotating", (physics) => physics.physicsRotate(0, 0, 30)],
  ])("%s swings the bones, and a reset stops them", (_, move) => {
    const rest = tipOf(pip);
    for (const constraint of controls(pip).physicsConstraints) Object.assign(constraint, { gravity: 0, wind: 0 });
    play(pip, 0.1);
    move(controls(pip));
    play(pip, 0.05);
    expect(Math.abs(tipOf(pip) - rest)).toBeGreaterThan(1);
    for (const constraint of controls(pip).physicsConstraints) constraint.reset();
    play(pip, 0.05);
    expect(tipOf(pip)).toBeCloseTo(rest, 1);
  });
});
